package mend

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
)

// Tuning is the least change of one parameter that was found to mend some levels.
type Tuning struct {
	// From and To are values as [platformer.Params.Get] gives them. To is From if the
	// levels need no change, and nil if no value was found that mends them all.
	From, To any
	// Params has the new value, and After the verdict on each level with it.
	Params platformer.Params
	After  []*solve.Result

	// Short is the value one step nearer to From, and Fails the verdict with that on the level of index Worst.
	// If To is nil, Short is From. Fails is nil if the levels need no change.
	Short any
	Fails *solve.Result
	Worst int

	// Work is all that was spent, in the units of the budget.
	Work int
}

// Tune finds the least change of a parameter with which all the levels meet the options' demands.
// A number moves in steps of its third digit, either way. Each verdict gets an eighth of the budget, or more in a world.
func Tune(levels []*level.Level, p platformer.Params, key string, opts Options) (*Tuning, error) {
	from, _ := p.Get(key)
	if from == nil {
		return nil, cmp.Or(p.Set(key, 0), fmt.Errorf("%s has no value to start from; set one", key)) // Set names the keys that are like it
	}
	for _, lv := range levels {
		if _, err := game.NewWith(lv, p, opts.Own); err != nil {
			return nil, err
		}
	}
	t := &tuner{meter: newMeter(opts), levels: levels, params: p, key: key, verdicts: map[trial]*solve.Result{}}
	scales, err := scalesOf(p, key, from)
	if err != nil {
		return nil, err
	}
	result, least := &Tuning{From: from, Short: from, Worst: t.firstFailing(from)}, math.MaxInt
	if result.Worst < 0 {
		result.To, result.Short, result.Worst, scales = from, nil, 0, nil
	}
	for _, s := range scales {
		if steps, worst, found := t.climb(s, min(s.steps, least-1)); found {
			result.To, result.Short, result.Worst, least = s.at(steps), s.at(steps-1), worst, steps
		}
	}
	if result.Short != nil {
		result.Fails = t.verdict(result.Worst, result.Short)
	}
	if result.To != nil {
		result.Params, _ = t.with(result.To)
		for i := range levels {
			result.After = append(result.After, t.verdict(i, result.To))
		}
	}
	result.Work = t.spent
	return result, nil
}

// scale is the values on one side of a parameter's own, from the nearest on.
type scale struct {
	steps int
	at    func(steps int) any
}

func scalesOf(p platformer.Params, key string, from any) ([]scale, error) {
	all := platformer.Describe()
	i := slices.IndexFunc(all, func(info platformer.Info) bool {
		return key == info.Key || strings.HasPrefix(key, "surface.") && strings.HasSuffix(key, "."+info.Key)
	})
	if i < 0 || key == "tile" {
		return nil, fmt.Errorf("%s cannot be tuned", key)
	}
	info := all[i]
	if info.Scales() {
		info.Min, info.Max = float64(info.Min*p.Tile), float64(info.Max*p.Tile)
	}
	only := func(other any) scale {
		return scale{1, func(steps int) any { return [...]any{from, other}[steps] }}
	}
	switch from := from.(type) {
	case bool:
		return []scale{only(!from)}, nil
	case int:
		return []scale{
			{int(min(info.Max-float64(from), 1<<10)), func(steps int) any { return from + steps }},
			{int(min(float64(from)-info.Min, 1<<10)), func(steps int) any { return from - steps }},
		}, nil
	case float64:
		return numberScales(from, info, p.Tile), nil
	}
	var scales []scale
	for _, choice := range info.Choices {
		scales = append(scales, only(choice))
	}
	return scales, nil
}

func numberScales(from float64, info platformer.Info, tile float64) (scales []scale) {
	size := math.Abs(from)
	if size == 0 && info.Scales() {
		size = tile
	} else if size == 0 {
		size = min(info.Max, 1)
	}
	digits, step := 0, 1.0 // after the point; the step is a hundredth of the first digit's
	for ; size < float64(100*step) && digits < 9; digits++ {
		step /= 10
	}
	for _, way := range [...]float64{1, -1} {
		first := math.Floor(words.Round(float64(way*from)/step, 6))
		last := math.Floor(max(float64(way*info.Min), float64(way*info.Max)) / step)
		// Beyond twenty times its size, a parameter is hardly the same one.
		scales = append(scales, scale{int(min(last-first, float64(20*size)/step)), func(steps int) any {
			if steps == 0 {
				return from
			}
			return words.Round(float64(way*float64((first+float64(steps))*step)), digits) + 0
		}})
	}
	return scales
}

type tuner struct {
	*meter
	levels   []*level.Level
	params   platformer.Params
	key      string
	verdicts map[trial]*solve.Result
}

type trial struct {
	level int
	value any
}

func (t *tuner) with(value any) (platformer.Params, error) {
	p := t.params
	err := p.Set(t.key, value)
	return p, err
}

// verdict returns that on a level with a value, or nil if the value does not go with the other parameters.
func (t *tuner) verdict(level int, value any) *solve.Result {
	r, known := t.verdicts[trial{level, value}]
	if p, err := t.with(value); !known && err == nil && !t.stopped {
		if g, err := game.NewWith(t.levels[level], p, t.opts.Own); err == nil {
			budget := t.budget / 8 * (1 + len(t.levels[level].Rooms())/2)
			if from, _ := t.params.Get(t.key); value == from {
				budget = t.budget // what the solver can do as things are needs no change
			}
			r = t.solve(g, budget, nil)
		}
		t.verdicts[trial{level, value}] = r
	}
	return r
}

func (t *tuner) passes(level int, value any) bool {
	r := t.verdict(level, value)
	return r != nil && t.isMet(r)
}

func (t *tuner) firstFailing(value any) int {
	for level := range t.levels {
		if !t.passes(level, value) {
			return level
		}
	}
	return -1
}

// climb returns the fewest steps along a scale, up to most, at which all the levels pass, and the level that needed the last of them.
// It takes each level that fails in turn, doubles its stride until that level passes, and then halves back.
func (t *tuner) climb(s scale, most int) (steps, worst int, found bool) {
	for level := t.firstFailing(s.at(0)); level >= 0; level = t.firstFailing(s.at(steps)) {
		failing := steps
		for stride := max(s.steps/512, 1); steps == failing || !t.passes(level, s.at(steps)); stride *= 2 {
			if steps >= most {
				return 0, 0, false
			}
			failing, steps = steps, min(steps+stride, most)
		}
		for steps-failing > 1 {
			if middle := (failing + steps) / 2; t.passes(level, s.at(middle)) {
				steps = middle
			} else {
				failing = middle
			}
		}
		worst = level
	}
	return steps, worst, true
}
