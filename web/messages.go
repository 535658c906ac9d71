package web

import (
	"encoding/json/v2"
	"fmt"
	"html/template"
	"regexp"
	"strings"

	"github.com/baize-billiards/baize/locale"
)

var placeholderPattern = regexp.MustCompile(`\{\{\.(\w+)\}\}`)

// addUsedCodes adds to codes the start of each string literal in script that is a message code or, if it ends in a dot, a prefix of codes.
// It searches for literal text, because a regular expression over every script would delay start-up by 0.15 s.
func addUsedCodes(codes map[string]bool, script string) {
	isPastCode := func(r rune) bool { return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyz0123456789_.", r) }
	for _, area := range []string{"page.", "ball.", "pocket.", "text."} {
		for _, quote := range []string{`"`, "`"} {
			for _, rest := range strings.Split(script, quote+area)[1:] {
				codes[area+rest[:max(0, strings.IndexFunc(rest, isPastCode))]] = true
			}
		}
	}
}

// A catalog holds the templates of one language.
type catalog struct {
	language  *locale.Language
	templates map[string]map[string]string // by code and then by plural form
}

// compileMessages returns the script that gives src/shell/text.ts the entries whose codes, or prefixes of them, are in usedCodes.
// They are in Lingui's compiled form, so the page needs no message parser.
func (c catalog) compileMessages(usedCodes map[string]bool) ([]byte, error) {
	messages := map[string]any{}
	for code, forms := range c.templates {
		if !isCodeUsed(code, usedCodes) {
			continue
		}
		cases := map[string]any{}
		for form, text := range forms {
			if strings.Contains(placeholderPattern.ReplaceAllString(text, ""), "{{") {
				return nil, fmt.Errorf("the entry %s in %s has a placeholder other than {{.name}}, which a page cannot format", code, c.language)
			}
			cases[form] = compileTemplate(text)
		}
		if messages[code] = cases["other"]; len(cases) > 1 {
			messages[code] = []any{[]any{"count", "plural", cases}}
		}
	}
	data, err := json.Marshal(map[string]any{"language": c.language.String(), "messages": messages}, json.Deterministic(true))
	return append([]byte("globalThis.pageCatalog="), data...), err
}

func isCodeUsed(code string, usedCodes map[string]bool) bool {
	for index, character := range code {
		if character == '.' && usedCodes[code[:index+1]] {
			return true
		}
	}
	return usedCodes[code]
}

// compileTemplate returns Lingui's tokens for text: a string for literal text, and [name] for a placeholder.
func compileTemplate(text string) (tokens []any) {
	placeholders := placeholderPattern.FindAllStringSubmatch(text, -1)
	for index, literal := range placeholderPattern.Split(text, -1) {
		if literal != "" {
			tokens = append(tokens, literal)
		}
		if index < len(placeholders) {
			tokens = append(tokens, placeholders[index][1:])
		}
	}
	return tokens
}

// formatHTML is the HTML templates' function "text". It escapes the entry and each value that is not template.HTML.
func (c catalog) formatHTML(code string, namesAndValues ...any) (template.HTML, error) {
	var replacements []string
	for i := 0; i+1 < len(namesAndValues); i += 2 {
		value, isHTML := namesAndValues[i+1].(template.HTML)
		if !isHTML {
			value = joinMarkup(template.HTMLEscaper(namesAndValues[i+1]))
		}
		replacements = append(replacements, fmt.Sprintf("{{.%s}}", namesAndValues[i]), string(value))
	}
	html := strings.NewReplacer(replacements...).Replace(template.HTMLEscapeString(c.templates[code]["other"]))
	if c.templates[code] == nil || strings.Contains(html, "{{") {
		return "", fmt.Errorf("the catalog has no entry %s with the parameters %v", code, namesAndValues)
	}
	return joinMarkup(html), nil
}

// joinMarkup is the HTML templates' function "markup". It concatenates parts without escaping, to pass an element to "text".
func joinMarkup(parts ...any) template.HTML {
	return template.HTML(fmt.Sprint(parts...)) //nolint:gosec // The parts are literals in the embedded templates, or escaped text.
}
