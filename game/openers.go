package game

import (
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/life"
)

// AppendOpeners appends where a touch would open something in a state: each key, switch and power
// that is not yet on, and each door for which a key is held to spend. A hidden block is its
// underside, with no height, since it must be struck from below. An NPC can be sent to fetch them.
func (g *Game) AppendOpeners(areas []geom.Rect, s *State) []geom.Rect {
	overlay := &s.life().Overlay
	for i := range g.things.Things {
		switch t := &g.things.Things[i]; t.Does {
		case life.Opener:
			if offset, present := g.Where(s, i); present && (t.Uses > 0 || s.Moment.Open&t.Gate == 0) {
				areas = append(areas, t.Collider.Box.Float().Add(offset))
			}
		case life.Hidden:
			if t.Collider != nil && !overlay.Has(t.Bit) {
				underside := t.Collider.Box
				underside.Min.Y = underside.Max.Y
				areas = append(areas, underside.Float())
			}
		case life.Door:
			if t.Collider != nil && !overlay.Has(t.Bit) && g.things.Uses(t.Gate, overlay.Has) > 0 {
				areas = append(areas, t.Collider.Box.Grow(collide.Seam).Float())
			}
		}
	}
	return areas
}
