// Command step races the step against that of the first release, for the table in docs/performance.md.
//
//	go run ./tools/experiments/step [-rounds 20]
//
// Run it in the root of a git checkout. It builds both versions into one program, testdata/race.go,
// where they take turns of a few milliseconds, so a busy machine slows them alike.
package main

import (
	"archive/zip"
	"bytes"
	_ "embed"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	release = "ef4465b"
	module  = "github.com/loikka/loikka"
)

//go:embed testdata/race.go
var race []byte

func main() {
	rounds := flag.Int("rounds", 20, "how often each goes through the workload")
	flag.Parse()
	if err := run(".", *rounds, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(root string, rounds int, out io.Writer) error {
	root, err := filepath.Abs(root)
	if err != nil {
		return err
	}
	files, err := releaseFiles(root)
	if err != nil {
		return err
	}
	// As a module within this one's path, it may import the internal packages of both.
	files["main.go"], files["go.mod"] = race, []byte("module "+module+"/old\ngo 1.26\n")
	dir, err := os.MkdirTemp("", "loikka-step")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	for name, data := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o600); err != nil {
			return err
		}
	}
	for _, args := range [][]string{{"work", "init", ".", root}, {"run", ".", fmt.Sprint(rounds)}} {
		cmd := exec.Command("go", args...)
		cmd.Dir, cmd.Stdout, cmd.Stderr = dir, out, os.Stderr
		if err := cmd.Run(); err != nil {
			return fmt.Errorf("go %s: %w", args[0], err)
		}
	}
	return nil
}

// releaseFiles returns the sources of the release's step and workload, moved to the import path .../old.
func releaseFiles(root string) (map[string][]byte, error) {
	data, err := exec.Command("git", "-C", root, "archive", "--format=zip", release, "geom", "world", "platformer", "internal").Output()
	if err != nil {
		return nil, fmt.Errorf("git cannot read commit %s in %s: %w", release, root, err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, f := range archive.File {
		if strings.HasSuffix(f.Name, ".go") {
			source, err := fs.ReadFile(archive, f.Name)
			if err != nil {
				return nil, err
			}
			files[f.Name] = bytes.ReplaceAll(source, []byte(module+"/"), []byte(module+"/old/"))
		}
	}
	return files, nil
}
