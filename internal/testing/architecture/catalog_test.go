package architecture

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/locale"
)

// readProductSources returns the text of the module's files with one of the extensions, by path, without tests and test support.
func readProductSources(t *testing.T, extensions ...string) map[string]string {
	t.Helper()
	root, sources := os.DirFS("../../.."), map[string]string{}
	err := fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{".git", "node_modules", "third_party", "testdata", "testing", "catalogs"}, entry.Name()) {
			return fs.SkipDir
		}
		hasExtension := slices.ContainsFunc(extensions, func(extension string) bool { return strings.HasSuffix(path, extension) })
		if err != nil || !hasExtension || strings.HasSuffix(path, "_test.go") || strings.HasSuffix(path, ".test.ts") {
			return err
		}
		data, err := fs.ReadFile(root, path)
		sources[path] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return sources
}

// An entry is used if its code, or a prefix of it that ends in a dot, starts a string in the source or is a term's kind.
func TestCatalogEntriesAreAllUsed(t *testing.T) {
	templates, used := locale.English.ListTemplates(""), map[string]bool{}
	for _, source := range readProductSources(t, ".go", ".ts", ".html", ".json") {
		for _, match := range regexp.MustCompile("[\"`]([a-z_]+\\.[a-z0-9_.]*)").FindAllStringSubmatch(source, -1) {
			used[match[1]] = true
		}
	}
	for _, forms := range templates {
		for _, match := range regexp.MustCompile(`term "([^"]+)"`).FindAllStringSubmatch(forms["other"], -1) {
			used[match[1]+"."] = true
		}
	}
	for code := range templates {
		isUsed := used[code]
		for index, character := range code {
			isUsed = isUsed || character == '.' && used[code[:index+1]]
		}
		if !isUsed {
			t.Errorf("no source uses the catalog entry %s", code)
		}
	}
}

// TypeScript's codes are checked by tsc.
func TestCatalogHasEachLiteralCodeWithItsParams(t *testing.T) {
	templates, files := locale.English.ListTemplates(""), token.NewFileSet()
	placeholderName := regexp.MustCompile(`\{\{(?:term "[^"]+" |[^.}]*)\.(\w+)`)
	for path, source := range readProductSources(t, ".go") {
		file, err := parser.ParseFile(files, path, source, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			code, names, ok := parseMessageCall(node)
			if !ok {
				continue
			} else if templates[code] == nil {
				t.Errorf("%s: the catalog has no entry %s", files.Position(node.Pos()), code)
			}
			for _, match := range placeholderName.FindAllStringSubmatch(strings.Join(slices.Collect(maps.Values(templates[code])), ""), -1) {
				if !slices.Contains(names, match[1]) {
					t.Errorf("%s: %s needs the parameter %s", files.Position(node.Pos()), code, match[1])
				}
			}
		}
	}
}

// parseMessageCall recognizes a call of locale.NewMessage, NewText or NewError with a literal code, and returns its parameter names.
func parseMessageCall(node ast.Node) (code string, names []string, ok bool) {
	call, ok := node.(*ast.CallExpr)
	if !ok || call.Ellipsis.IsValid() {
		return "", nil, false
	}
	if selector, ok := call.Fun.(*ast.SelectorExpr); !ok || !slices.Contains([]string{"NewMessage", "NewText", "NewError"}, selector.Sel.Name) {
		return "", nil, false
	} else if qualifier, ok := selector.X.(*ast.Ident); !ok || qualifier.Name != "locale" {
		return "", nil, false
	}
	for index, argument := range call.Args {
		if literal, ok := argument.(*ast.BasicLit); ok && index == 0 {
			code, _ = strconv.Unquote(literal.Value)
		} else if ok && index%2 == 1 {
			names = append(names, strings.Trim(literal.Value, `"`))
		}
	}
	return code, names, code != ""
}
