package bound

import (
	"slices"

	"github.com/loikka/loikka/internal/core/fix"
)

const (
	// fewParts is the most parts that are looked through whole.
	fewParts = 1024
	// binCells is the side of a bin, and mostBins how many of those one part or one question may cover.
	binCells, mostBins = 32, 64
)

// bins sorts the parts of a large level by where they are.
type bins struct {
	parts map[fix.Vec][]int
	wide  []int
}

// near returns the parts that a body in an area can touch within a tick, or be brought there by; and perhaps others.
func (s *model) near(area patch) (parts []part) {
	if len(s.parts) <= fewParts {
		return s.parts
	}
	if s.bins.parts == nil {
		s.fillBins()
	}
	found := slices.Clone(s.bins.wide)
	if !s.eachBin(area.grow(s.half+s.maxMove.X+1, s.tall+s.maxMove.Y+1), func(bin fix.Vec) { found = append(found, s.bins.parts[bin]...) }) {
		return s.parts
	}
	slices.Sort(found)
	for _, i := range slices.Compact(found) {
		parts = append(parts, s.parts[i])
	}
	return parts
}

func (s *model) fillBins() {
	s.bins.parts = map[fix.Vec][]int{}
	for i, p := range s.parts {
		box, add := p.territory(), func(bin fix.Vec) { s.bins.parts[bin] = append(s.bins.parts[bin], i) }
		to, leads := s.arrivalOf(p.Of)
		if !s.eachBin(patch{span{box.Min.X, box.Max.X}, span{box.Min.Y, box.Max.Y}}, add) || leads && !s.eachBin(to, add) {
			s.bins.wide = append(s.bins.wide, i)
		}
	}
}

// eachBin visits the bins that an area meets. It visits none, and returns false, if those are too many.
func (s *model) eachBin(area patch, visit func(bin fix.Vec)) bool {
	side := binCells * s.World.Grid.CellSize().Span()
	first, last := fix.Vec{X: floorDiv(area.x.lo, side), Y: floorDiv(area.y.lo, side)}, fix.Vec{X: floorDiv(area.x.hi, side), Y: floorDiv(area.y.hi, side)}
	if size := last.Sub(first); size.Span() >= mostBins || (size.X+1)*(size.Y+1) > mostBins {
		return false
	}
	for bin := first; bin.Y <= last.Y; bin.Y++ {
		for bin.X = first.X; bin.X <= last.X; bin.X++ {
			visit(bin)
		}
	}
	return true
}
