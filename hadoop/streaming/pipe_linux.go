package streaming

import (
	"os"
	"syscall"
)

// widePipe is four times Linux's default. Both ends then wait for each other
// far less often, and many tasks together stay within a user's share.
const widePipe = 256 << 10

// widen enlarges the pipe that f is. Where the kernel refuses, as for a file, nothing changes.
func widen(f *os.File) {
	conn, err := f.SyscallConn()
	if err != nil {
		return
	}
	_ = conn.Control(func(fd uintptr) {
		if size, _, errno := syscall.Syscall(syscall.SYS_FCNTL, fd, syscall.F_GETPIPE_SZ, 0); errno == 0 && size < widePipe {
			_, _, _ = syscall.Syscall(syscall.SYS_FCNTL, fd, syscall.F_SETPIPE_SZ, widePipe)
		}
	})
}
