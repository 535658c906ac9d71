package load

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"reflect"
	"sync"
	"testing"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/storage"
	"github.com/baize-billiards/baize/internal/testing/storagetest"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

var roundCount = flag.Int("rounds", 3, "number of times to kill a server")

func TestMain(m *testing.M) {
	ServeIfChild()
	os.Exit(m.Run())
}

// getNodeCount returns how many servers share database in these tests.
func getNodeCount(database string) int {
	if storage.IsPostgres(database) {
		return 2
	}
	return 1
}

func TestRunLoadTestDeliversEveryShotToTheOpponent(t *testing.T) {
	storagetest.RunOnEachBackend(t, func(t *testing.T, database string) {
		config := Config{
			GameCount: 10, ShotInterval: 50 * time.Millisecond, Duration: 400 * time.Millisecond, AimsPerShot: 2,
			Game: rules.EightBall, DB: database, NodeCount: getNodeCount(database),
		}
		report, err := RunLoadTest(t.Context(), config)
		if err != nil {
			t.Fatal(err)
		}
		if report.ShotCount != 80 || report.MedianMS <= 0 || report.P99MS < report.MedianMS {
			t.Errorf("got %+v, expected 80 shots and their latencies", report)
		}
	})
}

func TestServerKeepsEveryAcknowledgedMoveAfterSIGKILL(t *testing.T) {
	storagetest.RunOnEachBackend(t, func(t *testing.T, database string) {
		nodes := make([]*Node, getNodeCount(database))
		startNode := func(i int) {
			var err error
			if nodes[i], err = StartNode(t.Context(), database); err != nil {
				t.Fatal(err)
			}
			t.Cleanup(nodes[i].KillProcess)
		}
		for i := range nodes {
			startNode(i)
		}
		games := make([]*contendedGame, 12)
		random, acknowledgedCount := rand.New(rand.NewPCG(6, 2)), 0
		for range *roundCount {
			for gameIndex, g := range games {
				if g == nil || g.state.MatchWinner != api.NoSeat {
					games[gameIndex] = newContendedGame(t, nodes[gameIndex%len(nodes)], gameIndex)
				}
			}
			killedNodeIndex := random.IntN(len(nodes))
			playAndKill(t, games, nodes, killedNodeIndex, 10+random.IntN(50))
			startNode(killedNodeIndex)
			for _, g := range games {
				acknowledgedCount += g.verifyLog(t, nodes[killedNodeIndex])
			}
		}
		t.Logf("%d kills; all %d acknowledged moves were recovered", *roundCount, acknowledgedCount)
	})
}

// playAndKill plays every game at the maximum rate, and kills nodes[killedNodeIndex] after movesBeforeKill moves. Any other node must continue
// to serve.
func playAndKill(t *testing.T, games []*contendedGame, nodes []*Node, killedNodeIndex, movesBeforeKill int) {
	ctx, cancel := context.WithCancel(t.Context())
	moved := make(chan struct{}, 1)
	var players sync.WaitGroup
	defer players.Wait()
	defer cancel()
	for _, g := range games {
		players.Go(func() {
			for ctx.Err() == nil && g.sendCompetingMoves(t, nodes) {
				select {
				case moved <- struct{}{}:
				default:
				}
			}
		})
	}
	waitForMoves := func(moveCount int) {
		for range moveCount {
			select {
			case <-moved:
			case <-time.After(responseTimeout):
				t.Fatal("timed out waiting for a move")
			}
		}
	}
	waitForMoves(movesBeforeKill)
	nodes[killedNodeIndex].KillProcess()
	if len(nodes) > 1 {
		waitForMoves(2 * len(games))
	}
}

// contendedGame is a game in which two different moves are sent concurrently for every seq.
type contendedGame struct {
	api.CreateGameResponse
	clientIndex   int
	state         api.GameState
	random        *rand.Rand
	verifiedCount int // moves already compared with the log
	acknowledged  map[int]acknowledgedMove
}

// acknowledgedMove is a move that a server acknowledged, with the state in its response.
type acknowledgedMove struct {
	move  api.MoveRequest
	after api.GameState
}

func newContendedGame(t *testing.T, node *Node, gameIndex int) *contendedGame {
	created, err := createGame(t.Context(), node, gameIndex, api.CreateGameRequest{Game: new(rules.ListGames()[gameIndex%len(rules.ListGames())].String()), Race: match.MaxRace})
	g := &contendedGame{CreateGameResponse: created, clientIndex: gameIndex, random: rand.New(rand.NewPCG(7, uint64(gameIndex))), acknowledged: map[int]acknowledgedMove{}}
	if err != nil || !g.fetchJSON(t, node, "", &g.state) {
		t.Fatal("cannot start a game: ", err)
	}
	return g
}

// fetchJSON decodes the game's resource at path into target. It returns false if the node is unreachable.
func (g *contendedGame) fetchJSON(t *testing.T, node *Node, path string, target any) bool {
	status, responseBody, err := sendRequest(t.Context(), http.MethodGet, node.URL+"/api/games/"+g.ID+path, makeClientHeader(g.clientIndex), nil)
	if err != nil {
		return false
	}
	if err := jsoncodec.DecodeJSON(responseBody, target); err != nil || status != http.StatusOK {
		t.Errorf("GET %s: %d %.200s: %v", path, status, responseBody, err)
	}
	return true
}

// sendCompetingMoves sends two moves for the same seq concurrently, and reports whether the game can continue.
func (g *contendedGame) sendCompetingMoves(t *testing.T, nodes []*Node) bool {
	var attempts [2]struct {
		acknowledgedMove
		status int
	}
	var senders sync.WaitGroup
	for i := range attempts {
		attempt := &attempts[i]
		attempt.move = GenerateRandomMove(&g.state, g.random)
		senders.Go(func() {
			header := makeClientHeader(g.clientIndex)
			header.Set("Authorization", "Bearer "+*g.Tokens[g.state.Turn])
			status, responseBody, err := sendRequest(t.Context(), http.MethodPost, nodes[i%len(nodes)].URL+"/api/games/"+g.ID+"/moves", header, attempt.move)
			if err == nil && (status != http.StatusOK || jsoncodec.DecodeJSON(responseBody, &attempt.after) == nil) {
				attempt.status = status
			}
		})
	}
	senders.Wait()

	a, b := attempts[0], attempts[1]
	if a.status == http.StatusOK && b.status == http.StatusOK && !reflect.DeepEqual(a.move.Move, b.move.Move) {
		t.Errorf("two different moves were both accepted at seq %d", g.state.Seq)
	}
	if a.status == http.StatusConflict && b.status == http.StatusConflict {
		t.Errorf("both moves conflicted at seq %d", g.state.Seq)
	}
	for _, attempt := range attempts {
		switch attempt.status {
		case http.StatusOK:
			g.acknowledged[g.state.Seq] = attempt.acknowledgedMove
		case 0, http.StatusConflict, http.StatusUnprocessableEntity: // no response, lost the race, or obstructed cue
		default:
			t.Errorf("a move got status %d, expected 200, 409 or 422", attempt.status)
		}
	}
	for _, node := range nodes {
		if g.state = (api.GameState{}); g.fetchJSON(t, node, "", &g.state) {
			return g.state.MatchWinner == api.NoSeat
		}
	}
	return false
}

// verifyLog checks that a restarted node has every acknowledged move, and returns their count.
func (g *contendedGame) verifyLog(t *testing.T, node *Node) int {
	var stored []api.PlayedMove
	for hasNextPage := true; hasNextPage; {
		var page api.ReplayResponse
		if !g.fetchJSON(t, node, fmt.Sprintf("/replay?from=%d", g.verifiedCount+len(stored)), &page) {
			t.Fatal("the restarted node is unreachable")
		}
		stored, hasNextPage = append(stored, page.Moves...), page.NextFrom > 0
	}
	for seq, expected := range g.acknowledged {
		if seq-g.verifiedCount >= len(stored) {
			t.Fatalf("move %d was acknowledged, but the log has only %d", seq, g.verifiedCount+len(stored))
		}
		if actual := stored[seq-g.verifiedCount]; !reflect.DeepEqual(ConvertJSON[api.Move](actual.Move), expected.move.Move) || !reflect.DeepEqual(actual.State.Balls, expected.after.Balls) {
			t.Fatalf("move %d is not the one that was acknowledged", seq)
		}
	}
	acknowledgedCount := len(g.acknowledged)
	clear(g.acknowledged)
	g.state = api.GameState{}
	if g.verifiedCount += len(stored); !g.fetchJSON(t, node, "", &g.state) || g.state.Seq != g.verifiedCount {
		t.Fatalf("the game is at move %d, and its log has %d", g.state.Seq, g.verifiedCount)
	}
	return acknowledgedCount
}
