package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestFileAppearsOnlyAtCommit(t *testing.T) {
	for name, create := range map[string]func(string, fs.FileMode) (*File, error){"default": CreateFile, "named": createNamed} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "output")
			for _, step := range []struct {
				content         string
				commit          func(*File) error
				expectedErr     error
				expectedContent string
			}{
				{"first", (*File).CommitNew, nil, "first"},
				{"rejected", (*File).CommitNew, fs.ErrExist, "first"},
				{"discarded", func(*File) error { return nil }, nil, "first"},
				{"second", (*File).CommitReplacing, nil, "second"},
			} {
				file, err := create(path, 0o600)
				if err == nil {
					_, err = file.WriteString(step.content)
				}
				if err != nil {
					t.Fatal(err)
				}
				err = step.commit(file)
				file.DiscardUncommitted()
				content, _ := os.ReadFile(path)
				entries, _ := os.ReadDir(filepath.Dir(path))
				if !errors.Is(err, step.expectedErr) || string(content) != step.expectedContent || len(entries) != 1 {
					t.Errorf("%s: error %v, content %q, files %v; expected %v, %q and one file", step.content, err, content, entries, step.expectedErr, step.expectedContent)
				}
			}
		})
	}
}
