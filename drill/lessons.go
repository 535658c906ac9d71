package drill

import (
	_ "embed" // for drillsJSON
	"encoding/json/v2"
	"strings"

	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/study"
)

//go:embed drills.json
var drillsJSON string

// Lesson is a built-in drill. Its text is in the catalog, by ID and Grade.
type Lesson struct {
	ID    string `json:"id"`    // key of a player's stored progress, so it must never change
	Grade string `json:"grade"` // id of its section of the course
	Table string `json:"table"` // name of a standard table
	study.Setup
	Drill *Spec `json:"drill"`
}

// ListLessons returns the built-in drills in teaching order.
func ListLessons() (lessons []Lesson) {
	if err := json.Unmarshal([]byte(drillsJSON), &lessons, json.RejectUnknownMembers(true)); err != nil {
		panic("drill: drills.json: " + err.Error())
	}
	return lessons
}

// GetTitle returns the lesson's name.
func (l Lesson) GetTitle() locale.Text { return createLessonText(l.ID + ".title") }

// GetNotes returns the advice on how to play the lesson.
func (l Lesson) GetNotes() locale.Text { return createLessonText(l.ID + ".notes") }

// GetGradeTitle returns the name of the lesson's section of the course.
func (l Lesson) GetGradeTitle() locale.Text { return createLessonText("grade." + l.Grade) }

func createLessonText(key string) locale.Text {
	return locale.NewText("lesson." + strings.ReplaceAll(key, "-", "_"))
}
