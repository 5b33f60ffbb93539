package seqfile_test

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/writable/writable/codec"
	"github.com/writable/writable/hadoop/seqfile"
)

func appendRecords[K, V any](t *testing.T, path string, records []seqfile.Pair[K, V], opts ...seqfile.Option) {
	t.Helper()
	w, err := seqfile.Append[K, V](path, opts...)
	check(t, err)
	writeAll(t, w, records)
}

func TestAppendKeepsTheHeader(t *testing.T) {
	records := numbered(900, 500)
	forLayouts(t, quickModes, func(t *testing.T, l layout) {
		dir := t.TempDir()
		path := filepath.Join(dir, "a.seq")
		opts := l.options(300_000, seqfile.Metadata(map[string]string{"a": "1"}))
		appendRecords(t, path, records[:0], opts...)
		appendRecords(t, path, records[:600], opts...)
		writeFile(t, filepath.Join(dir, ".a.seq.crc"), []byte("crc"))
		appendRecords(t, path, records[:0])
		var offsets []int64
		appendRecords(t, path, records[600:], noteOffsets(&offsets))
		wantFile(t, path, records)
		wantNames(t, dir, "a.seq")

		r := openBytes(t, readFile(t, path))
		if h := r.Header(); h.Mode != l.mode || h.Metadata["a"] != "1" {
			t.Errorf("header = %+v", h)
		}
		check(t, r.SeekTo(offsets[0]))
		got, err := drain(r, nil)
		wantRecords(t, got, err, records[600:])
	})
}

func TestAppendNeverDoublesASync(t *testing.T) {
	path := writeFile(t, filepath.Join(t.TempDir(), "a.seq"), slices.Concat(wire(plainHeader), bytes.Repeat(wire(plainRow), 10_000), wire(syncMark)))
	appendRecords(t, path, []seqfile.Pair[string, int32]{{Key: "a", Value: 7}})
	if file := readFile(t, path); !bytes.HasSuffix(file, wire(plainRow+syncMark+plainRow)) {
		t.Errorf("the file ends in %x", file[len(file)-60:])
	}
}

func TestAppendRefusesADamagedTail(t *testing.T) {
	forLayouts(t, eachMode, func(t *testing.T, l layout) {
		s := newSample(t, l, 6, 8)
		path := filepath.Join(t.TempDir(), "a.seq")
		bad := [][]byte{slices.Concat(s.file, make([]byte, 16))}
		for size := 1; size < len(s.file); size++ {
			if size != s.headerSize && !slices.Contains(s.starts, size) && !slices.Contains(s.ends, size) {
				bad = append(bad, s.file[:size])
			}
		}
		for _, file := range bad {
			_, err := seqfile.Append[string, []byte](writeFile(t, path, file))
			if wantError(t, err, nil, path); !bytes.Equal(readFile(t, path), file) {
				t.Fatalf("a file of %d bytes was changed", len(file))
			}
		}
	})
}

func TestAppendRefusesWhatDisagreesWithTheFile(t *testing.T) {
	path := writeFile(t, filepath.Join(t.TempDir(), "a.seq"), wire(zlibHeader+zlibRow))
	for phrase, opt := range map[string]seqfile.Option{
		"compression":  seqfile.Uncompressed(),
		"DefaultCodec": seqfile.Compression(seqfile.PerRecord, seqfile.Gzip),
		"metadata":     seqfile.Metadata(map[string]string{"a": "1"}),
		"a.Other":      seqfile.KeyClass("a.Other"),
		"BlockSize":    seqfile.BlockSize(5),
	} {
		_, err := seqfile.Append[string, int32](path, opt)
		wantError(t, err, nil, phrase)
	}
	_, err := seqfile.Append[string, string](path)
	wantError(t, err, codec.ErrClassMismatch, "IntWritable")
	_, err = seqfile.Append[string, int32](writeFile(t, path, wire("'SEQ' 02"+oldNames+marker)))
	wantError(t, err, nil, "version 2")

	custom := renamed{seqfile.LZ4, "a.Codec"}
	records := numbered(3, 5)
	writeFile(t, path, encode(t, records[:1], seqfile.Compression(seqfile.PerBlock, custom)))
	_, err = seqfile.Append[string, []byte](path)
	wantError(t, err, seqfile.ErrUnknownCodec, "a.Codec")
	appendRecords(t, path, records[1:2], seqfile.WithCodec(custom))
	appendRecords(t, path, records[2:], seqfile.Compression(seqfile.PerBlock, custom))
	wantFile(t, path, records, seqfile.WithCodec(custom))
}

func TestAFailedAppendLeavesTheOldFile(t *testing.T) {
	old := encode(t, numbered(3, 10))
	path := writeFile(t, filepath.Join(t.TempDir(), "a.seq"), old)
	w, err := seqfile.Append[string, []byte](path)
	check(t, err)
	check(t, w.Write("a", nil))
	check(t, w.Flush())
	check(t, w.Abort())

	w, err = seqfile.Append[string, []byte](path, seqfile.OnWrite(func([]byte, int64) error { return io.ErrClosedPipe }))
	check(t, err)
	check(t, w.Write("a", nil))
	wantError(t, w.Close(), io.ErrClosedPipe)
	if !bytes.Equal(readFile(t, path), old) {
		t.Error("the file was changed")
	}
}

func TestAbortCutsTheFileThatWasOpened(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("an open file cannot be renamed")
	}
	old := encode(t, numbered(3, 10))
	path := writeFile(t, filepath.Join(t.TempDir(), "a.seq"), old)
	w, err := seqfile.Append[string, []byte](path)
	check(t, err)
	check(t, w.Write("a", nil))
	check(t, w.Flush())
	check(t, os.Rename(path, path+".1"))
	writeFile(t, path, []byte("next"))
	check(t, w.Abort())
	if rotated, next := readFile(t, path+".1"), readFile(t, path); !bytes.Equal(rotated, old) || string(next) != "next" {
		t.Errorf("the old file has %d bytes, want %d; the new one is %q", len(rotated), len(old), next)
	}
}
