package storage

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"slices"
	"testing"

	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/internal/testing/storagetest"
)

// crashImage is the content of a database file and its WAL at one instant.
type crashImage struct{ file, wal []byte }

func captureCrashImage(t *testing.T, path string) (image crashImage) {
	var fileErr, walErr error
	image.file, fileErr = os.ReadFile(path)
	image.wal, walErr = os.ReadFile(path + walSuffix)
	requireNoError(t, errors.Join(fileErr, walErr))
	return image
}

func (image crashImage) writeFiles(t *testing.T, path string) {
	requireNoError(t, errors.Join(os.WriteFile(path, image.file, 0o600), os.WriteFile(path+walSuffix, image.wal, 0o600)))
}

// recordHistory stores games through several checkpoints, and returns the files and a WAL-mode backup after each game.
// With isVersion1 it writes as version 1 does, without a commit counter.
func recordHistory(t *testing.T, isVersion1 bool) (images []crashImage, backups [][]byte) {
	path, random := storagetest.MakeSQLitePath(t), rand.New(rand.NewPCG(1, 2))
	s := openTestStore(t, path)
	writer := s.sqlite.writer
	_, err := writer.ExecContext(t.Context(), `PRAGMA synchronous = OFF; PRAGMA wal_autocheckpoint = 40`)
	requireNoError(t, err)
	if isVersion1 {
		_, err := writer.ExecContext(t.Context(), `PRAGMA user_version = 0; PRAGMA wal_checkpoint(TRUNCATE)`)
		requireNoError(t, err)
	}
	for i := range 14 {
		body := fmt.Appendf(nil, "%0*d", 3000+random.IntN(20000), random.Int())
		requireNoError(t, s.CreateGame(fmt.Sprint(random.Int()), body[:2500], service.EncodedEntry{Log: service.MoveLog, Seq: 0, Body: body}))
		images = append(images, captureCrashImage(t, path))

		backup := fmt.Sprint(path, ".", i)
		_, err := BackUpDatabase(t.Context(), path, backup)
		requireNoError(t, err)
		db, err := openSQLitePool(backup, 1, url.Values{"_pragma": {"journal_mode(WAL)"}})
		requireNoError(t, err)
		requireNoError(t, errors.Join(db.PingContext(t.Context()), db.Close()))
		content, err := os.ReadFile(backup)
		requireNoError(t, err)
		backups = append(backups, content)
	}
	return images, backups
}

func TestCheckSQLiteFileAcceptsAMatchingWALAndRejectsAStaleOne(t *testing.T) {
	for name, isVersion1 := range map[string]bool{"with a commit counter": false, "version 1": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			images, backups := recordHistory(t, isVersion1)
			path, random := storagetest.MakeSQLitePath(t), rand.New(rand.NewPCG(3, 4))
			for i, image := range images {
				accepted := map[string]crashImage{"as written": image}
				if i > 0 && slices.Equal(images[i-1].wal[:walHeaderSize], image.wal[:walHeaderSize]) {
					// A power failure during a checkpoint or a commit leaves any subset of the pages written.
					torn := slices.Clone(images[i-1].file)
					for offset := 0; offset < len(image.file); offset += 4096 {
						if random.IntN(2) == 0 {
							torn = append(torn, make([]byte, max(0, offset+4096-len(torn)))...)
							copy(torn[offset:], image.file[offset:offset+4096])
						}
					}
					accepted["with a torn checkpoint"] = crashImage{torn, image.wal}
					accepted["with a torn commit"] = crashImage{images[i-1].file, append(slices.Clone(images[i-1].wal), 1, 2, 3)}
				}
				for description, image := range accepted {
					image.writeFiles(t, path)
					if err := checkSQLiteFile(t.Context(), path); err != nil {
						t.Errorf("state %d %s was rejected: %v", i, description, err)
					}
				}
				for _, j := range []int{0, i / 2, i} {
					crashImage{backups[j], image.wal}.writeFiles(t, path)
					needsIntegrityCheck, err := compareWithWAL(path)
					if err == nil && needsIntegrityCheck {
						err = checkSQLiteFile(t.Context(), path)
					}
					if err != nil {
						continue
					}
					// Without a counter, a backup that equals a checkpoint page for page is valid with the WAL, and loses nothing.
					if gameCount, err := BackUpDatabase(t.Context(), path, storagetest.MakeSQLitePath(t)); !isVersion1 || j > 0 || gameCount != i+1 {
						t.Errorf("backup %d was accepted with the WAL of state %d, and has %d games, %v", j, i, gameCount, err)
					}
				}
			}
		})
	}
}

func TestCheckWALRejectsAWALWithoutItsFile(t *testing.T) {
	original, path := storagetest.MakeSQLitePath(t), storagetest.MakeSQLitePath(t)
	requireNoError(t, openTestStore(t, original).CreateGame("g", []byte("setup")))
	requireNoError(t, os.WriteFile(path+walSuffix, captureCrashImage(t, original).wal, 0o600))
	if _, err := OpenStore(t.Context(), path); !errors.Is(err, errStaleWAL) {
		t.Errorf("OpenStore returned %v, expected errStaleWAL", err)
	}
}
