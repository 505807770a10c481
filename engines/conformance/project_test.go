//go:build engines

package conformance

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/loikka/loikka/internal/testing/testkit"
)

// built is the folder of the packages. LOIKKA names one that is built already.
var built = os.Getenv("LOIKKA")

func TestMain(m *testing.M) {
	if built != "" {
		os.Exit(m.Run())
	}
	built = testkit.Must(os.MkdirTemp("", "loikka-packages-"))
	code := 1
	if output, err := exec.Command("go", "run", "../../tools/engines", built).CombinedOutput(); err != nil {
		fmt.Printf("building the packages: %v\n%s", err, output)
	} else {
		code = m.Run()
	}
	_ = os.RemoveAll(built)
	os.Exit(code)
}

// project is a user's, in a new folder outside the checkout.
type project struct {
	t   *testing.T
	dir string
}

func newProject(t *testing.T, programs ...string) project {
	t.Parallel()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			testkit.Missing(t, program)
		}
	}
	p := project{t, filepath.Join(t.TempDir(), "game")}
	if err := os.Mkdir(p.dir, 0o755); err != nil {
		t.Fatal(err)
	}
	return p
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func (p project) write(name, text string) { writeFile(p.t, filepath.Join(p.dir, name), text) }

// take copies files from testdata.
func (p project) take(names ...string) {
	for _, name := range names {
		p.write(name, string(testkit.Must(os.ReadFile(filepath.Join("testdata", name)))))
	}
}

// run runs commands in a shell, with LOIKKA set as the manual has it, and returns what they print.
func (p project) run(commands string) string {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.t.Context(), 5*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "bash", "-euc", commands)
	cmd.Dir, cmd.Env, cmd.WaitDelay = p.dir, append(os.Environ(), "LOIKKA="+built), time.Second
	output, err := cmd.CombinedOutput()
	if err != nil {
		p.t.Fatalf("%s\n%v\n%s", commands, err, output)
	}
	return string(output)
}

// block returns the nth block of code in a language on a page of the manual.
func (p project) block(page, language string, n int) string {
	text := testkit.Must(os.ReadFile(filepath.Join(testkit.Root(p.t), "docs", page)))
	return string(regexp.MustCompile("(?s)\x60\x60\x60"+language+"\n(.*?)\x60\x60\x60").FindAllSubmatch(text, -1)[n][1])
}

// follow does what a page says: it installs the package, saves the first program as a file, and runs it.
func (p project) follow(page, language, file string) {
	p.t.Helper()
	program := p.block(page, language, 0)
	if lines := strings.Count(program, "\n"); lines > 20 {
		p.t.Errorf("a moving player takes %d lines", lines)
	}
	p.run(p.block(page, "sh", 0))
	p.write(file, program)
	_, want, promised := strings.Cut(program, "prints: ")
	want, _, _ = strings.Cut(want, "\n")
	if got := p.run(p.block(page, "sh", 1)); !promised || !strings.Contains(got, want) || strings.Contains(got, "ERROR") {
		p.t.Errorf("%s says that it prints %q, and it prints\n%s", page, want, got)
	}
}
