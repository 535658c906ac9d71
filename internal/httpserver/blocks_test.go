package httpserver_test

import (
	"fmt"
	"math"
	"net/http"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/arcade"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/tabular"
	"github.com/baize-billiards/baize/internal/testing/servertest"
)

func TestDataFileUsesSelectedColumnsAndDecimalMark(t *testing.T) {
	s := servertest.StartServer(t)
	const path, file = "/api/blocks/file", "town;visitors;rank\nOslo;1.234;2\nBern;n/a;1\n"
	s.Post(path, file).ExpectStatus(http.StatusOK, `"columns":["town","visitors","rank"]`, `"ambiguous":true`)
	s.Post(path+"?decimal=comma", file).ExpectStatus(http.StatusOK, `"values":[1234]`, `line 3: skipped \"Bern\"`)
	s.Post(path+"?label=-1&value=2", file).ExpectStatus(http.StatusOK, `"labels":["Row 1","Row 2"]`, `"values":[2,1]`)
	s.Post(path+"?label=0&value=0", file).ExpectStatus(http.StatusOK, `"problem":"no row has a number`)
	s.Post(path+"?label=0&value=3", file).ExpectStatus(http.StatusUnprocessableEntity, "from 0 to 2")
	s.Post(path+"?value=1", file).ExpectStatus(http.StatusUnprocessableEntity, "give both")
	s.Post(path, "").ExpectStatus(http.StatusUnprocessableEntity, "empty")
	s.Post(path, strings.Repeat("a,1\n", tabular.MaxRows+1)).ExpectStatus(http.StatusRequestEntityTooLarge, "100,000 rows")
}

func TestBlocksSocketTracksPointerAndRejectsUnknownFields(t *testing.T) {
	t.Parallel()
	sock := servertest.StartServer(t).DialSocket("/api/blocks/play")
	sock.SendJSON(api.BlocksStartMessage{Values: []float64{3, 40}, Character: "hare", Seed: 1})
	sock.SendJSON(api.BlocksInputMessage{X: 100, Y: 500})
	var frame api.BlocksFrameMessage
	for range arcade.TickRate {
		sock.ReadJSON(&frame)
	}
	if frame.Tick != arcade.TickRate || frame.Shield != [2]float64{100, 500} || len(frame.Blocks) != 1 {
		t.Fatalf("got frame %+v after one second, expected one block and the shield at the pointer", frame)
	}
	sock.SendJSON(map[string]int{"score": 1000})
	if err := sock.TryReadJSON(&frame); !strings.Contains(fmt.Sprint(err), "unknown field") {
		t.Errorf("got tick %d and error %v, expected an unknown-field error", frame.Tick, err)
	}
}

func TestBlocksStartMessageAcceptsMaxRowsAndRejectsInvalidInput(t *testing.T) {
	s := servertest.StartServer(t)
	values := make([]float64, tabular.MaxRows+1)
	for i := range values {
		values[i] = -math.Pi * 1e-6
	}
	for expected, start := range map[string]api.BlocksStartMessage{
		"<nil>":          {Values: values[1:], Character: "hare"},
		"at most 100000": {Values: values, Character: "hare"},
		"no character":   {Values: values[:1]},
		"no values":      {Character: "hare"},
	} {
		sock := s.DialSocket("/api/blocks/play")
		sock.SendJSON(start)
		if expected == "<nil>" {
			sock.SendJSON(api.BlocksInputMessage{})
		}
		if err := sock.TryReadJSON(&api.BlocksFrameMessage{}); !strings.Contains(fmt.Sprint(err), expected) {
			t.Errorf("got %v, expected %s", err, expected)
		}
	}
}

func TestBlocksSocketEnforcesPerAddressLimit(t *testing.T) {
	s := servertest.StartServer(t)
	startGame := func() (*servertest.Socket, error) {
		sock := s.DialSocket("/api/blocks/play")
		sock.SendJSON(api.BlocksStartMessage{Values: []float64{1}, Character: "hare"})
		sock.SendJSON(api.BlocksInputMessage{})
		return sock, sock.TryReadJSON(&api.BlocksFrameMessage{})
	}
	var last *servertest.Socket
	for range 100 {
		var err error
		if last, err = startGame(); err != nil {
			t.Fatal(err)
		}
		last.SendJSON(api.BlocksInputMessage{Paused: true})
	}
	if err := s.DialSocket("/api/blocks/play").TryReadJSON(&api.BlocksFrameMessage{}); !strings.Contains(fmt.Sprint(err), "too many games") {
		t.Errorf("game 101: got %v, expected a rate-limit error", err)
	}
	_ = last.Conn.CloseNow()
	servertest.WaitUntil(t, "the closed game's slot is released", func() bool {
		_, err := startGame()
		return err == nil
	})
}
