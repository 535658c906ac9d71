package api

import (
	"time"

	"github.com/baize-billiards/baize/locale"
)

// A field of type any holds a stored or generated document that travels whole. Its //ts:type line names the document's Go type.
//
//ts:alias AidLevel aim.AidLevel
//ts:alias BreakOrder match.BreakOrder
//ts:alias GameSettings match.Settings
//ts:alias PlayedShot match.PlayedShot
//ts:alias TrackEvent match.TrackEvent
//ts:alias TrackPath match.TrackPath

// Track is the playback data of a shot.
//
//ts:type match.Track
type Track any

// Traits are the facts about a game that a client needs in place of its id.
//
//ts:type rules.Traits
type Traits any

// CreateGameRequest is the body of POST /api/games. Every field has a default.
type CreateGameRequest struct {
	Game    *string         `json:"game,omitzero"`
	Table   string          `json:"table,omitzero"`
	Players []PlayerRequest `json:"players,omitzero"` // two; the first breaks
	Race    int             `json:"race,omitzero"`    // racks to win
	//ts:type match.BreakOrder
	Break string `json:"break,omitzero"`
	//ts:type aim.AidLevel
	Aids         string `json:"aids,omitzero"`
	ClockSeconds int    `json:"clock,omitzero"` // shot clock, in seconds per move
	GameOptions
	Listed bool    `json:"listed,omitzero"` // list the game in the lobby while a seat is open
	Seed   *uint64 `json:"seed,omitzero"`   // makes the racks and the bots' strokes reproducible
}

// GameOptions are the rules that a game leaves to the players. Traits say which of them a game takes.
type GameOptions struct {
	ThreeBallBreak bool `json:"three_ball_break,omitzero"`
	Points         int  `json:"points,omitzero"` // the winning score
	DrawLots       bool `json:"draw_lots,omitzero"`
}

// PlayerRequest fills a seat with a person, a bot, or nobody if the seat is open.
type PlayerRequest struct {
	Name    string `json:"name,omitzero"`
	Bot     string `json:"bot,omitzero"`
	IsOpen  bool   `json:"open,omitzero"`
	HasLeft bool   `json:"left,omitzero"` // only the server sets it
}

// Player is the occupant of a seat.
type Player struct {
	Name           locale.Text `json:"name,omitzero"` // as given, or else a default in the reader's language
	HasDefaultName bool        `json:"default_name,omitzero"`
	Bot            string      `json:"bot,omitzero"`
	IsOpen         bool        `json:"open,omitzero"`
	HasLeft        bool        `json:"left,omitzero"` // the person gave up this seat permanently
}

// CreateGameResponse is the response to CreateGameRequest. The token of a bot's seat or an open seat is null.
type CreateGameResponse struct {
	ID     string     `json:"id"`
	Tokens [2]*string `json:"tokens"`
	// OwnerToken authorizes the deletion of a game that starts with no person seated.
	OwnerToken string `json:"owner_token,omitzero"`
	// Games lists every game of an import that had several, including the first.
	Games []CreateGameResponse `json:"games,omitzero"`
}

// JoinRequest claims a game's open seat.
type JoinRequest struct {
	Name string `json:"name,omitzero"`
	// Token is an optional client-generated random secret that becomes the seat's token. It makes the request safe to retry.
	Token string `json:"token,omitzero"`
}

// JoinResponse is the response to JoinRequest.
type JoinResponse struct {
	Seat  int    `json:"seat"`
	Token string `json:"token"`
}

// GameInfo holds a game's immutable properties.
type GameInfo struct {
	ID string `json:"id"`
	//ts:type match.Settings
	Settings  any           `json:"settings"`
	Title     locale.Text   `json:"title"`
	Traits    Traits        `json:"traits"`
	HowToPlay []locale.Text `json:"how_to_play"`
	Table     TableGeometry `json:"table"`
	//ts:type rules.Markings
	Markings  any       `json:"markings"`
	CreatedAt time.Time `json:"created"`
	Imported  bool      `json:"imported,omitzero"`
}

// GameState is the state of a game between two moves. Winner is the winner of the current rack.
type GameState struct {
	ID    string `json:"id"`
	Game  string `json:"game"`
	Table string `json:"table"`
	Seq   int    `json:"seq"` // number of moves played
	// Saved is false while a game created over a socket exists only in memory.
	Saved   bool           `json:"saved"`
	Players [2]Player      `json:"players"`
	Balls   []BallSnapshot `json:"balls"` // a ball in hand has the state "hand"
	RefereeState
	//ts:type rules.Prompt
	Prompt any `json:"prompt"`
	//ts:type rules.RulingReport
	Ruling           any         `json:"ruling,omitzero"` // ruling on the last move
	IsBreakShot      bool        `json:"opening"`         // the next shot is the break
	Pocketed         [2][]string `json:"pocketed"`        // by each player, in order
	ConsecutiveFouls [2]int      `json:"fouls"`           // each player's, in a game with a foul limit

	VisitPoints     int `json:"run"`       // points in the current visit, also called the break
	Lead            int `json:"lead"`      // score of the player to move minus the opponent's
	RemainingPoints int `json:"remaining"` // points on the table, in a game that scores ball values

	RackNumber  int    `json:"rack"`  // 1-based
	RacksWon    [2]int `json:"racks"` // won by each player
	MatchWinner Seat   `json:"match_winner"`
	// ClockMS is the time remaining for this move when the message was sent, in milliseconds. It is set only while the shot clock runs,
	// and includes the remaining playback time of the last shot.
	ClockMS *int64 `json:"clock_ms,omitzero"`
	// ClockPaused is omitted while the clock runs, in a game without a clock, and once the match is over or closed.
	//ts:type match.PauseReason
	ClockPaused string        `json:"clock_paused,omitzero"`
	Rematch     *RematchState `json:"rematch,omitzero"`
	// ReopenableSeat was taken by joining, and its player has not moved. The holder of the other seat may reopen it.
	ReopenableSeat *Seat `json:"reopenable_seat,omitzero"`
	// Closed is true after a concession or forfeit while a seat was open. Nobody wins, and the game accepts no join, move or rematch.
	Closed bool `json:"closed,omitzero"`
	// ChatPrivate is true if only seat holders receive chat. Otherwise spectators receive it too.
	ChatPrivate bool `json:"chat_private,omitzero"`
}

// RematchState holds each seat's rematch offer and, once both have offered, the new game's id. The seats' tokens are valid for that game.
type RematchState struct {
	Offers [2]bool `json:"offers"`
	GameID string  `json:"game,omitzero"`
}

// PlayedMove is a move and the state after it.
type PlayedMove struct {
	Seat     Seat      `json:"seat"`
	PlayedAt time.Time `json:"at"`
	//ts:type match.Move
	Move any `json:"move"`
	//ts:type match.PlayedShot
	Shot       any         `json:"shot,omitzero"`
	Commentary locale.Text `json:"says,omitzero"` // a bot's description of its intended shot
	State      GameState   `json:"state"`
	// BallSpeed is the speed at which a shot's cue ball leaves the tip, in m/s, as on the power bar.
	BallSpeed float64 `json:"ball_speed,omitzero"`
}

// ReplayResponse is one page of a game's moves.
type ReplayResponse struct {
	Game         GameInfo     `json:"game"`
	InitialState GameState    `json:"start"` // before the first move of the game
	Moves        []PlayedMove `json:"moves"`
	NextFrom     int          `json:"next,omitzero"` // the "from" parameter of the next page, if one may exist
}

// SummariesRequest is the body of POST /api/summaries.
type SummariesRequest struct {
	IDs []string `json:"ids"`
}

// GameSummary is one entry of a list of games.
type GameSummary struct {
	ID string `json:"id"`
	//ts:type match.Settings
	Settings    any         `json:"settings"`
	Title       locale.Text `json:"title"`
	Traits      Traits      `json:"traits"`
	Table       string      `json:"table"`
	Players     [2]Player   `json:"players"`
	Seq         int         `json:"seq"`
	Turn        Seat        `json:"turn"`
	Score       [2]int      `json:"score"`
	RacksWon    [2]int      `json:"racks"`
	MatchWinner Seat        `json:"match_winner"`
	Closed      bool        `json:"closed,omitzero"`  // as in GameState
	RematchID   string      `json:"rematch,omitzero"` // the id of the agreed rematch
	Imported    bool        `json:"imported,omitzero"`
	CreatedAt   time.Time   `json:"created"`
	UpdatedAt   time.Time   `json:"updated"`
}

// InviteResponse holds a game's invitation link.
type InviteResponse struct {
	URL    string `json:"url"`
	Local  bool   `json:"local"`  // the server listens on loopback only, so other machines cannot open the link
	Listed bool   `json:"listed"` // the game is also listed in the lobby
}

// CatalogResponse lists the variants and bots available for a new game.
type CatalogResponse struct {
	Games []CatalogGame `json:"games"`
	Bots  []CatalogBot  `json:"bots"`
}

// CatalogGame describes one game variant.
type CatalogGame struct {
	ID        string        `json:"id"`
	Title     locale.Text   `json:"title"`
	Traits    Traits        `json:"traits"`
	Table     string        `json:"table"`  // default table
	Tables    []string      `json:"tables"` // compatible standard tables
	HowToPlay []locale.Text `json:"how_to_play"`
}

// CatalogBot describes one bot level.
type CatalogBot struct {
	ID    string      `json:"id"`
	Title locale.Text `json:"title"`
}
