package architecture

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"testing"
)

// deterministicPackages lists the packages whose results must be bit-identical on every processor.
var deterministicPackages = []string{"geom", "physics", "analysis", "rules", "bot/eval", "bot", "match", "stepper", "arcade"}

// The test reads the compiler's assembly listing because go tool objdump does not decode every fused instruction.
func TestDeterministicPackagesHaveNoFusedMultiplyAdd(t *testing.T) {
	fusedPattern := regexp.MustCompile(`\(([^()]+\.go:\d+)\)\s+V?FN?M(?:ADD|SUB)`)
	for _, target := range [][]string{{"GOARCH=arm64"}, {"GOARCH=amd64", "GOAMD64=v3"}} {
		args := []string{"build", "-gcflags=-S"}
		for _, name := range deterministicPackages {
			args = append(args, modulePrefix+name)
		}
		build := exec.CommandContext(t.Context(), "go", args...)
		build.Env = append(os.Environ(), target...)
		listing, err := build.CombinedOutput()
		if err != nil || !regexp.MustCompile(`FMULD|MULSD`).Match(listing) {
			t.Fatalf("no listing for %v: %v\n%.2000s", target, err, listing)
		}
		var sourceLocations []string
		for _, match := range fusedPattern.FindAllSubmatch(listing, -1) {
			sourceLocations = append(sourceLocations, string(match[1]))
		}
		slices.Sort(sourceLocations)
		for _, location := range slices.Compact(sourceLocations) {
			t.Errorf("%v: fused multiply-add at %s; use geom's multiplication", target, location)
		}
	}
}
