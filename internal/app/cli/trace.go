package cli

import (
	"errors"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/format/trace"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

type traceCmd struct {
	Input string `arg:"" placeholder:"INPUT.csv" help:"Buttons, a row for each tick. Any trace will do."`
	Level string `placeholder:"LEVEL" help:"Where to play them; without it, an endless floor."`
	presetFlags
	levelFlags
}

func (*traceCmd) Help() string {
	return `Examples:

  loikka trace buttons.csv --preset celeste
  loikka solve hills.txt --csv > route.csv && loikka trace route.csv --level hills.txt`
}

func (c *traceCmd) Run(a *app) error {
	p, err := c.params()
	if err != nil {
		return err
	}
	rows, warnings, err := trace.Read(c.Input, trace.ButtonsOnly)
	if err != nil {
		return err
	}
	for _, warning := range warnings {
		a.warnf("%s", warning)
	}
	if c.Level == "" {
		if c.marksGiven() {
			return errors.New("--legend, --start and --goal need --level")
		}
		return a.traceOnFloor(p, trace.Inputs(rows))
	}
	lv, err := c.readOne(c.Level)
	if err != nil {
		return err
	}
	g, err := a.newGame(lv, p)
	if err != nil {
		return err
	}
	rows, end := playInputs(g, trace.Inputs(rows))
	if end.Outcome != game.Playing {
		a.sayf("%s: %v on tick %d", lv.Name, end.Outcome, len(rows))
	}
	return trace.Write(a.out, rows)
}

// playInputs returns the trace of buttons from a game's start, until they end or the game does.
func playInputs(g *game.Game, inputs []platformer.Input) (rows []trace.Row, end game.State) {
	end = g.Start()
	for i := 0; i < len(inputs) && end.Outcome == game.Playing; i++ {
		g.Step(&end, inputs[i])
		rows = append(rows, trace.After(inputs[i], &end.Body))
	}
	return rows, end
}

func (a *app) traceOnFloor(p platformer.Params, inputs []platformer.Input) error {
	ctl, err := platformer.New(p)
	if err != nil {
		return err
	}
	w, err := world.New(world.Config{TickRate: p.TickRate})
	if err != nil {
		return err
	}
	if _, err := w.Add(world.Collider{Kind: world.Solid, Shape: world.Box(geom.R(-world.MaxCoord, 0, 2*world.MaxCoord, p.Tile))}); err != nil {
		return err
	}
	s, rows := ctl.Spawn(geom.Vec{}), make([]trace.Row, len(inputs))
	for i, in := range inputs {
		ctl.Step(w, world.Moment{Tick: i + 1}, &s, in)
		rows[i] = trace.After(in, &s)
	}
	return trace.Write(a.out, rows)
}
