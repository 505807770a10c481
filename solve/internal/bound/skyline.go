package bound

import (
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
)

// skyline is the highest that the feet get in each column of a region, with one count of charges.
// All below that counts as reached.
type skyline struct {
	charges charges
	slow    bool      // the body is slow there; see flights.slow
	tops    []fix.Num // infinity where they never get
	started []fix.Num // the tops from which air moves have started
	risen   bool
}

// columns returns the columns of r that x meets.
func (r *region) columns(x span, width fix.Num) (first, last int) {
	x = x.clip(r.x)
	return int((x.lo - r.x.lo) / width), int((x.hi - r.x.lo) / width)
}

// stretch returns the places in a run of r's columns.
func (r *region) stretch(first, last int, width fix.Num) span {
	return r.x.clip(span{r.x.lo + fix.Num(first)*width, r.x.lo + fix.Num(last+1)*width - 1})
}

func (fl *flood) skyline(r *region, s charges, slow bool) *skyline {
	for i := range r.skylines {
		if r.skylines[i].charges == s && r.skylines[i].slow == slow {
			return &r.skylines[i]
		}
	}
	_, last := r.columns(r.x, fl.skyColumn)
	fl.spend(last)
	r.skylines = append(r.skylines, skyline{charges: s, slow: slow, tops: slices.Repeat([]fix.Num{infinity}, last+1)})
	return &r.skylines[len(r.skylines)-1]
}

// draw raises a skyline to a front that is past its apex. drawn is what earlier
// ticks of that front have covered, which only a front that flies can better.
// No body that it stands for is faster than speed.
func (fl *flood) draw(f *front, drawn *span, speed fix.Num) {
	r := f.region
	if f.high > r.y.hi {
		return
	}
	fl.dies = fl.dies || r.y.hi >= fl.Bottom+fl.short-1
	skylines, top, risen := fl.skyline(r, f.charges, speed <= fl.moves.slow && f.charges.dashes > 0), max(f.high, r.y.lo), false
	first, last := r.columns(f.x, fl.skyColumn)
	skipFrom, skipTo := r.columns(*drawn, fl.skyColumn)
	if drawn.empty() || fl.moves.flies {
		fl.spend((last - first) / 8)
		skipFrom = -1
	}
	for c := first; c <= last; c++ {
		if c == skipFrom {
			c = skipTo
		} else if top < skylines.tops[c] {
			skylines.tops[c], risen = top, true
		}
	}
	*drawn = f.x
	if risen && !skylines.risen && f.charges != (charges{}) {
		skylines.risen, fl.risen = true, append(fl.risen, r)
	}
}

// startAirMoves starts air jumps and dashes from the skylines that have risen.
// Those with the most charges go first, and alone, for they may dominate the rest.
func (fl *flood) startAirMoves() {
	for fl.frontier.Len() == 0 && len(fl.risen) > 0 && fl.spend(len(fl.risen)) {
		size := func(s *skyline) int { return int(when(s.risen, fix.Num(s.charges.airJumps+s.charges.dashes))) }
		most := 0
		for _, r := range fl.risen {
			for i := range r.skylines {
				most = max(most, size(&r.skylines[i]))
			}
		}
		fl.risen = slices.DeleteFunc(fl.risen, func(r *region) (done bool) {
			done = true
			for i := range r.skylines {
				if skylines := &r.skylines[i]; skylines.risen && size(skylines) == most {
					fl.startFrom(r, skylines)
				} else if skylines.risen {
					done = false
				}
			}
			return done
		})
	}
}

func (fl *flood) startFrom(r *region, skylines *skyline) {
	skylines.risen = false
	if skylines.started == nil {
		skylines.started = slices.Repeat([]fix.Num{infinity}, len(skylines.tops))
	}
	fl.spend(len(skylines.tops) / 4)
	dashes := fl.moves.dashes
	if skylines.slow {
		dashes = fl.moves.slowDashes
	}
	grain := max(fl.skyColumn/4, 1) // heights are rounded up to this, so that each column starts only a few times
	for first := 0; first < len(skylines.tops); first++ {
		if skylines.tops[first] >= skylines.started[first] {
			continue
		}
		top, last := floorDiv(skylines.tops[first], grain)*grain, first
		for ; last < len(skylines.tops) && skylines.tops[last] >= top && skylines.tops[last] < top+grain; last++ {
			skylines.started[last] = min(skylines.started[last], top)
		}
		at, left := patch{r.stretch(first, last-1, fl.skyColumn), span{top, top}}, skylines.charges
		if left.airJumps > 0 {
			fl.place(front{flight: fl.moves.air, low: infinity, charges: charges{left.airJumps - 1, left.dashes}}, at, r)
		}
		for _, dash := range dashes {
			if left.dashes > 0 {
				fl.place(front{flight: dash, low: infinity, charges: charges{left.airJumps, left.dashes - 1}}, at, r)
			}
		}
		first = last - 1
	}
}
