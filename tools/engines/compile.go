package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// makeModule makes the work folder a module for the generated code. Its path lets it import package flat.
func (b *build) makeModule() error {
	mod, err := os.ReadFile(filepath.Join(b.root, "go.mod"))
	if err != nil {
		return err
	}
	own := strings.Replace(string(mod), "module "+module, "module "+module+"/engines/built", 1)
	own += fmt.Sprintf("\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", module, b.root)
	return errors.Join(write(filepath.Join(b.work, "go.mod"), own), copyTo(filepath.Join(b.work, "go.sum"), filepath.Join(b.root, "go.sum")))
}

// compile builds a folder of the module as a library, and returns its path.
func (b *build) compile(dir, name string, env []string, flags ...string) (string, error) {
	path := filepath.Join(b.work, name)
	cmd := exec.Command("go", append(append([]string{"build", "-buildmode=c-shared", "-trimpath", "-buildvcs=false", "-o", path}, flags...), "./"+dir)...)
	cmd.Dir, cmd.Env = b.work, append(append(os.Environ(), "GOWORK=off"), env...)
	if output, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s: %w\n%s", name, err, output)
	}
	return path, nil
}

// placeLibrary copies the native library into a folder, and builds it the first time. It holds Godot's entry point too.
func (b *build) placeLibrary(into string) error {
	name := cmp.Or(map[string]string{"windows": "loikka.dll", "darwin": "libloikka.dylib"}[b.system], "libloikka.so")
	if b.library == "" {
		dir, env, link := filepath.Join(b.work, "native"), []string{"CGO_ENABLED=1", "GOOS=" + b.system}, "-ldflags=-s -w"
		if b.system == "windows" && runtime.GOOS != "windows" && os.Getenv("CC") == "" {
			env = append(env, "CC=x86_64-w64-mingw32-gcc", "GOARCH=amd64")
		}
		if b.system == "darwin" {
			link += " -extldflags=-Wl,-install_name,@rpath/" + name
		}
		err := errors.Join(
			write(filepath.Join(dir, "main.go"), b.api.goExports(nativeHead, "export", func(*call) bool { return true })),
			write(filepath.Join(dir, "loikka.h"), b.api.header()), write(filepath.Join(dir, "table.h"), b.api.godotTable()),
			copyTo(filepath.Join(dir, "error.c"), b.source("c", "error.c")), copyTo(dir, b.source("godot", "native")),
		)
		if err != nil {
			return err
		}
		if b.library, err = b.compile("native", name, env, link); err != nil {
			return fmt.Errorf("%w\nThe library needs a C compiler; -only js does not", err)
		}
	}
	return copyTo(filepath.Join(into, name), b.library)
}

// hot are the packages that a step runs in. The others are not inlined into the wasm, which makes it smaller.
var hot = []string{
	"math/...", "sync/atomic", "slices", module + "/geom", module + "/internal/core/...", module + "/platformer", module + "/engines/internal/flat",
}

// placeWasm builds a module that has some of the calls.
func (b *build) placeWasm(path string, wanted func(*call) bool) error {
	name := strings.TrimSuffix(filepath.Base(path), ".wasm")
	if err := write(filepath.Join(b.work, name, "main.go"), b.api.goExports(wasmHead, "go:wasmexport", wanted)); err != nil {
		return err
	}
	flags := []string{"-ldflags=-s -w", "-gcflags=all=-l"}
	for _, pattern := range hot {
		flags = append(flags, "-gcflags="+pattern+"=")
	}
	built, err := b.compile(name, name+".wasm", []string{"GOOS=wasip1", "GOARCH=wasm"}, flags...)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(built)
	if err == nil {
		data, err = joinData(data)
	}
	if err != nil {
		return err
	}
	dropTracebacks(data)
	return write(path, data)
}
