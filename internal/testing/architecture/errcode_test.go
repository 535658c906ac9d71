package architecture

import (
	"regexp"
	"testing"

	"github.com/baize-billiards/baize/locale"
)

func TestErrorCodesHaveCatalogEntriesWithTheSameEnglish(t *testing.T) {
	call, placeholder := regexp.MustCompile(`errcode\.NewError\("([^"]+)",\s*"([^"]+)"`), regexp.MustCompile(`\{\{.*?\}\}|%(\[\d\])?v`)
	templates := locale.English.ListTemplates("")
	for path, source := range readProductSources(t, ".go") {
		for _, match := range call.FindAllStringSubmatch(source, -1) {
			code, format := match[1], match[2]
			if template := templates[code]["other"]; placeholder.ReplaceAllString(template, "_") != placeholder.ReplaceAllString(format, "_") {
				t.Errorf("%s: the catalog entry %s is %q, expected the wording of %q", path, code, template, format)
			}
		}
	}
}
