// Package cli is the loikka command.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/alecthomas/kong"

	"github.com/loikka/loikka/internal/format/project"
)

// The exit codes.
const (
	exitYes       = 0
	exitNo        = 1
	exitBadInput  = 2
	exitUndecided = 3

	exitInterrupted = 130
)

// commands is the command line. Each command is a struct with a method Run(*app) error,
// and a method Help that returns its examples.
type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Play    playCmd    `cmd:"" help:"Play, tune and edit levels in the browser."`
	Fly     flyCmd     `cmd:"" help:"Fly over a city, a valley or your own scene, in VR or on the desktop."`
	Lap     lapCmd     `cmd:"" help:"Send the pilot round a scene's rings, with no browser."`
	Export  exportCmd  `cmd:"" help:"Write both pages as a static site."`
	Solve   solveCmd   `cmd:"" help:"Say whether levels can be finished."`
	Mend    mendCmd    `cmd:"" help:"Find the fewest cells, or the least change of a parameter, that make levels beatable."`
	Inspect inspectCmd `cmd:"" help:"Show how a level's file was read, and why."`
	Init    initCmd    `cmd:"" help:"Write a loikka.toml that names a project's levels, legend and preset."`
	Nav     navCmd     `cmd:"" help:"Send an NPC from start to goal."`
	Path    pathCmd    `cmd:"" help:"Find the fewest steps on cells, by A* with jump values."`
	Trace   traceCmd   `cmd:"" help:"Print what a list of buttons does."`
	Replay  replayCmd  `cmd:"" help:"Run a replay, and say whether it still ends the same."`
	Feel    feelCmd    `cmd:"" help:"Measure presets."`
	Fit     fitCmd     `cmd:"" help:"Print the preset that best explains recordings."`
	Polar   polarCmd   `cmd:"" help:"Glide a bird at each speed, and report its sink."`
}

const description = `Character movement for games: play, measure and solve.

  loikka play
  loikka solve levels/*.txt --preset celeste
  loikka inspect map.tmx --png map.png

Exit 0 is yes or done, 1 is no, 2 is bad usage or input, and 3 is undecided.`

// app is what every command gets.
type app struct {
	ctx     context.Context  // ends on Ctrl-C
	out     io.Writer        // results
	err     io.Writer        // progress and warnings
	sources fs.FS            // what the pages are built from
	project *project.Project // nil if there is none

	mu       sync.Mutex
	code     int
	writeErr error
}

// exit is what kong's call to end the program is turned into.
type exit int

// Run runs a command line and returns its exit code.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer, sources fs.FS) (code int) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case exit:
			code = int(r)
		default:
			panic(r)
		}
	}()
	a := &app{ctx: ctx, out: stdout, err: stderr, sources: sources}
	parser := kong.Must(&commands{},
		kong.Name("loikka"), kong.Description(description), kong.Writers(stdout, stderr),
		kong.Vars{"version": "loikka " + version()},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Exit(func(code int) { panic(exit(code)) }))
	if len(args) == 0 {
		args, parser.Stdout, parser.Exit = []string{"--help"}, stderr, func(int) { panic(exit(exitBadInput)) }
	}
	command, err := parser.Parse(args)
	if err != nil {
		a.fail(fmt.Errorf("%w; see loikka --help", err))
		return a.code
	}
	err = a.run(command)
	err = errors.Join(err, a.writeErr)
	if errors.Is(err, context.Canceled) {
		return exitInterrupted
	} else if err != nil {
		a.fail(err)
	}
	return a.code
}

// run completes and checks a command line, and runs its command.
func (a *app) run(command *kong.Context) error {
	if err := expandWildcards(command); err != nil {
		return err
	}
	if err := a.useProject(command); err != nil {
		return err
	}
	if err := checkOutputs(command); err != nil {
		return err
	}
	return command.Run(a)
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// conclude records an exit code. The worst wins.
func (a *app) conclude(code int) {
	order := []int{exitYes, exitUndecided, exitNo, exitBadInput}
	a.mu.Lock()
	defer a.mu.Unlock()
	if slices.Index(order, code) > slices.Index(order, a.code) {
		a.code = code
	}
}

// fail reports bad input, after which a command may go on with the rest.
func (a *app) fail(err error) {
	a.sayf("loikka: %v", err)
	a.conclude(exitBadInput)
}

// warnf prints a warning.
func (a *app) warnf(format string, args ...any) { a.sayf("loikka: warning: "+format, args...) }

// sayf prints a line of progress.
func (a *app) sayf(format string, args ...any) {
	a.mu.Lock()
	defer a.mu.Unlock()
	_, _ = fmt.Fprintf(a.err, format+"\n", args...) // there is nowhere left to report that
}

// printf prints a result. A failure to write is reported when the command ends.
func (a *app) printf(format string, args ...any) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if _, err := fmt.Fprintf(a.out, format, args...); a.writeErr == nil {
		a.writeErr = err
	}
}

// printJSON prints a result as one line of JSON.
func (a *app) printJSON(v any) {
	data, err := json.Marshal(v)
	if err != nil {
		a.fail(err)
		return
	}
	a.printf("%s\n", data)
}
