package main

import (
	"errors"
	"path/filepath"
	"slices"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

func (b *build) licence(into string) error {
	return copyTo(filepath.Join(into, "LICENSE"), filepath.Join(b.root, "LICENSE"))
}

func (b *build) c() error {
	to := b.target("c")
	return errors.Join(
		b.placeLibrary(to), b.licence(to), write(filepath.Join(to, "loikka.h"), b.api.header()),
		copyTo(filepath.Join(to, "example.c"), b.source("c", "example.c")),
	)
}

func (b *build) godot() error {
	addon := b.target("godot", "addons", "loikka")
	return errors.Join(
		copyTo(b.target("godot"), b.source("godot", "example")), copyTo(addon, b.source("godot", "addon")),
		b.placeLibrary(filepath.Join(addon, "bin")), b.licence(addon),
	)
}

func (b *build) unity() error {
	to := b.target("unity")
	return errors.Join(
		copyTo(to, b.source("unity")), write(filepath.Join(to, "Runtime", "Flat.g.cs"), b.api.csharp()),
		b.placeLibrary(filepath.Join(to, "Runtime", "Plugins")), b.licence(to),
	)
}

// withSolver are the calls that bring a game into the solver's module, as a replay of no ticks.
var withSolver = []string{"ReplayParse", "ReplayGame"}

func (b *build) js() error {
	to, src := b.target("js"), b.target("js", "src")
	err := errors.Join(
		copyTo(to, b.source("js")), b.licence(to), copyTo(b.target("phaser"), b.source("phaser")),
		copyTo(filepath.Join(src, "wasm.ts"), filepath.Join(b.root, "web", "shared", "wasm.ts")),
		write(filepath.Join(src, "flat.ts"), b.api.tsCalls()), write(filepath.Join(src, "records.d.ts"), b.api.tsTypes()),
	)
	if err != nil {
		return err
	}
	bundle := esbuild.Build(esbuild.BuildOptions{
		AbsWorkingDir: to, EntryPoints: []string{filepath.Join(src, "index.ts")}, Outfile: filepath.Join(to, "loikka.js"),
		Write: true, Bundle: true, Format: esbuild.FormatESModule, Target: esbuild.ES2022,
	})
	for _, message := range esbuild.FormatMessages(bundle.Errors, esbuild.FormatMessagesOptions{Kind: esbuild.ErrorMessage}) {
		err = errors.Join(err, errors.New(message))
	}
	if err != nil {
		return err
	}
	return errors.Join(
		b.placeWasm(filepath.Join(to, "loikka.wasm"), func(c *call) bool { return c.only == "" }),
		b.placeWasm(filepath.Join(to, "solver.wasm"), func(c *call) bool { return c.only == "solver" || slices.Contains(withSolver, c.name) }),
	)
}
