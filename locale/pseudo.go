package locale

import (
	"regexp"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n"
)

// buildPseudoEntries returns the English entries with each ASCII letter outside the placeholders accented.
func buildPseudoEntries() []*i18n.Message {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	accented := []rune("áƀçďéƒğĥíĵķĺɱñóþǫŕšţúṽŵẋýžÁƁÇĎÉƑĞĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ")
	accentLetter := func(r rune) rune {
		if index := strings.IndexRune(plain, r); index >= 0 {
			return accented[index]
		}
		return r
	}
	placeholderOrText := regexp.MustCompile(`\{\{.*?\}\}|[^{]+`)
	entries := readEnglishEntries()
	for _, entry := range entries {
		for _, template := range getPluralForms(entry) {
			*template = placeholderOrText.ReplaceAllStringFunc(*template, func(match string) string {
				if match[0] == '{' {
					return match
				}
				return strings.Map(accentLetter, match)
			})
		}
	}
	return entries
}
