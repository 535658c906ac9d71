// Package locale holds the message catalogs and formats messages from them.
//
// Text for players is a [Message]: a stable code with parameters. It becomes words only when it is shown, in the
// reader's [Language]. The catalog of a language is the JSON files in catalogs/TAG, in go-i18n's format. An entry is a
// template or, if it depends on the parameter "count", an object with a template for each plural form.
//
// A template holds text and these placeholders, and no conditions:
//
//	{{.name}}                  a parameter; a nested message is formatted, and a list reads "a, b and c"
//	{{term "ball" .name}}      the entry "ball.ID" for an id, or for each id of a list; else "ball.unlisted" with .value
//	{{decimal 1 .name}}        a number with that many decimal places
//	{{capitalize .name}}       any of the above with an initial capital, also as {{term "ball" .name | capitalize}}
package locale
