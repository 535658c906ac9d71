package httpserver

import (
	"strings"
	"testing"
)

func TestSocketWritesOnlyTheLatestOfferInOrderAndAfterTheFirstMessage(t *testing.T) {
	// In each script, a lower-case letter calls SendMessage, an upper-case letter calls OfferMessage, and a dot dequeues one message.
	for script, expected := range map[string]string{
		"Aw": "wA", "A.w": "wA", "ABwx": "wBx", "wAx": "wAx", "wAxBy": "wxBy", "wA.x.B": "wAxB", "abcdefghABC": "abcdefghC",
	} {
		sock := &socket{}
		var written []byte
		writeOne := func() bool {
			message, _ := sock.dequeueMessage(0)
			written = append(written, message...)
			return message != nil
		}
		for step := range strings.SplitSeq(script, "") {
			switch sock.isWriting = true; { // Keeps the writer goroutine from starting.
			case step == ".":
				writeOne()
			case step == strings.ToUpper(step):
				sock.OfferMessage([]byte(step))
			default:
				sock.SendMessage([]byte(step))
			}
		}
		for writeOne() {
		}
		if string(written) != expected {
			t.Errorf("%s wrote %s, expected %s", script, written, expected)
		}
	}
}
