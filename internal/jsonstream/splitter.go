// Package jsonstream splits a stream into JSON values as they arrive, and writes a response to each in input order.
//
// It finds value boundaries without a JSON parser, because a parser stops at the first error and the lines after a malformed one must
// still be processed.
package jsonstream

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/baize-billiards/baize/internal/charset"
	"github.com/baize-billiards/baize/locale"
)

// Value is the unparsed text of one input value, or the error that prevented reading it.
type Value struct {
	File string // set by the caller if there are several input files
	Line int    // 1-based number of the value's first line
	Text []byte
	Err  error
}

// WrapWithLocation prefixes err with the value's file and line.
func (v Value) WrapWithLocation(err error) error {
	if v.File != "" {
		return fmt.Errorf("%s, line %d: %w", v.File, v.Line, err)
	}
	return fmt.Errorf("line %d: %w", v.Line, err)
}

// Splitter reads JSON Lines, concatenated multi-line values, or one array of objects.
type Splitter struct {
	rawReader     *bufio.Reader
	decodedReader io.Reader // rawReader decoded to UTF-8
	maxBytes      int
	pending       []byte // read but not yet consumed; consumed bytes are never overwritten
	readErr       error
	line          int
	hasStarted    bool
	isInArray     bool
	wasSingleLine bool // the last value was on a single line, as in JSON Lines
}

const readChunkSize = 64 << 10 // bytes per read

// NewSplitter returns a splitter that rejects values longer than maxBytes.
func NewSplitter(r io.Reader, maxBytes int) *Splitter {
	rawReader := bufio.NewReaderSize(r, readChunkSize)
	return &Splitter{rawReader: rawReader, decodedReader: charset.NewJSONReader(rawReader), maxBytes: maxBytes, line: 1}
}

// hasByteAt reports whether pending has a byte at index i. It blocks on the reader if necessary.
func (s *Splitter) hasByteAt(i int) bool { return i < len(s.pending) || s.readThroughIndex(i) }

func (s *Splitter) readThroughIndex(i int) bool {
	// The decoder returns small pieces. Draining all buffered input gives larger batches.
	for (i >= len(s.pending) || s.rawReader.Buffered() >= utf8.UTFMax) && s.readErr == nil {
		if len(s.pending) == cap(s.pending) {
			s.pending = append(make([]byte, 0, 2*len(s.pending)+readChunkSize), s.pending...)
		}
		var n int
		n, s.readErr = s.decodedReader.Read(s.pending[len(s.pending):cap(s.pending)])
		s.pending = s.pending[:len(s.pending)+n]
	}
	return i < len(s.pending)
}

func (s *Splitter) consumeBytes(n int) []byte {
	consumed := s.pending[:n:n]
	s.pending, s.line = s.pending[n:], s.line+bytes.Count(consumed, []byte{'\n'})
	return consumed
}

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

// ReadValue returns the next value. The error is io.EOF after the last value, or the reader's error.
func (s *Splitter) ReadValue() (Value, error) {
	for s.hasByteAt(0) {
		c := s.pending[0]
		switch {
		case isSpace(c) || c == ',' && s.hasStarted:
			s.consumeBytes(1)
		case c == '[' && !s.hasStarted && s.isObjectArrayStart():
			s.consumeBytes(1)
			s.hasStarted, s.isInArray = true, true
		case c == ']' && s.isInArray:
			s.consumeBytes(1)
			s.isInArray = false
		default:
			s.hasStarted = true
			return s.consumeValue(), nil
		}
	}
	if s.isInArray && errors.Is(s.readErr, io.EOF) {
		s.isInArray = false
		return Value{Line: s.line, Err: locale.NewError("json.unclosed_array")}, nil
	}
	return Value{}, s.readErr
}

func (s *Splitter) isObjectArrayStart() bool {
	i := 1
	for i < s.maxBytes && s.hasByteAt(i) && isSpace(s.pending[i]) {
		i++
	}
	return s.hasByteAt(i) && (s.pending[i] == '{' || s.pending[i] == ']')
}

func (s *Splitter) consumeValue() Value {
	v := Value{Line: s.line}
	n, isComplete := s.scanValue()
	isSingleLine := s.isOnFirstLine(n)
	if isComplete && n <= s.maxBytes {
		s.wasSingleLine, v.Text = isSingleLine, s.consumeBytes(n)
		return v
	}
	// A truncated line's scan extends into the following values, so cut it at the next line that starts with '{'.
	text := s.pending[:n:n]
	if !isComplete {
		text, _, _ = bytes.Cut(text, []byte("\n{"))
	}
	switch {
	case len(text) > s.maxBytes:
		v.Err = locale.NewError("json.line_too_long", "megabytes", s.maxBytes>>20)
	case s.isInArray:
		v.Err = locale.NewError("json.unclosed_element")
	default:
		v.Text = text // the caller's parser reports the syntax error
	}
	s.skipMalformedValue(isSingleLine && (s.wasSingleLine || text[0] != '{'))
	return v
}

func (s *Splitter) isOnFirstLine(n int) bool { return bytes.IndexByte(s.pending[:n], '\n') < 0 }

// scanValue returns the length of the first value in pending or, if isComplete is false, of the prefix that shows it to be malformed.
func (s *Splitter) scanValue() (n int, isComplete bool) {
	depth, isInString, lastToken := 0, false, byte(0)
	for ; n <= s.maxBytes && s.hasByteAt(n); n++ {
		c := s.pending[n]
		switch {
		case c == '\n':
			expectsValue := lastToken == '{' || lastToken == '[' || lastToken == ',' || lastToken == ':'
			if isInString || depth <= 0 || !expectsValue && s.isTruncatedAt(n) {
				return n, s.isInArray && depth == 0
			}
		case isInString:
			if c == '\\' && s.hasByteAt(n+1) && s.pending[n+1] != '\n' {
				n++
			}
			isInString = c != '"'
		case s.isInArray && depth == 0 && n > 0 && (c == ',' || c == ']'):
			return n, true
		case c == '"':
			isInString, lastToken = true, c
		case c == '{' || c == '[':
			depth, lastToken = depth+1, c
		case c == '}' || c == ']':
			if depth, lastToken = depth-1, c; depth == 0 && !s.hasTrailingGarbage(n+1) {
				return n + 1, true
			}
		case !isSpace(c):
			lastToken = c
		}
	}
	return n, false
}

// isTruncatedAt reports whether the newline at index n, inside an unclosed value and where no nested value is expected, ends that value.
// In JSON Lines it does not wait for the next line, because the producer may be blocked on the response.
func (s *Splitter) isTruncatedAt(n int) bool {
	return s.wasSingleLine && !s.isInArray && s.isOnFirstLine(n) || s.hasByteAt(n+1) && s.pending[n+1] == '{'
}

// hasTrailingGarbage reports whether the rest of the line from index i is text that cannot start a value. It blocks for that text only if
// the previous value was a single line that ended in a newline.
func (s *Splitter) hasTrailingGarbage(i int) bool {
	for ; !s.isInArray && i <= s.maxBytes && (i < len(s.pending) || s.line > 1 && s.wasSingleLine && s.hasByteAt(i)); i++ {
		if c := s.pending[i]; c == '\n' || !isSpace(c) {
			return c != '\n' && c != '{' && c != ','
		}
	}
	return false
}

// skipMalformedValue consumes a value's first line and, unless isSingleLine is set, the indented and closing lines that follow. In an
// array, it consumes the rest of the input.
func (s *Splitter) skipMalformedValue(isSingleLine bool) {
	for s.hasByteAt(0) {
		end := bytes.IndexByte(s.pending, '\n')
		if end < 0 || s.isInArray {
			s.consumeBytes(len(s.pending))
			continue
		}
		s.consumeBytes(end + 1)
		if isSingleLine || !s.hasByteAt(0) || bytes.IndexByte([]byte(" \t\r\n}]\""), s.pending[0]) < 0 {
			break
		}
	}
	s.isInArray = false
}

// HasBufferedValue reports whether a complete value is buffered, so that ReadValue will not block. False negatives are possible.
func (s *Splitter) HasBufferedValue() bool {
	line, _, hasNewline := bytes.Cut(bytes.TrimLeft(s.pending, " \t\r\n"), []byte{'\n'})
	line = bytes.TrimRight(line, " \t\r")
	return hasNewline && s.wasSingleLine && line[0] == '{' && line[len(line)-1] == '}'
}
