package api

import (
	"time"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/locale"
)

// ClientMessage is the envelope of a client's message on a game socket. Exactly one field is set; in the first message it is Hello.
type ClientMessage struct {
	Hello *HelloMessage `json:"hello,omitzero"`
	Move  *MoveRequest  `json:"move,omitzero"`
	Aim   *AimMessage   `json:"aim,omitzero"`
	// ReadySeq is the seq of the state that the client is displaying. It lets a bot move before the previous shot's playback time has elapsed.
	ReadySeq *int           `json:"ready,omitzero"`
	Describe bool           `json:"describe,omitzero"` // requests a text description of the layout
	Chat     string         `json:"chat,omitzero"`
	Rename   *RenameMessage `json:"rename,omitzero"`
	Rematch  bool           `json:"rematch,omitzero"`
	Reopen   bool           `json:"reopen,omitzero"` // reopens GameState.ReopenableSeat
	Ping     bool           `json:"ping,omitzero"`
}

// ServerMessage is the envelope of a server's message on a game socket. Exactly one field is set.
type ServerMessage struct {
	Welcome    *WelcomeMessage  `json:"welcome,omitzero"`
	Played     *PlayedMove      `json:"played,omitzero"`
	State      *GameState       `json:"state,omitzero"` // after a change other than a move, or in response to a duplicate move
	Error      *APIError        `json:"refused,omitzero"`
	Preview    PreviewMessage   `json:"preview,omitzero"`
	Aim        *AimRelayMessage `json:"aim,omitzero"`
	LayoutText locale.Text      `json:"layout,omitzero"`
	Chat       *ChatMessage     `json:"chat,omitzero"`
	Presence   *PresenceMessage `json:"presence,omitzero"`
	Pong       bool             `json:"pong,omitzero"`
}

// HelloMessage opens a stored game, with the tokens of any seats that the client holds, or creates a game.
type HelloMessage struct {
	GameID string   `json:"game,omitzero"`
	Tokens []string `json:"tokens,omitzero"`
	// New creates a game that is stored at its first move. Until then it is discarded when the socket closes.
	// A game with an open seat is stored immediately.
	New *CreateGameRequest `json:"new,omitzero"`
}

// WelcomeMessage is the response to HelloMessage. It is sent again whenever the seats that the socket holds change.
type WelcomeMessage struct {
	Game       GameInfo        `json:"game"`
	Seats      []Seat          `json:"seats"`                // held by this socket; empty for a spectator
	Tokens     *[2]*string     `json:"tokens,omitzero"`      // set for a new game
	OwnerToken string          `json:"owner_token,omitzero"` // set for a new game, as in CreateGameResponse
	State      GameState       `json:"state"`
	LastMove   *PlayedMove     `json:"last,omitzero"`
	LastShot   *PlayedMove     `json:"last_shot,omitzero"` // latest shot of this rack, unless it is LastMove
	LastFoul   *PlayedMove     `json:"last_foul,omitzero"` // latest foul in this rack's last 64 moves, unless it is LastMove
	Chat       []ChatMessage   `json:"chat"`               // most recent messages
	Presence   PresenceMessage `json:"presence"`
}

// AimMessage requests a preview of a placement, a stroke or both. The server also relays them to the game's other subscribers.
type AimMessage struct {
	ID        int            `json:"id"` // echoed in the PreviewMessage
	Seq       int            `json:"seq"`
	Placement *geom.Point    `json:"place,omitzero"`
	Shot      *StrokeRequest `json:"shot,omitzero"`
	Declarations
}

// PreviewMessage is the response to AimMessage, with its id.
//
//ts:type match.MovePreview & { id: number }
type PreviewMessage any

// AimRelayMessage is the current aim of the player to move. It is stale unless Seq equals the state's.
type AimRelayMessage struct {
	Seat      Seat          `json:"seat"`
	Seq       int           `json:"seq"`
	Placement *geom.Point   `json:"place,omitzero"`
	Shot      *PlayedStroke `json:"shot,omitzero"`
	Declarations
	Commentary locale.Text `json:"says,omitzero"` // a bot's description of its intended shot
}

// RenameMessage changes the player name of a seat that the socket holds.
type RenameMessage struct {
	Seat Seat   `json:"seat"`
	Name string `json:"name"`
}

// ChatMessage is one chat message from a player.
type ChatMessage struct {
	Seat Seat        `json:"seat"`
	Name locale.Text `json:"name"`
	Text string      `json:"text"`
	At   time.Time   `json:"at"`
}

// PresenceMessage reports which seats are connected, and the number of spectators.
type PresenceMessage struct {
	Online         [2]bool `json:"online"`
	SpectatorCount int     `json:"watchers"`
}
