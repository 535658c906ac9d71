package service

import (
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

const (
	maxChatRunes      = 500
	maxChatLines      = 2000 // per game
	chatHistoryLength = 50   // lines in a welcome
)

// chatEntry is an entry of a game's chat log.
type chatEntry struct {
	Seat rules.Player `json:"seat"`
	Name string       `json:"name"` // empty for the default name
	Text string       `json:"text"`
	At   time.Time    `json:"at"`
}

func (g *Game) postChatLine(player rules.Player, text string) error {
	text, err := sanitizeLine(text, maxChatRunes, locale.NewError("error.chat_too_long", "limit", maxChatRunes))
	switch {
	case err != nil || text == "":
		return WrapInvalidInput(err)
	case g.logLengths[ChatLog] >= maxChatLines:
		return api.NewError(api.CodeRateLimited, locale.NewError("error.chat_full", "limit", maxChatLines))
	}
	line := chatEntry{player, g.seats.Seats[player].Name, text, g.service.getTime().UTC().Truncate(time.Millisecond)}
	if err = g.appendEntry(ChatLog, line); err == nil {
		g.applyChatEntry(line)
	}
	return err
}

func (g *Game) applyChatEntry(entry chatEntry) {
	g.chatHistory = append(g.chatHistory[max(0, len(g.chatHistory)+1-chatHistoryLength):], entry)
	g.listener.HandleChat(new(entry.convertToMessage()), func(heldSeats SeatSet) bool { return g.countReadableLines(heldSeats) > 0 })
}

func (entry chatEntry) convertToMessage() api.ChatMessage {
	return api.ChatMessage{Seat: api.Seat(entry.Seat), Name: getDisplayName(int(entry.Seat), match.Player{Name: entry.Name}), Text: entry.Text, At: entry.At}
}

// isChatPrivate reports whether only seat holders receive chat.
func (s *seating) isChatPrivate() bool {
	if s.HasPrivateChat != nil {
		return *s.HasPrivateChat
	}
	// Version 1 does not link a rematch to its original game, so any game that two people began without a join may follow a listed one.
	return s.IsListed || s.FilledAt.IsZero() && s.Seats[0].isHeld() && s.Seats[1].isHeld()
}

// countReadableLines returns how many lines, from the end of the chat log, the holder of heldSeats may read.
func (g *Game) countReadableLines(heldSeats SeatSet) (lineCount int) {
	if !g.seats.isChatPrivate() {
		return g.logLengths[ChatLog]
	}
	for index, isHeld := range heldSeats {
		if isHeld {
			lineCount = max(lineCount, g.logLengths[ChatLog]-g.seats.Seats[index].ChatStartIndex)
		}
	}
	return lineCount
}
