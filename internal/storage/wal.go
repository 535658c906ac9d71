package storage

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"
	"time"
)

// SQLite applies any -wal file that it finds beside a database, even one written for another file, and so corrupts a backup
// that was copied over a crashed server's database. This file detects that before SQLite opens either.
//
// Every transaction increments a commit counter, which starts at a random value and is kept in the header's user_version.
// So a WAL belongs to a database file if the file's counter is the one before the WAL's first, or is one in the WAL.
// A counter of 0 marks a backup or a version 1 database, whose pages are compared with the WAL's instead.
// The formats are in https://sqlite.org/fileformat2.html.

const (
	walSuffix     = "-wal"
	shmSuffix     = "-shm"
	journalSuffix = "-journal"

	sqliteMagic         = "SQLite format 3\x00"
	databaseHeaderSize  = 100
	writeVersionOffset  = 18 // 2 in WAL mode
	pageCountOffset     = 28
	commitCounterOffset = 60
	lockByteOffset      = 1 << 30 // SQLite never writes the page at this offset
	walHeaderSize       = 32
	walFrameHeaderSize  = 24
	walMagic            = 0x377f0682 // plus 1 if the checksums are big-endian
)

var errStaleWAL = errors.New("stale write-ahead log")

// incrementCommitCounter returns counter + 1, and wraps to 1 because 0 means that there is no counter.
func incrementCommitCounter(counter uint32) uint32 { return counter%math.MaxUint32 + 1 }

// walSummary describes the committed frames of a WAL.
type walSummary struct {
	pageSize                      int64
	firstPageCount, lastPageCount int64              // of the database, after the first and the last commit
	pageHashes                    map[int64][]uint64 // by page number, the versions that a checkpoint may have copied
	commitCounters                []uint32           // from each version of page 1
}

var pageHashSeed = maphash.MakeSeed()

// readWAL returns nil if the file is absent or holds no commit. Like SQLite, it stops at the first invalid frame.
func readWAL(path string) (*walSummary, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	reader, header := bufio.NewReaderSize(file, 1<<16), make([]byte, walHeaderSize)
	if _, err := io.ReadFull(reader, header); err != nil {
		return nil, ignoreEOF(err)
	}
	magic, pageSize := binary.BigEndian.Uint32(header), int64(binary.BigEndian.Uint32(header[8:]))
	checksum := walChecksum{order: [...]binary.ByteOrder{binary.LittleEndian, binary.BigEndian}[magic&1]}
	if checksum.addData(header[:24]); magic&^1 != walMagic || !checksum.matchesStored(header[24:]) || pageSize < 512 || pageSize > 65536 || pageSize%8 != 0 {
		return nil, nil
	}

	type frameSummary struct {
		pageNumber    int64
		hash          uint64
		commitCounter uint32
	}
	var uncommitted []frameSummary
	frameCount := 0
	wal := &walSummary{pageSize: pageSize, pageHashes: map[int64][]uint64{}}
	frame := make([]byte, walFrameHeaderSize+pageSize)
	page := frame[walFrameHeaderSize:]
	for {
		if _, err = io.ReadFull(reader, frame); err != nil {
			break
		}
		checksum.addData(frame[:8])
		if checksum.addData(page); !bytes.Equal(frame[8:16], header[16:24]) || !checksum.matchesStored(frame[16:]) {
			break
		}
		uncommitted = append(uncommitted, frameSummary{
			int64(binary.BigEndian.Uint32(frame)), maphash.Bytes(pageHashSeed, page), binary.BigEndian.Uint32(page[commitCounterOffset:]),
		})
		pageCount := int64(binary.BigEndian.Uint32(frame[4:])) // nonzero only in a commit frame
		if pageCount == 0 {
			continue
		}
		wal.firstPageCount, wal.lastPageCount = cmp.Or(wal.firstPageCount, pageCount), pageCount
		for _, f := range uncommitted {
			if frameCount++; frameCount <= checkpointFrameCount {
				delete(wal.pageHashes, f.pageNumber) // superseded before the first automatic checkpoint
			}
			wal.pageHashes[f.pageNumber] = append(wal.pageHashes[f.pageNumber], f.hash)
			if f.pageNumber == 1 {
				wal.commitCounters = append(wal.commitCounters, f.commitCounter)
			}
		}
		uncommitted = uncommitted[:0]
	}
	if wal.lastPageCount == 0 {
		wal = nil
	}
	return wal, ignoreEOF(err)
}

func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil
	}
	return err
}

type walChecksum struct {
	order binary.ByteOrder
	sums  [2]uint32
}

func (c *walChecksum) addData(data []byte) {
	for words := range slices.Chunk(data, 8) {
		c.sums[0] += c.order.Uint32(words) + c.sums[1]
		c.sums[1] += c.order.Uint32(words[4:]) + c.sums[0]
	}
}

func (c *walChecksum) matchesStored(stored []byte) bool {
	return c.sums == [2]uint32{binary.BigEndian.Uint32(stored), binary.BigEndian.Uint32(stored[4:])}
}

// checkWAL returns errStaleWAL if the WAL beside path was written for another file. It changes no file.
// needsIntegrityCheck is true if the commit counter does not show that a server of this version last wrote both files.
func checkWAL(path string) (needsIntegrityCheck bool, err error) {
	before := statDatabaseFiles(path)
	needsIntegrityCheck, err = compareWithWAL(path)
	if !errors.Is(err, errStaleWAL) {
		return needsIntegrityCheck, err
	}
	// A running server may checkpoint between the reads of the two files. The delay exceeds a file timestamp's resolution.
	time.Sleep(50 * time.Millisecond)
	if _, err = compareWithWAL(path); err == nil || statDatabaseFiles(path) != before {
		return true, nil
	}
	return true, fmt.Errorf("%[1]w: %[2]s-wal was written for another database file, and would corrupt %[2]s. If that file is a backup "+
		"or was deleted on purpose, delete %[2]s-wal and %[2]s-shm; otherwise put the original file back, or run baize restore", err, path)
}

// fileState changes whenever a file is written. It is zero for an absent file.
type fileState struct{ size, modifiedNanoseconds int64 }

func statFile(path string) fileState {
	info, err := os.Stat(path)
	if err != nil {
		return fileState{}
	}
	return fileState{info.Size(), info.ModTime().UnixNano()}
}

func statDatabaseFiles(path string) [2]fileState {
	return [2]fileState{statFile(path), statFile(path + walSuffix)}
}

func compareWithWAL(path string) (needsIntegrityCheck bool, err error) {
	header := make([]byte, databaseHeaderSize) // It stays zero for an absent or empty file.
	file, err := os.Open(path)
	if err == nil {
		defer func() { _ = file.Close() }()
		_, err = file.ReadAt(header, 0)
	}
	if ignoreEOF(err) != nil && !errors.Is(err, fs.ErrNotExist) {
		return true, err
	}
	counter := binary.BigEndian.Uint32(header[commitCounterOffset:])
	wal, err := readWAL(path + walSuffix)
	switch {
	case wal == nil || err != nil:
		return counter == 0, err
	case !bytes.HasPrefix(header, []byte(sqliteMagic)) || header[writeVersionOffset] != 2:
		return true, errStaleWAL
	case len(wal.commitCounters) == 0: // The WAL has no version of page 1, so only the pages can be compared.
	case !slices.Contains(wal.commitCounters, counter) && incrementCommitCounter(counter) != wal.commitCounters[0]:
		return true, errStaleWAL
	case counter != 0:
		return false, nil
	}
	return true, wal.comparePages(file, statFile(path).size/wal.pageSize, int64(binary.BigEndian.Uint32(header[pageCountOffset:])))
}

// comparePages checks two invariants of a database file at any point of a checkpoint of its own WAL: the WAL has every page past the
// file's end, and every page that the file gained since the WAL's first commit came from the WAL.
func (wal *walSummary) comparePages(file *os.File, filePageCount, headerPageCount int64) error {
	for pageNumber := filePageCount + 1; pageNumber <= wal.lastPageCount; pageNumber++ {
		if wal.pageHashes[pageNumber] == nil && pageNumber != lockByteOffset/wal.pageSize+1 {
			return errStaleWAL
		}
	}
	page, zeroPage := make([]byte, wal.pageSize), make([]byte, wal.pageSize)
	comparePage := func(pageNumber int64) error {
		if _, err := file.ReadAt(page, (pageNumber-1)*wal.pageSize); err != nil {
			return err
		}
		if !bytes.Equal(page, zeroPage) && !slices.Contains(wal.pageHashes[pageNumber], maphash.Bytes(pageHashSeed, page)) {
			return errStaleWAL
		}
		return nil
	}
	for pageNumber := wal.firstPageCount + 1; pageNumber <= filePageCount; pageNumber++ {
		if err := comparePage(pageNumber); err != nil {
			return err
		}
	}
	if headerPageCount > wal.firstPageCount {
		return comparePage(1)
	}
	return nil
}
