package streaming_test

import (
	"bytes"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/writable/writable/codec"
	"github.com/writable/writable/hadoop/streaming"
	"github.com/writable/writable/primitives"
)

func TestProtocolsComeFromTheEnvironment(t *testing.T) {
	const stock = "org.apache.hadoop.streaming.io."
	for _, c := range []struct {
		stage, settings string
		input           streaming.Protocol
		output, failure string
	}{
		{"map", "map_input=TypedBytes map_output=RAWBYTES", typed, string(oneCount[raw]), ""},
		{"map", "map_input=rawbytes reduce_output=rawbytes", raw, "a\t1\n", ""},
		{"map", "map_input=rawbytes map_output=text map_output_field_separator=::", raw, "a::1\n", ""},
		{"map", "map_input=rawbytes map_output_field_separator=aa", raw, "", `the separator "aa" in a key`},
		{"map", "map_input=x map_input_writer_class=" + stock + "RawBytesInputWriter map_output_reader_class=" + stock + "TypedBytesOutputReader", raw, string(oneCount[typed]), ""},
		{"reduce", "reduce_input=rawbytes reduce_output=typedbytes", raw, string(oneCount[typed]), ""},
		{"map", "", typed, "", "stream.map.input is text; start the job with -io typedbytes"},
		{"reduce", "map_input=typedbytes", typed, "", "stream.reduce.input is text; start the job with -io typedbytes"},
		{"map", "map_input=typedbyte", typed, "", `"typedbyte", which Hadoop runs as text`},
		{"map", "map_input=typedbytes map_input_writer_class=a.Writer", typed, "", "runs as a.Writer"},
		{"map", "map_input=typedbytes map_output=keyonlytext", typed, "", "stream.map.output is keyonlytext"},
		{"reduce", "map_output=typedbytes reduce_input=rawbytes", raw, "", "add -D stream.reduce.input=typedbytes"},
		{"map", "map_input=rawbytes map_output=rawbytes combine_streamprocessor=x", raw, "", "add -D stream.reduce.output=rawbytes or drop -combiner"},
	} {
		t.Run(c.stage+" "+c.settings, func(t *testing.T) {
			for setting := range strings.FieldsSeq(c.settings) {
				name, value, _ := strings.Cut(setting, "=")
				t.Setenv("stream_"+name, value)
			}
			var output bytes.Buffer
			var err error
			if streams := streaming.Streams(bytes.NewReader(oneCount[c.input]), &output, io.Discard); c.stage == "map" {
				err = streaming.Map(identity[string, int64], streams)
			} else {
				err = streaming.Reduce(sum, streams)
			}
			if c.failure == "" {
				must(t, err)
			} else {
				fails(t, err, nil, c.failure)
			}
			same(t, c.output, output.String())
		})
	}
	fails(t, streaming.Map(identity[string, int64], streaming.Protocols(streaming.Text, typed)), nil, "Protocols")
}

func line[K, V any](key K, value V) (string, error) {
	got, err := streaming.SimulateMap(func(_, _ int, out *streaming.Output[K, V]) error { return out.Emit(key, value) },
		make([]streaming.Pair[int, int], 1), streaming.Protocols(typed, streaming.Text))
	return string(got.Output), err
}

func TestTextOutput(t *testing.T) {
	is := func(want string) func(string, error) {
		return func(got string, err error) {
			t.Helper()
			must(t, err)
			same(t, want, got)
		}
	}
	is("\xff\ta\tb\n")(line([]byte{0xff}, "a\tb"))
	is("true\t1.0E7\n")(line(true, 1e7))
	is("-1\t0.1\n")(line[any](int8(-1), float32(0.1)))
	is("7\t1s\n")(line(uint(7), time.Second))
	is("key\n")(line("key", primitives.NullWritable{}))
	is("key\n")(line[string, any]("key", primitives.NullWritable{}))
	is("a\tb\n")(line(primitives.NullWritable{}, "a\tb"))

	refused := func(cause error, what string) func(string, error) {
		return func(got string, err error) {
			t.Helper()
			fails(t, err, cause, what, "add -D stream.map.output=typedbytes")
			same(t, "", got)
		}
	}
	refused(codec.ErrRange, "in a key")(line("a\tb", 1))
	refused(codec.ErrRange, "line break")(line("a", "b\nc"))
	refused(codec.ErrRange, "line break")(line("a\r", 1))
	refused(codec.ErrClassMismatch, "no String method")(line("a", visit{}))
}
