package textfile

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/loikka/loikka/internal/testing/testkit"
)

func TestDecode(t *testing.T) {
	const want = "a,ä\n𝄞\n"
	in16 := func(order binary.ByteOrder, text string) string {
		return string(testkit.Must(binary.Append(nil, order, utf16.Encode([]rune(text)))))
	}
	for _, data := range []string{
		want, "\ufeffa,ä\r\n𝄞\r\n", "a,ä\r𝄞\r\x1a",
		in16(binary.LittleEndian, want), in16(binary.BigEndian, want), in16(binary.LittleEndian, "\ufeff"+want), in16(binary.BigEndian, "\ufeff"+want),
	} {
		if got := Decode([]byte(data)); got != want {
			t.Errorf("%q reads as %q", data, got)
		}
	}
	if got := Decode([]byte("a,\xe4")); got != "a,ä" {
		t.Errorf("Latin-1 reads as %q", got)
	}
}

func TestReadNamesTheFileOnce(t *testing.T) {
	dir := t.TempDir()
	missing := filepath.Join(dir, "gone.txt")
	if _, err := Read(missing); !errors.Is(err, fs.ErrNotExist) || strings.Count(err.Error(), missing) != 1 {
		t.Errorf("got %v", err)
	}
	if _, err := Read(dir); err == nil || strings.Count(err.Error(), dir) != 1 {
		t.Errorf("a folder gives %v", err)
	}
	files := fstest.MapFS{"small": {Data: []byte("hi")}, "huge": {Data: make([]byte, MaxSize+1)}}
	if data, err := ReadFS(files, "small"); string(data) != "hi" || err != nil {
		t.Errorf("got %q, %v", data, err)
	}
	if _, err := ReadFS(files, "huge"); err == nil || !strings.Contains(err.Error(), "huge: the file is larger") {
		t.Errorf("got %v", err)
	}
}

func TestPlaces(t *testing.T) {
	cause := errors.New("bad")
	for want, err := range map[string]error{"f: bad": &Error{"f", 0, 0, cause}, "f:2: bad": Errorf("f", 2, "%w", cause), "f:2:3: bad": &Error{"f", 2, 3, cause}} {
		if err.Error() != want || !errors.Is(err, cause) {
			t.Errorf("got %q, want %q", err, want)
		}
	}
	for offset, want := range map[int64]int{-1: 1, 1: 1, 2: 2, 99: 3} {
		if got := LineAt("a\nb\nc", offset); got != want {
			t.Errorf("offset %d is on line %d, want %d", offset, got, want)
		}
	}
}
