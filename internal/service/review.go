package service

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"sync"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/coach"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
	"github.com/baize-billiards/baize/study"
	lru "github.com/hashicorp/golang-lru/v2"
)

const (
	maxReviewShots  = 500  // per request; a long frame of snooker has about 150
	reviewCacheSize = 2000 // shots, of a few kB each
)

// reviewCache holds reviews without tracks or formatted text, so an entry is small and serves every language. Moves are immutable, so an
// entry never needs invalidation. The zero value is ready for use.
type reviewCache struct {
	once    sync.Once
	entries *lru.Cache[reviewKey, *coach.Review]
}

func (c *reviewCache) getEntries() *lru.Cache[reviewKey, *coach.Review] {
	c.once.Do(func() { c.entries, _ = lru.New[reviewKey, *coach.Review](reviewCacheSize) }) // New fails only for a size below 1.
	return c.entries
}

type reviewKey struct {
	gameID string
	seq    int
	skill  bot.Level
	intent coach.Intent // zero if none is stated
}

// ReviewJob is the review of one shot, which a caller can schedule separately. It keeps no reference to the record's tracks.
type ReviewJob struct {
	key         reviewKey
	gameContext *match.GameContext
	seed        uint64
	shot        coach.Played
	review      *coach.Review // nil unless the cache had it
}

// Seq returns the index of the job's move.
func (j *ReviewJob) Seq() int { return j.key.seq }

// PrepareReview returns a job for each shot that request selects. A game between people can be reviewed only once it is over.
func (s *Service) PrepareReview(ctx context.Context, request api.ReviewRequest) ([]ReviewJob, error) {
	skill, err := bot.ParseLevel(cmp.Or(request.Skill, bot.Club.String()))
	if err != nil {
		return nil, WrapInvalidInput(err)
	}
	record, err := s.readRecord(ctx, request.GameID)
	if err != nil {
		return nil, err
	}
	if !record.GetStateBefore(len(record.Moves)).IsOver() && !hasBotPlayer(record.Players) {
		return nil, api.NewError(api.CodeForbidden, locale.NewError("coach.error.game_in_progress"))
	}
	if request.Shots == nil {
		for seq := range record.Moves {
			if record.Moves[seq].Shot != nil {
				request.Shots = append(request.Shots, api.ReviewShotRequest{Seq: seq})
			}
		}
	}
	if len(request.Shots) > maxReviewShots {
		return nil, api.NewError(api.CodeInvalid, locale.NewError("coach.error.too_many_shots", "shot_count", len(request.Shots), "limit", maxReviewShots))
	}
	gameContext, err := match.NewGameContext(record.Settings, record.Table)
	if err != nil {
		return nil, err
	}
	jobs := make([]ReviewJob, len(request.Shots))
	for i, selection := range request.Shots {
		shot, err := extractShot(record, selection)
		if err != nil {
			return nil, WrapInvalidInput(err)
		}
		key := reviewKey{request.GameID, selection.Seq, skill, *cmp.Or(shot.StatedIntent, &coach.Intent{})}
		jobs[i] = ReviewJob{key: key, gameContext: gameContext, seed: record.ComputeMoveSeed(selection.Seq), shot: shot}
	}
	return jobs, nil
}

func hasBotPlayer(players [2]match.Player) bool { return players[0].Bot != "" || players[1].Bot != "" }

// extractShot returns the selected shot of record. Its stated intent is the selection's, or else the one stored with a bot's move.
func extractShot(record *match.GameRecord, selection api.ReviewShotRequest) (shot coach.Played, err error) {
	if selection.Seq < 0 || selection.Seq >= len(record.Moves) {
		return shot, fmt.Errorf("the game has no move %d; its move count is %d", selection.Seq, len(record.Moves))
	}
	entry := &record.Moves[selection.Seq]
	move, isShot := entry.GetPlayedMove()
	if !isShot {
		return shot, fmt.Errorf("move %d is not a shot", selection.Seq)
	}
	shot = coach.Played{Before: record.GetStateBefore(selection.Seq).State, Move: move, After: new(entry.StateAfter.State)}
	if selection.Intent != nil {
		shot.StatedIntent, err = parseIntent(*selection.Intent)
	} else if declared := entry.IntendedDeclarations; declared != nil {
		shot.StatedIntent = &coach.Intent{Purpose: coach.PurposeSafety}
		if declared.Call != nil {
			if pocket, err := physics.ParsePocket(declared.Call.Pocket); err == nil {
				shot.StatedIntent = &coach.Intent{Purpose: coach.PurposePot, Ball: declared.Call.Ball, Pocket: pocket}
			}
		}
	}
	return shot, err
}

// parseIntent rejects an unknown ball or pocket even where the purpose does not use it.
func parseIntent(intent api.ReviewIntent) (*coach.Intent, error) {
	ball, ballErr := rules.ParseBall(intent.Ball)
	pocket, pocketErr := physics.ParsePocket(intent.Pocket)
	switch purpose := coach.Purpose(intent.Purpose); {
	case ballErr != nil && intent.Ball != "":
		return nil, ballErr
	case pocketErr != nil && intent.Pocket != "":
		return nil, pocketErr
	case purpose != coach.PurposePot:
		return &coach.Intent{Purpose: purpose}, nil
	case intent.Ball == "" || intent.Pocket == "":
		return nil, locale.NewError("coach.error.intent_incomplete")
	}
	return &coach.Intent{Purpose: coach.PurposePot, Ball: ball, Pocket: pocket}, nil
}

// LoadCachedReview reports whether job's review is cached. If so, RunReviewJob needs no search.
func (s *Service) LoadCachedReview(job *ReviewJob) (isCached bool) {
	job.review, isCached = s.reviews.getEntries().Get(job.key)
	return isCached
}

// RunReviewJob reviews job's shot. language is that of the titles and notes inside its practice links.
func (s *Service) RunReviewJob(ctx context.Context, job *ReviewJob, language *locale.Language) (*api.ReviewedShot, error) {
	if job.review == nil && !s.LoadCachedReview(job) {
		review, err := coach.ReviewShot(ctx, job.gameContext.Referee, job.shot, job.key.skill.Noise(), job.seed)
		if err != nil {
			return nil, err
		}
		job.review = review
		s.reviews.getEntries().Add(job.key, review)
	}
	review := job.review
	response := &api.ReviewedShot{
		Seq: job.key.seq, Seat: api.Seat(job.shot.Before.Turn), Intent: api.ReviewIntent{Purpose: string(review.Intent.Purpose)},
		IsIntentInferred: review.IsIntentInferred, Grade: string(review.Grade), Summary: review.Summary, Advice: review.Advice,
		Best: roundProbability(review.Best), After: roundProbability(review.After), Cost: roundProbability(review.Cost),
	}
	if review.Intent.Purpose == coach.PurposePot {
		response.Intent.Ball, response.Intent.Pocket = review.Intent.Ball.String(), review.Intent.Pocket.String()
	}
	for _, f := range review.Faults {
		response.Faults = append(response.Faults, api.CoachFinding{
			Fault: string(f.Fault), Amount: f.Amount, Text: f.Text, Headline: f.Text[:1], Detail: f.Text[1:], Hit: f.Hit, Ball: f.Ball.String(),
		})
	}
	played, playedErr := job.convertPlan(&review.Played, "coach.link.played", language)
	corrected, correctedErr := job.convertPlan(review.Corrected, "coach.link.corrected", language)
	better, betterErr := job.convertPlan(review.Better, "coach.link.better", language)
	if err := cmp.Or(playedErr, correctedErr, betterErr); err != nil {
		return nil, err
	}
	response.Played, response.Corrected, response.Better = *played, corrected, better
	return response, nil
}

// roundProbability rounds to three decimal places; further digits are sampling noise.
func roundProbability(p float64) float64 { return math.Round(p*1000) / 1000 }

// convertPlan returns nil for a nil plan. notesCode is the catalog entry for the notes of the stroke's practice link.
func (j *ReviewJob) convertPlan(plan *coach.TitledPlan, notesCode string, language *locale.Language) (stroke *api.ReviewedStroke, err error) {
	if plan == nil {
		return nil, nil
	}
	table, state := j.gameContext.Referee.Table(), j.shot.Before
	stroke = &api.ReviewedStroke{
		Title: locale.Text{plan.Title}, Shot: api.PlayedStroke(plan.Shot), BallSpeed: analysis.ComputeBallSpeed(table, plan.Shot),
		Tip: locale.Text{coach.DescribeTipOffset(state.Game, plan.Shot)}, Scratch: roundProbability(plan.Scratch), Foul: roundProbability(plan.Foul),
		Next: roundProbability(plan.Next), Reply: roundProbability(plan.Reply), Win: roundProbability(plan.Value),
	}
	if plan.Ball != bot.NoBall || plan.Kind == bot.CaromPoint {
		stroke.Pot = new(roundProbability(plan.Pot))
	}
	if state.InHand != rules.NotInHand {
		stroke.Placement = new(plan.Place)
		state.Balls.PutBall(state.GetStrikerBall(), plan.Place)
	}
	if stroke.Track, err = simulateTrack(j.gameContext, state, &plan.Place, plan.Shot); err != nil {
		return nil, err
	}
	sheet := coach.Sheet{Table: table.Spec, Setup: study.CreateSetupFromState(state)}
	sheet.Title = language.Format(locale.NewMessage("coach.link.title", "game", state.Game.DescribeTitle(), "move", j.key.seq+1))
	sheet.Notes, sheet.Shot = language.Format(locale.NewMessage(notesCode, "title", plan.Title)), new(analysis.ShotParameters(plan.Shot))
	stroke.Link, err = sheet.EncodeLink()
	return stroke, err
}
