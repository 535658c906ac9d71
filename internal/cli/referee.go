package cli

import (
	"fmt"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/locale"
)

type refereeCmd struct {
	Files    []string `arg:"" optional:"" help:"Files of games, each with its turns told in phrases. The default is standard input."`
	Language string   `default:"en" placeholder:"TAG" help:"The language of the reasons."`
}

func (c *refereeCmd) Run(s streams) error {
	language, err := locale.ParseLanguage(c.Language)
	if err != nil {
		return fmt.Errorf("--language: %w", err)
	}
	return s.processLines(lineJob{files: c.Files, shouldBatch: true, newHandler: func() lineHandler {
		runner := service.NewRefereeRunner(language)
		return func(input []byte) (any, error) {
			var request api.RefereeRequest
			if err := jsoncodec.DecodeJSON(input, &request); err != nil {
				return nil, err
			}
			return runner.JudgeTurns(&request)
		}
	}})
}
