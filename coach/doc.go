// Package coach reviews the shots of a game, suggests strokes, and encodes any layout, shot or drill as a link.
//
// [ReviewShot] infers what a shot was meant to do, finds the smallest change of aim, speed or spin that makes it succeed, and compares it
// with the solver's best strokes. [Hints] lists those strokes for a position. Both are deterministic, and work for any game that has an
// evaluator. Their text is [locale.Message] values, to be formatted in the reader's language.
//
// A [Sheet] is the document that a link holds.
package coach
