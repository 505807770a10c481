package nav_test

import (
	"math"
	"slices"
	"testing"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/nav"
	"github.com/loikka/loikka/platformer"
)

const hall = `
	..............................
	..............................
	a.......S..G......#..........b
	##############################`

// beside plays some ticks in which another character holds some buttons, and aim is called before each.
func (s *scene) beside(other *platformer.State, in platformer.Input, ticks int, aim func()) {
	s.t.Helper()
	for range ticks {
		s.ctl.Step(s.world, s.at, other, in)
		aim()
		s.tick()
	}
}

func (s *scene) tilesFrom(other *platformer.State) float64 {
	return s.body.Position().Sub(other.Position()).Len() / tile
}

func TestFlees(t *testing.T) {
	bothWays(t, hall, func(t *testing.T, s *scene) {
		threat := s.ctl.Spawn(s.cell('G').Feet())
		s.beside(&threat, platformer.Input{}, 200, func() {
			s.field.Flee(s.at, &threat, 7*tile)
			if s.tilesFrom(&threat) < 2.9 {
				t.Fatalf("it runs toward the threat: %v", s)
			}
		})
		if d := s.tilesFrom(&threat); d < 6.8 || s.near('a') || s.agent.Status() != nav.Arrived {
			t.Errorf("it is %v tiles away: %v", d, s)
		}
		s.beside(&threat, platformer.Input{}, 600, func() { s.field.Flee(s.at, &threat, 100*tile) })
		if !s.near('b') || s.agent.Status() != nav.NoRoute {
			t.Errorf("with nowhere far enough, want it at b, but %v", s)
		}
	})
}

func TestKeepsItsDistance(t *testing.T) {
	s := newScene(t, preset("default"), hall)
	other := s.ctl.Spawn(s.cell('b').Feet())
	for _, in := range []platformer.Input{{}, {Left: true}, {Right: true}} {
		keep := func() { s.field.KeepDistance(s.at, &other, 4*tile, 6*tile) }
		s.beside(&other, in, 50, keep)
		s.beside(&other, platformer.Input{}, 250, keep)
		if d := s.tilesFrom(&other); d < 3.8 || d > 6.2 || s.agent.Status() != nav.Arrived {
			t.Errorf("after %+v it is %v tiles away: %v", in, d, s)
		}
	}
}

func TestAccompanies(t *testing.T) {
	s := newScene(t, preset("default"), hall)
	leader := s.ctl.Spawn(s.cell('b').Feet())
	follow := func() { s.field.Accompany(s.at, &leader, 3*tile) }
	s.beside(&leader, platformer.Input{}, 300, follow)
	if d := s.tilesFrom(&leader); d < 1.5 || d > 3.5 || s.agent.Status() != nav.Arrived {
		t.Fatalf("it is %v tiles away: %v", d, s)
	}
	rest := s.body.Position()
	s.beside(&leader, platformer.Input{Jump: true}, 90, follow)
	if s.body.Position() != rest {
		t.Errorf("it moves when its leader only jumps: %v", s)
	}
}

func TestPatrols(t *testing.T) {
	s := newScene(t, preset("default"), hall)
	var visits []byte
	rests := 0
	for range 1500 {
		s.field.Patrol(0.5, s.cell('a').Feet(), s.cell('b').Feet(), geom.V(-500, 0), s.cell('G').Feet())
		s.tick()
		if s.agent.Status() != nav.Arrived {
			continue
		}
		rests++
		for _, stop := range []byte("abG") {
			if s.near(stop) {
				visits = slices.Compact(append(visits, stop))
			}
		}
	}
	if len(visits) < 4 || string(visits[:4]) != "abGa" || rests < 30*(len(visits)-1) {
		t.Errorf("it has rested for %d ticks, at %s", rests, visits)
	}
}

func TestPaysTheGamesCosts(t *testing.T) {
	const level = `
		..H##########H..
		..H..........H..
		..H..........H..
		..H.########.H..
		..H.########.H..
		..H.########.H..
		..H.########.H..
		.SH..........HG.
		################`
	tunnel := geom.R(4*tile, 7*tile, 8*tile, tile)
	for name, c := range map[string]struct {
		costs            nav.Costs
		tunnel, mayClimb bool
	}{
		"none":      {nav.Costs{}, true, true},
		"cheap":     {nav.Costs{Places: []nav.PlaceCost{{Area: tunnel, Ticks: 1}}}, true, true},
		"dear":      {nav.Costs{Places: []nav.PlaceCost{{Area: tunnel, Ticks: 500}}}, false, true},
		"forbidden": {nav.Costs{Places: []nav.PlaceCost{{Area: tunnel, Ticks: math.Inf(1)}}}, false, true},
		"no ladder": {nav.Costs{Places: []nav.PlaceCost{{Area: tunnel, Ticks: 500}}, Moves: map[nav.Kind]float64{nav.Climb: math.Inf(1)}}, true, false},
	} {
		s := newScene(t, preset("default"), level)
		s.field.SetCosts(c.costs)
		s.field.GoTo(s.cell('G').Feet())
		entered := false
		for s.tick(); s.agent.Status() != nav.Arrived; s.tick() {
			entered = entered || s.body.Bounds().Overlaps(geom.R(6*tile, 7*tile, tile, tile))
			if s.at.Tick > 900 || !c.mayClimb && s.body.Pose() == platformer.OnLadder {
				t.Fatalf("%s: %v", name, s)
			}
		}
		if entered != c.tunnel {
			t.Errorf("%s: it has taken the tunnel: %v", name, entered)
		}
	}
}

func TestNeverMakesAForbiddenMove(t *testing.T) {
	s := newScene(t, preset("default"), hall)
	s.field.SetCosts(nav.Costs{Moves: map[nav.Kind]float64{nav.Jump: math.Inf(1)}})
	s.field.GoTo(s.cell('b').Feet())
	if s.wait(300); s.agent.Status() != nav.NoRoute || s.seen&platformer.Jumped != 0 {
		t.Errorf("it has %v, and %v", s.seen, s)
	}
	s.field.SetCosts(nav.Costs{})
	s.until(nav.Arrived, 300)
}
