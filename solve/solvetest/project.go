package solvetest

import (
	"cmp"
	"errors"
	"fmt"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/format/project"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/load"
	"github.com/loikka/loikka/preset"
)

// Project checks, in parallel subtests, that each level of the nearest loikka.toml is [Beatable]
// with that file's legend, preset and demands. It looks in the test's folder and in those above it.
// It takes at most one Options, which add to the demands; their Slack and Budget win.
func Project(t *testing.T, options ...Options) {
	t.Helper()
	p, games, err := projectGames()
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("using %s", p.File)
	opts := only(t, options)
	opts.Slack, opts.Budget = cmp.Or(opts.Slack, p.Demands.Slack), cmp.Or(opts.Budget, p.Demands.Budget)
	opts.Collect, opts.NoTraps = opts.Collect || p.Demands.Collect, opts.NoTraps || p.Demands.NoTraps
	for _, g := range games {
		t.Run(g.Level().Name, func(t *testing.T) {
			t.Parallel()
			Beatable(t, g, opts)
		})
	}
}

func projectGames() (p *project.Project, games []*game.Game, err error) {
	if p, err = project.Find("."); p == nil {
		return nil, nil, cmp.Or(err, errors.New("there is no loikka.toml in this folder or above it; loikka init writes one"))
	}
	feel, err := preset.Load(cmp.Or(p.Preset, "default"))
	if err != nil {
		return nil, nil, err
	}
	var legend *level.Legend
	if p.Legend != "" {
		if legend, err = load.Legend(p.Legend); err != nil {
			return nil, nil, err
		}
	}
	paths, err := p.Levels()
	if len(paths) == 0 {
		return nil, nil, cmp.Or(err, fmt.Errorf("%s names no levels", p.File))
	}
	for _, path := range paths {
		levels, err := load.With(path, level.ReadOptions{Legend: legend, World: p.World})
		if err != nil {
			return nil, nil, err
		}
		for _, lv := range levels {
			g, err := game.New(lv, feel)
			if err != nil {
				return nil, nil, err
			}
			games = append(games, g)
		}
	}
	return p, games, nil
}
