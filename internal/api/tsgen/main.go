// Command tsgen writes the TypeScript types of every exported type in package api, and of the types that those use.
// Run it with "go generate ./internal/api".
//
// It follows jsoncodec.EncodeJSON: a field with omitempty or omitzero is optional, a pointer without either may be null, and an
// embedded struct's fields are promoted. Slices are declared as never null. A string type with constants is their union.
// These comment lines are directives:
//
//	//ts:type T                 on a type or a field, gives its TypeScript; a type with its own MarshalJSON must have one
//	//ts:skip                   on a type, leaves it out
//	//ts:alias Name pkg.Type    anywhere in package api, declares a public package's type as Name instead of PkgType
//
// In T, pkg.Type stands for the TypeScript of a public package's type, as in "//ts:type rules.Choice[]".
package main

import (
	"fmt"
	"os"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: tsgen OUTPUT.ts")
		os.Exit(2)
	}
	source, err := generateTypeScript(apiPackage)
	if err == nil {
		err = os.WriteFile(os.Args[1], source, 0o644)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "tsgen:", err)
		os.Exit(1)
	}
}
