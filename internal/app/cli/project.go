package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/loikka/loikka/internal/format/project"
)

// commandLine is the parsed command line, with its arguments and flags by name.
type commandLine struct {
	values map[string]*kong.Value
	given  []*kong.Flag
}

func newCommandLine(command *kong.Context) commandLine {
	line := commandLine{values: map[string]*kong.Value{}}
	for _, value := range valuesOf(command) {
		line.values[value.Name] = value
	}
	for _, step := range command.Path {
		if step.Flag != nil {
			line.given = append(line.given, step.Flag)
		}
	}
	return line
}

// useProject fills in what a command that reads levels was not told, from the project's file.
func (a *app) useProject(command *kong.Context) error {
	line := newCommandLine(command)
	if line.values["project"] == nil {
		return nil
	}
	argument := line.values["level"]
	levels := slices.DeleteFunc(slices.Clone(textsOf(argument)), func(path string) bool { return path == "" })
	p, err := chooseProject(line.values["project"].Target.String(), levels)
	if p == nil {
		return err
	}
	a.project = p
	a.sayf("loikka: using %s", p.File)
	if len(levels) == 0 && argument.IsSlice() {
		if levels, err = p.Levels(); err != nil {
			return err
		}
		argument.Target.Set(reflect.ValueOf(levels))
	}
	if len(levels) > 0 {
		line.fill("legend", p.Legend)
	}
	line.fill("preset", p.Preset)
	line.fill("world", p.World)
	line.fill("slack", p.Demands.Slack)
	line.fill("collect", p.Demands.Collect)
	line.fill("traps", p.Demands.NoTraps)
	if p.Demands.Budget > 0 {
		line.fill("budget", &p.Demands.Budget)
	}
	return nil
}

// fill sets a flag, if the command has it, and neither it nor one that rules it out was given.
func (line commandLine) fill(name string, value any) {
	target := line.values[name]
	if target == nil || reflect.ValueOf(value).IsZero() || target.Target.Type() != reflect.TypeOf(value) {
		return
	}
	for _, flag := range line.given {
		if flag == target.Flag || slices.ContainsFunc(flag.Xor, func(group string) bool { return slices.Contains(target.Flag.Xor, group) }) {
			return
		}
	}
	target.Target.Set(reflect.ValueOf(value))
}

// chooseProject returns the project that the flag names, or else that of the levels, or else that of the working folder.
func chooseProject(flag string, levels []string) (*project.Project, error) {
	if flag == "none" {
		return nil, nil
	}
	if flag != "" {
		return project.Load(flag)
	}
	var dirs []string
	for _, path := range levels {
		dirs = append(dirs, filepath.Dir(path))
	}
	var chosen *project.Project
	for _, dir := range slices.Compact(dirs) {
		p, err := project.Find(dir)
		switch {
		case err != nil:
			return nil, err
		case chosen == nil:
			chosen = p
		case p != nil && !isSameFile(p.File, chosen.File):
			return nil, fmt.Errorf("the levels belong to two projects, %s and %s; take one at a time, or give --project", chosen.File, p.File)
		}
	}
	if chosen == nil {
		return project.Find(".")
	}
	return chosen, nil
}

func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// needLevels refuses a command that has no level to work on.
func (a *app) needLevels(levels []string) error {
	switch {
	case len(levels) > 0:
		return nil
	case a.project != nil:
		return fmt.Errorf(`expected "<level> ...", since %s names no levels`, a.project.File)
	}
	return errors.New(`expected "<level> ...", or a loikka.toml that names them; loikka init writes one`)
}
