package safefile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/loikka/loikka/internal/testing/testkit"
)

func TestWriteKeepsTheModeAndTheLink(t *testing.T) {
	file := testkit.File(t, "real", "old")
	link := filepath.Join(filepath.Dir(file), "link")
	if err := os.Symlink(file, link); err != nil {
		t.Skip("links cannot be made here")
	}
	mode := testkit.Must(os.Stat(file)).Mode()
	testkit.Must(0, Write(link, []byte("new")))
	if got := string(testkit.Must(os.ReadFile(file))); got != "new" || testkit.Must(os.Stat(file)).Mode() != mode {
		t.Errorf("the file holds %q, or has another mode", got)
	}
	if entries := testkit.Must(os.ReadDir(filepath.Dir(file))); len(entries) != 2 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestAFailureNamesTheFile(t *testing.T) {
	for _, path := range []string{t.TempDir(), filepath.Join(t.TempDir(), "missing", "file")} {
		if err := Write(path, nil); err == nil || !strings.HasPrefix(err.Error(), path+": cannot write it") {
			t.Errorf("%s: %v", path, err)
		}
	}
}

// Only on Windows does an open file stand in the way.
func TestWriteWaitsForAReaderToClose(t *testing.T) {
	file := testkit.File(t, "open", "old")
	reader := testkit.Must(os.Open(file))
	time.AfterFunc(100*time.Millisecond, func() { _ = reader.Close() })
	testkit.Must(0, Write(file, []byte("new")))
	if got := string(testkit.Must(os.ReadFile(file))); got != "new" {
		t.Errorf("the file holds %q", got)
	}
}
