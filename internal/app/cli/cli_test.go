package cli

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

// ran is what a command line did.
type ran struct {
	t        *testing.T
	code     int
	out, err string
}

// loikka runs a command line.
func loikka(t *testing.T, args ...string) ran {
	t.Helper()
	var out, errs strings.Builder
	code := Run(t.Context(), args, &out, &errs, os.DirFS(testkit.Root(t)))
	return ran{t, code, out.String(), errs.String()}
}

// exits checks the exit code, and that each text was printed on one stream or the other.
func (r ran) exits(code int, texts ...string) ran {
	r.t.Helper()
	if r.code != code {
		r.t.Fatalf("exit %d, want %d\n%.2000s%.2000s", r.code, code, r.out, r.err)
	}
	for _, text := range texts {
		if !strings.Contains(r.out+r.err, text) {
			r.t.Errorf("the output lacks %q:\n%.2000s%.2000s", text, r.out, r.err)
		}
	}
	return r
}

// objects reads the output as an object a line.
func (r ran) objects() (objects []map[string]any) {
	r.t.Helper()
	for line := range strings.Lines(r.out) {
		var object map[string]any
		if err := json.Unmarshal([]byte(line), &object); err != nil {
			r.t.Fatalf("%v in %q", err, line)
		}
		objects = append(objects, object)
	}
	return objects
}

func TestUsage(t *testing.T) {
	loikka(t, "--help").exits(0, "solve", "loikka play")
	loikka(t, "--version").exits(0, "loikka ")
	loikka(t).exits(2, "Usage")
	loikka(t, "slove").exits(2, `did you mean "solve"`)
	loikka(t, "trace").exits(2, "input")
}

func TestWorstExitCodeWins(t *testing.T) {
	a := &app{}
	for _, step := range [][2]int{{0, 0}, {3, 3}, {0, 3}, {1, 1}, {3, 1}, {2, 2}, {1, 2}} {
		if a.conclude(step[0]); a.code != step[1] {
			t.Fatalf("after %d the code is %d, want %d", step[0], a.code, step[1])
		}
	}
}
