package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/baize-billiards/baize/locale"
)

// Ruling is the referee's decision on a move. Its messages are built on demand, so creating one does not allocate.
type Ruling struct {
	Player       Player  // the player who moved, addressed as "you" in the reason
	Foul         Foul    // the first foul; in snooker, the one with the highest penalty
	Contact      Contact // time and position of the foul, if it has them
	Potted       BallSet // object balls, including those that were then spotted
	Spotted      BallSet // balls returned to the table, other than the striker's
	WasReracked  bool
	Points       int // scored or, on a foul, awarded to the opponent
	CushionCount int // three-cushion: cushion contacts of the striker's ball before the second ball

	cushionTimes       [12]float64
	citations          *citationTable
	citation           citation
	sentences          sentenceList
	targets            BallSet
	group              Group // the shooter's, before the shot
	call               Call
	predictableFoul    Foul // the first foul that has a warning text, even if a costlier one replaced it in Foul
	predictableContact Contact
	lacksNominee       bool // snooker: the shooter was on a colour and had nominated none
}

// Contact is an event of a shot: a collision of Ball with Other or, if Other is NoBall, an event of Ball alone.
type Contact struct {
	Time     float64 // s after the stroke
	Position Point   // zero for a described shot
	Ball     Ball
	Other    Ball
}

func (r *Ruling) countCushion(contactTime float64) {
	if r.CushionCount < len(r.cushionTimes) {
		r.cushionTimes[r.CushionCount] = contactTime
	}
	r.CushionCount++
}

// ListMessages returns the explanation of the ruling, addressed to the player who moved. A foul's message comes first.
func (r Ruling) ListMessages() []locale.Message {
	messages := make([]locale.Message, 0, 1+r.sentences.count)
	if r.Foul != NoFoul {
		messages = append(messages, r.buildFoulMessage("foul."))
	}
	return r.appendSentences(messages, &r.sentences)
}

// Reason returns ListMessages in English.
func (r Ruling) Reason() string { return locale.English.Format(r.ListMessages()...) }

// SummarizeFoul returns the sentence that names the ruling's foul, which it must have. For WrongBall it omits the player's targets.
func (r Ruling) SummarizeFoul() locale.Message {
	if r.Foul == WrongBall {
		return locale.NewMessage("foul_summary.wrong_ball_first", "ball", r.Contact.Other)
	}
	return r.buildFoulMessage("foul.")
}

// describeWarning returns the warning about predictableFoul for a player who is still aiming, or nil if there is none.
func (r Ruling) describeWarning() locale.Text {
	if r.predictableFoul == NoFoul {
		return nil
	}
	r.Foul, r.Contact = r.predictableFoul, r.predictableContact
	warning := locale.Text{r.buildFoulMessage("foul_warning.")}
	if r.lacksNominee {
		warning = append(warning, locale.NewMessage("foul_warning.no_nominee", "count", r.Points))
	}
	return warning
}

// Rule returns the citation for the ruling, such as "WPA 3.2". It is empty if the game has no official rules.
func (r Ruling) Rule() string { return r.describeCitations().String() }

// describeCitations returns one message with the citations of the foul and of the outcome, or nil if there is neither.
func (r Ruling) describeCitations() locale.Text {
	if r.citations == nil {
		return nil
	}
	switch first, second := cmp.Or(r.citations[r.Foul], r.citation), cmp.Or(r.citation, r.citations[r.Foul]); first {
	case citation{}:
		return nil
	case second:
		return locale.Text{first.buildMessage()}
	default:
		return locale.NewText("citation.pair", "first", first.buildMessage(), "second", second.buildMessage())
	}
}

// RulingReport is the JSON form of a ruling. Reason and Cause derive from Messages: see [RulingReport.WithMessages].
type RulingReport struct {
	Player       Player           `json:"player"`
	IsFoul       bool             `json:"foul"`
	Reason       locale.Text      `json:"reason"`
	Messages     []locale.Message `json:"messages"`
	Cause        locale.Text      `json:"cause,omitzero"` // of a foul: what happened, without the penalty
	Rule         locale.Text      `json:"rule,omitzero"`
	RuleMessages []locale.Message `json:"rule_messages,omitzero"` // the codes of Rule
	Contact      *ContactReport   `json:"contact,omitzero"`
	Potted       BallSet          `json:"potted,omitzero"`
	Spotted      BallSet          `json:"spotted,omitzero"`
	WasReracked  bool             `json:"reracked,omitzero"`
	Points       int              `json:"points,omitzero"`
	CushionCount int              `json:"cushions,omitzero"`
	CushionTimes []float64        `json:"cushion_times,omitzero"` // s after the stroke, for the first twelve contacts
}

// ContactReport is the time (s), position (m) and balls of a foul.
type ContactReport struct {
	Time  float64 `json:"t"`
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	Balls BallSet `json:"balls"`
}

// WithMessages returns r with Messages, Reason and Cause set from messages. A foul from a version 1 log has no foul code, and so no Cause.
func (r RulingReport) WithMessages(messages ...locale.Message) RulingReport {
	r.Messages, r.Reason, r.Cause = messages, messages, nil
	if r.IsFoul && len(messages) > 0 {
		if id, ok := strings.CutPrefix(messages[0].Code, "foul."); ok {
			r.Cause = locale.Text{{Code: "foul_cause." + id, Params: messages[0].Params}}
		}
	}
	return r
}

// BuildReport returns the ruling's JSON form.
func (r Ruling) BuildReport() RulingReport {
	citations := r.describeCitations()
	report := RulingReport{
		Player: r.Player, IsFoul: r.Foul != NoFoul, Rule: citations, RuleMessages: citations,
		Potted: r.Potted, Spotted: r.Spotted, WasReracked: r.WasReracked, Points: r.Points, CushionCount: r.CushionCount,
	}
	if contact := r.Contact; contact.Position != (Point{}) {
		report.Contact = &ContactReport{contact.Time, contact.Position.X, contact.Position.Y, contact.Ball.ToSet() | contact.Other.ToSet()}
	}
	if r.CushionCount > 0 {
		report.CushionTimes = slices.Clone(r.cushionTimes[:min(r.CushionCount, len(r.cushionTimes))])
	}
	return report.WithMessages(r.ListMessages()...)
}
