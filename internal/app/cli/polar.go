package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/app/cli/plots"
	"github.com/loikka/loikka/internal/format/safefile"
	"github.com/loikka/loikka/internal/format/words"
)

type polarCmd struct {
	Bird []string `placeholder:"NAME|FILE" help:"arcade, jackdaw, harris-hawk, black-vulture, swim, or a file that the page saved. May be repeated. Without it, the three real birds."`
	Set  []string `sep:"none" placeholder:"KEY=VALUE" help:"Change a parameter, such as mass. May be repeated."`
	JSON bool     `help:"Print one object a bird."`
	PNG  string   `placeholder:"FILE" help:"Plot the polars."`
}

func (*polarCmd) Help() string {
	return `The real step flies each bird with still hands, in still air, with its wings folded
to the span of least drag. Speeds are in m/s.

  loikka polar --png polar.png
  loikka polar --bird jackdaw --set mass=0.18 --json`
}

type polarResult struct {
	Bird           string        `json:"bird"`
	BestGlideRatio float64       `json:"best_glide_ratio"`
	BestGlideSpeed float64       `json:"best_glide_speed"`
	MinSink        float64       `json:"min_sink"`
	MinSinkSpeed   float64       `json:"min_sink_speed"`
	Glides         []glideResult `json:"glides"`
}

type glideResult struct {
	Speed float64 `json:"speed"`
	Sink  float64 `json:"sink"`
	Ratio float64 `json:"glide_ratio"`
	Span  float64 `json:"span"`
	Pitch float64 `json:"hand_pitch"`
}

func (c *polarCmd) Run(a *app) error {
	var curves []plots.Bird
	for _, name := range c.birds() {
		if err := a.ctx.Err(); err != nil {
			return err
		}
		p, err := c.params(name)
		if err != nil {
			return err
		}
		polar, err := measurePolar(p)
		if err != nil {
			a.fail(fmt.Errorf("%s: %w", name, err))
			continue
		}
		result := newPolarResult(name, p, polar)
		if c.JSON {
			a.printJSON(result)
		} else {
			result.print(a, len(curves) == 0)
		}
		curve := plots.Bird{Name: result.headline(), Best: geom.V(polar.Best.Speed, polar.Best.Sink)}
		for _, g := range polar.Glides {
			curve.Glides = append(curve.Glides, geom.V(g.Speed, g.Sink))
		}
		curves = append(curves, curve)
	}
	if c.PNG == "" || len(curves) == 0 {
		return nil
	}
	png, err := plots.Polar(curves)
	if err != nil {
		return err
	}
	return safefile.Write(c.PNG, png)
}

func (c *polarCmd) birds() (names []string) {
	if len(c.Bird) > 0 {
		return c.Bird
	}
	for _, name := range flight.PresetNames() {
		if p, err := flight.Preset(name); err == nil && p.Model == flight.Bird && p.Density == flight.Default().Density {
			names = append(names, name)
		}
	}
	return names
}

func (c *polarCmd) params(name string) (flight.Params, error) {
	p, err := loadBird(name)
	if err != nil {
		return p, err
	}
	for _, set := range c.Set {
		key, text, _ := strings.Cut(set, "=")
		value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil {
			return p, fmt.Errorf("--set %s: write it as KEY=NUMBER, such as mass=0.3", set)
		}
		if err := p.Set(strings.TrimSpace(key), value); err != nil {
			return p, fmt.Errorf("--set %w", err)
		}
	}
	return p, nil
}

func measurePolar(p flight.Params) (flight.Polar, error) {
	ctl, err := flight.New(p)
	if err != nil {
		return flight.Polar{}, err
	}
	return ctl.Polar()
}

func newPolarResult(name string, p flight.Params, polar flight.Polar) polarResult {
	round := func(v float64) float64 { return words.Round(v, 4) }
	r := polarResult{name, round(polar.Best.Ratio()), round(polar.Best.Speed), round(polar.LeastSink.Sink), round(polar.LeastSink.Speed), nil}
	for _, g := range polar.Glides {
		r.Glides = append(r.Glides, glideResult{round(g.Speed), round(g.Sink), round(g.Ratio()), round(g.Spread * p.Span), round(g.Pitch)})
	}
	return r
}

func (r polarResult) headline() string {
	return fmt.Sprintf("%s: best glide %.1f at %.1f m/s", r.Bird, r.BestGlideRatio, r.BestGlideSpeed)
}

func (r polarResult) print(a *app, first bool) {
	if !first {
		a.printf("\n")
	}
	a.printf("%s, least sink %.2f m/s at %.1f m/s\n", r.headline(), r.MinSink, r.MinSinkSpeed)
	a.printf("  speed m/s  sink m/s  glide  span m  hands °\n")
	for _, g := range r.Glides {
		a.printf("%11.2f%10.3f%7.1f%8.2f%9.1f\n", g.Speed, g.Sink, g.Ratio, g.Span, g.Pitch)
	}
}
