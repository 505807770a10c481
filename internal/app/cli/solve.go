package cli

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/format/project"
	"github.com/loikka/loikka/internal/format/trace"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
	"github.com/loikka/loikka/solve/difficulty"
)

type solveCmd struct {
	Levels []string `arg:"" optional:"" name:"level" help:"Level files; without any, those of loikka.toml. FILE#NAME picks one level of an LDtk project."`
	presetFlags
	levelFlags

	Fastest    bool   `help:"Give the shortest route that can be found."`
	Easiest    bool   `xor:"tour" help:"Give the most forgiving route that can be found, to tell how hard the level is."`
	Collect    bool   `xor:"tour" help:"Demand every bonus, or say which cannot be had."`
	FewestKeys bool   `help:"Take as few keys as will do."`
	Traps      bool   `help:"List the places that a player can reach and then neither finish from nor die in."`
	Slack      int    `placeholder:"N" help:"Demand that every jump still lands when it is up to N ticks early or late."`
	Needs      bool   `help:"Say which moves the level cannot be finished without."`
	Order      bool   `help:"Say which keys, switches and powers the route takes, what each opens, and which orders are forced."`
	Difficulty bool   `help:"Play the level many times with a person's errors, and say how many tries finish and where the others end."`
	Seed       uint64 `placeholder:"N" help:"The seed of those errors."`
	Budget     *int   `placeholder:"TICKS" help:"The most work for each question, in ticks of the step. Without it, a few seconds' worth."`

	steeringFlags

	JSON bool   `xor:"format" help:"Print one JSON object for each level."`
	CSV  bool   `xor:"format" help:"Print the route as a trace."`
	Save string `placeholder:"FILE" help:"Write the route as a replay. For several levels, name a folder."`
	PNG  string `placeholder:"FILE" help:"Draw the route, the reachable area, traps and tight jumps. For several levels, name a folder."`
}

func (*solveCmd) Help() string {
	return `A level is solved (exit 0) only with buttons that have been replayed, and impossible (exit 1)
only if a generous bound on all that the character can do falls short. Otherwise it is undecided (exit 3).
Examples:

  loikka solve levels/*.txt
  loikka solve hills.txt --preset celeste --needs --traps --png hills.png
  loikka solve hills.txt --slack 2 --collect --save hills.replay
  loikka solve hills.txt --difficulty --png heat.png
  loikka solve castle.world --order --png map.png
  loikka solve castle.ldtk --world --without dash --via Tower:4,9`
}

// solveJob is one level to solve, or one file that could not be read.
type solveJob struct {
	level *level.Level
	file  int // its place among the arguments
	png   string
	save  string

	done     chan struct{}
	warnings []string
	print    func(*app) error // the result, if there is one
	err      error
}

func (c *solveCmd) Run(a *app) error {
	if err := a.needLevels(c.Levels); err != nil {
		return err
	}
	p, err := c.params()
	if err != nil {
		return err
	}
	if _, err := c.legend(); err != nil {
		return err
	}
	if err := checkDemands(c.Slack, c.Budget, p); err != nil {
		return err
	}
	if c.Difficulty && !reflect.ValueOf(c.steeringFlags).IsZero() {
		return errors.New("--difficulty is of the whole level, so it cannot be used with flags that steer the route")
	}
	if err := c.checkSingle(len(c.Levels)); err != nil {
		return err
	}
	return c.runAll(a, func(job *solveJob) error { return c.solve(a, job, p) })
}

func checkDemands(slack int, budget *int, p platformer.Params) error {
	switch {
	case slack < 0 || slack > p.TickRate:
		return fmt.Errorf("--slack %d is out of range; use 0 to %d ticks", slack, p.TickRate)
	case budget != nil && *budget < 1:
		return fmt.Errorf("--budget %d is out of range; use 1 or more, such as %d", *budget, solve.DefaultBudget)
	}
	return nil
}

// checkSingle refuses the flags that write one thing if there are several levels.
func (c *solveCmd) checkSingle(levels int) error {
	switch {
	case levels < 2:
	case c.CSV:
		return errors.New("--csv prints one route, but there are several levels")
	case c.Save != "" && !isFolder(c.Save):
		return fmt.Errorf("--save %s names one file, but there are several levels; name a folder that exists", c.Save)
	case c.PNG != "" && !isFolder(c.PNG):
		return fmt.Errorf("--png %s names one file, but there are several levels; name a folder that exists", c.PNG)
	}
	return nil
}

// solve does all the work for one level. What is to be printed waits in the job for its turn.
func (c *solveCmd) solve(a *app, job *solveJob, p platformer.Params) error {
	lv := job.level
	if err := needStart(lv); err != nil {
		return err
	}
	if err := needGoal(lv); err != nil && (c.To == "" || lv.Misplaced != "") {
		return err
	}
	g, err := game.New(lv, p)
	if err != nil {
		return err
	}
	job.warnings = append(g.Warnings(), lv.Warnings...)
	opts := solve.Options{
		Fastest: c.Fastest, Easiest: c.Easiest, Collect: c.Collect, FewestKeys: c.FewestKeys, Traps: c.Traps, Slack: c.Slack, Needs: c.Needs, Order: c.Order,
		Progress: func(int) bool { return a.ctx.Err() == nil },
	}
	if c.Budget != nil {
		opts.Budget = *c.Budget
	}
	if err := c.steer(g, &opts); err != nil {
		return fmt.Errorf("%s: %w", lv.Name, err)
	}
	if lv.Rooms() != nil && job.save != "" {
		opts.Earlier = earlierRoute(job.save)
	}
	r := solve.Level(g, opts)
	tries := c.measure(a, g, r)
	if a.ctx.Err() != nil {
		return a.ctx.Err()
	}
	job.print = c.printer(g, r, tries, a.project)

	if job.save != "" && r.Finishable == solve.Solved {
		if err := saveRoute(job.save, g, r.Inputs); err != nil {
			return err
		}
	} else if job.save != "" {
		job.warnings = append(job.warnings, "there is no route, so "+job.save+" was not written")
	}
	if job.png != "" {
		if tries != nil && r.Finishable != solve.Impossible {
			return drawTries(g, tries).Save(job.png)
		}
		return drawSolution(g, r).Save(job.png)
	}
	return nil
}

// exitCodeOf says whether a level meets all that is demanded of it. Traps count only if they are forbidden.
func exitCodeOf(r *solve.Result, noTraps bool) int {
	switch {
	case r.Verdict == solve.Impossible, noTraps && slices.ContainsFunc(r.Traps, func(t solve.Trap) bool { return t.Proved }):
		return exitNo
	case r.Verdict == solve.Undecided, noTraps && (len(r.Traps) > 0 || !r.NoOtherTraps):
		return exitUndecided
	}
	return exitYes
}

// printer makes all of a result's text now, and returns what prints it.
func (c *solveCmd) printer(g *game.Game, r *solve.Result, tries *difficulty.Result, p *project.Project) func(*app) error {
	code := exitCodeOf(r, c.Traps && p != nil && p.Demands.NoTraps)
	if c.JSON {
		object := c.object(g.Level(), r)
		object.triesObject = triesObjectOf(g.Level(), tries)
		if p != nil {
			object.Project = p.File
		}
		return func(a *app) error { a.conclude(code); a.printJSON(object); return nil }
	}
	text := strings.Join(slices.Concat([]string{fmt.Sprintf("%s: %v", g.Level().Name, r)}, r.Details(), c.triesLines(g.Level(), r, tries), guessLines(g.Level().Guesses)), "\n  ")
	if !c.CSV {
		return func(a *app) error { a.conclude(code); a.printf("%s\n", text); return nil }
	}
	rows, _ := playInputs(g, r.Inputs)
	return func(a *app) error {
		a.conclude(code)
		a.sayf("%s", text)
		if len(rows) == 0 {
			return nil
		}
		return trace.Write(a.out, rows)
	}
}
