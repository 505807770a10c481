package nav_test

import (
	"slices"
	"testing"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/nav"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

const tower = `
	.........
	........G
	.......##
	.......##
	.......##
	.......##
	S......##
	#########`

func TestEveryMove(t *testing.T) {
	airJump := func(p *platformer.Params) { p.Jump.AirJumps = 1 }
	wallJump := func(p *platformer.Params) { p.Wall.Jump, p.Wall.Slide = true, true }
	climb := func(p *platformer.Params) { p.Climb.Enabled = true }
	ledge := func(p *platformer.Params) { p.Ledge.Enabled = true }
	crouch := func(p *platformer.Params) { p.Crouch.Enabled, p.Body.Height = true, 24 }
	dash := func(p *platformer.Params) { p.Dash.Enabled = true }
	for name, c := range map[string]struct {
		ctl   *platformer.Controller
		kind  nav.Kind
		level string
	}{
		"slopes":      {preset("default"), nav.Walk, `........... ..../#\.... S../###\..G ###########`},
		"gap":         {preset("default"), nav.Jump, "......... S.......G ##.....##"},
		"run-up":      {preset("smb"), nav.Jump, "................. .......S........G ########.......##"},
		"slow run-up": {preset("heavy"), nav.Jump, "................. .........S......G ##########.....##"},
		"drop":        {preset("default"), nav.Drop, "S.. #.. #.. #.. #.G ###"},
		"one-way":     {preset("default"), nav.Drop, ".S. === ... ... .G. ###"},
		"overhang":    {preset("default"), nav.Jump, "..... ..... G.... ##... ..... S.... #####"},
		"ladder":      {preset("default"), nav.Climb, "..G #H# .H. .H. .H. .H. SH. ###"},
		"high ladder": {preset("default"), nav.Jump, "..G #H# .H. .H. .H. ... S.. ###"},
		"ladder down": {preset("default"), nav.Climb, "S... #H## #H## #H.G #H## #H## ^H^^"},
		"swim":        {preset("default"), nav.Swim, "....#.... ....#.... ....#.... ....#.... S...#...G #~~~#~~~# #~~~#~~~# #~~~~~~~# #~~~~~~~# #########"},
		"spikes":      {preset("default"), nav.Jump, "........... S..^^..^..G ###########"},
		"ice":         {preset("default"), nav.Jump, "............. S...........G ____..___..__"},
		"belt":        {preset("default"), nav.Jump, "............ S..........G #<<<<<...###"},
		"spring":      {preset("default"), nav.Spring, tower[:len(tower)-5] + "*####"},
		"air jump":    {preset("default", airJump), nav.AirJump, tower},
		"wall climb":  {preset("default", climb), nav.WallClimb, tower},
		"ledge grab":  {preset("default", ledge), nav.WallClimb, "....G ...## ...## ...## S..## #####"},
		"wall jumps":  {preset("default", wallJump), nav.WallJump, "...G #..# #..# #..# #..# #..# #..# #..# #..# #..# #S.# ####"},
		"one wall":    {preset("hollow-knight", func(p *platformer.Params) { p.Dash.Enabled = false }), nav.WallJump, "...G ...# ...# ...# ...# ...# ...# ...# ...# ...# ...# ...# ...# ...# ...# S..# ####"},
		"crawl":       {preset("default", crouch), nav.Walk, "######## ..####.. ..####.. S......G ########"},
		"dash":        {preset("default", dash), nav.Dash, "............ S..........G ##........##"},
	} {
		t.Run(name, func(t *testing.T) {
			levels := []string{c.level, mirror(c.level)}
			for _, level := range levels {
				if kinds := newScene(t, c.ctl, level).cross(); !slices.Contains(kinds, c.kind) {
					t.Errorf("the route is %v, with no %v", kinds, c.kind)
				}
			}
		})
	}
}

func TestGetsUnderALowCeilingWithNoCrawl(t *testing.T) {
	const level = "######## ..####.. ..####.. S......G ########"
	newScene(t, preset("celeste"), level).cross()
	newScene(t, preset("celeste"), mirror(level)).cross()
}

func TestStepsFromALadderOntoTheTopOfAnother(t *testing.T) {
	const level = "S.## #H.# ##HG ####"
	newScene(t, preset("default"), level).cross()
	newScene(t, preset("default"), mirror(level)).cross()
}

func TestSnugBodyClimbsToTheVeryBottom(t *testing.T) {
	const level = "####.G ####H# ##H#H# ##HHH#"
	s := newScene(t, preset("eased"), level)
	s.body = s.ctl.Spawn(geom.V(2.5*tile, 3.46*tile))
	s.ctl.Step(s.world, s.at, &s.body, platformer.Input{Up: true}) // it takes hold between two ticks of a climb
	s.cross()
}

func TestTallBodyHangsJustAboveALaddersTop(t *testing.T) {
	s := newScene(t, preset("celeste"), "##H## ##.## ##H## ##H## ##H## #####")
	s.body = s.ctl.Spawn(geom.V(2.5*tile, 1.5*tile))
	s.ctl.Step(s.world, s.at, &s.body, platformer.Input{Up: true})
	s.field.GoTo(geom.V(2.5*tile, 2*tile))
	if s.wait(120); s.agent.Status() != nav.Arrived || s.body.Position().Y > 2*tile {
		t.Error(s)
	}
}

func box(col, row, cols, rows float64) world.Shape {
	return world.Box(geom.R(col*tile, row*tile, cols*tile, rows*tile))
}

func shuttle(kind world.Kind, shape world.Shape, cols, rows, speed float64) world.Collider {
	return world.Collider{Kind: kind, Shape: shape, Path: world.Path{Stops: []geom.Vec{geom.V(cols*tile, rows*tile)}, Speed: speed}}
}

func TestRides(t *testing.T) {
	const chasm = ".............................. S............................G ##..........................##"
	const cliff = "......G" + " .....## .....## .....## .....## .....## .....## .....## .....## .....## .....## .....## .....##" + " S....## #######"
	blink := func(col, phase float64) world.Collider {
		return world.Collider{Kind: world.Solid, Shape: box(col, 2, 2, 1), Blink: world.Blink{On: 2, Off: 1, Phase: phase}}
	}
	for name, c := range map[string]struct {
		level  string
		shapes []world.Collider
	}{
		"ferry":       {chasm, []world.Collider{shuttle(world.Solid, box(3, 2, 3, 0.5), 21, 0, 90)}},
		"two ferries": {chasm, []world.Collider{shuttle(world.OneWay, box(3, 2, 3, 0.5), 8, 0, 50), shuttle(world.OneWay, box(16, 2, 3, 0.5), 8, 0, 70)}},
		"lift":        {cliff, []world.Collider{shuttle(world.OneWay, box(2, 12, 2, 0.5), 0, -10, 60)}},
		"blinking":    {chasm, []world.Collider{blink(5, 0), blink(10, 2), blink(15, 1), blink(20, 0), blink(24, 2)}},
	} {
		for _, ctl := range []string{"default", "smb"} {
			t.Run(name+"/"+ctl, func(t *testing.T) {
				s := newScene(t, preset(ctl), c.level, c.shapes...)
				for _, began := range []int{0, 77, 190} {
					s.at.Tick, s.body = began, s.ctl.Spawn(s.cell('S').Feet())
					s.cross()
				}
			})
		}
	}
}

func TestTimesItsWayPastHazards(t *testing.T) {
	patrol := shuttle(world.Sensor, box(3, 3, 1, 1), 8, 0, 60)
	trap := world.Collider{Kind: world.Sensor, Shape: box(6, 0, 3, 4), Blink: world.Blink{On: 1.5, Off: 0.8}}
	for _, hazard := range []world.Collider{patrol, trap} {
		hazard.Tag = "hazard"
		s := newScene(t, preset("default"), "################ ................ ................ S..............G ################", hazard)
		for began := 0; began < 240; began += 30 {
			s.at.Tick, s.body = began, s.ctl.Spawn(s.cell('S').Feet())
			s.cross()
		}
	}
}

func TestAFloorUnderAOneWayRampIsNotTheRamp(t *testing.T) {
	for foot := 4.0; foot < 5; foot += 0.125 {
		ramp := world.Collider{Kind: world.FirmOneWay, Shape: world.Line(geom.V(foot, 4).Scale(tile), geom.V(foot+3, 1).Scale(tile), geom.V(12, 1).Scale(tile))}
		s := newScene(t, preset("hollow-knight"), "............ ............ ............ .S........G. ############", ramp)
		s.field.GoTo(s.cell('G').Feet())
		s.field.Work(1 << 30)
		if route, reaches := s.field.AppendRoute(nil, s.body.Position()); reaches {
			t.Errorf("with the ramp's foot at %v, there is the route %v", foot, route)
		}
	}
}

func TestExploresAndTheGraphKeepsWhatIsFound(t *testing.T) {
	s := newScene(t, preset("celeste"), "#...... ....... S#.##.G ##.####") // only a dash from a crouch gets out
	hasRoute := func() bool {
		s.field, s.agent, s.body = s.graph.NewField(), nav.Agent{}, s.ctl.Spawn(s.cell('S').Feet())
		s.field.GoTo(s.cell('G').Feet())
		s.field.Work(1 << 30)
		_, reaches := s.field.AppendRoute(nil, s.body.Position())
		return reaches
	}
	if hasRoute() {
		t.Fatal("the level needs no exploring")
	}
	if s.wait(3); s.agent.Status() != nav.NoRoute || !s.field.Searching() {
		t.Errorf("the field does not say that it searches: %v", s)
	}
	s.until(nav.Arrived, 900)
	s.graph.Learn(s.field)
	s.graph = testkit.Must(nav.Load(s.world, s.ctl, nav.Options{}, saved(s.graph)))
	if !hasRoute() {
		t.Fatal("a new field has no route")
	}
	s.until(nav.Arrived, 900)
}

func TestStopsSearchingWhereThereIsNoWay(t *testing.T) {
	s := newScene(t, preset("default"), "####### S..#..G #######")
	s.field.GoTo(s.cell('G').Feet())
	if s.wait(60); s.agent.Status() != nav.NoRoute || s.field.Searching() {
		t.Error(s)
	}
}
