package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/load"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/preset"
)

// presetFlags choose a feel. Embed them in a command.
type presetFlags struct {
	Preset string   `default:"default" placeholder:"NAME|FILE" help:"The feel: default, eased, heavy, smb, celeste, hollow-knight or a TOML file."`
	Set    []string `sep:"none" placeholder:"KEY=VALUE" help:"Change a parameter, in the preset's own units. May be repeated."`
}

// params returns the chosen feel, checked, in its own units.
func (f *presetFlags) params() (platformer.Params, error) { return loadParams(f.Preset, f.Set) }

func loadParams(nameOrPath string, sets []string) (platformer.Params, error) {
	p, err := preset.Load(nameOrPath)
	if err != nil {
		return p, err
	}
	for _, set := range sets {
		key, value, ok := strings.Cut(set, "=")
		if !ok {
			return p, fmt.Errorf("--set %s: write it as KEY=VALUE, such as jump.height=64", set)
		}
		if err := p.Set(strings.TrimSpace(key), value); err != nil {
			return p, fmt.Errorf("--set %w", err)
		}
	}
	if _, err := platformer.New(p); err != nil {
		return p, fmt.Errorf("--set %w", err)
	}
	return p, nil
}

// cell is COL,ROW on the command line, or in a world ROOM:COL,ROW.
type cell string

func (c *cell) UnmarshalText(text []byte) error {
	*c = cell(text)
	col, row, _ := strings.Cut(string(text[bytes.LastIndexByte(text, ':')+1:]), ",")
	_, colErr := strconv.Atoi(strings.TrimSpace(col))
	_, rowErr := strconv.Atoi(strings.TrimSpace(row))
	if cmp.Or(colErr, rowErr) != nil {
		return fmt.Errorf("%q is no cell; write it as COL,ROW, such as 3,12, or in a world as ROOM:COL,ROW", text)
	}
	return nil
}

// use gives the cell of a level to a function, unless it is nil. An error names the flag.
func (c *cell) use(lv *level.Level, flag string, f func(col, row int) error) error {
	if c == nil {
		return nil
	}
	col, row, err := lv.FindCell(string(*c))
	if err == nil {
		err = f(col, row)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", flag, err)
	}
	return nil
}

// levelFlags say how levels are read. Embed them in a command.
type levelFlags struct {
	Legend string `placeholder:"NAME|FILE" help:"What the marks of a level mean: loikka, mario, mario-live, kid-icarus, lode-runner, monogame or a legend file."`
	Start  *cell  `placeholder:"COL,ROW" help:"Start in this cell, counted from 0 at the top left. In a world, write ROOM:COL,ROW."`
	Goal   *cell  `placeholder:"COL,ROW" help:"Make this cell the only goal."`
	World  bool   `help:"Take the levels of an LDtk project as the rooms of one world."`
	Art    bool   `help:"Show the level's own art, in pictures and in the playground."`

	Project string `placeholder:"FILE|none" help:"The project's file, in place of the nearest loikka.toml."`
}

// marksGiven reports whether a flag is set that needs a level.
func (f *levelFlags) marksGiven() bool { return f.Legend != "" || f.Start != nil || f.Goal != nil }

// legend returns the chosen legend, or nil.
func (f *levelFlags) legend() (legend *level.Legend, err error) {
	if f.Legend != "" {
		legend, err = load.Legend(f.Legend)
	}
	return legend, err
}

// read returns the levels of a file, with the start and the goal that the flags give.
func (f *levelFlags) read(path string) ([]*level.Level, error) {
	legend, err := f.legend()
	if err != nil {
		return nil, err
	}
	return f.readWith(path, level.ReadOptions{Legend: legend, Data: f.Art})
}

func (f *levelFlags) readWith(path string, opts level.ReadOptions) ([]*level.Level, error) {
	opts.World = f.World
	levels, err := load.With(path, opts)
	if err != nil {
		return nil, err
	}
	for _, lv := range levels {
		if err := f.mark(lv); err != nil {
			return nil, err
		}
	}
	return levels, nil
}

// mark gives a level the start and the goal that the flags give.
func (f *levelFlags) mark(lv *level.Level) error {
	if err := cmp.Or(f.Start.use(lv, "--start", lv.SetStart), f.Goal.use(lv, "--goal", lv.SetGoal)); err != nil {
		return fmt.Errorf("%s: %w", lv.Name, err)
	}
	return nil
}

// readOne is read for a command that takes a single level.
func (f *levelFlags) readOne(path string) (*level.Level, error) {
	levels, err := f.read(path)
	switch {
	case err != nil:
		return nil, err
	case len(levels) == 0:
		return nil, fmt.Errorf("%s: the file holds no level", path)
	case len(levels) > 1:
		return nil, fmt.Errorf("%s: the file holds %d levels; pick one, as in %s, or join them with --world", path, len(levels), levels[0].Name)
	}
	return levels[0], nil
}

// newGame makes a game of a level, and prints the warnings of both.
func (a *app) newGame(lv *level.Level, p platformer.Params) (*game.Game, error) {
	if err := needStart(lv); err != nil {
		return nil, err
	}
	g, err := game.New(lv, p)
	if err != nil {
		return nil, err
	}
	a.warnAbout(lv, lv.Warnings)
	a.warnAbout(lv, g.Warnings())
	return g, nil
}

func (a *app) warnAbout(lv *level.Level, warnings []string) {
	for _, warning := range warnings {
		a.warnf("%s: %s", lv.Name, warning)
	}
}

func needStart(lv *level.Level) error {
	if lv.Start == nil {
		return textfile.Errorf(lv.Name, 1, "%w; mark one (S in a text level), or give --start %s", level.ErrNoStart, cellForm(lv))
	}
	return nil
}

// needGoal refuses a level on which a verdict would make no sense.
func needGoal(lv *level.Level) error {
	if lv.Misplaced != "" {
		return fmt.Errorf("%s: %s", lv.Name, lv.Misplaced)
	}
	if len(lv.Goals()) == 0 {
		return fmt.Errorf("%s: the level has no goal; mark one (G in a text level), or give --goal %s", lv.Name, cellForm(lv))
	}
	return nil
}

// cellForm says how a cell of a level is written.
func cellForm(lv *level.Level) string {
	if lv.Rooms() != nil {
		return "ROOM:COL,ROW"
	}
	return "COL,ROW"
}
