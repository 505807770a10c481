//go:build engines

package conformance

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/browsertest"
	"github.com/loikka/loikka/internal/testing/testkit"
)

func TestC(t *testing.T) {
	p := newProject(t, "cc", "c++")
	p.follow("c.md", "c", "player.c")
	p.take("suite.c")
	s := newSuite(t, p.dir)
	const link = ` -Wall -Wextra -Werror -pedantic -L. -lloikka -Wl,-rpath,'$ORIGIN' -o program && ./program`
	p.run("cc suite.c -pthread" + link)
	s.checkFile()
	if got := p.run(`cp "$LOIKKA/c/example.c" . && c++ -fsyntax-only -x c++ loikka.h && cc example.c` + link); !strings.Contains(got, "took the coin") {
		t.Errorf("the example prints\n%s", got)
	}
}

func (p project) open(path string, width, height int) *browsertest.Page {
	server := httptest.NewServer(http.FileServer(http.Dir(p.dir)))
	p.t.Cleanup(server.Close)
	return browsertest.Open(p.t, server.URL+path, width, height)
}

func TestJavaScript(t *testing.T) {
	p := newProject(t, "node", "npm")
	p.follow("javascript.md", "js", "player.mjs")
	p.take("suite.mjs", "node.mjs", "suite.html")
	t.Run("Node", func(t *testing.T) {
		s := newSuite(t, p.dir)
		project{t, p.dir}.run("node --expose-gc node.mjs")
		s.checkFile()
	})
	t.Run("Chromium", func(t *testing.T) {
		s, page := newSuite(t, p.dir), project{t, p.dir}.open("/suite.html", 200, 200)
		page.Wait("window.seen")
		s.check(testkit.Must(base64.StdEncoding.DecodeString(browsertest.Eval[string](page, "window.seen"))))
	})
}

func TestTheWasmIsSmall(t *testing.T) {
	for _, name := range []string{"loikka.wasm", "solver.wasm"} {
		var packed bytes.Buffer
		zip := testkit.Must(gzip.NewWriterLevel(&packed, gzip.BestCompression))
		testkit.Must(zip.Write(testkit.Must(os.ReadFile(filepath.Join(built, "js", name)))))
		if err := zip.Close(); err != nil || packed.Len() > 1_600_000 {
			t.Fail()
		}
		t.Logf("%s is %d bytes gzipped", name, packed.Len())
	}
}

func TestCSharp(t *testing.T) {
	p := newProject(t, "dotnet", "mono", "mcs")
	p.follow("csharp.md", "csharp", "Program.cs")
	p.run("rm Program.cs && cp ../loikka/Samples~/*/*.cs .")
	p.take("Suite.cs", "Samples.cs")
	t.Run(".NET", func(t *testing.T) {
		s := newSuite(t, p.dir)
		project{t, p.dir}.run("dotnet run -p:Nullable=disable")
		s.checkFile()
	})
	t.Run("Mono", func(t *testing.T) {
		s := newSuite(t, p.dir)
		// Unity too compiles the package's sources.
		project{t, p.dir}.run(`rm -f seen.bin && cp ../loikka/Runtime/Plugins/* .
			mcs -unsafe -langversion:7.2 -warnaserror -target:library -out:Loikka.Net.dll ../loikka/Runtime/*.cs
			mcs -langversion:7.2 -r:Loikka.Net.dll *.cs -out:suite.exe && mono suite.exe`)
		s.checkFile()
	})
}

// godot runs it with no window. A script's error does not end it, so any on its output fails.
func (p project) godot(arguments string, expected ...string) {
	p.t.Helper()
	output := p.run("godot --headless " + arguments)
	for line := range strings.Lines(output) {
		if !strings.Contains(line, "ERROR") && !strings.Contains(line, "WARNING") {
			continue
		}
		if len(expected) == 0 || !strings.Contains(line, expected[0]) {
			p.t.Fatalf("godot %s prints\n%s", arguments, output)
		}
		expected = expected[1:]
	}
	if len(expected) > 0 {
		p.t.Fatalf("godot %s gives no error with %q:\n%s", arguments, expected[0], output)
	}
}

// Two editors at once would share their settings, caches and ports.
func TestGodot(t *testing.T) {
	p := newProject(t, "godot")
	t.Run("suite", func(t *testing.T) { godotSuite(project{t, t.TempDir()}) })
	t.Run("nodes and editor", func(t *testing.T) { godotNodesAndEditor(project{t, p.dir}) })
}

func godotSuite(p project) {
	p.write("project.godot", "config_version=5\n")
	p.follow("godot.md", "gdscript", "player.gd")
	p.take("suite.gd")
	s := newSuite(p.t, p.dir)
	p.godot("--script suite.gd", "freed", "inputs", "bad.txt:2")
	s.checkFile()
}

func godotNodesAndEditor(p project) {
	p.run(`cp -r "$LOIKKA/godot/." .`)
	p.take("nodes.gd", "editor.gd", "shot.gd")
	p.run(p.block("godot.md", "sh", 0))
	p.godot("--fixed-fps 60 --script nodes.gd", "needs a TileMapLayer")
	p.run(`mkdir addons/test && mv editor.gd addons/test && sed -i 's|plugin.cfg"|&, "res://addons/test/plugin.cfg"|' project.godot
		sed 's/plugin.gd/editor.gd/' addons/loikka/plugin.cfg >addons/test/plugin.cfg`)
	if os.Getenv("LOIKKA_SHOTS") == "" {
		p.godot("--editor main.tscn")
	} else {
		p.run(`xvfb-run -a godot --audio-driver Dummy --fixed-fps 60 --script shot.gd
			xvfb-run -as "-screen 0 1440x800x24" godot --audio-driver Dummy --resolution 1440x800 --editor main.tscn`)
	}
	if got := p.run("cat answer.txt"); !strings.HasPrefix(got, "solved in") {
		p.t.Errorf("the button says %q", got)
	}
}

func TestTheWindowsDLLExportsEveryCall(t *testing.T) {
	p := newProject(t, "x86_64-w64-mingw32-gcc")
	p.run(`go run -C "` + testkit.Root(t) + `" ./tools/engines -os windows -only c "$PWD"
		x86_64-w64-mingw32-gcc c/example.c c/loikka.dll -o example.exe`)
	exports := strings.Fields(p.run("x86_64-w64-mingw32-objdump -p c/loikka.dll"))
	for _, name := range append(strings.Fields(p.run(`grep -oP 'loikka_\w+(?=\()' c/loikka.h`)), "loikka_godot_entry") {
		if !slices.Contains(exports, name) {
			t.Errorf("%s is not exported", name)
		}
	}
}

func TestThePhaserExample(t *testing.T) {
	p := newProject(t, "npm")
	p.run(`cp -r "$LOIKKA/js" .. && cp -r "$LOIKKA/phaser/." . && npm ci --no-audit --no-fund && npm run build`)
	page := p.open("/dist/", 960, 544)
	page.Wait("window.play?.state?.grounded")
	start := browsertest.Eval[float64](page, "play.hero.x")
	page.KeyDown("ArrowRight")
	page.Wait("play.state.x > 100")
	page.KeyUp("ArrowRight")
	if x := browsertest.Eval[float64](page, "play.hero.x"); x < start+40 {
		t.Errorf("the sprite has gone from %v to %v", start, x)
	}
	page.Press("KeyS")
	page.Wait("play.route && play.state.tick > play.route.length / 2")
	page.Screenshot("phaser")
	page.Wait("play.state.outcome === 'finished'")
}
