package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/baize-billiards/baize/internal/atomicfile"
)

// outputFile is a command's output destination. A regular file becomes visible only on commit. Always call discard, even after commit.
type outputFile struct {
	io.Writer
	commit  func() error
	discard func()
}

// createOutputFile opens path for output. It returns an error for an existing non-empty file, unless overwrite is set. A pipe, a device or
// a standard stream is written directly.
func createOutputFile(path string, overwrite bool, s streams) (*outputFile, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return createAtomicOutputFile(path, 0o666, overwrite)
	} else if err != nil {
		return nil, err
	}
	for _, stream := range []io.Writer{s.out, s.err} {
		if file, ok := stream.(*os.File); ok {
			if streamInfo, err := file.Stat(); err == nil && os.SameFile(info, streamInfo) {
				return &outputFile{file, func() error { return nil }, func() {}}, nil
			}
		}
	}
	if !info.Mode().IsRegular() {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return nil, err
		}
		return &outputFile{file, file.Close, func() { _ = file.Close() }}, nil
	}
	if info.Size() > 0 && !overwrite {
		return nil, fmt.Errorf("%s exists already: choose a new name, or add --overwrite", path)
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return nil, err
	}
	return createAtomicOutputFile(path, info.Mode().Perm(), true)
}

func createAtomicOutputFile(path string, permissions fs.FileMode, overwrite bool) (*outputFile, error) {
	file, err := atomicfile.CreateFile(path, permissions)
	if err != nil {
		return nil, err
	}
	if overwrite {
		return &outputFile{file, file.CommitReplacing, file.DiscardUncommitted}, nil
	}
	return &outputFile{file, file.CommitNew, file.DiscardUncommitted}, nil
}
