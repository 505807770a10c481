package cli

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/loikka/loikka/feel"
	"github.com/loikka/loikka/internal/app/cli/plots"
	"github.com/loikka/loikka/internal/format/safefile"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/platformer"
)

type feelCmd struct {
	Presets []string `arg:"" optional:"" placeholder:"NAME|FILE" help:"The presets to measure; without any, default."`
	Preset  []string `placeholder:"NAME|FILE" help:"The same, as a flag. May be repeated."`
	All     bool     `help:"Measure every built-in preset too."`
	Set     []string `sep:"none" placeholder:"KEY=VALUE" help:"Change a parameter of each, in its own units. May be repeated."`
	PNG     string   `placeholder:"FILE" help:"Plot the jump arcs and speed curves."`
	JSON    bool     `help:"Print an object a line for each preset, in its own units and ticks."`
}

func (*feelCmd) Help() string {
	return `Examples:

  loikka feel --all --png feel.png
  loikka feel celeste mine.toml
  loikka feel --set jump.height=72 --json`
}

func (c *feelCmd) Run(a *app) error {
	names := slices.Concat(c.Preset, c.Presets)
	if c.All {
		names = append(names, platformer.PresetNames()...)
	} else if len(names) == 0 {
		names = []string{"default"}
	}
	var measured []plots.Preset
	for _, name := range names {
		report, err := measureFeel(name, c.Set)
		if err != nil {
			a.fail(err)
			continue
		}
		measured = append(measured, plots.Preset{Name: name, Report: report})
		if c.JSON {
			a.printJSON(feelObjectOf(name, &report))
		}
	}
	if len(measured) > 0 && !c.JSON {
		a.printf("%s", feelTable(measured))
	}
	if len(measured) == 0 || c.PNG == "" {
		return nil
	}
	png, err := plots.Feel(measured)
	if err != nil {
		return fmt.Errorf("%s: %w", c.PNG, err)
	}
	return safefile.Write(c.PNG, png)
}

func measureFeel(nameOrPath string, sets []string) (feel.Report, error) {
	p, err := loadParams(nameOrPath, sets)
	if err != nil {
		return feel.Report{}, err
	}
	ctl, err := platformer.New(p)
	if err != nil {
		return feel.Report{}, err
	}
	return feel.Measure(ctl), nil
}

// feelTable has a column for each preset, in tiles and seconds.
func feelTable(presets []plots.Preset) string {
	type figure struct {
		name, unit string
		value      float64
	}
	figures := func(r *feel.Report) []figure {
		tiles := func(name string, length float64) figure { return figure{name, "tiles", length / r.Tile} }
		speed := func(name string, speed float64) figure { return figure{name, "tiles/s", speed / r.Tile} }
		seconds := func(name string, ticks int) figure { return figure{name, "s", float64(ticks) / float64(r.TickRate)} }
		return []figure{
			speed("Top speed", r.Run.Speed), speed("Walking speed", r.Walk.Speed), seconds("Time to top speed", r.Run.Start.Ticks),
			tiles("Stop distance", r.Run.Stop.Distance), seconds("Time to stop", r.Run.Stop.Ticks), tiles("Skid distance", r.Run.Skid.Distance),
			tiles(fmt.Sprintf("Swing on a %v s beat", feel.Beat), r.Run.Swing),
			tiles("Tap jump", r.Tap.Height), tiles("Full jump", r.Jump.Height),
			seconds("Time to apex", r.Jump.ApexTicks), seconds("Air time", r.Jump.AirTicks),
			tiles("Running jump height", r.Run.Jump.Height), tiles("Running jump distance", r.Run.Jump.Distance),
			tiles("Widest gap", r.Gap), tiles("Highest ledge", r.Ledge), tiles("Dash", r.Dash),
		}
	}
	header, rows := "\t\t", []string{}
	for _, f := range figures(&presets[0].Report) {
		rows = append(rows, fmt.Sprintf("%-21s\t%-7s\t", f.name, f.unit))
	}
	for _, p := range presets {
		header += strings.Join(strings.Fields(p.Name), " ") + "\t"
		for i, f := range figures(&p.Report) {
			rows[i] += fmt.Sprintf("%.2f\t", f.value)
		}
	}
	var table strings.Builder
	w := tabwriter.NewWriter(&table, 0, 0, 2, ' ', tabwriter.AlignRight)
	_, _ = fmt.Fprintln(w, header+"\n"+strings.Join(rows, "\n")) // a Builder takes anything
	_ = w.Flush()
	return table.String()
}

type gaitObject struct {
	TopSpeed        float64 `json:"top_speed"`
	TopSpeedTicks   int     `json:"top_speed_ticks"`
	StopDistance    float64 `json:"stop_distance"`
	StopTicks       int     `json:"stop_ticks"`
	SkidDistance    float64 `json:"skid_distance"`
	BeatSwing       float64 `json:"beat_swing"`
	RunJumpHeight   float64 `json:"run_jump_height"`
	RunJumpDistance float64 `json:"run_jump_distance"`
	RunJumpTicks    int     `json:"run_jump_ticks"`
}

type feelObject struct {
	Preset   string  `json:"preset"`
	Tile     float64 `json:"tile"`
	TickRate int     `json:"tick_rate"`
	gaitObject
	TapHeight    float64    `json:"tap_height"`
	TapApexTicks int        `json:"tap_apex_ticks"`
	JumpHeight   float64    `json:"jump_height"`
	ApexTicks    int        `json:"apex_ticks"`
	AirTicks     int        `json:"air_ticks"`
	WidestGap    float64    `json:"widest_gap"`
	HighestLedge float64    `json:"highest_ledge"`
	DashDistance float64    `json:"dash_distance"`
	Walk         gaitObject `json:"walk"`
}

func feelObjectOf(name string, r *feel.Report) feelObject {
	// Further decimals show only the rounding of parameters.
	round := func(v float64) float64 { return words.Round(v, 4) }
	gait := func(g *feel.Gait) gaitObject {
		return gaitObject{
			round(g.Speed), g.Start.Ticks, round(g.Stop.Distance), g.Stop.Ticks, round(g.Skid.Distance), round(g.Swing),
			round(g.Jump.Height), round(g.Jump.Distance), g.Jump.AirTicks,
		}
	}
	return feelObject{
		name, r.Tile, r.TickRate, gait(&r.Run), round(r.Tap.Height), r.Tap.ApexTicks,
		round(r.Jump.Height), r.Jump.ApexTicks, r.Jump.AirTicks, round(r.Gap), round(r.Ledge), round(r.Dash), gait(&r.Walk),
	}
}
