package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/loikka/loikka/fit"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/preset"
)

// poorFit is the miss, in tiles, beyond which a recording is likely not what fit takes it for.
const poorFit = 0.25

type fitCmd struct {
	Traces []string `arg:"" placeholder:"TRACE.csv" help:"Recordings: buttons, x and y for each tick, from rest on level ground, with y pointing down."`
	presetFlags
	Tile *float64 `placeholder:"SIZE" help:"The size of the game's tiles in the recordings' units, if it is not the preset's."`
	JSON bool     `help:"Print one object, with the preset file as its field preset."`
}

func (*fitCmd) Help() string {
	return `The search starts from --preset, whose tick rate must be that of the recordings.

Examples:

  loikka fit tracked.csv > game.toml && loikka feel game.toml
  loikka fit walk.csv jumps.csv --tile 8 --set tick_rate=50`
}

func (c *fitCmd) Run(a *app) error {
	start, err := c.params()
	if err != nil {
		return err
	}
	if c.Tile != nil {
		if err := new(platformer.Params).Set("tile", *c.Tile); err != nil {
			return fmt.Errorf("--%w", err)
		}
		start = start.Scaled(*c.Tile)
	}
	var recordings []fit.Recording
	for _, path := range c.Traces {
		recording, warnings, err := fit.Load(path)
		if err != nil {
			a.fail(err)
			continue
		}
		for _, warning := range warnings {
			a.warnf("%s", warning)
		}
		recordings = append(recordings, recording)
	}
	if len(recordings) < len(c.Traces) {
		return nil // a fit to the rest would not be what was asked for
	}
	result, err := fitUntil(a.ctx, start, recordings)
	if err != nil {
		return err
	}
	c.print(a, &result)
	return nil
}

// fitUntil gives up waiting when ctx ends.
func fitUntil(ctx context.Context, start platformer.Params, recordings []fit.Recording) (fit.Result, error) {
	var result fit.Result
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = fit.Fit(start, recordings...)
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return fit.Result{}, ctx.Err()
	}
}

func (c *fitCmd) print(a *app, r *fit.Result) {
	if file := preset.Marshal(r.Params); c.JSON {
		a.printJSON(struct {
			RMS    float64  `json:"rms_error"`
			Worst  float64  `json:"worst_error"`
			Pinned []string `json:"pinned"`
			Loose  []string `json:"loose"`
			Preset string   `json:"preset"`
		}{r.Miss.RMS, r.Miss.Worst, append([]string{}, r.Pinned...), append([]string{}, r.Loose...), string(file)})
	} else {
		report := fitReport(r)
		a.printf("# %s\n\n%s", strings.Join(report, "\n# "), file)
		a.sayf("%s", strings.Join(report, "\n"))
	}
	for i, miss := range r.Misses {
		if tiles := miss.RMS / r.Params.Tile; tiles > poorFit {
			a.warnf("%s: the fit is %.2g tiles off; does it start at rest, and keep to level ground with no wall or ceiling?", c.Traces[i], tiles)
		}
	}
}

func fitReport(r *fit.Result) []string {
	brief := func(v float64) string { return words.Number(words.Round(v, 4)) }
	lines := []string{fmt.Sprintf("Error: %s rms and %s at worst, in the units of %s, replayed from the start.",
		brief(r.Miss.RMS), brief(r.Miss.Worst), words.Count(len(r.Misses), "recording"))}
	lines = append(lines, keyLines("Pinned down:", r.Pinned)...)
	lines = append(lines, keyLines("Not pinned down:", r.Loose)...)
	return append(lines, "Level ground shows nothing of the body's size, walls, ledges, ladders or water; those are as they were.")
}

// keyLines lists keys after a heading, on as many lines as that takes.
func keyLines(heading string, keys []string) []string {
	const width = 96
	if len(keys) == 0 {
		return []string{heading + " none"}
	}
	lines := []string{heading}
	for _, key := range keys {
		if len(lines[len(lines)-1])+len(key) >= width {
			lines = append(lines, " ")
		}
		lines[len(lines)-1] += " " + key
	}
	return lines
}
