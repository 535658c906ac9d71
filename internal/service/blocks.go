package service

import (
	"fmt"
	"math"

	"github.com/baize-billiards/baize/arcade"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/tabular"
	"github.com/baize-billiards/baize/locale"
)

// GetBlocksConfig returns Data Block's dimensions, characters and built-in data sets, with the row labels in language.
func GetBlocksConfig(language *locale.Language) api.BlocksConfigResponse {
	config := api.BlocksConfigResponse{
		Width: arcade.Width, Height: arcade.Height, BaulkY: arcade.Baulk, TickRate: arcade.TickRate,
		ShieldRadius: arcade.ShieldRadius, MaxFileBytes: tabular.MaxBytes,
	}
	for _, c := range arcade.ListCharacters() {
		prefix := "blocks.character." + c.ID
		config.Characters = append(config.Characters, api.BlocksCharacter{
			ID: c.ID, Name: locale.NewText(prefix + ".name"), Description: locale.NewText(prefix + ".about"), Lives: c.Lives,
		})
	}
	for _, builtin := range builtinDataSets {
		prefix := "dataset." + builtin.id
		set := api.DataSet{ID: builtin.id, Name: locale.NewText(prefix + ".name"), Unit: locale.NewText(prefix + ".unit"), Source: locale.NewText(prefix + ".source")}
		for _, row := range builtin.rows {
			set.Labels = append(set.Labels, language.Format(locale.NewMessage("dataset_label."+builtin.labelKind+"."+row.id)))
			set.Values = append(set.Values, row.value)
		}
		set.Ranks, set.Logarithmic = computeRanks(set.Values)
		config.DataSets = append(config.DataSets, set)
	}
	return config
}

// computeRanks returns each value's position on Data Block's size scale, from 0 to 1.
func computeRanks(values []float64) (ranks []float64, isLogarithmic bool) {
	scale := arcade.NewScale(values)
	for _, value := range values {
		ranks = append(ranks, roundToHundredths(scale.NormaliseValue(value)))
	}
	return ranks, scale.Logarithmic
}

func roundToHundredths(x float64) float64 { return math.Round(100*x) / 100 }

// StartBlocksGame validates start and returns its game.
func StartBlocksGame(start api.BlocksStartMessage) (*arcade.Game, error) {
	if len(start.Values) > tabular.MaxRows {
		return nil, api.NewError(api.CodeTooLarge, fmt.Errorf("a data set has at most %d values", tabular.MaxRows))
	}
	game, err := arcade.NewGame(start.Values, start.Character, start.Seed)
	return game, WrapInvalidInput(err)
}

// AdvanceBlocksGame runs one tick of g and returns its frame, rounded to two decimal places.
func AdvanceBlocksGame(g *arcade.Game) api.BlocksFrameMessage {
	events := g.AdvanceTick()
	runner := g.Runner
	frame := api.BlocksFrameMessage{
		Tick: g.Ticks, Score: g.Score, Lives: g.Lives, Level: g.GetLevel(), Multiplier: g.GetMultiplier(),
		Shield: [2]float64{roundToHundredths(g.ShieldPosition().X), roundToHundredths(g.ShieldPosition().Y)},
		Runner: api.BlocksRunner{X: roundToHundredths(runner.X), VX: roundToHundredths(runner.Velocity), TargetBlockID: runner.TargetBlockID, IsStunned: runner.StunTicks > 0},
	}
	for _, b := range g.Blocks() {
		width, height, isCircle := b.GetDimensions()
		block := api.BlocksBlock{
			ID: b.ID, RowIndex: b.Row, X: roundToHundredths(b.Position().X), Y: roundToHundredths(b.Position().Y), Width: roundToHundredths(width), Landed: b.HasLanded(),
		}
		if !isCircle {
			block.Height, block.Angle = roundToHundredths(height), roundToHundredths(b.ComputeAngle())
		}
		frame.Blocks = append(frame.Blocks, block)
	}
	for _, e := range events {
		frame.Events = append(frame.Events, api.BlocksEvent{
			Kind: string(e.Kind), X: roundToHundredths(e.X), Y: roundToHundredths(e.Y), Size: roundToHundredths(e.Size), Speed: roundToHundredths(e.Speed), Points: e.Points,
		})
	}
	return frame
}
