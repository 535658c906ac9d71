package api

import "github.com/baize-billiards/baize/locale"

// ErrorCode identifies the cause of an APIError. Codes are stable.
type ErrorCode string

// The categories of error. Each has one HTTP status, and is the code of an error that has no specific one.
const (
	CodeBadRequest       ErrorCode = "bad_request"
	CodeUnauthorized     ErrorCode = "unauthorized"
	CodeForbidden        ErrorCode = "forbidden"
	CodeNotFound         ErrorCode = "not_found"
	CodeMethodNotAllowed ErrorCode = "method_not_allowed"
	CodeConflict         ErrorCode = "conflict"
	CodeTooLarge         ErrorCode = "too_large"
	CodeInvalid          ErrorCode = "invalid"
	CodeUpgradeRequired  ErrorCode = "upgrade_required"
	CodeRateLimited      ErrorCode = "rate_limited"
	CodeInternal         ErrorCode = "internal"
	CodeUnavailable      ErrorCode = "unavailable"
)

// The codes of specific causes. docs/programmers/api.md defines each.
const (
	CodeGameNotFound       ErrorCode = "game.not_found"
	CodeGameUnknownVariant ErrorCode = "game.unknown_variant"
	CodeGameClosed         ErrorCode = "game.closed"
	CodeMoveStaleSeq       ErrorCode = "move.stale_seq"
	CodeMoveTooLate        ErrorCode = "move.too_late"
	CodeMoveNotYourTurn    ErrorCode = "move.not_your_turn"
	CodeMoveRackOver       ErrorCode = "move.rack_over"
	CodeMoveMatchOver      ErrorCode = "move.match_over"
	CodeSeatNotOpen        ErrorCode = "seat.not_open"
	CodeSeatNotHeld        ErrorCode = "seat.not_held"
	CodeSeatNotReopenable  ErrorCode = "seat.not_reopenable"
	CodeRematchPlayerLeft  ErrorCode = "rematch.player_left"
)

// APIError is the error response to an HTTP request or a socket message that had no effect.
type APIError struct {
	Message  locale.Text `json:"error"`
	Status   int         `json:"status"` // HTTP status code, which the server derives from Category
	Code     ErrorCode   `json:"code"`
	Category ErrorCode   `json:"-"`
	// Request is the JSON name of the ClientMessage field that caused the error. It is set only on a socket.
	Request string `json:"request,omitzero"`
}

func (e *APIError) Error() string { return e.Message.String() }

// NewError returns an *APIError whose code is its category, and whose message is cause's.
func NewError(category ErrorCode, cause error) error {
	return NewErrorWithCode(category, category, cause)
}

// NewErrorWithCode returns an *APIError with a specific code.
func NewErrorWithCode(category, code ErrorCode, cause error) error {
	return &APIError{Message: locale.Text{locale.DescribeError(cause)}, Code: code, Category: category}
}
