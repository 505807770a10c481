//go:build !release

package main

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

// goList prints a template for each package of the pages' simulations that is not in the standard library.
func goList(t *testing.T, template string) []string {
	t.Helper()
	wasm := []string{"GOOS=wasip1", "GOARCH=wasm"}
	return strings.Fields(goOutput(t, wasm, "list", "-deps", "-f", "{{if not .Standard}}"+template+"{{end}}", "./internal/app/wasm/..."))
}

func TestSourcesHoldAllThatThePagesNeed(t *testing.T) {
	needed := goList(t, `{{range .GoFiles}}{{$.ImportPath}}/{{.}} {{end}}`)
	for _, dir := range []string{"web/shared", "web/play", "web/fly"} {
		testkit.Must(0, filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Name() == "node_modules" {
				return fs.SkipDir
			}
			if err == nil && !entry.IsDir() && entry.Name()[0] != '.' {
				needed = append(needed, filepath.ToSlash(name))
			}
			return err
		}))
	}
	if len(needed) < 100 {
		t.Fatalf("only %d files are needed: %v", len(needed), needed)
	}
	for _, name := range needed {
		if _, err := fs.Stat(sources, strings.TrimPrefix(name, module)); err != nil {
			t.Errorf("%s is not embedded, or is not the project's own", name)
		}
	}
}

func TestSourcesHoldNoOtherPackage(t *testing.T) {
	needed := goList(t, "{{.ImportPath}} ")
	testkit.Must(0, fs.WalkDir(sources, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(name, "web/") && !slices.Contains(needed, module+path.Dir(name)) {
			t.Errorf("%s is embedded, but no page is built from it", name)
		}
		return err
	}))
}
