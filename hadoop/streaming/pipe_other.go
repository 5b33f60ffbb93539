//go:build !linux

package streaming

import "os"

// widen does nothing: only Linux lets a program enlarge its pipes.
func widen(*os.File) {}
