package architecture

import (
	"slices"
	"strings"
	"testing"
)

const modulePrefix = "github.com/baize-billiards/baize/"

// layers lists the packages from the highest layer down. A package may import only those on later lines. An entry also covers the packages
// in its subdirectories, unless they are listed.
var layers = [][]string{
	{"cmd", "internal/testing/browser", "internal/testing/architecture", "internal/testing/validation", "internal/testing/golden", "internal/testing/variants"},
	{"internal/testing/load"},
	{"internal/cli", "internal/testing/servertest", "internal/api/tsgen"},
	{"internal/httpserver"},
	{"web", "internal/live"},
	{"internal/testing/storagetest"},
	{"internal/storage"},
	{"internal/service"},
	{"internal/api"},
	{"internal/trackfile"},
	{"internal/ratelimit", "internal/jsonstream", "internal/tabular"},
	{"internal/atomicfile", "internal/charset", "internal/jsoncodec"},
	{"arena"},
	{"match"},
	{"coach"},
	{"drill"},
	{"study"},
	{"aim", "fit", "diagram"},
	{"bot"},
	{"bot/eval"},
	{"rules"},
	{"analysis"},
	{"locale"},
	{"physics", "stepper", "arcade"},
	{"geom", "errcode"},
}

// allowedImports lists, by public package, the prefixes of the third-party and system packages that it may import.
var allowedImports = map[string][]string{
	"arena":   {"golang.org/x/", "time", "syscall"}, // It measures the bots' CPU time.
	"diagram": {"golang.org/x/image/"},
	"fit":     {"gonum.org/"},
	"locale":  {"github.com/nicksnyder/go-i18n/", "golang.org/x/text/"},
	"match":   {"github.com/hashicorp/golang-lru/", "time"}, // Its callers supply the time.
}

func findLayerIndex(path string) int {
	for {
		if i := slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, path) }); i >= 0 {
			return i
		}
		slashIndex := strings.LastIndex(path, "/")
		if slashIndex < 0 {
			return -1
		}
		path = path[:slashIndex]
	}
}

func listImportsByPackage(t *testing.T) map[string][]string {
	t.Helper()
	listing := runGo(t, nil, "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, modulePrefix+"...")
	imports := map[string][]string{}
	for line := range strings.Lines(listing) {
		if fields := strings.Fields(line); !strings.Contains(fields[0], "/node_modules/") {
			imports[strings.TrimPrefix(fields[0], modulePrefix)] = fields[1:]
		}
	}
	return imports
}

func TestImportsPointDownward(t *testing.T) {
	for name, imports := range listImportsByPackage(t) {
		if findLayerIndex(name) < 0 {
			t.Errorf("%s has no layer", name)
		}
		for _, path := range imports {
			if localPath, ok := strings.CutPrefix(path, modulePrefix); ok && findLayerIndex(localPath) <= findLayerIndex(name) {
				t.Errorf("%s imports %s, which is not in a lower layer", name, localPath)
			}
		}
	}
}

func TestPublicPackagesImportNoIOOrClock(t *testing.T) {
	for name, imports := range listImportsByPackage(t) {
		if firstSegment, _, _ := strings.Cut(name, "/"); firstSegment == "internal" || firstSegment == "cmd" || firstSegment == "web" {
			continue
		}
		for _, path := range imports {
			firstSegment, _, _ := strings.Cut(path, "/")
			isAllowed := slices.ContainsFunc(allowedImports[name], func(prefix string) bool { return strings.HasPrefix(path, prefix) }) ||
				strings.HasPrefix(path, modulePrefix) && !strings.Contains(path, "/internal/")
			if !isAllowed && (strings.Contains(firstSegment, ".") || slices.Contains([]string{"os", "net", "time", "log", "syscall"}, firstSegment)) {
				t.Errorf("%s imports %s", name, path)
			}
		}
	}
}
