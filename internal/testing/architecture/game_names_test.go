package architecture

import (
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// variantPaths matches the sources that may name a game or a family of games.
var variantPaths = regexp.MustCompile(`^(rules/(variant_\w+|traits)\.go$|bot/eval/)`)

// tableKindPaths matches the sources that define, encode or draw tables. There, an id that is also a standard table's name refers to the table.
var tableKindPaths = regexp.MustCompile(`^(physics/|coach/link\.go$|diagram/|web/src/(table/|view3d/|api-types\.ts$))`)

// findGameID returns the first game id in code, which is from the source at path and has no comments, or "". An id that is also a table's
// name is an ordinary word too, so it counts only as a whole string or as an object key.
func findGameID(path, code string) string {
	for _, game := range rules.ListGames() {
		id := regexp.QuoteMeta(game.String())
		pattern := `\b` + id + `\b`
		if slices.Contains(physics.TableNames(), game.String()) {
			if pattern = "[\"'`]" + id + "[\"'`]|[{,]\\s*" + id + ":"; tableKindPaths.MatchString(path) {
				continue
			}
		}
		if strings.Contains(code, game.String()) && regexp.MustCompile(pattern).MatchString(code) {
			return game.String()
		}
	}
	return ""
}

// listGameConstants returns the names of the constants of the types Game and Family in files.
func listGameConstants(files map[string]*ast.File) (names []string) {
	for path, file := range files {
		for _, declaration := range file.Decls {
			group, ok := declaration.(*ast.GenDecl)
			if !ok || group.Tok != token.CONST || !strings.HasPrefix(path, "rules/") {
				continue
			}
			typeName := ""
			for _, spec := range group.Specs {
				if spec, ok := spec.(*ast.ValueSpec); ok {
					if name, ok := spec.Type.(*ast.Ident); ok {
						typeName = name.Name
					}
					if typeName == "Game" || typeName == "Family" {
						names = append(names, spec.Names[0].Name)
					}
				}
			}
		}
	}
	return names
}

func TestGoSourcesNameNoGameOutsideVariantsAndEvaluators(t *testing.T) {
	fileSet, files := token.NewFileSet(), map[string]*ast.File{}
	for path, source := range readProductSources(t, ".go") {
		var err error
		if files[path], err = parser.ParseFile(fileSet, path, source, parser.SkipObjectResolution); err != nil {
			t.Fatal(err)
		}
	}
	constants := listGameConstants(files)
	if !slices.Contains(constants, "NineBall") || !slices.Contains(constants, "RotationFamily") {
		t.Fatalf("got the constants %v, expected every game and family", constants)
	}
	for path, file := range files {
		if variantPaths.MatchString(path) {
			continue
		}
		for node := range ast.Preorder(file) {
			name := ""
			switch node := node.(type) {
			case *ast.BasicLit:
				name = findGameID(path, node.Value)
			case *ast.Ident:
				if file.Name.Name == "rules" && slices.Contains(constants, node.Name) {
					name = node.Name
				}
			case *ast.SelectorExpr:
				if qualifier, ok := node.X.(*ast.Ident); ok && qualifier.Name == "rules" && slices.Contains(constants, node.Sel.Name) {
					name = node.Sel.Name
				}
			}
			if name != "" {
				t.Errorf("%s names %s; use the game's traits", fileSet.Position(node.Pos()), name)
			}
		}
	}
}

func TestClientSourcesNameNoGame(t *testing.T) {
	comment := regexp.MustCompile(`^\s*(/?\*|<!--).*|(^|\s)// .*`)
	for path, source := range readProductSources(t, ".ts", ".html", ".css") {
		for index, line := range strings.Split(source, "\n") {
			if id := findGameID(path, comment.ReplaceAllString(line, "")); id != "" {
				t.Errorf("%s:%d names %s; use the game's traits", path, index+1, id)
			}
		}
	}
}

func TestFindGameIDDistinguishesGamesFromTablesAndWords(t *testing.T) {
	for _, test := range []struct{ path, code, expected string }{
		{"web/src/table/emblem.ts", `"9ball": ["1", "2", "9"],`, "9ball"},
		{"web/src/pages/game/text.ts", `game.table.kind === "snooker" ? "frame" : "rack"`, "snooker"},
		{"web/src/pages/game/text.ts", `{ snooker: "Next frame" }`, "snooker"},
		{"web/src/table/cloth-marks.ts", `table.kind === "snooker"`, ""},
		{"coach/review_summary.go", `"coach.foul.free_ball_snooker"`, ""},
	} {
		if actual := findGameID(test.path, test.code); actual != test.expected {
			t.Errorf("%s in %s: got %q, expected %q", test.code, test.path, actual, test.expected)
		}
	}
}
