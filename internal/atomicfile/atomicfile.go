// Package atomicfile writes a file that appears at its path only when it is complete and durable.
//
// On Linux the file has no name until then, so even SIGKILL leaves no file. Elsewhere, and on file systems without
// O_TMPFILE, it is a hidden temporary file in the same directory.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// File is an open file that is not yet at its path. Call DiscardUncommitted when done with it, also after a commit.
type File struct {
	*os.File
	path          string
	temporaryPath string // empty while the file has no name
}

// CreateFile opens a file for path, with the given permissions before the umask.
func CreateFile(path string, permissions fs.FileMode) (*File, error) {
	if file, err := createAnonymous(path, permissions); err == nil {
		return &File{File: file, path: path}, nil
	}
	return createNamed(path, permissions)
}

func createNamed(path string, permissions fs.FileMode) (*File, error) {
	temporaryPath := MakeTemporaryPath(path)
	file, err := os.OpenFile(temporaryPath, os.O_RDWR|os.O_CREATE|os.O_EXCL, permissions)
	if err != nil {
		return nil, &fs.PathError{Op: "create", Path: path, Err: errors.Unwrap(err)}
	}
	return &File{file, path, temporaryPath}, nil
}

// MakeTemporaryPath returns a random hidden path in the directory of path.
func MakeTemporaryPath(path string) string {
	return filepath.Join(filepath.Dir(path), ".baize-"+rand.Text()[:10]+".partial")
}

// CommitNew moves the file to its path. If the path exists, it returns an error that matches fs.ErrExist.
func (f *File) CommitNew() error {
	return f.syncAndCommit(func() error {
		if f.temporaryPath == "" {
			return linkAnonymous(f.File, f.path)
		}
		if err := f.Close(); err != nil {
			return err
		}
		return LinkOrRename(f.temporaryPath, f.path)
	})
}

// CommitReplacing moves the file to its path, and atomically replaces any file there.
func (f *File) CommitReplacing() error {
	return f.syncAndCommit(func() error {
		if f.temporaryPath == "" {
			f.temporaryPath = MakeTemporaryPath(f.path)
			if err := linkAnonymous(f.File, f.temporaryPath); err != nil {
				return err
			}
		}
		if err := f.Close(); err != nil { // Windows cannot rename an open file.
			return err
		}
		return os.Rename(f.temporaryPath, f.path)
	})
}

func (f *File) syncAndCommit(moveToPath func() error) error {
	if err := f.Sync(); err != nil {
		return err
	}
	if err := moveToPath(); err != nil {
		return err
	}
	f.DiscardUncommitted()
	SyncDirectory(filepath.Dir(f.path))
	return nil
}

// DiscardUncommitted closes the file, and deletes it unless it was committed.
func (f *File) DiscardUncommitted() {
	_ = f.Close()
	if f.temporaryPath != "" {
		_ = os.Remove(f.temporaryPath)
	}
}

// LinkOrRename gives the file at oldPath the name newPath, which must not exist.
// It keeps oldPath too, unless the file system has no hard links.
func LinkOrRename(oldPath, newPath string) error {
	err := os.Link(oldPath, newPath)
	if _, statErr := os.Lstat(newPath); err != nil && errors.Is(statErr, fs.ErrNotExist) {
		return os.Rename(oldPath, newPath)
	}
	return err
}

// SyncDirectory makes changes to a directory's entries durable, on the systems and file systems that support that.
func SyncDirectory(path string) {
	if directory, err := os.Open(path); err == nil {
		_ = directory.Sync()
		_ = directory.Close()
	}
}
