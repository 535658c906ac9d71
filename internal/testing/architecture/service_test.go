package architecture

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

func runGo(t *testing.T, environment []string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Env = append(os.Environ(), environment...)
	var stderr strings.Builder
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, stderr.String())
	}
	return string(output)
}

func hasPathPrefix(importPath string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(importPath+"/", prefix+"/") })
}

func TestPackagesBelowTheServerDoNotDependOnHTTP(t *testing.T) {
	for line := range strings.Lines(runGo(t, nil, "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, modulePrefix+"...")) {
		fields := strings.Fields(line)
		name := strings.TrimPrefix(fields[0], modulePrefix)
		if findLayerIndex(name) > findLayerIndex("internal/httpserver") && !hasPathPrefix(name, "web") && slices.Contains(fields, "net/http") {
			t.Errorf("%s depends on net/http", name)
		}
	}
}

var wasmEnvironment = []string{"GOOS=js", "GOARCH=wasm"}

func TestServiceBuildsForWebAssembly(t *testing.T) {
	runGo(t, wasmEnvironment, "build", modulePrefix+"internal/service")
}

// The standard library and third-party packages may import os, as fmt does.
func TestServiceDependsOnNoSystemDatabaseOrMetrics(t *testing.T) {
	for line := range strings.Lines(runGo(t, wasmEnvironment, "list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, modulePrefix+"internal/service")) {
		fields := strings.Fields(line)
		if hasPathPrefix(fields[0], "database", "net/http", "github.com/prometheus", "github.com/jackc", "modernc.org") {
			t.Errorf("the service depends on %s", fields[0])
		}
		for _, importPath := range fields[1:] {
			if strings.HasPrefix(fields[0], modulePrefix) && (importPath == "net" || hasPathPrefix(importPath, "os", "syscall", "log")) {
				t.Errorf("%s, which the service depends on, imports %s", fields[0], importPath)
			}
		}
	}
}

func TestAPIImportsOnlyGeomAndLocale(t *testing.T) {
	for _, importPath := range listImportsByPackage(t)["internal/api"] {
		if firstSegment, _, _ := strings.Cut(importPath, "/"); strings.Contains(firstSegment, ".") && !hasPathPrefix(importPath, modulePrefix+"geom", modulePrefix+"locale") {
			t.Errorf("internal/api imports %s", importPath)
		}
	}
}

func TestAPIDeclaresNoLogic(t *testing.T) {
	// A type may define its own JSON form, which for a table depends on HasOverrides. An error needs its constructors.
	allowedNames := []string{"HasOverrides", "Error", "NewError", "NewErrorWithCode"}
	for name, source := range readProductSources(t, ".go") {
		if path.Dir(name) != "internal/api" {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			function, isFunction := declaration.(*ast.FuncDecl)
			if isFunction && !strings.Contains(strings.ToLower(function.Name.Name), "marshal") && !slices.Contains(allowedNames, function.Name.Name) {
				t.Errorf("%s declares the function %s: move it to the service", name, function.Name.Name)
			}
		}
	}
}
