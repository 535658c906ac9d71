package service

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/charset"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/ratelimit"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/rules"
)

// WrapInvalidInput converts a validation error for well-formed input to an *api.APIError. It returns nil and an *api.APIError unchanged.
func WrapInvalidInput(err error) error {
	if _, isConverted := errors.AsType[*api.APIError](err); err == nil || isConverted {
		return err
	} else if _, isUnknownGame := errors.AsType[rules.UnknownGameError](err); isUnknownGame {
		return api.NewErrorWithCode(api.CodeInvalid, api.CodeGameUnknownVariant, err)
	}
	return api.NewError(api.CodeInvalid, err)
}

// ConvertToAPIError returns the client-facing form of err, which the caller may modify. An error that was not written for clients gets a
// generic message.
func ConvertToAPIError(err error) *api.APIError {
	if apiErr, ok := errors.AsType[*api.APIError](err); ok {
		return new(*apiErr)
	}
	category := api.CodeRateLimited
	if !ratelimit.IsExceeded(err) {
		category, err = api.CodeInternal, locale.NewError("error.internal")
	}
	return &api.APIError{Message: locale.Text{locale.DescribeError(err)}, Code: category, Category: category}
}

// DecodeRequestJSON decodes data into v, treating empty input as an empty object. Malformed JSON, an unknown field or a
// type mismatch is api.CodeBadRequest, and an invalid value api.CodeInvalid.
func DecodeRequestJSON(data []byte, v any) error {
	if data = bytes.TrimSpace(charset.DecodeJSON(data)); len(data) == 0 {
		return nil
	}
	err := jsoncodec.DecodeJSON(data, v)
	if err == nil || errors.Unwrap(err) != nil && jsontext.Value(data).IsValid() {
		return WrapInvalidInput(err) // A field has the correct type but an invalid value, such as an unknown ball.
	}
	return api.NewError(api.CodeBadRequest, err)
}
