//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

const record = `{"key":"a","value":1}` + "\n"

func pack(path string, flags ...string) *exec.Cmd {
	return exec.Command("writable", append([]string{"pack", "--key-class=text", "--value-class=int", "-o", path}, flags...)...)
}

func TestInterruptLeavesTheOldFile(t *testing.T) {
	needSubprocess(t)
	for _, flag := range []string{"--mapfile=false", "--mapfile"} {
		for _, feederDies := range []bool{false, true} {
			dir := t.TempDir()
			path := filepath.Join(dir, "out")
			first := pack(path, flag)
			if first.Stdin = strings.NewReader(record + record); first.Run() != nil {
				t.Fatal("cannot write the old file")
			}

			cmd := pack(path, flag)
			stdin, err := cmd.StdinPipe()
			if err != nil || cmd.Start() != nil {
				t.Fatal("cannot start")
			}
			_, _ = stdin.Write([]byte(record))
			for deadline := time.Now().Add(time.Minute); len(entries(t, dir)) < 2; time.Sleep(time.Millisecond) {
				if time.Now().After(deadline) {
					t.Fatal("no temporary file appeared")
				}
			}
			if _ = cmd.Process.Signal(syscall.SIGTERM); feederDies {
				_ = stdin.Close()
			}
			_ = cmd.Wait()

			records, _ := exec.Command("writable", "cat", path).Output()
			if code := cmd.ProcessState.ExitCode(); code != 143 || len(entries(t, dir)) != 1 || string(records) != record+record {
				t.Errorf("%s, feeder dies %v: exit code %d, files %v, records %s", flag, feederDies, code, entries(t, dir), records)
			}
		}
	}
}

func TestInterruptEndsTheWaitForAPipesReader(t *testing.T) {
	needSubprocess(t)
	path := filepath.Join(t.TempDir(), "pipe")
	if err := exec.Command("mkfifo", path).Run(); err != nil {
		t.Skip("needs mkfifo:", err)
	}
	cmd := pack(path)
	if cmd.Stdin = strings.NewReader(record); cmd.Start() != nil {
		t.Fatal("cannot start")
	}
	time.Sleep(300 * time.Millisecond) // to reach the open; a signal before that ends it too
	defer time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() }).Stop()
	_ = cmd.Process.Signal(syscall.SIGTERM)
	_ = cmd.Wait()
	if status := cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != syscall.SIGTERM {
		t.Errorf("it ended with %v", cmd.ProcessState)
	}
}

func entries(t *testing.T, dir string) []os.DirEntry {
	list, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func TestClosedPipeIsQuiet(t *testing.T) {
	needSubprocess(t)
	path := filepath.Join(t.TempDir(), "out")
	build := pack(path)
	if build.Stdin = strings.NewReader(strings.Repeat(record, 20_000)); build.Run() != nil {
		t.Fatal("cannot write the file")
	}
	var stderr bytes.Buffer
	cmd := exec.Command("writable", "cat", path)
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	if err != nil || cmd.Start() != nil {
		t.Fatal("cannot start")
	}
	_ = stdout.Close()
	_ = cmd.Wait()
	if status := cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != syscall.SIGPIPE || stderr.Len() > 0 {
		t.Errorf("it ended with %v and said %q", cmd.ProcessState, stderr.Bytes())
	}
}
