package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/app/cli/picture"
	"github.com/loikka/loikka/internal/format/safefile"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
	"github.com/loikka/loikka/solve/mend"
)

type mendCmd struct {
	Levels []string `arg:"" optional:"" name:"level" help:"Level files; without any, those of loikka.toml."`
	presetFlags
	levelFlags

	Tune     string   `xor:"out,png,save,protect,remedies" placeholder:"KEY" help:"Change this parameter instead, by the least that mends all the levels."`
	Collect  bool     `help:"Also bring every bonus within reach."`
	Traps    bool     `help:"Also give a way out of every trap."`
	Slack    int      `placeholder:"N" help:"Also let every jump land when it is up to N ticks early or late."`
	Protect  []string `xor:"protect" sep:"none" placeholder:"COL,ROW,WIDTH,HEIGHT" help:"Leave these cells as they are. May be repeated."`
	Remedies *int     `xor:"remedies" placeholder:"N" help:"Offer up to N different remedies; 3 unless given."`
	Budget   *int     `placeholder:"TICKS" help:"The most work for each question, in ticks of the step. Without it, a few seconds' worth."`

	JSON bool   `help:"Print one JSON object for each level, or one in all with --tune."`
	Out  string `xor:"out" placeholder:"FILE" help:"Write the level with the first remedy, as a new text level. For several levels, name a folder."`
	Save string `xor:"save" placeholder:"FILE" help:"Write the route through that level as a replay. For several levels, name a folder."`
	PNG  string `xor:"png" placeholder:"FILE" help:"Draw the remedies, and the route of the first. For several levels, name a folder."`
}

func (*mendCmd) Help() string {
	return `Each remedy has been solved on the real controller. Exit 0 if there is one or none is needed, and 3 if none was found.
No level's own file is ever changed.

Examples:

  loikka mend hills.txt --png remedies.png --out hills-mended.txt
  loikka mend hills.txt --traps --collect --protect 0,0,12,20
  loikka mend levels/*.txt --tune jump.height`
}

func (c *mendCmd) Run(a *app) error {
	if err := a.needLevels(c.Levels); err != nil {
		return err
	}
	p, err := c.params()
	if err != nil {
		return err
	}
	if err := checkDemands(c.Slack, c.Budget, p); err != nil {
		return err
	}
	if c.Remedies != nil && (*c.Remedies < 1 || *c.Remedies > 20) {
		return fmt.Errorf("--remedies %d is out of range; use 1 to 20", *c.Remedies)
	}
	levels, err := c.readAll(a, p)
	if err != nil {
		return err
	}
	opts := mend.Options{Slack: c.Slack, Collect: c.Collect, NoTraps: c.Traps, Progress: func(int) bool { return a.ctx.Err() == nil }}
	if c.Budget != nil {
		opts.Budget = *c.Budget
	}
	if c.Remedies != nil {
		opts.Remedies = *c.Remedies
	}
	if c.Tune != "" {
		return c.tune(a, levels, p, opts)
	}
	names, inputs := outputNames{}, []string{}
	for _, lv := range levels {
		inputs = append(inputs, lv.Files...)
	}
	for _, lv := range levels {
		lv.Files = inputs // so that no output replaces another level's file either
		if err := c.mend(a, lv, p, opts, names); a.ctx.Err() != nil {
			return a.ctx.Err()
		} else if err != nil {
			a.fail(err)
		}
	}
	return nil
}

// readAll returns the levels that can be played. It goes on after a bad file, unless all must be tuned for.
func (c *mendCmd) readAll(a *app, p platformer.Params) (all []*level.Level, _ error) {
	for _, path := range c.Levels {
		levels, err := c.read(path)
		for i := 0; i < len(levels) && err == nil; i++ {
			if err = needGoal(levels[i]); err == nil {
				_, err = a.newGame(levels[i], p)
			}
		}
		switch {
		case err == nil:
			all = append(all, levels...)
		case c.Tune != "":
			return nil, err
		default:
			a.fail(err)
		}
	}
	for _, output := range [...]string{c.Out, c.Save, c.PNG} {
		if output != "" && len(all) > 1 && !isFolder(output) {
			return nil, fmt.Errorf("%s is one file, but there are several levels; name a folder that exists", output)
		}
	}
	return all, nil
}

func (c *mendCmd) mend(a *app, lv *level.Level, p platformer.Params, opts mend.Options, names outputNames) error {
	for _, area := range c.Protect {
		box, err := lv.FindBox(area)
		if err == nil && !box.Overlaps(lv.Bounds()) {
			err = fmt.Errorf("%s is outside the level", area)
		}
		if err != nil {
			return fmt.Errorf("%s: --protect: %w", lv.Name, err)
		}
		opts.Protect = append(opts.Protect, box)
	}
	out, outErr := names.path(c.Out, lv, levelFile)
	save, saveErr := names.path(c.Save, lv, replayFile)
	png, pngErr := names.path(c.PNG, lv, pictureFile)
	if err := errors.Join(outErr, saveErr, pngErr, checkTextLevel(lv, out)); err != nil {
		return err
	}
	r, err := mend.Level(lv, p, opts)
	if err != nil || a.ctx.Err() != nil {
		return err
	}
	if c.JSON {
		a.printJSON(mendObjectOf(lv, r))
	} else {
		a.printf("%s: %s\n", lv.Name, strings.Join(mendLines(lv, r), "\n  "))
	}
	if len(r.Remedies) == 0 {
		a.conclude(exitUndecided)
		if out+save+png != "" {
			a.warnf("%s: there is no remedy, so nothing was written", lv.Name)
		}
		return nil
	}
	return writeRemedy(lv, r, out, save, png)
}

// checkTextLevel refuses to write a level as text if that would be another level.
func checkTextLevel(lv *level.Level, path string) error {
	switch {
	case path == "":
	case lv.Rooms() != nil:
		return fmt.Errorf("%s: --out: %w", lv.Name, text.ErrWorld)
	case lv.Cell.X != lv.Cell.Y:
		return fmt.Errorf("%s: --out: its cells are %s×%s, but those of a text level are square", lv.Name, words.Number(lv.Cell.X), words.Number(lv.Cell.Y))
	}
	return nil
}

func writeRemedy(lv *level.Level, r *mend.Result, out, save, png string) error {
	best := &r.Remedies[0]
	var errs []error
	if out != "" {
		errs = append(errs, safefile.Write(out, text.Marshal(best.Game.Level())))
	}
	if save != "" {
		errs = append(errs, saveRoute(save, best.Game, best.After.Inputs))
	}
	if png != "" {
		errs = append(errs, drawRemedies(lv, r).Save(png))
	}
	return errors.Join(errs...)
}

func saveRoute(path string, g *game.Game, inputs []platformer.Input) error {
	data, err := g.Record(g.Start(), inputs).Marshal()
	if err != nil {
		return err
	}
	return safefile.Write(path, data)
}

func mendLines(lv *level.Level, r *mend.Result) []string {
	lines := []string{r.String(), "as it is: " + r.Before.String()}
	for _, trap := range r.Before.Traps {
		if trap.Proved {
			lines = append(lines, "as it is: a trap at "+lv.CellName(r.Before.Cell(trap.At)))
		}
	}
	for i := range r.Remedies {
		if remedy := &r.Remedies[i]; len(remedy.Edits) > 0 {
			lines = append(lines, fmt.Sprintf("%d. %v: %v", i+1, remedy, remedy.After))
		}
	}
	return lines
}

// drawRemedies draws a level as it is, with each remedy's cells and number, and the route of the first.
func drawRemedies(lv *level.Level, r *mend.Result) *picture.Picture {
	pic, best := picture.New(lv), &r.Remedies[0]
	pic.Caption(fmt.Sprintf("%s: %v", lv.Name, r))
	pic.Caption("Green: add. Red: clear. Each number is one remedy; the route is that of the first.")
	path := best.After.Path()
	for i := range path {
		path[i].Y -= best.Game.Controller().Params().Body.Height / 2
	}
	pic.Line(picture.Route(), 2, path...)
	numbers := map[mend.Edit][]string{}
	var edits []mend.Edit
	for i, remedy := range r.Remedies {
		for _, e := range remedy.Edits {
			if numbers[e] = append(numbers[e], fmt.Sprint(i+1)); len(numbers[e]) == 1 {
				edits = append(edits, e)
			}
		}
	}
	for _, e := range edits {
		box, c := lv.CellBox(e.Col, e.Row), picture.Good()
		if e.To == level.Empty {
			c = picture.Bad()
		}
		if e.To == level.OneWay {
			box.Max.Y -= lv.Cell.Y * 2 / 3
		}
		pic.Fill(picture.Faint(c, 0.5), box)
		pic.Outline(c, box)
		pic.Label(c, geom.V(box.Center().X, box.Min.Y), strings.Join(numbers[e], ","))
	}
	return pic
}

func (c *mendCmd) tune(a *app, levels []*level.Level, p platformer.Params, opts mend.Options) error {
	t, err := mend.Tune(levels, p, c.Tune, opts)
	if err != nil {
		return fmt.Errorf("--tune %w", err)
	} else if a.ctx.Err() != nil {
		return a.ctx.Err()
	}
	lines := []string{fmt.Sprintf("%s=%v mends %s; it was %v", c.Tune, t.To, words.Count(len(levels), "level"), t.From)}
	switch t.To {
	case nil:
		a.conclude(exitUndecided)
		lines[0] = fmt.Sprintf("no value of %s was found that mends %s", c.Tune, words.Count(len(levels), "level"))
	case t.From:
		lines[0] = fmt.Sprintf("%s=%v needs no change", c.Tune, t.From)
	}
	if t.Fails != nil {
		verdict := t.Fails.String()
		if t.Fails.Verdict == solve.Solved {
			verdict = "left with a trap"
		}
		lines = append(lines, fmt.Sprintf("with %v, %s is %s", t.Short, levels[t.Worst].Name, verdict))
	}
	if c.JSON {
		a.printJSON(tuneObjectOf(levels, c.Tune, t, lines[0]))
	} else {
		a.printf("%s\n", strings.Join(lines, "\n  "))
	}
	return nil
}
