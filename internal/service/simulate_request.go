package service

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/physics"
)

// newBallSnapshot converts b, which is at rest, pocketed or off the table. The result's X and Y point into b.
func newBallSnapshot(id string, b *physics.Ball) api.BallSnapshot {
	switch b.State {
	case physics.Pocketed:
		return api.BallSnapshot{ID: id, State: "pocketed", Pocket: b.Pocket.String()}
	case physics.Off:
		return api.BallSnapshot{ID: id, State: "off"}
	default:
		return api.BallSnapshot{ID: id, X: &b.Pos.X, Y: &b.Pos.Y, State: "rest"}
	}
}

// findBallIndex returns the index in request.Balls of the ball with id, or an error if there is none.
func findBallIndex(request *api.SimulateRequest, id string) (int, error) {
	i := slices.IndexFunc(request.Balls, func(b api.BallSnapshot) bool { return b.ID == id })
	if i < 0 {
		return 0, fmt.Errorf("no ball has the id %.40q", id)
	}
	return i, nil
}

// findStruckBallIndex returns the index of the ball that Shot names, by default "cue". That ball must be on the table.
func findStruckBallIndex(request *api.SimulateRequest) (int, error) {
	id := "cue"
	if request.Shot != nil {
		id = cmp.Or(request.Shot.Ball, id)
	}
	i, err := findBallIndex(request, id)
	if err != nil {
		return 0, fmt.Errorf(`%w; name the ball to strike in the shot's "ball"`, err)
	}
	if state := request.Balls[i].State; state != "" && state != "rest" {
		return 0, fmt.Errorf("ball %.40q cannot be struck: its state is %.40q", id, state)
	}
	return i, nil
}

// nameBallsInError replaces the ball indices in a *physics.LayoutError with the request's ball ids. It returns other errors unchanged.
func nameBallsInError(request *api.SimulateRequest, err error) error {
	return physics.NameBalls(err, func(ball int) string { return strconv.Quote(request.Balls[ball].ID) })
}

// appendBalls converts the request's balls and appends them to dst. The engine validates their positions.
func appendBalls(request *api.SimulateRequest, dst []physics.Ball, table *physics.Table) ([]physics.Ball, error) {
	if count := len(request.Balls); count < 1 || count > physics.MaxBalls {
		return nil, fmt.Errorf("there are %d balls; the count must be 1 to %d", count, physics.MaxBalls)
	}
	seenIDs := make(map[string]bool, len(request.Balls))
	for i := range request.Balls {
		snapshot := &request.Balls[i]
		if snapshot.ID == "" || len(snapshot.ID) > api.MaxIDBytes {
			return nil, fmt.Errorf("balls[%d] needs an id of 1 to %d bytes", i, api.MaxIDBytes)
		}
		if seenIDs[snapshot.ID] {
			return nil, fmt.Errorf("the ball id %q is repeated", snapshot.ID)
		}
		seenIDs[snapshot.ID] = true
		ball, err := convertToBall(snapshot, table)
		if err != nil {
			return nil, fmt.Errorf("ball %q: %w", snapshot.ID, err)
		}
		dst = append(dst, ball)
	}
	return dst, nil
}

func convertToBall(b *api.BallSnapshot, table *physics.Table) (physics.Ball, error) {
	switch {
	case b.State == "pocketed":
		pocket, err := physics.ParsePocket(b.Pocket)
		return physics.Ball{State: physics.Pocketed, Pocket: pocket}, err
	case b.State == "off":
		return physics.Ball{State: physics.Off}, nil
	case b.State != "" && b.State != "rest":
		return physics.Ball{}, fmt.Errorf("unknown state %.40q; the states are rest, pocketed and off", b.State)
	case b.Pocket != "":
		return physics.Ball{}, errors.New(`it has a pocket, but its state is not "pocketed"`)
	case b.X == nil || b.Y == nil:
		return physics.Ball{}, errors.New("it needs both x and y")
	}
	ball := table.Rest(*b.X, *b.Y)
	if b.Velocity != nil {
		ball.Vel = geom.Vec{X: b.Velocity[0], Y: b.Velocity[1], Z: b.Velocity[2]}
	}
	if b.Spin != nil {
		ball.Spin = geom.Vec{X: b.Spin[0], Y: b.Spin[1], Z: b.Spin[2]}
	}
	return ball, nil
}
