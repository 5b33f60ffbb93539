package codecsuite

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"github.com/writable/writable/bench/harness"
	"github.com/writable/writable/codec"
)

const (
	javaPackage = "writable.reference.bench."
	hadoopIO    = "org.apache.hadoop.io."

	jmhOperations     = 1000 // JmhServer answers with the time of this many
	jmhWarmUpInRounds = 8
)

// jmh enters Hadoop as a contender. Each benchmark gets a forked JVM of its own.
type jmh struct {
	session *harness.Session
	server  func() (*harness.Process, error)
}

func newJMH(s *harness.Session) jmh {
	return jmh{s, sync.OnceValues(func() (*harness.Process, error) { return s.StartJava(javaPackage + "JmhServer") })}
}

// enter adds a contender that runs a JMH benchmark on the encoded values, and checks the bytes that Java hands back.
// It returns nil in a run without Java.
func (j jmh) enter(r *harness.Row, name string, encoded func() ([][]byte, error), check func(reply []byte) error, args ...string) *harness.Contender {
	if !j.session.Java() {
		return nil
	}
	if j.session.Quick() {
		args = append(args, "-f", "0")
	} else {
		// A heap may grow after the warm-up, and the faults of its new pages would spoil every iteration.
		args = append(args, "-f", "1", "-jvmArgsAppend", "-XX:+AlwaysPreTouch")
	}
	var path string
	run := func() (time.Duration, error) {
		values, encodeErr := encoded()
		server, startErr := j.server()
		dir, dirErr := r.TempDir()
		if err := errors.Join(encodeErr, startErr, dirErr); err != nil {
			return 0, err
		}
		path = filepath.Join(dir, "pool")
		if err := os.WriteFile(path, bytes.Join(values, nil), 0o600); err != nil {
			return 0, err
		}
		return server.Ask(append(args, "-p", "pool="+path)...)
	}
	return r.SelfTimed(name, jmhOperations, run).Once().Check(func() error {
		reply, err := os.ReadFile(path + ".java")
		if err != nil {
			return err
		}
		return check(reply)
	})
}

// stringFields says how a Java class holds its strings.
type stringFields bool

const (
	javaStrings stringFields = false
	reusedText  stringFields = true
)

// enterHadoop adds a Writable class, at work on the same values as ours.
func enterHadoop[T any](j jmh, r row, class string, fields stringFields, ours *entrant[T]) *harness.Contender {
	name := harness.Hadoop
	if fields == reusedText {
		name = "reused Text"
	}
	rounds, roundTime := j.session.Rounds()
	return j.enter(r.Row, name, ours.encoded, func(reply []byte) error { return sameValues(ours.pool, reply) },
		javaPackage+"CodecBenchmark."+string(r.direction), "-p", "type="+class, "-p", fmt.Sprint("reuseText=", fields), "-bm", "avgt",
		"-wi", "2", "-w", jmhTime(jmhWarmUpInRounds*roundTime/2), "-i", strconv.Itoa(rounds), "-r", jmhTime(roundTime*3/2))
}

func jmhTime(d time.Duration) string { return fmt.Sprint(max(d.Milliseconds(), 1), "ms") }

func sameValues[T any](want []T, data []byte) error {
	got, err := decodeStream[T](data)
	if err != nil {
		return err
	}
	return same(want, got)
}

// decodeStream decodes values that lie back to back.
func decodeStream[T any](data []byte) ([]T, error) {
	var values []T
	for decoder := codec.NewDecoder(bytes.NewReader(data)); ; {
		var v T
		if err := decoder.Decode(&v); errors.Is(err, io.EOF) {
			return values, nil
		} else if err != nil {
			return nil, err
		}
		values = append(values, v)
	}
}
