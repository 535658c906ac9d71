package service

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/bot/eval"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

const (
	// maxRenames and maxJoins bound the length of the seat log.
	maxRenames     = 100
	maxJoins       = 1000
	minTokenLength = 26
)

var (
	// ErrSpectator is the error for a message that needs a seat, from a client that holds none.
	ErrSpectator    = api.NewErrorWithCode(api.CodeForbidden, api.CodeSeatNotHeld, locale.NewError("error.spectator"))
	errSeatNotHeld  = api.NewErrorWithCode(api.CodeForbidden, api.CodeSeatNotHeld, locale.NewError("error.seat_not_held"))
	errTooManyJoins = api.NewError(api.CodeRateLimited, locale.NewError("error.too_many_joins", "limit", maxJoins))
)

// seating is an entry of a game's seat log. Each entry replaces the previous one.
type seating struct {
	Seats         [2]seat   `json:"seats"`
	IsListed      bool      `json:"listed,omitzero"`
	FilledAt      time.Time `json:"filled,omitzero"` // when an open seat was last taken
	RematchOffers [2]bool   `json:"offers,omitzero"` // by seat
	RematchID     string    `json:"rematch,omitzero"`

	OwnerTokenHash   []byte    `json:"owner_hash,omitzero"`     // hash of the owner token
	HasPrivateChat   *bool     `json:"private_chat,omitzero"`   // nil in a version 1 entry; see isChatPrivate
	ClockStart       time.Time `json:"clock_start,omitzero"`    // lower bound on the start of the shot clock
	IsClockSuspended bool      `json:"suspended,omitzero"`      // the game was unloaded while its clock ran
	IsDeleting       bool      `json:"deleting,omitzero"`       // the game is about to be deleted, and accepts no join
	IsSilent         bool      `json:"silent,omitzero"`         // the listener is not notified of this entry
	HasImportedTable bool      `json:"imported_table,omitzero"` // the game is a rematch on an imported table
	RenameCount      int       `json:"rename_count,omitzero"`
	JoinCount        int       `json:"join_count,omitzero"`
}

type seat struct {
	match.Player
	TokenHash      []byte `json:"token_hash,omitzero"`
	IsReopenable   bool   `json:"reopenable,omitzero"`  // its player joined a host, and has made no move
	IsVacated      bool   `json:"vacated,omitzero"`     // it is open, and previously had a player
	IsAbsent       bool   `json:"absent,omitzero"`      // its player has not opened the game since it became playable, so their clock is paused
	UsesSocket     bool   `json:"uses_socket,omitzero"` // its player waited on a socket for a join, so presence shows whether they are connected
	ChatStartIndex int    `json:"chat_start,omitzero"`  // index of the first private chat line that its player may read
}

// isHeld reports whether a person holds the seat.
func (s *seat) isHeld() bool { return len(s.TokenHash) > 0 }

// SeatSet is the set of seats that one client holds. In a hot-seat game that is both.
type SeatSet [2]bool

// getActingSeat returns turn if the set contains it, and otherwise the opposite seat.
func (heldSeats SeatSet) getActingSeat(turn rules.Player) rules.Player {
	if heldSeats[turn] {
		return turn
	}
	return turn.GetOpponent()
}

// generateGameID returns 130 random bits, as many as a token has.
func generateGameID() string { return strings.ToLower(rand.Text()) }

// IsValidGameID reports whether id has the form of a game's id.
func IsValidGameID(id string) bool {
	return len(id) > 0 && len(id) <= 64 && strings.Trim(id, "abcdefghijklmnopqrstuvwxyz234567") == ""
}

// hashToken needs no slow hash, because a dictionary attack cannot find a random token.
func hashToken(token string) []byte { return new(sha256.Sum256([]byte(token)))[:] }

func matchesTokenHash(hash []byte, token string) bool {
	return subtle.ConstantTimeCompare(hash, hashToken(token)) == 1
}

// buildSeating returns the first seating for players, and the generated tokens in created.
func buildSeating(players [2]match.Player) (s seating, created api.CreateGameResponse, err error) {
	s.HasPrivateChat = new(false)
	for index, player := range players {
		switch {
		case player.IsOpen && player != match.Player{IsOpen: true}:
			err = fmt.Errorf("players[%d] is open, so it takes no name and no bot", index)
		case player.IsOpen:
			s.Seats[index].Player = player
		case player.Bot != "":
			var level bot.Level
			if level, err = bot.ParseLevel(player.Bot); err == nil {
				s.Seats[index].Bot, err = level.String(), s.setPlayerName(index, player.Name)
			}
		default:
			created.Tokens[index] = new(rand.Text())
			err = s.assignSeat(index, player.Name, *created.Tokens[index])
		}
		if err != nil {
			return s, created, WrapInvalidInput(err)
		}
	}
	if created.Tokens == [2]*string{} {
		created.OwnerToken = rand.Text()
		s.OwnerTokenHash = hashToken(created.OwnerToken)
	}
	return s, created, nil
}

func (s *seating) assignSeat(index int, name, token string) error {
	s.Seats[index] = seat{TokenHash: hashToken(token)}
	return s.setPlayerName(index, name)
}

func (s *seating) setPlayerName(index int, name string) (err error) {
	s.Seats[index].Name, err = sanitizeLine(name, match.MaxNameRunes, locale.NewError("error.name_too_long", "limit", match.MaxNameRunes))
	return err
}

// sanitizeLine collapses whitespace, control and bidi control characters in text to single spaces. It returns errTooLong if the result
// exceeds maxRunes. It does not escape markup.
func sanitizeLine(text string, maxRunes int, errTooLong error) (string, error) {
	words := strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	})
	if text = strings.Join(words, " "); utf8.RuneCountInString(text) > maxRunes {
		return "", errTooLong
	}
	return text, nil
}

// FindHeldSeats returns the seats that tokens hold.
func (g *Game) FindHeldSeats(tokens ...string) (heldSeats SeatSet) {
	for _, token := range tokens {
		for index := range g.seats.Seats {
			heldSeats[index] = heldSeats[index] || matchesTokenHash(g.seats.Seats[index].TokenHash, token)
		}
	}
	return heldSeats
}

// authorizeToken returns the seats that token holds, or an error if it holds none.
func (g *Game) authorizeToken(token string) (SeatSet, error) {
	heldSeats := g.FindHeldSeats(token)
	if heldSeats == (SeatSet{}) {
		return heldSeats, api.NewErrorWithCode(api.CodeUnauthorized, api.CodeSeatNotHeld, locale.NewError("error.token_required"))
	}
	return heldSeats, nil
}

func (s *seating) hasBot() bool { return s.Seats[0].Bot != "" || s.Seats[1].Bot != "" }

// checkBots returns an error if a seat has a bot, and bots cannot play game.
func (s *seating) checkBots(game rules.Game) error {
	if s.hasBot() {
		return WrapInvalidInput(eval.CheckGame(game))
	}
	return nil
}

// markAbsent sets IsAbsent on every seat that a person holds.
func (s *seating) markAbsent() {
	for index := range s.Seats {
		s.Seats[index].IsAbsent = s.Seats[index].isHeld()
	}
}

// GetPlayers returns each seat's Player as it is stored, without default names.
func (g *Game) GetPlayers() [2]match.Player {
	return [2]match.Player{g.seats.Seats[0].Player, g.seats.Seats[1].Player}
}

// findOpenSeat returns the index of the first open seat, or -1.
func (s *seating) findOpenSeat() int {
	return slices.IndexFunc(s.Seats[:], func(s seat) bool { return s.IsOpen })
}

// updateSeating stores seats and notifies the listener.
func (g *Game) updateSeating(seats seating) error { return g.appendSeating(seats, false) }

// updateSeatingSilently stores seats without a notification, for a change that the next message includes.
func (g *Game) updateSeatingSilently(seats seating) error { return g.appendSeating(seats, true) }

func (g *Game) appendSeating(seats seating, isSilent bool) error {
	seats.IsSilent = isSilent
	seats.HasPrivateChat = new(g.seats.isChatPrivate())
	err := g.appendEntry(SeatLog, seats)
	if err == nil {
		g.applySeating(seats)
	}
	return err
}

func (g *Game) applySeating(seats seating) {
	if g.seats = seats; !seats.IsSilent {
		g.listener.HandleSeating()
	}
}

// JoinSeat assigns the open seat to the first caller.
func (g *Game) JoinSeat(request api.JoinRequest) (joined api.JoinResponse, err error) {
	g.syncIfShared()
	err = g.retryOnConflict(func() (err error) {
		joined, err = g.joinOpenSeat(request)
		return err
	})
	return joined, err
}

func (g *Game) joinOpenSeat(request api.JoinRequest) (api.JoinResponse, error) {
	seats, token := g.seats, cmp.Or(request.Token, rand.Text())
	if len(token) < minTokenLength || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return api.JoinResponse{}, api.NewError(api.CodeInvalid, fmt.Errorf("token must be at least %d random ASCII characters, without spaces", minTokenLength))
	}
	if heldSeats := g.FindHeldSeats(token); heldSeats != (SeatSet{}) {
		return api.JoinResponse{Seat: int(heldSeats.getActingSeat(0)), Token: token}, nil
	}
	index := seats.findOpenSeat()
	switch {
	case seats.IsDeleting:
		return api.JoinResponse{}, ErrGameNotFound
	case g.match.IsClosed:
		return api.JoinResponse{}, errTableClosedConflict
	case index < 0:
		return api.JoinResponse{}, api.NewErrorWithCode(api.CodeConflict, api.CodeSeatNotOpen, locale.NewError("error.seat_not_open"))
	case seats.JoinCount >= maxJoins:
		return api.JoinResponse{}, errTooManyJoins
	}
	if err := seats.assignSeat(index, request.Name, token); err != nil {
		return api.JoinResponse{}, WrapInvalidInput(err)
	}
	host := &seats.Seats[1-index]
	seats.Seats[index].IsReopenable = host.isHeld()
	host.IsAbsent = host.IsAbsent || host.UsesSocket && !g.listener.GetPresence().Online[1-index]
	if g.seats.Seats[index].IsVacated {
		seats.Seats[index].ChatStartIndex = g.logLengths[ChatLog]
	}
	seats.FilledAt = g.service.getTime().UTC()
	seats.JoinCount++
	if err := g.updateSeating(seats); err != nil {
		return api.JoinResponse{}, err
	}
	if seats.findOpenSeat() < 0 {
		g.removeListing()
	}
	return api.JoinResponse{Seat: index, Token: token}, nil
}

func (g *Game) renamePlayer(heldSeats SeatSet, request api.RenameMessage) error {
	if request.Seat == api.NoSeat || !heldSeats[request.Seat] {
		return errSeatNotHeld
	}
	if g.seats.RenameCount >= maxRenames {
		return api.NewError(api.CodeRateLimited, locale.NewError("error.too_many_renames"))
	}
	seats := g.seats
	if err := seats.setPlayerName(int(request.Seat), request.Name); err != nil {
		return WrapInvalidInput(err)
	}
	if seats.Seats[request.Seat].Name == g.seats.Seats[request.Seat].Name {
		return nil
	}
	seats.RenameCount++
	return g.updateSeating(seats)
}
