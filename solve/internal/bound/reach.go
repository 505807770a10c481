package bound

import (
	"math"
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/fix"
)

// Reach holds every place that a character's feet can get to, and more.
type Reach struct {
	Stages []*Stage
	Dies   bool    // it may be able to die
	Doomed bool    // it is spawned in a hazard
	Rise   fix.Num // of its highest jump from the ground
	Half   fix.Num // of its width
	// Patrols holds where the feet would be in a patrol that nothing gets past, at the far end of its path.
	// Covered holds where they would be in a hazard that moves, wherever that is.
	Patrols, Covered []fix.Box

	touched map[int]bool
	heights map[fix.Num][]span // of a sharp reach: where the feet can be at each height
	fickle  uint64             // the gates that can shut again
}

// Stage is the part of a reach in which certain locks are open.
type Stage struct {
	Locks Locks
	Exact bool                // if false, it stands for any part of Locks
	Goal  bool                // it touches a goal
	Rides []*collide.Collider // the moving platforms that it stands on

	layout *layout
	column fix.Num
	parts  []Locks // the sets that it was entered with
}

// Fewest returns the least number of the given locks that a body has opened at this stage.
func (s *Stage) Fewest(of Locks) int {
	fewest := of.Count()
	for _, part := range s.parts {
		fewest = min(fewest, part.Among(of).Count())
	}
	return fewest
}

// Finishes reports whether r touches a goal.
func (r *Reach) Finishes() bool {
	return slices.ContainsFunc(r.Stages, func(s *Stage) bool { return s.Goal })
}

// OpensAt returns all the locks that may be open while the feet are at a place.
func (r *Reach) OpensAt(feet fix.Vec) (all Locks) {
	for _, s := range r.Stages {
		if r.holds(s, feet) {
			all = all.With(s.Locks)
		}
	}
	return all
}

// After returns the part of r in which some locks are open.
func (r Reach) After(locks Locks) *Reach {
	r.Stages = slices.DeleteFunc(slices.Clone(r.Stages), func(s *Stage) bool { return !s.Locks.Has(locks) })
	return &r
}

// Touches reports whether r touches the sensor with that id.
func (r *Reach) Touches(id int) bool { return r.touched[id] }

// Opens returns all the locks that r opens.
func (r *Reach) Opens() (all Locks) {
	for _, s := range r.Stages {
		all = all.With(s.Locks)
	}
	return all
}

// Holds reports whether the feet may be there while just those locks are open.
func (r *Reach) Holds(feet fix.Vec, open Locks) bool {
	if r.heights != nil && !slices.ContainsFunc(r.heights[feet.Y], point(feet).x.meets) {
		return false
	}
	return slices.ContainsFunc(r.Stages, func(s *Stage) bool {
		shut := Locks{Gates: s.Locks.Gates & r.fickle}
		return (s.Locks == open.With(shut) || !s.Exact && s.Locks.With(Locks{Things: open.Things}).Has(open)) && r.holds(s, feet)
	})
}

// EverHolds reports whether the feet may be there at any stage.
func (r *Reach) EverHolds(feet fix.Vec) bool {
	return slices.ContainsFunc(r.Stages, func(s *Stage) bool { return r.holds(s, feet) })
}

// Meets reports whether the feet may be anywhere in a box, edges included, at any stage.
func (r *Reach) Meets(b fix.Box) (meets bool) {
	area := patch{span{b.Min.X, b.Max.X}, span{b.Min.Y, b.Max.Y}}
	for i := len(r.Stages) - 1; i >= 0 && !meets; i-- {
		r.Stages[i].layout.each(area, &meter{math.MaxInt}, func(in *region) {
			first, last := in.columns(area.x.clip(in.x), r.Stages[i].column)
			for c := first; c <= last && !meets && in.skylines != nil; c++ {
				meets = in.top(c) <= min(area.y.hi, in.y.hi)
			}
		})
	}
	return meets
}

func (r *Reach) holds(s *Stage, feet fix.Vec) (holds bool) {
	s.layout.each(point(feet), &meter{math.MaxInt}, func(in *region) {
		c, _ := in.columns(span{feet.X, feet.X}, s.column)
		holds = holds || in.top(c) <= feet.Y
	})
	return holds
}

// top returns the highest that the feet get in a column with any charges, or infinity.
func (r *region) top(column int) fix.Num {
	top := infinity
	for _, skylines := range r.skylines {
		top = min(top, skylines.tops[column])
	}
	return top
}

// EachBox visits boxes that together hold every place for the feet, edges included. They may overlap.
func (r *Reach) EachBox(visit func(fix.Box)) {
	for _, s := range r.Stages {
		for _, in := range s.layout.regions {
			if in.skylines == nil {
				continue
			}
			for first, count := 0, len(in.skylines[0].tops); first < count; {
				top, next := in.top(first), first+1
				for next < count && in.top(next) == top {
					next++
				}
				if top != infinity {
					visit(patch{in.stretch(first, next-1, s.column), span{top, in.y.hi}}.box())
				}
				first = next
			}
		}
	}
}

// EachFloor visits the floors that stay put, as boxes of places for the feet, once for each stage.
func (r *Reach) EachFloor(visit func(s *Stage, floor fix.Box, reached bool)) {
	for _, s := range r.Stages {
		for _, in := range s.layout.regions {
			for _, floor := range in.floors {
				visit(s, floor.at.box(), floor.launched)
			}
		}
	}
}
