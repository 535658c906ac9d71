package main

import (
	"bytes"
	"os"
	"testing"
)

func TestGeneratedTypeScriptIsUpToDate(t *testing.T) {
	expected, err := generateTypeScript(apiPackage)
	if err != nil {
		t.Fatal(err)
	}
	for _, declaration := range []string{
		`type AidLevel = "ghost" | `,            // a //ts:alias
		`type PhysicsPocketID = "foot-left" | `, // a numeric enumeration
		"\n  kind: ArcadeEventKind;",            // a field's //ts:type
		"\n  hello?: Hello",
	} {
		if !bytes.Contains(expected, []byte(declaration)) {
			t.Errorf("the generator did not write %q", declaration)
		}
	}
	actual, err := os.ReadFile("../../../web/src/api-types.ts")
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(bytes.ReplaceAll(actual, []byte("\r\n"), []byte("\n")), expected) {
		t.Error("web/src/api-types.ts is out of date: run go generate ./internal/api")
	}
}
