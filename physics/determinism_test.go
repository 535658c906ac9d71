package physics

import (
	"encoding/binary"
	"hash/fnv"
	"testing"
)

// The hash changes with any change of model or constant. It must not change with the processor.
const goldenHash = 0xa343da99dbf3838a

func TestStrikeGivesSameBitsOnEveryProcessor(t *testing.T) {
	hash := fnv.New64a()
	hashResult := func(r *Result) {
		if err := binary.Write(hash, binary.LittleEndian, r.Balls); err != nil {
			t.Fatal(err)
		}
	}
	table, tables := newStandardTable(t, "pool-9ft"), newStandardTables(t)
	for _, name := range []string{"break", "tight-break", "midgame", "edge-cases"} {
		for _, s := range loadShots(t, name) {
			hashResult(mustStrike(t, table, s.shot, s.balls...))
		}
	}
	for seed := range uint64(500) {
		s := newScenario(seed, tables)
		hashResult(mustStrike(t, s.table, s.shot, s.balls...))
	}
	if hash.Sum64() != goldenHash {
		t.Errorf("got hash %#x, expected %#x", hash.Sum64(), uint64(goldenHash))
	}
}
