package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

type arenaCmd struct {
	First     bot.Level  `arg:"" help:"The bot that breaks first: beginner, club, pro, max or direct."`
	Second    bot.Level  `arg:"" help:"Its opponent."`
	Game      rules.Game `default:"${default_game}" help:"One of ${games}."`
	Games     int        `default:"100" help:"How many games to play. The break alternates."`
	Noise     *float64   `placeholder:"K" help:"Give both bots K times the tournament's noise. By default each has its own."`
	Seed      uint64     `default:"1" help:"Fixes the racks, the searches and the noise."`
	Table     string     `placeholder:"NAME|FILE" help:"A table's name, or a file that holds a table object. The default is the game's own."`
	Points    int        `placeholder:"N" help:"The length of a game that is played to a number of points. The default is 15."`
	Record    string     `placeholder:"FILE" help:"Save the games, one record on each line. The file appears when every game has been played."`
	Overwrite bool       `help:"Let --record replace an existing file."`
	Jobs      uint8      `placeholder:"N" help:"Workers. The default is all cores; the results do not depend on it."`
}

// listGameVars returns the variables that the help and the default of --game refer to.
func listGameVars() kong.Vars {
	var ids []string
	for _, game := range rules.ListGames() {
		ids = append(ids, game.String())
	}
	return kong.Vars{"default_game": ids[0], "games": strings.Join(ids, ", ")}
}

func (c *arenaCmd) Run(s streams) error {
	table, err := readTable(cmp.Or(c.Table, c.Game.Table()))
	if err != nil {
		return err
	}
	request := api.ArenaRequest{Bots: [2]string{c.First.String(), c.Second.String()}, Game: c.Game.String(), GameCount: c.Games, Points: c.Points, Noise: c.Noise, Seed: c.Seed}
	series, err := service.PrepareArena(request, table)
	if err != nil {
		return nameFlagInError(err)
	}
	series.WorkerCount = int(c.Jobs)
	ctx, restoreSignals := newSignalContext()
	defer restoreSignals()
	var records *outputFile
	if c.Record != "" {
		if records, err = createOutputFile(c.Record, c.Overwrite, s); err != nil {
			return fmt.Errorf("--record: %w", err)
		}
		defer records.discard()
	}
	progressBar := s.newProgressBar("Games", c.Games)
	report, err := series.PlayGames(ctx, func(record *match.GameRecord) error {
		_ = progressBar.Add(1)
		if records == nil {
			return nil
		}
		buffered := bufio.NewWriter(records)
		return cmp.Or(jsoncodec.WriteJSONLine(buffered, record, locale.English), buffered.Flush())
	})
	if err != nil {
		return cmp.Or(context.Cause(ctx), err)
	}
	if records != nil {
		if err := records.commit(); err != nil {
			return fmt.Errorf("--record: %w", err)
		}
	}
	return jsoncodec.WriteJSONLine(s.out, report, locale.English)
}
