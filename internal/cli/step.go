package cli

import (
	"bufio"
	"cmp"
	"fmt"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/stepper"
)

type stepCmd struct {
	Width  int     `required:"" help:"The table's extent in x."`
	Height int     `required:"" help:"The table's extent in y, which points up."`
	Model  string  `required:"" placeholder:"simple|friction" help:"With simple, each bounce takes 5 off the speed. With friction, the ball slows at 0.981."`
	X      int     `required:"" help:"The x of the ball's centre."`
	Y      int     `required:"" help:"The y of the ball's centre."`
	Radius int     `required:"" help:"The ball's radius."`
	Speed  int     `required:"" help:"The ball's speed."`
	DX     float64 `required:"" name:"dx" placeholder:"NUMBER" help:"The x part of its direction, whose length does not matter."`
	DY     float64 `required:"" name:"dy" placeholder:"NUMBER" help:"The y part of its direction."`
	JSON   bool    `help:"Print JSON lines, at full precision."`
}

func (c *stepCmd) Run(s streams) error {
	sim, err := service.StartStepSimulator(api.StepRequest{
		Width: c.Width, Height: c.Height, Model: c.Model, X: c.X, Y: c.Y, Radius: c.Radius, Speed: c.Speed, DX: c.DX, DY: c.DY,
	})
	if err != nil {
		return err
	}
	out := bufio.NewWriter(s.out)
	err = stepper.Walk(sim, func(advance int) error {
		if c.JSON {
			return jsoncodec.WriteJSONLine(out, service.NewStepState(sim, locale.NewVerbatim(sim.Status())), locale.English)
		}
		_, err := fmt.Fprintf(out, "%3d  position (%9.5f, %9.5f)  velocity (%9.5f, %9.5f)  %s\n",
			advance, sim.BallPositionX(), sim.BallPositionY(), sim.BallVelocityX(), sim.BallVelocityY(), sim.Status())
		return err
	})
	return cmp.Or(out.Flush(), err)
}
