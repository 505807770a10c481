package bound

import (
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
)

// skyline is the highest that the feet get in each column of a room, with one stock.
// All below that counts as reached.
type skyline struct {
	stock   stock
	tops    []fix.Num // far where they never get
	started []fix.Num // the tops from which air moves have started
	risen   bool
}

// columns returns the columns of r that x meets.
func (r *room) columns(x span, width fix.Num) (first, last int) {
	x = x.clip(r.x)
	return int((x.lo - r.x.lo) / width), int((x.hi - r.x.lo) / width)
}

// stretch returns the places in a run of r's columns.
func (r *room) stretch(first, last int, width fix.Num) span {
	return r.x.clip(span{r.x.lo + fix.Num(first)*width, r.x.lo + fix.Num(last+1)*width - 1})
}

func (fl *flood) skyline(r *room, s stock) *skyline {
	for i := range r.sky {
		if r.sky[i].stock == s {
			return &r.sky[i]
		}
	}
	_, last := r.columns(r.x, fl.skyColumn)
	fl.spend(last)
	r.sky = append(r.sky, skyline{stock: s, tops: slices.Repeat([]fix.Num{far}, last+1)})
	return &r.sky[len(r.sky)-1]
}

// draw raises a skyline to a front that is past its apex. drawn is what earlier
// ticks of that front have covered, which only a front that flies can better.
func (fl *flood) draw(f *front, drawn *span) {
	r := f.room
	if f.high > r.y.hi {
		return
	}
	fl.dies = fl.dies || r.y.hi >= fl.Bottom+fl.short
	sky, top, risen := fl.skyline(r, f.stock), max(f.high, r.y.lo), false
	first, last := r.columns(f.x, fl.skyColumn)
	skipFrom, skipTo := r.columns(*drawn, fl.skyColumn)
	if drawn.empty() || fl.moves.flies {
		fl.spend((last - first) / 8)
		skipFrom = -1
	}
	for c := first; c <= last; c++ {
		if c == skipFrom {
			c = skipTo
		} else if top < sky.tops[c] {
			sky.tops[c], risen = top, true
		}
	}
	*drawn = f.x
	if risen && !sky.risen && f.stock != (stock{}) {
		sky.risen, fl.risen = true, append(fl.risen, r)
	}
}

// startAirMoves starts air jumps and dashes from the skylines that have risen.
// Those with the most in stock go first, and alone, for they may outdo the rest.
func (fl *flood) startAirMoves() {
	for fl.pending.Len() == 0 && len(fl.risen) > 0 && fl.spend(len(fl.risen)) {
		size := func(s *skyline) int { return int(when(s.risen, fix.Num(s.stock.airJumps+s.stock.dashes))) }
		most := 0
		for _, r := range fl.risen {
			for i := range r.sky {
				most = max(most, size(&r.sky[i]))
			}
		}
		fl.risen = slices.DeleteFunc(fl.risen, func(r *room) (done bool) {
			done = true
			for i := range r.sky {
				if sky := &r.sky[i]; sky.risen && size(sky) == most {
					fl.startFrom(r, sky)
				} else if sky.risen {
					done = false
				}
			}
			return done
		})
	}
}

func (fl *flood) startFrom(r *room, sky *skyline) {
	if sky.risen = false; sky.started == nil {
		sky.started = slices.Repeat([]fix.Num{far}, len(sky.tops))
	}
	fl.spend(len(sky.tops) / 4)
	grain := max(fl.skyColumn/4, 1) // heights are rounded up to this, so that each column starts only a few times
	for first := 0; first < len(sky.tops); first++ {
		if sky.tops[first] >= sky.started[first] {
			continue
		}
		top, last := floorDiv(sky.tops[first], grain)*grain, first
		for ; last < len(sky.tops) && sky.tops[last] >= top && sky.tops[last] < top+grain; last++ {
			sky.started[last] = min(sky.started[last], top)
		}
		at, left := patch{r.stretch(first, last-1, fl.skyColumn), span{top, top}}, sky.stock
		if left.airJumps > 0 {
			fl.place(front{flight: fl.moves.air, low: far, stock: stock{left.airJumps - 1, left.dashes}}, at, r)
		}
		for _, dash := range fl.moves.dashes {
			if left.dashes > 0 {
				fl.place(front{flight: dash, low: far, stock: stock{left.airJumps, left.dashes - 1}}, at, r)
			}
		}
		first = last - 1
	}
}
