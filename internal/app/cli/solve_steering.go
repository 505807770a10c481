package cli

import (
	"fmt"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/solve"
)

// steeringFlags say which way a route must go.
type steeringFlags struct {
	Via     []cell   `sep:"none" placeholder:"COL,ROW" help:"Touch this cell on the way. May be repeated, in order."`
	Avoid   []string `sep:"none" placeholder:"COL,ROW,WIDTH,HEIGHT" help:"Never touch this area. May be repeated."`
	Without []string `sep:"none" placeholder:"NAME" help:"Do not take this key, switch or power. May be repeated."`
	To      string   `placeholder:"NAME" help:"End at this room, key, switch or power, in place of the goal."`
}

func (f *steeringFlags) steer(g *game.Game, opts *solve.Options) error {
	lv := g.Level()
	for i := range f.Via {
		err := f.Via[i].use(lv, "--via", func(col, row int) error {
			opts.Via = append(opts.Via, lv.CellBox(col, row))
			return nil
		})
		if err != nil {
			return err
		}
	}
	for _, place := range f.Avoid {
		area, err := lv.FindBox(place)
		if err == nil && !area.Overlaps(lv.Bounds()) {
			err = fmt.Errorf("%.80s is outside the level", place)
		}
		if err != nil {
			return fmt.Errorf("--avoid: %w", err)
		}
		opts.Avoid = append(opts.Avoid, area)
	}
	opts.Without, opts.To = f.Without, f.To
	return opts.Check(g)
}

// earlierRoute returns the replay that is about to be written over, if there is one.
func earlierRoute(path string) *game.Replay {
	data, err := textfile.Read(path)
	if err != nil {
		return nil
	}
	replay, _ := game.ParseReplay(path, data) // one that cannot be read only saves no work
	return replay
}
