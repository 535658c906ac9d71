package service

import (
	"fmt"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// RefereeRunner judges games that are described in phrases. It caches each game's referee and rack for the latest options.
// It is not safe for concurrent use.
type RefereeRunner struct {
	language *locale.Language
	games    map[rules.Game]*rackedGame
	reports  map[rules.Ruling]rules.RulingReport // with Reason formatted
}

// NewRefereeRunner returns a runner whose reasons are in language.
func NewRefereeRunner(language *locale.Language) *RefereeRunner {
	return &RefereeRunner{language, map[rules.Game]*rackedGame{}, map[rules.Ruling]rules.RulingReport{}}
}

type rackedGame struct {
	referee *rules.Referee
	rack    rules.State
}

// JudgeTurns returns the state after request's last turn, or an error that names the first invalid turn.
func (r *RefereeRunner) JudgeTurns(request *api.RefereeRequest) (_ *api.RefereeState, err error) {
	var game rules.Game
	if request.Game != nil {
		if game, err = rules.ParseGame(*request.Game); err != nil {
			return nil, fmt.Errorf("game: %w", err)
		}
	}
	racked, err := r.getRackedGame(game, rules.Options(request.Options))
	if err != nil {
		return nil, err
	}
	state := racked.rack
	if len(request.Turns) == 0 {
		return new(newRefereeState(&state, r.formatReason(rules.RulingReport{}.WithMessages(locale.NewMessage("ruling.racked"))))), nil
	}
	var ruling rules.Ruling
	for i, phrases := range request.Turns {
		if state, ruling, err = racked.referee.Describe(state, phrases); err != nil {
			return nil, fmt.Errorf("turn %d: %w", i+1, err)
		}
	}
	return new(newRefereeState(&state, r.getReport(ruling))), nil
}

// getReport memoizes the report on ruling: described games end in few distinct rulings, and formatting one costs about half as much as judging.
func (r *RefereeRunner) getReport(ruling rules.Ruling) rules.RulingReport {
	const maxCachedReports = 4096
	report, isCached := r.reports[ruling]
	if !isCached {
		if len(r.reports) == maxCachedReports {
			clear(r.reports)
		}
		report = r.formatReason(ruling.BuildReport())
		r.reports[ruling] = report
	}
	return report
}

func (r *RefereeRunner) formatReason(report rules.RulingReport) rules.RulingReport {
	report.Reason = locale.Text{locale.NewVerbatim(r.language.Format(report.Messages...))}
	if report.Rule != nil {
		report.Rule = locale.Text{locale.NewVerbatim(r.language.Format(report.Rule...))}
	}
	return report
}

func (r *RefereeRunner) getRackedGame(game rules.Game, options rules.Options) (*rackedGame, error) {
	if cached := r.games[game]; cached != nil && cached.referee.Options() == options {
		return cached, nil
	}
	table, err := physics.StandardTable(game.Table())
	if err != nil {
		return nil, err
	}
	referee, err := rules.New(game, table, options)
	if err != nil {
		return nil, err
	}
	r.games[game] = &rackedGame{referee, referee.Rack(0, 0)}
	return r.games[game], nil
}

// newRefereeState combines s with the report on the move that produced it, which is zero for a new rack.
func newRefereeState(s *rules.State, report rules.RulingReport) api.RefereeState {
	state := api.RefereeState{
		Turn: api.Seat(s.Turn), Foul: s.WasFoul, InHand: s.InHand.String(), Score: s.Score, Winner: api.Seat(s.Winner),
		Choices: rules.ListNames(s.Choices.All()), Spotted: rules.ListNames(report.Spotted.All()), Reracked: report.WasReracked,
		Reason: report.Reason, Messages: report.Messages, Rule: report.Rule,
	}
	if s.Groups[0] != rules.OpenTable {
		state.Groups = &[2]string{s.Groups[0].String(), s.Groups[1].String()}
	}
	return state
}
