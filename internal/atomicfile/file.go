// Package atomicfile creates files that appear whole or not at all.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// File is written under a hidden name, which Hadoop's jobs pass over, and takes
// its real name on Commit.
type File struct {
	file     *os.File
	name     string // as the caller gave it
	target   string // name, with symbolic links followed
	temp     string // empty if the target is written directly
	replaces bool

	mu       sync.Mutex
	finished bool
}

// Create starts a file that will replace whatever is at path, keeping its
// permissions. A symbolic link is followed. A device or pipe cannot be
// replaced, so it is written directly.
func Create(path string) (*File, error) {
	f := &File{name: path, target: path}
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && path != "":
		f.target = endOfLinks(path)
		f.temp = TempName(f.target)
		f.file, err = os.OpenFile(f.temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	case err != nil:
	case old.Mode().IsRegular():
		err = f.openReplacement(old.Mode().Perm())
	default:
		f.file, err = os.OpenFile(path, os.O_WRONLY, 0)
	}
	if err != nil {
		return nil, f.renamed(err)
	}
	return f, nil
}

// endOfLinks returns the missing file that path leads to. os.Stat has shown that there is no loop.
func endOfLinks(path string) string {
	target, err := os.Readlink(path)
	if err != nil {
		return path
	}
	if !filepath.IsAbs(target) {
		dir, _ := filepath.Split(path) // Join would resolve ".." without regard to links
		target = dir + target
	}
	return endOfLinks(target)
}

func (f *File) openReplacement(perm fs.FileMode) (err error) {
	if f.target, err = filepath.EvalSymlinks(f.name); err != nil {
		return err
	}
	f.temp, f.replaces = TempName(f.target), true
	if f.file, err = os.OpenFile(f.temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm); err != nil {
		return err
	}
	// This only gives back what the umask took, and some mounts refuse it.
	_ = f.file.Chmod(perm)
	return nil
}

// renamed makes an error about the temporary file name the caller's path.
func (f *File) renamed(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Path == f.temp {
		pathErr.Path = f.name
	}
	return err
}

// Write adds p to the file.
func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, f.renamed(err)
}

// Commit gives the file its name and removes the checksum file of the one it
// replaces. If it fails, the old file stays and the new one is removed.
func (f *File) Commit() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.finished {
		return &fs.PathError{Op: "commit", Path: f.name, Err: fs.ErrClosed}
	}
	f.finished = true
	if f.temp == "" {
		return f.file.Close()
	}
	if err := f.publish(); err != nil {
		_ = os.Remove(f.temp)
		return f.renamed(err)
	}
	return nil
}

func (f *File) publish() error {
	var syncErr error
	if f.replaces {
		// Without this a power cut could take the old file and the new one.
		syncErr = f.file.Sync()
	}
	if err := errors.Join(syncErr, f.file.Close()); err != nil {
		return err
	}
	if err := RemoveChecksum(f.name); err != nil {
		return err
	}
	if f.target != f.name {
		if err := RemoveChecksum(f.target); err != nil {
			return err
		}
	}
	return os.Rename(f.temp, f.target)
}

// Abort removes the unfinished file. It may be called from any goroutine, and
// does nothing after Commit or another Abort.
func (f *File) Abort() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.finished {
		return nil
	}
	f.finished = true
	err := f.file.Close()
	if f.temp == "" {
		return err
	}
	return os.Remove(f.temp)
}

// RemoveChecksum removes the .NAME.crc that Hadoop's local file system keeps
// beside path, if there is one. Hadoop refuses a file that disagrees with it.
func RemoveChecksum(path string) error {
	dir, name := filepath.Split(path)
	checksum := dir + "." + name + ".crc"
	if _, err := os.Lstat(checksum); err != nil {
		return nil // absent, or a name too long to exist
	}
	return os.Remove(checksum)
}

// TempName returns an unused hidden name in the directory of path.
func TempName(path string) string {
	dir, _ := filepath.Split(path)
	return dir + ".writable-" + rand.Text() + ".tmp"
}
