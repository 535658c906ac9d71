package charset

import (
	"io"
	"strings"
	"testing"
)

func TestDecodeTextReadsTheDocumentedEncodings(t *testing.T) {
	for _, testCase := range []struct{ input, encodingName, expected string }{
		{"", "", ""},
		{"Zürich 東京 🎱 \uFFFD", "", "Zürich 東京 🎱 \uFFFD"},
		{"\uFEFFZürich", "windows-1251", "Zürich"},
		{"\xff\xfeZ\x00\xfc\x00", "", "Zü"},
		{"\xfe\xff\x00Z\x00\xfc", "shift_jis", "Zü"},
		{"Z\xfcrich \x805 \x93Gr\xf6\xdfe\x94 caf\xe9", "", "Zürich €5 “Größe” café"},
		{"NESTL\xc9\x92S Z\xfcrich", "", "NESTLÉ’S Zürich"}, // \xc9\x92 is also valid UTF-8
		{"CAF\xc9\x92S", "windows-1252", "CAFÉ’S"},
		{"\xce\xec\xf1\xea", "windows-1251", "Омск"},
		{"\x93\x8c\x8b\x9e", "shift_jis", "東京"},
		{"Z\x9frich", "macintosh", "Zürich"},
		{`<meta charset="koi8-r">Zürich`, "", `<meta charset="koi8-r">Zürich`},
	} {
		if text, err := DecodeText([]byte(testCase.input), testCase.encodingName); text != testCase.expected || err != nil {
			t.Errorf("DecodeText(%q, %q) = %q, %v; expected %q", testCase.input, testCase.encodingName, text, err, testCase.expected)
		}
	}
	if _, err := DecodeText(nil, "klingon"); err == nil || !strings.Contains(err.Error(), `unknown encoding "klingon"`) {
		t.Errorf("got error %v, expected an unknown encoding", err)
	}
}

func TestDecodeTextReadsALateNonASCIIByte(t *testing.T) {
	for _, boundary := range []int{1024, 4096, 8192, 65536} {
		for offset := boundary - 4; offset <= boundary+4; offset++ {
			prefix := strings.Repeat("a", offset)
			for _, suffix := range []string{"é€ü", "\xe9,\x80\xfc"} {
				text, err := DecodeText([]byte(prefix+suffix+prefix), "")
				if strings.ReplaceAll(text, ",", "") != prefix+"é€ü"+prefix || err != nil {
					t.Errorf("%q at offset %d: got %q and error %v, expected é€ü", suffix, offset, strings.Trim(text, "a"), err)
				}
			}
		}
	}
}

// singleChunkReader fails the test on a second Read, which would block on a pipe.
type singleChunkReader struct {
	t    *testing.T
	text string
}

func (r *singleChunkReader) Read(buffer []byte) (int, error) {
	if r.text == "" {
		r.t.Fatal("the decoder reads ahead")
	}
	n := copy(buffer, r.text)
	r.text = ""
	return n, nil
}

func TestNewJSONReaderReturnsAShortLineWithoutReadingAhead(t *testing.T) {
	for _, input := range []string{"{}\n", "\uFEFF{}\n", "\xff\xfe{\x00}\x00\n\x00"} {
		line := make([]byte, 3)
		if _, err := io.ReadFull(NewJSONReader(&singleChunkReader{t, input}), line); string(line) != "{}\n" || err != nil {
			t.Errorf("%q: got %q and error %v, expected {} and a newline", input, line, err)
		}
	}
}
