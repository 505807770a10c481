package nav_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/nav"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

const (
	tile   = 16
	budget = 2000
)

func tileOf(char byte) world.Tile {
	return map[byte]world.Tile{
		'#': {Kind: world.Solid}, '=': {Kind: world.OneWay}, 'H': {Kind: world.Ladder}, '~': {Kind: world.Water},
		'/': {Kind: world.Solid, Shape: world.Ramp(0, 1)}, '\\': {Kind: world.Solid, Shape: world.Ramp(1, 0)},
		'^': {Kind: world.Sensor, Tag: "hazard"}, 'A': {Kind: world.Solid, Gate: 1},
		'*': {Kind: world.Solid, Tag: "spring"}, '_': {Kind: world.Solid, Tag: "ice"}, '<': {Kind: world.Solid, Tag: "belt-left"},
	}[char]
}

func preset(name string, edits ...func(*platformer.Params)) *platformer.Controller {
	p := testkit.Must(platformer.Preset(name)).Scaled(tile)
	for _, edit := range edits {
		edit(&p)
	}
	return testkit.Must(platformer.New(p))
}

func worldOf(rows []string) *world.World {
	return testkit.Must(world.New(world.Config{
		Cols: len(rows[0]), Rows: len(rows), Cell: geom.V(tile, tile), Walled: true,
		Tile: func(col, row int) world.Tile { return tileOf(rows[row][col]) },
	}))
}

// mirror returns a level as seen from behind.
func mirror(level string) string {
	rows := strings.Fields(strings.NewReplacer("/", `\`, `\`, "/").Replace(level))
	for i, row := range rows {
		chars := []byte(row)
		slices.Reverse(chars)
		rows[i] = string(chars)
	}
	return strings.Join(rows, "\n")
}

// scene is one NPC on a level given as text.
type scene struct {
	t     testing.TB
	rows  []string
	world *world.World
	ctl   *platformer.Controller
	graph *nav.Graph
	field *nav.Field
	at    world.Moment
	body  platformer.State
	agent nav.Agent
	seen  platformer.Event
}

func newScene(t testing.TB, ctl *platformer.Controller, level string, shapes ...world.Collider) *scene {
	s := &scene{t: t, rows: strings.Fields(level), ctl: ctl}
	s.world = worldOf(s.rows)
	for _, c := range shapes {
		testkit.Must(s.world.Add(c))
	}
	s.graph = testkit.Must(nav.New(s.world, ctl, nav.Options{}))
	s.field, s.body = s.graph.NewField(), ctl.Spawn(s.cell('S').Feet())
	return s
}

func (s *scene) cell(char byte) geom.Rect {
	for row := range s.rows {
		if col := strings.IndexByte(s.rows[row], char); col >= 0 {
			return geom.R(float64(col*tile), float64(row*tile), tile, tile)
		}
	}
	return geom.Rect{}
}

func (s *scene) String() string {
	return fmt.Sprintf("the agent is %v at %v after %d ticks in\n%s", s.agent.Status(), s.body.Position(), s.at.Tick, strings.Join(s.rows, "\n"))
}

func (s *scene) tick() {
	s.t.Helper()
	s.field.Work(budget)
	s.act()
}

// act steps the NPC by its agent's buttons, and fails if that kills it.
func (s *scene) act() {
	s.t.Helper()
	s.at.Tick++
	hurt := false
	events := s.ctl.StepTouching(s.world, s.at, &s.body, s.agent.Steer(s.field, s.at, &s.body), func(_ int, tag string) { hurt = hurt || tag == "hazard" })
	for event := platformer.Event(1); event != 0; event <<= 1 {
		if events.Has(event) {
			s.seen |= event
		}
	}
	if hurt || s.body.Crushed() || s.body.Bounds().Center().Y > s.world.Bounds().Max.Y {
		s.t.Fatalf("it dies: %v", s)
	}
}

// until ticks until the agent has a status, and fails if that takes too long.
func (s *scene) until(status nav.Status, ticks int) {
	s.t.Helper()
	for s.tick(); s.agent.Status() != status; s.tick() {
		if ticks--; ticks == 0 {
			s.t.Fatalf("want %v, but %v", status, s)
		}
	}
}

func (s *scene) wait(ticks int) {
	s.t.Helper()
	for range ticks {
		s.tick()
	}
}

// cross sends the NPC to stand at G, and returns the kinds of link that its route had.
func (s *scene) cross() (kinds []nav.Kind) {
	s.t.Helper()
	s.field.GoTo(s.cell('G').Feet())
	s.field.Work(1 << 30)
	route, reaches := s.field.AppendRoute(nil, s.body.Position())
	if !reaches {
		s.t.Fatalf("there is no route: %v", s)
	}
	for _, link := range route {
		kinds = append(kinds, link.Kind)
	}
	s.until(nav.Arrived, 3000)
	if s.wait(60); !s.body.Bounds().Overlaps(s.cell('G')) || s.agent.Status() != nav.Arrived {
		s.t.Fatalf("it is not at the goal: %v", s)
	}
	return slices.Compact(kinds)
}

// near reports whether the NPC is within a tick's motion of a cell.
func (s *scene) near(char byte) bool {
	return s.body.Bounds().Center().Sub(s.cell(char).Center()).Len() < 1.5*tile
}

// fits reports whether the NPC can be spawned at a place, and not only crouch there.
func (s *scene) fits(feet geom.Vec) bool {
	body := s.ctl.Spawn(feet)
	return s.world.AppendOverlaps(nil, s.at, body.Bounds(), world.Filter{Kinds: world.Only(world.Solid)}) == nil
}
