package coach

import (
	"unicode/utf8"

	"github.com/baize-billiards/baize/drill"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/study"
)

// The limits of a Sheet's text, in characters.
const (
	MaxTitleLength = 120
	MaxNotesLength = 1000
)

// Sheet is a self-contained, shareable layout, shot or drill.
type Sheet struct {
	Table physics.Spec `json:"table"`
	SheetContent
}

// SheetContent is a Sheet without its table.
type SheetContent struct {
	Title string `json:"title,omitzero"`
	Notes string `json:"notes,omitzero"`
	study.Setup
	Drill *drill.Spec `json:"drill,omitzero"`
}

// CreateLessonSheet returns lesson on its standard table, with its title and notes in language.
func CreateLessonSheet(lesson drill.Lesson, language *locale.Language) Sheet {
	table, _ := physics.Standard(lesson.Table) // BuildLayout rejects an unknown table.
	return Sheet{table, SheetContent{language.Format(lesson.GetTitle()...), language.Format(lesson.GetNotes()...), lesson.Setup, lesson.Drill}}
}

// PracticeLayout is a validated Sheet in the engine's types. Its Drill may be nil.
type PracticeLayout struct {
	drill.Exercise
	Title, Notes string
	// SourceLink is the link that OpenLink read, without line breaks or trailing text. Unlike the result of [Sheet.EncodeLink], it does not
	// vary with the compressor's version, so it identifies a shared drill.
	SourceLink string
}

// BuildLayout validates the sheet, and returns its layout or the first error.
func (s Sheet) BuildLayout() (*PracticeLayout, error) {
	if utf8.RuneCountInString(s.Title) > MaxTitleLength {
		return nil, locale.NewError("sheet.error.title_length", "max", MaxTitleLength)
	} else if utf8.RuneCountInString(s.Notes) > MaxNotesLength {
		return nil, locale.NewError("sheet.error.notes_length", "max", MaxNotesLength)
	}
	layout, err := study.NewLayout(s.Table, s.Setup)
	exercise := drill.Exercise{Layout: layout, Drill: s.Drill}
	if err == nil && s.Drill != nil {
		err = exercise.CheckDrill()
	}
	if err != nil {
		return nil, err
	}
	return &PracticeLayout{Exercise: exercise, Title: s.Title, Notes: s.Notes}, nil
}

// CreateSheet converts l back to a Sheet.
func (l *PracticeLayout) CreateSheet() Sheet {
	return Sheet{l.Table.Spec, SheetContent{l.Title, l.Notes, l.Setup, l.Drill}}
}
