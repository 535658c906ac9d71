package locale

import (
	"embed"
	"encoding/json/v2"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

//go:embed catalogs
var catalogFiles embed.FS

// Language formats messages from one catalog, which it loads on first use. It is safe for concurrent use.
type Language struct {
	tag        language.Tag
	getCatalog func() *catalog
	// getSentenceSeparator returns the text between the two placeholders of the entry "text.sentences".
	getSentenceSeparator func() string
}

type catalog struct {
	entries       map[string]*i18n.Message // by code
	localizer     *i18n.Localizer          // has the entries that are not constant
	numberPrinter *message.Printer
}

var (
	// English is the default language, and the source of every other catalog.
	English = newLanguage("en", readEnglishEntries)
	// Pseudo is English with every letter accented, so that text which bypasses the catalog stands out.
	Pseudo = newLanguage("en-XA", buildPseudoEntries)
)

// ListLanguages lists the languages, English first.
func ListLanguages() []*Language { return []*Language{English, Pseudo} }

func newLanguage(name string, loadEntries func() []*i18n.Message) *Language {
	tag := language.MustParse(name)
	l := &Language{tag: tag}
	l.getCatalog = sync.OnceValue(func() *catalog {
		bundle, entries := i18n.NewBundle(tag), map[string]*i18n.Message{}
		for _, entry := range loadEntries() {
			if entries[entry.ID] = entry; !isConstantEntry(entry) {
				bundle.MustAddMessages(tag, entry)
			}
		}
		return &catalog{entries, i18n.NewLocalizer(bundle), message.NewPrinter(tag)}
	})
	l.getSentenceSeparator = sync.OnceValue(func() string { return l.Format(Message{"text.sentences", Params{"first": "", "second": ""}}) })
	return l
}

// readEnglishEntries parses the embedded catalog. It panics on a malformed file, which the tests rule out.
func readEnglishEntries() (entries []*i18n.Message) {
	paths, _ := fs.Glob(catalogFiles, "catalogs/en/*.json")
	for _, path := range paths {
		data, _ := catalogFiles.ReadFile(path)
		var file map[string]any
		if err := json.Unmarshal(data, &file); err != nil {
			panic(fmt.Errorf("%s: %w", path, err))
		}
		for code, value := range file { // The keys are flat, so the slower search of i18n.ParseMessageBytes for nested ones is not needed.
			text, isString := value.(string)
			entry := &i18n.Message{Other: text}
			if !isString {
				entry = i18n.MustNewMessage(value)
			}
			entry.ID, entries = code, append(entries, entry)
		}
	}
	return entries
}

// ParseLanguage returns the language with a BCP 47 tag such as "en" or "en-GB".
func ParseLanguage(name string) (*Language, error) {
	if tag, err := language.Parse(name); err == nil {
		if found := findLanguage(tag); found != nil {
			return found, nil
		}
	}
	return nil, fmt.Errorf("no catalog for the language %.40q; use one of %v", name, ListLanguages())
}

// MatchLanguage returns the first language of an Accept-Language header that has a catalog, or English.
func MatchLanguage(acceptLanguage string) *Language {
	const maxHeaderBytes = 1024
	tags, _, _ := language.ParseAcceptLanguage(acceptLanguage[:min(len(acceptLanguage), maxHeaderBytes)])
	for _, tag := range tags {
		if found := findLanguage(tag); found != nil {
			return found
		}
	}
	return English
}

// findLanguage returns the language of tag or of its nearest CLDR parent, or nil.
func findLanguage(tag language.Tag) *Language {
	for ; !tag.IsRoot(); tag = tag.Parent() {
		for _, candidate := range ListLanguages() {
			if candidate.tag == tag {
				return candidate
			}
		}
	}
	return nil
}

// String returns the BCP 47 tag.
func (l *Language) String() string { return l.tag.String() }

// ListTemplates returns the templates of the entries whose code starts with prefix, by code and then by plural form.
// An entry without plural forms has only "other".
func (l *Language) ListTemplates(prefix string) map[string]map[string]string {
	templates := map[string]map[string]string{}
	for code, entry := range l.getCatalog().entries {
		if strings.HasPrefix(code, prefix) {
			templates[code] = map[string]string{}
			for form, template := range getPluralForms(entry) {
				if *template != "" {
					templates[code][form] = *template
				}
			}
		}
	}
	return templates
}

func getPluralForms(entry *i18n.Message) map[string]*string {
	return map[string]*string{
		"zero": &entry.Zero, "one": &entry.One, "two": &entry.Two, "few": &entry.Few, "many": &entry.Many, "other": &entry.Other,
	}
}
