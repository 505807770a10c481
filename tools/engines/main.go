// Engines builds the packages for other engines and languages, from a checkout:
//
//	go run ./tools/engines [-only js,c,godot,unity] [-os windows] DIR
//
// DIR/js is an npm package, DIR/c has loikka.h and the library, DIR/godot/addons/loikka is an addon and DIR/unity is a
// Unity package. DIR/godot is also the addon's example project, and DIR/phaser is the npm package's.
// All but js need a C compiler.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

const module = "github.com/loikka/loikka"

var packages = map[string]func(*build) error{"js": (*build).js, "c": (*build).c, "godot": (*build).godot, "unity": (*build).unity}

func main() {
	only := flag.String("only", "js,c,godot,unity", "the packages to build")
	system := flag.String("os", runtime.GOOS, "the system to build the library for; another one needs its C compiler in CC, or mingw-w64 for windows")
	flag.Parse()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: go run ./tools/engines [-only js,c,godot,unity] [-os windows] DIR")
		os.Exit(2)
	}
	if err := run(flag.Arg(0), *system, strings.Split(*only, ",")); err != nil {
		fmt.Fprintln(os.Stderr, "engines:", err)
		os.Exit(1)
	}
}

// build is one run of the command.
type build struct {
	api             *api
	root, work, out string
	system          string
	library         string // its path, once it is built
}

func run(out, system string, names []string) (err error) {
	if i := slices.IndexFunc(names, func(name string) bool { return packages[name] == nil }); i >= 0 {
		return fmt.Errorf("there is no package %q; there are js, c, godot and unity", names[i])
	}
	root, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", module).Output()
	if err != nil {
		return fmt.Errorf("run this in a checkout of Loikka: %w", err)
	}
	b := &build{root: strings.TrimSpace(string(root)), system: system}
	if b.out, err = filepath.Abs(out); err != nil {
		return err
	}
	if b.out == b.source() {
		return fmt.Errorf("%s holds the packages' sources; build into another folder", out)
	}
	if b.api, err = readAPI(b.source("internal", "flat")); err != nil {
		return err
	}
	if b.work, err = os.MkdirTemp("", "loikka-engines-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.work)) }()
	if err := b.makeModule(); err != nil {
		return err
	}
	for _, name := range names {
		if err := packages[name](b); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (b *build) source(path ...string) string {
	return filepath.Join(append([]string{b.root, "engines"}, path...)...)
}

func (b *build) target(path ...string) string {
	return filepath.Join(append([]string{b.out}, path...)...)
}

// write replaces a file, and does not write into it: a running program may have the old library mapped.
func write[T string | []byte](path string, data T) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path+".new", []byte(data), 0o644), os.Rename(path+".new", path))
}

// copyTo copies a file, or a folder's files less what tools leave there.
func copyTo(to, from string) error {
	return filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{"node_modules", ".godot", "bin", "obj"}, entry.Name()):
			return filepath.SkipDir
		case entry.IsDir():
			return nil
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return write(to+strings.TrimPrefix(path, from), data)
	})
}
