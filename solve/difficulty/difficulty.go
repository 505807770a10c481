// Package difficulty estimates how hard a level is, by playing it many times with a person's errors.
//
// It is a model, and has not been fitted to players. The person knows the level, takes the safest way that can be
// found, mistimes buttons, misjudges what moves, steers in the air after a delay, and tries again after a harmless
// miss. docs/solver.md gives its numbers, and what it leaves out. A result is the same on every run and platform.
package difficulty

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
)

// DefaultTries keeps the standard error of [Result.Success] under one point.
const DefaultTries = 3000

// Options says how to measure a level.
type Options struct {
	Seed  uint64 // of the errors; the way through the level does not depend on it
	Tries int    // 0 means [DefaultTries]
	// Route finishes the level. It is played only if no safer way is found.
	Route []platformer.Input
	// Progress, if set, is called now and then with the ticks played so far. If it returns false, there is no result.
	Progress func(work int) (goOn bool)
}

// Result is what came of the tries. Each is one life, from the start.
type Result struct {
	Success float64 // the share that finish, from 0 to 1
	Tries   int
	// Ends lists where the others end, one entry for each obstacle and cause, the most first.
	Ends []End
	// Heat has the share of all tries that end in each cell. A fall out of the level ends in its last cell.
	Heat map[image.Point]float64

	// Path has the feet on each tick of what the person means to do.
	Path []geom.Vec
	// Rough is set if no safe way was found through a part of the level, so that any way had to do. Success may then be too low.
	Rough bool
	// Work is all that was played, in ticks.
	Work int
}

// End is a place at which tries end.
type End struct {
	Col, Row int      // the cell in which most do
	From     geom.Vec // the feet before the move that goes wrong
	Cause    Cause
	Share    float64 // of all tries
}

// Cause says how a try ends.
type Cause string

// The causes.
const (
	Fell    Cause = "fell"
	Hurt    Cause = "hurt"
	Crushed Cause = "crushed"
	Stuck   Cause = "stuck"   // it lives, but finds no way back
	GaveUp  Cause = "gave up" // after too many misses of one move
)

// mostMisses is how many times a person misses one move, and lives, before giving up.
const mostMisses = 10

// String gives the chance in one line.
func (r *Result) String() string {
	text := fmt.Sprintf("%s%% of %s finish", words.Number(words.Round(100*r.Success, 1)), words.Count(r.Tries, "try"))
	if r.Rough {
		text += ", on a route that may be harder than need be"
	}
	return text
}

// Details gives a line for each of the places in a level at which most tries end, and one for the rest.
func (r *Result) Details(lv *level.Level) (lines []string) {
	const most, least = 8, 0.005
	rest := 0.0
	for i, end := range r.Ends {
		if i < most && end.Share >= least {
			lines = append(lines, fmt.Sprintf("%.1f%% end at %s (%s)", 100*end.Share, lv.CellName(end.Col, end.Row), end.Cause))
		} else {
			rest += end.Share
		}
	}
	if rest > 0 && lines != nil {
		lines = append(lines, fmt.Sprintf("%.1f%% end elsewhere", 100*rest))
	}
	return lines
}

// Measure plays a game's level. It returns nil if it finds no way through, and has been given none.
func Measure(g *game.Game, opts Options) *Result {
	p := newPerson(g, opts.Progress)
	t := p.safest(opts.Route)
	if t == nil {
		return nil
	}
	r := &Result{Tries: cmp.Or(max(opts.Tries, 0), DefaultTries), Heat: map[image.Point]float64{}, Path: t.path, Rough: t.rough}
	finished := t.play(r.Tries, rand.NewPCG(opts.Seed, 1))
	if p.stopped {
		return nil
	}
	r.Success, r.Work = float64(finished)/float64(r.Tries), p.work
	t.tally(r)
	return r
}

// safest returns the trial of the best plan, or of a given route if there is none, or nil.
// Where things move, a plan depends on when it sets out, so several are made and tried.
func (p *person) safest(given []platformer.Input) (best *trial) {
	const mostPlans, delay, tries, enoughWork = 5, 370, 300, 6_000_000
	most := -1
	for n := 0; n < mostPlans && p.work < enoughWork && most < tries*99/100; n++ {
		route, rough := p.plan(p.signedTicks(n * delay))
		if route == nil && n == 0 {
			route = given
		}
		t := &trial{person: p, legs: p.cut(p.game.Start(), route), rough: rough}
		if len(t.legs) == 0 || t.legs[len(t.legs)-1].to.Outcome != game.Finished {
			break
		}
		t.prepare()
		if !slices.ContainsFunc(t.legs, func(l leg) bool { return l.pace > 0 }) && best == nil {
			return t
		}
		if finished := t.play(tries, rand.NewPCG(0, 2)); finished > most {
			best, most = t, finished
		}
	}
	return best
}

// trial is the tries along one route.
type trial struct {
	*person
	legs  []leg
	path  []geom.Vec
	rough bool
	dice  *rand.Rand
	// resumes has the leg with which a body goes on from each place, or -1 if it is stuck there.
	resumes map[place]int
	ends    map[ending]map[image.Point]int
}

type ending struct {
	leg   int
	cause Cause
}

// prepare makes each leg as safe as may be, which it can since each is lined up for anew.
func (t *trial) prepare() {
	fine := samples(100, 110)
	polish := func(legs []leg) {
		for i := range legs {
			if goesOn := legs[i].goesOn; legs[i].flies {
				legs[i], _ = t.polish(legs[i], fine)
				legs[i].goesOn = goesOn
			}
		}
	}
	polish(t.legs)
	total := func(legs []leg) (sum int) {
		for i := range legs {
			if !legs[i].isSure() {
				sum += t.risk(&legs[i], fine, certain)
			}
		}
		return sum
	}
	// What is still risky is searched again, from some flights before it: the riskier, the more often.
	for i, end := len(t.legs)-1, t.work+mostWork/2; i >= 0 && t.work < end; i-- {
		for n, flights := range [...]int{1, 3, 0, 2, 5} {
			if !t.legs[i].flies || t.legs[i].pace > 0 || total(t.legs[i:i+1]) < evenOdds/40*(1+n) {
				break
			}
			first := i
			for ; first > 0 && flights > 0 && t.legs[first-1].pace == 0; first-- {
				if t.legs[first-1].flies {
					flights--
				}
			}
			other := t.bypass(t.legs[first : i+1])
			if polish(other); len(other) > 0 && total(other) < total(t.legs[first:i+1]) {
				t.legs, i = slices.Replace(t.legs, first, i+1, other...), first+len(other)-1
				if other[len(other)-1].to.Outcome == game.Finished {
					t.legs = t.legs[:i+1]
				}
			}
		}
	}
	t.notePlaces()
	for _, legs := range t.encounters() {
		t.wait(legs, fine[:64])
		polish(legs)
	}
}

// play returns how many of some tries finish.
func (t *trial) play(tries int, source rand.Source) (finished int) {
	t.dice, t.ends = rand.New(source), map[ending]map[image.Point]int{}
	for ; tries > 0 && !t.stopped; tries-- {
		if t.try() {
			finished++
		}
	}
	return finished
}

// try plays one life, and reports whether it finishes.
func (t *trial) try() bool {
	misses, world := map[int]int{}, 0
	for i := 0; i < len(t.legs); {
		l := &t.legs[i]
		if l.isSure() {
			i++
			continue
		}
		cause, e := GaveUp, drawErrors(t.dice, 100)
		if l.goesOn && misses[i] == 0 {
			e.world = world
		}
		world = e.world
		switch t.attempt(l, e) {
		case made:
			if i++; t.now.Outcome == game.Finished {
				return true
			}
			continue
		case died:
			cause = map[game.Outcome]Cause{game.Fell: Fell, game.Hurt: Hurt, game.Crushed: Crushed}[t.now.Outcome]
		case missed:
			if misses[i]++; misses[i] < mostMisses {
				if next := t.resume(i); next >= 0 {
					i = next
					continue
				}
				cause = Stuck
			}
		}
		t.end(ending{i, cmp.Or(cause, Hurt)})
		return false
	}
	return true
}

func (t *trial) end(e ending) {
	if t.ends[e] == nil {
		t.ends[e] = map[image.Point]int{}
	}
	lv := t.game.Level()
	cols, rows := lv.Size()
	col, row := lv.CellAt(t.now.Body.Bounds().Center())
	t.ends[e][image.Pt(min(max(col, 0), cols-1), min(max(row, 0), rows-1))]++
}

func (t *trial) tally(r *Result) {
	counts := map[image.Point]int{}
	for _, e := range slices.SortedFunc(maps.Keys(t.ends), func(a, b ending) int { return cmp.Or(a.leg-b.leg, cmp.Compare(a.cause, b.cause)) }) {
		cells, total := t.ends[e], 0
		for cell, count := range cells {
			total += count
			counts[cell] += count
		}
		most := slices.MinFunc(slices.Collect(maps.Keys(cells)), func(a, b image.Point) int { return cmp.Or(cells[b]-cells[a], a.X-b.X, a.Y-b.Y) })
		r.Ends = append(r.Ends, End{most.X, most.Y, t.legs[e.leg].from.Body.Position(), e.cause, float64(total) / float64(r.Tries)})
	}
	slices.SortStableFunc(r.Ends, func(a, b End) int { return cmp.Compare(b.Share, a.Share) })
	for cell, count := range counts {
		r.Heat[cell] = float64(count) / float64(r.Tries)
	}
}
