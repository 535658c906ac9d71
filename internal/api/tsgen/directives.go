package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"strings"
)

var (
	goTypePattern = regexp.MustCompile(`\b[a-z]+\.[A-Z]\w*`)
	aliasPattern  = regexp.MustCompile(`^//ts:alias (\w+) (\S+)`)
)

// indexComments records the comment of each type and field in file, and its //ts:alias directives.
func (g *generator) indexComments(file *ast.File) {
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.GenDecl:
			for _, spec := range node.Specs {
				if typeSpec, ok := spec.(*ast.TypeSpec); ok {
					g.comments[typeSpec.Name.Pos()] = cmp.Or(typeSpec.Doc, node.Doc, typeSpec.Comment)
				}
			}
		case *ast.Field:
			for _, name := range node.Names {
				g.comments[name.Pos()] = cmp.Or(node.Doc, node.Comment)
			}
		}
	}
	for _, group := range file.Comments {
		for _, line := range group.List {
			if match := aliasPattern.FindStringSubmatch(line.Text); match != nil {
				if named, ok := g.findGoType(match[2]); ok {
					g.aliases[named.Obj()] = match[1]
				}
			}
		}
	}
}

// findDirective returns the text after "//ts:name" in object's comment.
func (g *generator) findDirective(object types.Object, name string) (argument string, found bool) {
	if group := g.comments[object.Pos()]; group != nil {
		for _, line := range group.List {
			if argument, found := strings.CutPrefix(line.Text, "//ts:"+name); found {
				return strings.TrimSpace(argument), true
			}
		}
	}
	return "", false
}

// formatJSDoc returns object's comment as JSDoc with a trailing newline, or "" if it has none.
func (g *generator) formatJSDoc(object types.Object, indent string) string {
	text := strings.ReplaceAll(strings.TrimSpace(g.comments[object.Pos()].Text()), "*/", "* /")
	if text == "" {
		return ""
	}
	if !strings.Contains(text, "\n") {
		return indent + "/** " + text + " */\n"
	}
	var doc strings.Builder
	for line := range strings.SplitSeq(text, "\n") {
		doc.WriteString(strings.TrimRight(indent+" * "+line, " ") + "\n")
	}
	return indent + "/**\n" + doc.String() + indent + " */\n"
}

// findGoType returns the public package's type with a name such as "rules.Choice". If there is none, it records an error.
func (g *generator) findGoType(qualifiedName string) (*types.Named, bool) {
	packageName, typeName, _ := strings.Cut(qualifiedName, ".")
	for _, p := range g.packages {
		if object, ok := p.Types.Scope().Lookup(typeName).(*types.TypeName); ok && p.Name == packageName {
			if named, ok := types.Unalias(object.Type()).(*types.Named); ok {
				return named, true
			}
		}
	}
	g.errs = append(g.errs, fmt.Errorf("a //ts: directive names %s, which is not a type of a public package", qualifiedName))
	return nil, false
}

// expandGoTypes replaces each Go type in the argument of a //ts:type directive with its TypeScript.
func (g *generator) expandGoTypes(argument string) string {
	return goTypePattern.ReplaceAllStringFunc(argument, func(qualifiedName string) string {
		if named, ok := g.findGoType(qualifiedName); ok {
			return g.formatType(named)
		}
		return qualifiedName
	})
}
