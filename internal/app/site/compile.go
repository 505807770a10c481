package site

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/evanw/esbuild/pkg/api"
)

// The simulation needs only the standard library, so it builds with no network.
const goMod = "module github.com/loikka/loikka\n\ngo 1.26\n"

// builder makes one page from a copy of the sources.
type builder struct {
	ctx  context.Context
	dir  string
	page string
	say  func(format string, args ...any)
}

func (b *builder) build(tree Files) (Files, error) {
	files, web := Files{}, "web/"+b.page
	for name, data := range tree {
		if path.Dir(name) == web && slices.Contains([]string{".html", ".css", ".svg"}, path.Ext(name)) {
			files[path.Base(name)] = data
		}
	}
	needsNPM := tree[web+"/package.json"] != nil
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("the page is built on first use, which needs the go command, and there is none on the PATH; see go.dev/dl")
	}
	if _, err := exec.LookPath("npm"); err != nil && needsNPM {
		return nil, fmt.Errorf("the %s page is built on first use, which needs the npm command, and there is none on the PATH; it comes with Node.js", b.page)
	}
	b.say("Building the %s page. This happens once.", b.page)
	if needsNPM {
		npm := b.command(web, "npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline")
		if err := b.run("fetching its libraries with npm", npm); err != nil {
			return nil, err
		}
	}
	if err := b.compile(files); err != nil {
		return nil, err
	}
	return files, b.bundle(files, tree, web)
}

func (b *builder) command(dir, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(b.ctx, name, args...)
	cmd.Dir, cmd.WaitDelay = filepath.Join(b.dir, dir), time.Second
	return cmd
}

// run runs a command, and says every few seconds that it is still going.
func (b *builder) run(doing string, cmd *exec.Cmd) error {
	b.say("  %s…", doing)
	done, start, beat := make(chan error), time.Now(), time.NewTicker(5*time.Second)
	defer beat.Stop()
	go func() {
		output, err := cmd.CombinedOutput()
		if err != nil {
			err = fmt.Errorf("%s failed: %w\n%s", doing, err, strings.TrimSpace(string(output)))
		}
		done <- err
	}()
	for {
		select {
		case err := <-done:
			return err
		case <-beat.C:
			b.say("  still %s (%.0f s)", doing, time.Since(start).Seconds())
		}
	}
}

func (b *builder) compile(files Files) (err error) {
	if err := os.WriteFile(filepath.Join(b.dir, "go.mod"), []byte(goMod), 0o600); err != nil {
		return err
	}
	cmd := b.command(".", "go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-buildmode=c-shared", "-o", "sim.wasm", "./internal/app/wasm/"+b.page)
	cmd.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm", "CGO_ENABLED=0", "GOWORK=off", "GOFLAGS=-mod=mod")
	if err := b.run("compiling the simulation to wasm", cmd); err != nil {
		return err
	}
	files["sim.wasm"], err = os.ReadFile(filepath.Join(b.dir, "sim.wasm"))
	return err
}

func (b *builder) bundle(files, tree Files, web string) error {
	b.say("  bundling the TypeScript…")
	var entries []string
	for _, name := range []string{web + "/main.ts", web + "/worker.ts"} {
		if tree[name] != nil {
			entries = append(entries, name)
		}
	}
	result := api.Build(api.BuildOptions{
		AbsWorkingDir: b.dir, EntryPoints: entries, Outdir: "out", Bundle: true, Format: api.FormatESModule, Target: api.ES2022,
		MinifyWhitespace: true, MinifySyntax: true, MinifyIdentifiers: true, TsconfigRaw: "{}",
	})
	if len(result.Errors) > 0 {
		return fmt.Errorf("bundling the TypeScript failed:\n%s", strings.Join(api.FormatMessages(result.Errors, api.FormatMessagesOptions{}), ""))
	}
	for _, file := range result.OutputFiles {
		files[filepath.Base(file.Path)] = file.Contents
	}
	return nil
}
