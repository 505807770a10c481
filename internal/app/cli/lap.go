package cli

import (
	"cmp"
	"fmt"

	"github.com/loikka/loikka/internal/app/fly"
	"github.com/loikka/loikka/internal/app/fly/course"
	"github.com/loikka/loikka/internal/app/flyserver"
	"github.com/loikka/loikka/internal/format/words"
)

type lapCmd struct {
	flightFlags
	JSON bool `help:"Print one object."`
}

func (*lapCmd) Help() string {
	return `Exit 0 is a finished lap, and 1 a ring that the pilot gave up on. The pilot finds its way round
what is in the way, but it is no proof: a person may thread a ring that it cannot.

  loikka lap valley --seed 7
  loikka lap canyon.glb --bird jackdaw --json`
}

type lapResult struct {
	Scene    string  `json:"scene"`
	Bird     string  `json:"bird"`
	Finished bool    `json:"finished"`
	Rings    int     `json:"rings"`
	Of       int     `json:"of"`
	Seconds  float64 `json:"seconds"`
	Crashes  int     `json:"crashes"`
	Missed   string  `json:"missed,omitempty"`
	Nearest  float64 `json:"nearest,omitempty"`
}

func (c *lapCmd) Run(a *app) error {
	c.Scene, c.Bird = cmp.Or(c.Scene, "city"), cmp.Or(c.Bird, "arcade")
	params, err := loadBird(c.Bird)
	if err != nil {
		return err
	}
	place, err := c.place(a)
	if err != nil {
		return err
	}
	game, err := fly.New(place, params)
	if err != nil {
		return fmt.Errorf("%s: %w", c.Scene, err)
	}
	lap, err := game.Lap(a.ctx)
	if err != nil {
		return err
	}
	rings := place.Course.Rings
	r := lapResult{Scene: c.Scene, Bird: c.Bird, Finished: lap.Passed == len(rings), Rings: lap.Passed, Of: len(rings), Seconds: words.Round(lap.Seconds, 2), Crashes: lap.Crashes}
	if !r.Finished {
		r.Missed, r.Nearest = rings[lap.Passed].Name, words.Round(lap.Nearest, 1)
		a.conclude(exitNo)
	}
	switch {
	case c.JSON:
		a.printJSON(r)
	case r.Finished:
		a.printf("%s: %s finished %s in %.2f s", r.Scene, r.Bird, words.Count(r.Of, "ring"), r.Seconds)
	default:
		a.printf("%s: %s could not reach %s, after %d of %s; it came within %.1f m of its middle, at x %.0f, y %.0f, z %.0f",
			r.Scene, r.Bird, r.Missed, r.Rings, words.Count(r.Of, "ring"), r.Nearest, lap.Where.X, lap.Where.Y, lap.Where.Z)
	}
	if !c.JSON {
		a.printf("; crashes: %d\n", r.Crashes)
	}
	return nil
}

func (c *lapCmd) place(a *app) (course.Place, error) {
	file, err := c.sceneFile()
	if err != nil {
		return course.Place{}, err
	}
	if file == "" {
		place, _, err := fly.Make(c.Scene, *cmp.Or(c.Seed, new(uint32(1))))
		return place, err
	}
	scene, _, err := flyserver.Load(file, nil)
	switch {
	case err != nil:
		return course.Place{}, err
	case !scene.HasStart:
		return course.Place{}, fmt.Errorf("%s: no node is named Start; add an empty of that name where the lap begins", file)
	case len(scene.Course.Rings) == 0:
		return course.Place{}, fmt.Errorf("%s: it has no rings; add empties named Ring.001 and on, each scaled to its radius", file)
	}
	for _, warning := range scene.Warnings {
		a.warnf("%s: %s", file, warning)
	}
	return scene.Place, nil
}
