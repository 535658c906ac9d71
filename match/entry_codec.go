package match

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"slices"

	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/rules"
)

// entryFields is LogEntry without its methods.
type entryFields LogEntry

// EncodeEntry returns the form of entry for a database log. It has codes, and none of the text that derives from them.
func EncodeEntry(entry *LogEntry) ([]byte, error) {
	type storedRuling struct {
		rules.RulingReport
		Reason locale.Text `json:"reason,omitzero"` // shadows the report's field
	}
	stored := *entry
	stored.reconcileText()
	stored.Commentary, stored.Ruling.Cause, stored.Ruling.Rule = nil, nil, nil
	return json.Marshal(struct {
		entryFields
		Ruling storedRuling `json:"ruling"`
	}{entryFields(stored), storedRuling{RulingReport: stored.Ruling}})
}

// UnmarshalJSONFrom reads an entry of a log or a record, of any version up to FormatVersion. Its codes replace its strings.
func (e *LogEntry) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	err := json.UnmarshalDecode(decoder, (*entryFields)(e))
	e.reconcileText()
	return err
}

// reconcileText derives the entry's text from its messages. Text without messages, as in version 1, becomes one verbatim message.
func (e *LogEntry) reconcileText() {
	if len(e.Ruling.Messages) == 0 {
		e.Ruling.Messages = e.Ruling.Reason
	}
	if len(e.Ruling.RuleMessages) == 0 {
		e.Ruling.RuleMessages = e.Ruling.Rule
	}
	e.Ruling.Rule = e.Ruling.RuleMessages
	if len(e.CommentaryMessages) == 0 {
		e.CommentaryMessages = e.Commentary
	}
	e.Ruling, e.BotIntent = e.Ruling.WithMessages(e.Ruling.Messages...), NewBotIntent(e.CommentaryMessages, e.IntendedDeclarations)
}

// checkMessages returns an error unless the messages of an entry from a user's file are valid and small. It bounds their size
// before it formats any.
func (e *LogEntry) checkMessages() error {
	// maxEncodedBytes admits a verbatim text of maxTextBytes in which every byte is escaped.
	const maxMessageCount, maxEncodedBytes, maxTextBytes = 32, 8192, 1000
	messages := slices.Concat(e.Ruling.Messages, e.Ruling.RuleMessages, e.CommentaryMessages)
	if encoded, err := json.Marshal(messages); err != nil || len(messages) > maxMessageCount || len(encoded) > maxEncodedBytes {
		return locale.NewError("record_check.messages_too_large", "max_count", maxMessageCount, "max_bytes", maxEncodedBytes)
	}
	for _, message := range messages {
		if message.CheckCodes() != nil {
			return locale.NewError("record_check.invalid_message", "code", fmt.Sprintf("%.60q", message.Code))
		}
	}
	if len(e.Commentary.String())+len(e.Ruling.Reason.String())+len(e.Ruling.Rule.String()) > maxTextBytes {
		return locale.NewError("record_check.text_too_long", "max", maxTextBytes)
	}
	return nil
}
