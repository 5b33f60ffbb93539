package codecsuite

import (
	"github.com/writable/writable/bench/peers"
	"github.com/writable/writable/codec"
)

// typed is our fastest interface: For[T] with Reuse.
func typed[T any](name string) peers.Format[T] {
	c, err := codec.For[T](codec.Reuse())
	if err != nil {
		return peers.Format[T]{
			Name:   name,
			Encode: func([]byte, *T) ([]byte, error) { return nil, err },
			Decode: func([]byte, *T) error { return err },
		}
	}
	return peers.Format[T]{
		Name: name, Encode: c.Append, Decode: c.Unmarshal,
		EncodeAll: func(buffer []byte, pool []T) (_ []byte, err error) {
			for i := 0; i < len(pool) && err == nil; i++ {
				buffer, err = c.Append(buffer[:0], &pool[i])
			}
			return buffer, err
		},
		DecodeAll: func(encoded [][]byte, v *T) error {
			for _, data := range encoded {
				if err := c.Unmarshal(data, v); err != nil {
					return err
				}
			}
			return nil
		},
	}
}

// untyped is Append, and Unmarshal with Reuse, given the value as an any.
func untyped[T any](name string) peers.Format[T] {
	reuse := codec.Reuse()
	return peers.Format[T]{
		Name:   name,
		Encode: func(dst []byte, v *T) ([]byte, error) { return codec.Append(dst, v) },
		Decode: func(data []byte, v *T) error { return codec.Unmarshal(data, v, reuse) },
		EncodeAll: func(buffer []byte, pool []T) (_ []byte, err error) {
			for i := 0; i < len(pool) && err == nil; i++ {
				buffer, err = codec.Append(buffer[:0], &pool[i])
			}
			return buffer, err
		},
		DecodeAll: func(encoded [][]byte, v *T) error {
			for _, data := range encoded {
				if err := codec.Unmarshal(data, v, reuse); err != nil {
					return err
				}
			}
			return nil
		},
	}
}

// plain is what most programs call: Marshal, and Unmarshal into a zero value.
func plain[T any]() peers.Format[T] {
	return peers.Format[T]{
		Name:   "plain",
		Encode: func(_ []byte, v *T) ([]byte, error) { return codec.Marshal(v) },
		Decode: func(data []byte, v *T) error {
			var zero T
			*v = zero
			return codec.Unmarshal(data, v)
		},
	}
}
