package api

import "github.com/baize-billiards/baize/locale"

// DataSetEntry is one output line of `baize dataset`.
type DataSetEntry struct {
	Label string  `json:"label"`
	Value float64 `json:"value"`
}

// DataSet holds the rows for a game of Data Block. Labels, Values and Ranks have equal lengths. Labels are in the request's language.
type DataSet struct {
	ID          string      `json:"id"`              // empty for a user's file
	Digest      string      `json:"digest,omitzero"` // for a user's file: SHA-256 of the labels and values, in hex
	Name        locale.Text `json:"name"`
	Unit        locale.Text `json:"unit"`
	Source      locale.Text `json:"source"`
	Labels      []string    `json:"labels"`
	Values      []float64   `json:"values"`
	Ranks       []float64   `json:"ranks"`       // each value's rank, from 0 (minimum) to 1 (maximum), which selects its colour
	Logarithmic bool        `json:"logarithmic"` // otherwise a block's area is proportional to its magnitude
}

// DataFileResponse is the result of parsing a user's file. It has either Set, or a Problem that other options may resolve.
// Its lists of strings are in the request's language.
type DataFileResponse struct {
	Columns        []string    `json:"columns"`
	LabelIndex     int         `json:"label"` // index into Columns, or -1 if rows are labelled by number
	ValueIndex     int         `json:"value"` // index into Columns
	Set            *DataSet    `json:"set,omitzero"`
	Problem        locale.Text `json:"problem,omitzero"`
	Ambiguous      bool        `json:"ambiguous"` // Problem is an ambiguous decimal mark
	LegacyEncoding bool        `json:"legacy"`    // the text is not Unicode, so non-ASCII characters depend on the selected encoding
	Notes          []string    `json:"notes"`
	SkippedRows    []string    `json:"skipped"` // each row omitted from Set, with the reason
}

// DataFileRequest holds the query parameters of POST /api/blocks/file, or the flags of `baize dataset`. Every field is optional.
//
//ts:skip
type DataFileRequest struct {
	// Label and Value select the columns. The route takes both as 0-based indices, or neither; the command takes names or 1-based numbers.
	Label, Value string
	Decimal      string // point or comma
	Encoding     string
}
