package nav_test

import (
	"flag"
	"fmt"
	"hash/fnv"
	"math/rand"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/nav"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

var rounds = flag.Int("rounds", 10, "how many random levels each property is tried on")

// randomLevel has ledges, ramps, ladders, pools, spikes, springs, ice and doors.
func randomLevel(r *rand.Rand, cols, rows int) string {
	cells := []byte(strings.Repeat(strings.Repeat(".", cols)+"\n", rows-1) + strings.Repeat("#", cols))
	paint := func(char byte, left, top, width, height int) {
		for i := range width * height {
			if col, row := left+i%width, top+i/width; col >= 0 && col < cols && row >= 0 && row < rows {
				cells[row*(cols+1)+col] = char
			}
		}
	}
	for range cols * rows / 24 {
		col, row, long := r.Intn(cols), 2+r.Intn(rows-2), 2+r.Intn(5)
		switch char := "######==H~^*_A/"[r.Intn(15)]; char {
		case 'H', 'A':
			paint(char, col, row, 1, long)
		case '~':
			paint(char, col, row, long, 3)
		case '^', '*':
			paint(char, col, row, 1, 1)
		case '/':
			paint('#', col, row, long+2, 1)
			paint('#', col+1, row-1, long, 1)
			paint('/', col, row-1, 1, 1)
			paint('\\', col+long+1, row-1, 1, 1)
		default:
			paint(char, col, row, long, 1)
		}
	}
	return string(cells)
}

func randomPlatform(r *rand.Rand, cols, rows int) world.Collider {
	c := shuttle(world.OneWay, box(float64(r.Intn(cols-6)), float64(3+r.Intn(rows-5)), 2, 0.5), float64(r.Intn(4)), float64(1-r.Intn(4)), 60)
	c.Path.Switch, c.Path.Wait = r.Intn(2), 0.25
	return c
}

// describe lists all that a graph tells of itself.
func describe(g *nav.Graph) (lines []string) {
	for n := range g.Nodes() {
		lines = append(lines, fmt.Sprint(n))
	}
	for l := range g.Links() {
		lines = append(lines, fmt.Sprint(l.Kind, l.Ticks, g.AppendTrail(nil, l)))
	}
	return append(lines, fmt.Sprint(g.Size()))
}

func TestRepairedEqualsRebuilt(t *testing.T) {
	const cols, rows = 26, 11
	for seed := range int64(*rounds) {
		r := rand.New(rand.NewSource(seed))
		s := newScene(t, preset([]string{"default", "heavy", "default", "smb", "eased", "default", "default", "heavy", "hollow-knight", "celeste"}[seed%10]), randomLevel(r, cols, rows))
		var added []world.Collider
		for edit := range 8 {
			switch r.Intn(8) {
			case 0:
				s.at.SetOpen(1, !s.at.IsOpen(1))
				s.at.Tick += 13
				s.at.Hit(1)
				s.graph.Update(s.at)
			case 1:
				c := randomPlatform(r, cols, rows)
				if r.Intn(2) == 0 {
					c.Kind, c.Tag = world.Sensor, "hazard"
				}
				testkit.Must(s.world.Add(c))
				added = append(added, c)
				s.graph.Repair(c.Shape.Bounds())
			case 2:
				if len(added) > 0 {
					i := r.Intn(len(added))
					s.world.Remove(world.Handle(i + 1))
					s.graph.Repair(added[i].Shape.Bounds())
				}
			default:
				if err := s.graph.SetTile(r.Intn(cols), r.Intn(rows), tileOf("...###=H~^*/A"[r.Intn(13)])); err != nil {
					t.Fatal(err)
				}
			}
			if edit%4 != 3 {
				continue
			}
			got, want := describe(s.graph), describe(testkit.Must(nav.New(s.world, s.ctl, nav.Options{At: s.at})))
			for i := range want {
				if i >= len(got) || got[i] != want[i] {
					t.Errorf("seed %d, edit %d: the repaired graph has\n%.200s\nand the rebuilt one\n%.200s", seed, edit, got[min(i, len(got)-1)], want[i])
					break
				}
			}
		}
	}
}

// travelAtRandom sends the NPC between random nodes, and returns how many routes were promised. Each must arrive.
func (s *scene) travelAtRandom(r *rand.Rand, seed int64) (promised int) {
	t, nodes := s.t, slices.Collect(s.graph.Nodes())
	for range min(len(nodes), 20) {
		from, to := nodes[r.Intn(len(nodes))], nodes[r.Intn(len(nodes))]
		s.field.GoTo(to.Feet)
		s.field.Work(1 << 30)
		if _, reaches := s.field.AppendRoute(nil, from.Feet); reaches && from.Footing == nav.Ground && s.fits(from.Feet) {
			promised++
			s.at.Tick, s.body, s.agent = 0, s.ctl.Spawn(from.Feet), nav.Agent{}
			s.t = labelled{t, fmt.Sprintf("seed %d, from %v to %v", seed, from.Feet.Scale(1.0/tile), to.Feet.Scale(1.0/tile))}
			if s.until(nav.Arrived, 12000); s.body.Position().Sub(to.Feet).Len() > tile+s.body.Bounds().Size().X {
				s.t.Fatalf("it has arrived elsewhere: %v", s)
			}
		}
	}
	return promised
}

func TestPromisedRoutesArrive(t *testing.T) {
	promised, names := 0, platformer.PresetNames()
	for seed := range int64(*rounds) {
		r := rand.New(rand.NewSource(seed))
		promised += newScene(t, preset(names[int(seed)%len(names)]), randomLevel(r, 30, 14)).travelAtRandom(r, seed)
	}
	if promised < 8**rounds {
		t.Errorf("only %d routes were promised", promised)
	}
}

// labelled says which case a failure is of.
type labelled struct {
	testing.TB
	label string
}

func (l labelled) Fatalf(format string, args ...any) {
	l.Helper()
	l.TB.Fatalf(l.label+": "+format, args...)
}

// chase is a crowd after a player who presses buttons at random, with a budget that is too small for it.
type chase struct {
	at     world.Moment
	player platformer.State
	bodies [12]platformer.State
	agents [12]nav.Agent
}

func newChase(t *testing.T, name string) (*scene, chase) {
	r := rand.New(rand.NewSource(3))
	s := newScene(t, preset(name), strings.ReplaceAll(randomLevel(r, 40, 12), "^", "."), randomPlatform(r, 40, 12), randomPlatform(r, 40, 12))
	nodes := slices.Collect(s.graph.Nodes())
	c := chase{player: s.ctl.Spawn(nodes[len(nodes)/2].Feet)}
	for i := range c.bodies {
		c.bodies[i] = s.ctl.Spawn(nodes[r.Intn(len(nodes))].Feet)
	}
	return s, c
}

func (c *chase) tick(s *scene) {
	c.at.Tick++
	keys := uint32(c.at.Tick/23) * 2654435761 >> 13
	s.ctl.Step(s.world, c.at, &c.player, platformer.Input{Left: keys&1 == 0, Right: keys&1 != 0, Jump: keys&6 == 0})
	if c.at.Tick%400 < 300 {
		s.field.Chase(c.at, &c.player)
	} else {
		s.field.Touch(geom.R(float64(20-c.at.Tick/50%2*6)*tile, 7*tile, tile, tile))
	}
	s.field.Work(120)
	for i := range c.agents {
		s.ctl.Step(s.world, c.at, &c.bodies[i], c.agents[i].Steer(s.field, c.at, &c.bodies[i]))
	}
}

func TestRollbackRepeatsTheRun(t *testing.T) {
	s, c := newChase(t, "default")
	set := func(char byte) {
		if err := s.graph.SetTile(15, 0, tileOf(char)); err != nil {
			t.Fatal(err)
		}
	}
	set('.')
	for round := range 40 {
		saved, field := c, s.field.Save()
		run := func() chase {
			for i := range 17 {
				if c.tick(s); i == 5 && round%4 == 0 {
					set('#')
				}
			}
			return c
		}
		first := run()
		if round%4 == 0 {
			set('.')
		}
		c = saved
		if s.field.Restore(field); run() != first || first.bodies == saved.bodies {
			t.Fatalf("the ticks after %d differ the second time, or nothing moves in them", saved.at.Tick)
		}
		if round%4 == 0 {
			set('.')
		}
	}
}

func TestPinnedHash(t *testing.T) {
	hash := fnv.New64a()
	for _, name := range []string{"default", "smb", "celeste"} {
		s, c := newChase(t, name)
		for range 1200 {
			c.tick(s)
			for i := range c.bodies {
				hash.Write(append(testkit.Must(c.bodies[i].MarshalBinary()), byte(c.agents[i].Status())))
			}
		}
	}
	if got, want := hash.Sum64(), uint64(0xc498a58422392465); got != want {
		t.Errorf("the hash is %#x, want %#x", got, want)
	}
}

// seeds returns the first ones, and some rare ones that a longer run has found faults with.
func seeds(rare ...int64) []int64 {
	for seed := range int64(*rounds) {
		rare = append(rare, seed)
	}
	return rare
}

func TestPromisedRoutesArriveWithAnyParameters(t *testing.T) {
	for _, seed := range seeds(229) {
		r, p := rand.New(rand.NewSource(seed)), platformer.Default()
		scaled := func(v float64) float64 { return v * []float64{0.1, 0.5, 1, 1, 2, 4}[r.Intn(6)] }
		p.TickRate = []int{10, 30, 60, 120}[r.Intn(4)]
		p.Body.Width, p.Body.Height, p.Crouch.Height = scaled(12), scaled(14), 1
		p.Run.Speed, p.Run.Accel.Time, p.Jump.Height, p.Ladder.Speed = scaled(144), scaled(0.2), scaled(56), scaled(80)
		for _, on := range []*bool{&p.Dash.Enabled, &p.Wall.Jump, &p.Crouch.Enabled, &p.Glide.Enabled, &p.Ledge.Enabled, &p.Run.LedgeStop} {
			*on = r.Intn(4) == 0
		}
		ctl, err := platformer.New(p)
		if err != nil {
			continue
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) { newScene(t, ctl, randomLevel(r, 20, 12)).travelAtRandom(r, seed) })
	}
}
