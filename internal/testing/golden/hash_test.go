//go:build amd64 && !amd64.v3

// The coach, fit and diagram results may differ in their last bits where the compiler fuses multiplications.

package golden

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/internal/cli"
)

var (
	shouldUpdate  = flag.Bool("update", false, "rewrite the hashes in testdata")
	dumpDirectory = flag.String("dump", "", "write each hashed output to this directory")
)

// expectHash compares the SHA-256 of output with testdata/NAME.sha256.
func expectHash(t *testing.T, name string, output []byte) {
	t.Helper()
	path, actual := filepath.Join("testdata", name+".sha256"), fmt.Appendf(nil, "%x\n", sha256.Sum256(output))
	if *dumpDirectory != "" {
		writeFile(t, filepath.Join(*dumpDirectory, name), output)
	}
	if *shouldUpdate {
		writeFile(t, path, actual)
	} else if expected := readFile(t, path); !bytes.Equal(actual, expected) {
		t.Errorf("%s: got the hash %.12s, expected %.12s", name, actual, expected)
	}
}

func writeFile(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// runCommand returns the standard output of baize. It fails the test if there is none.
func runCommand(t *testing.T, input []byte, arguments ...string) []byte {
	t.Helper()
	var output, errorOutput bytes.Buffer
	if cli.Main(arguments, bytes.NewReader(input), &output, &errorOutput); output.Len() == 0 {
		t.Fatalf("baize %s printed nothing: %s", strings.Join(arguments, " "), &errorOutput)
	}
	return output.Bytes()
}
