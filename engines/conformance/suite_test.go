//go:build engines

// Package conformance runs the built packages in their real hosts: go test -tags engines ./engines/conformance
//
// The suite is a list of cases in suite.txt. Each host has a program in testdata that plays them through its package, as
// a user would, and writes every number that it sees. Here, Go's public API plays them too, and the bits must be the same.
package conformance

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/internal/format/trace"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/nav"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
	"github.com/loikka/loikka/world"
)

// suite is the cases, and the numbers that they should give.
type suite struct {
	t      *testing.T
	dir    string
	script strings.Builder
	want   []float64
	names  []string
	starts []int // of each case's numbers
}

// newSuite writes the cases and their files into a folder.
func newSuite(t *testing.T, dir string) *suite {
	s := &suite{t: t, dir: dir}
	for _, file := range testkit.Glob(t, "feel/traces/*/*.csv", 27) {
		s.trace(file)
	}
	s.replay("testdata/v2/run.replay")
	s.trip("levels/meadow.txt", 900)
	for _, name := range flight.PresetNames() {
		s.flight(name, 600)
	}
	s.solve("levels/meadow.txt", "default")
	s.faults()
	s.churn(1_000_000)
	writeFile(t, filepath.Join(dir, "suite.txt"), s.script.String())
	return s
}

func (s *suite) begin(name string, words ...any) {
	s.names, s.starts = append(s.names, name), append(s.starts, len(s.want))
	_, _ = fmt.Fprintln(&s.script, words...)
}

func (s *suite) see(numbers ...float64) { s.want = append(s.want, numbers...) }

func (s *suite) seeBytes(data []byte) {
	for _, b := range data {
		s.see(float64(b))
	}
}

// bring copies one of the project's files beside the suite.
func (s *suite) bring(path string) (name string, data []byte) {
	name, data = filepath.Base(path), testkit.Must(os.ReadFile(filepath.Join(testkit.Root(s.t), path)))
	writeFile(s.t, filepath.Join(s.dir, name), string(data))
	return name, data
}

func number(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func packed(in platformer.Input) int { return int((*move.Buttons)(&in).Pack()) }

func (s *suite) seeBody(b *platformer.State, e game.Events) {
	bits := 0.0
	for i := range 14 {
		bits += math.Ldexp(number(e.Has(1<<i)), i)
	}
	for i, did := range []bool{e.TookKey, e.HitSwitch, e.TookBonus, e.SetCheckpoint, e.TookPower, e.Refilled, e.Unlocked, e.Teleported, e.Broke, e.Stomped, e.Fired, e.ChangedRoom} {
		bits += math.Ldexp(number(did), 17+i)
	}
	s.see(b.Position().X, b.Position().Y, b.Velocity().X, b.Velocity().Y, e.Impact, bits, number(b.Grounded()), float64(b.Facing()))
}

// trace plays a feel's reference trace on an endless floor, with one body alone and one in a batch.
func (s *suite) trace(file string) {
	name := filepath.Base(filepath.Dir(file))
	rows, _, err := trace.Read(file, trace.ButtonsOnly)
	if err != nil {
		s.t.Fatal(err)
	}
	p, words := testkit.Must(platformer.Preset(name)), []any{"trace", name, len(rows)}
	for _, row := range rows {
		words = append(words, packed(row.Input))
	}
	s.begin(name+"/"+filepath.Base(file), words...)
	w, ctl := testkit.Must(world.New(world.Config{TickRate: p.TickRate})), testkit.Must(platformer.New(p))
	testkit.Must(w.Add(world.Collider{Kind: world.Solid, Shape: world.Box(geom.R(-1e5, 0, 2e5, 100))}))
	body := ctl.Spawn(geom.Vec{})
	for i, row := range rows {
		e := game.Events{Events: ctl.Step(w, world.Moment{Tick: i + 1}, &body, row.Input)}
		s.seeBody(&body, e)
		s.seeBody(&body, e)
	}
	s.seeBytes(testkit.Must(body.MarshalBinary()))
}

// replay plays a living level, and then rolls back to its start.
func (s *suite) replay(path string) {
	name, data := s.bring(path)
	s.begin(path, "replay", name)
	r := testkit.Must(game.ParseReplay(name, data))
	g, state, report := testkit.Must(r.Game(game.Own{})), r.Start, new(game.Report)
	changes := 0
	for _, in := range r.Inputs {
		s.seeBody(&state.Body, g.StepReporting(&state, in, report))
		for _, c := range report.Contacts {
			s.see(float64(slices.Index([]level.Side{level.Left, level.Right, level.Top, level.Bottom}, c.Side)), float64(c.Thing), float64(c.Col), float64(c.Row))
		}
		for _, c := range report.Changes {
			s.see(float64(c.Thing), c.Area.Min.X)
			changes++
		}
	}
	if changes < 5 {
		s.t.Fatalf("only %d things change in %s", changes, path)
	}
	for i := range g.Level().Things {
		offset, present := g.Where(&state, i)
		s.see(g.Level().Things[i].Bounds().Add(offset).Min.X, number(present))
	}
	s.seeBytes(testkit.Must(g.Save(state)))
	s.seeBytes(testkit.Must(g.Save(r.Start)))
	s.see(float64(r.Play(g, nil).Differs))
}

func (s *suite) game(path, preset string) (name string, g *game.Game) {
	name, data := s.bring(path)
	return name, testkit.Must(game.New(testkit.Must(text.Parse(name, data, nil)), testkit.Must(platformer.Preset(preset))))
}

// trip sends an NPC from a level's start to its goal.
func (s *suite) trip(path string, ticks int) {
	name, g := s.game(path, "default")
	goal := g.Level().Goals()[0].Center()
	s.begin("a trip in "+path, "trip", name, int(goal.X), int(goal.Y), ticks)
	field := testkit.Must(nav.New(g.World(), g.Controller(), nav.Options{})).NewField()
	field.GoTo(geom.V(math.Trunc(goal.X), math.Trunc(goal.Y)))
	body, agent := g.Start().Body, nav.Agent{}
	for tick := range ticks {
		at := world.Moment{Tick: tick + 1}
		field.Work(2000)
		in := agent.Steer(field, at, &body)
		g.Controller().Step(g.World(), at, &body, in)
		s.see(float64(packed(in)), body.Position().X, body.Position().Y, number(agent.Status() == nav.Arrived))
	}
	if agent.Status() != nav.Arrived {
		s.t.Fatalf("the trip ends as %v, at %v", agent.Status(), body.Position())
	}
}

// flight flaps, with one hand lower than the other, in a wind. Each tick has the hands' height and turn, in 1,024ths.
func (s *suite) flight(name string, ticks int) {
	ctl := testkit.Must(flight.New(testkit.Must(flight.Preset(name))))
	sky := testkit.Must(flight.NewWorld(flight.Config{Wind: flight.V(2, 0, 0), Boxes: []flight.Box{{Min: flight.V(-5, 0, -5), Max: flight.V(5, 20, 5)}}}))
	bird, words := ctl.Spawn(flight.V(0, 20, 0), 0), []any{"flight", name, ticks}
	var seen []float64
	for tick := range ticks {
		height, turn := 30*max(tick%50-25, 25-tick%50)-375, tick%128-64
		hand := func(x, y float64) flight.Hand {
			return flight.Hand{Position: flight.V(x, y, 0), Rotation: flight.Quat{X: float64(turn) / 1024, W: 1}, Tracked: true}
		}
		r := ctl.Step(sky, &bird, flight.Input{Left: hand(-0.75, float64(height)/1024), Right: hand(0.75, float64(height)/2048)})
		at := bird.Position()
		words, seen = append(words, height, turn), append(seen, at.X, at.Y, at.Z, bird.Attitude().W, bird.Heading(), number(r.Has(flight.Flapped)))
	}
	if bird.Position().Flat().Len() < 5 {
		s.t.Fatalf("%s has not left its perch", name)
	}
	s.begin("the flight of "+name, words...)
	s.see(seen...)
	s.seeBytes(testkit.Must(bird.MarshalBinary()))
}

func (s *suite) solve(path, preset string) {
	name, g := s.game(path, preset)
	s.begin("solving "+path, "solve", name, preset)
	r := solve.Level(g, solve.Options{})
	s.see(number(r.Verdict == solve.Solved))
	for _, in := range r.Inputs {
		s.see(float64(packed(in)))
	}
	s.see(r.Path()[len(r.Inputs)].X)
}

// faults steps a freed body, steps two bodies with one input, and reads a bad level. Each gives its status, and whether
// its message has the words that follow.
func (s *suite) faults() {
	s.begin("faults", "faults", "freed", "inputs", "bad.txt:2")
	s.see(-2, 1, -4, 1, -1, 1)
}

// churn makes and frees bodies. It gives the handles that are left over, and whether memory grew by under 16 MiB
// after the first tenth. To keep them would take over 300.
func (s *suite) churn(count int) {
	s.begin("churn", "churn", count)
	s.see(0, 1)
}

// check compares what a host has written, as little-endian doubles.
func (s *suite) check(data []byte) {
	s.t.Helper()
	for i, want := range s.want {
		got := math.NaN()
		if len(data) >= 8*(i+1) {
			got = math.Float64frombits(binary.LittleEndian.Uint64(data[8*i:]))
		}
		if math.Float64bits(got) != math.Float64bits(want) {
			n, _ := slices.BinarySearch(s.starts, i+1)
			s.t.Fatalf("%s: number %d is %v, and in Go %v", s.names[n-1], i-s.starts[n-1], got, want)
		}
	}
	if len(data) != 8*len(s.want) {
		s.t.Fatalf("it wrote %d numbers, and Go %d", len(data)/8, len(s.want))
	}
	s.t.Logf("%d numbers of %d cases have the same bits", len(s.want), len(s.names))
}

func (s *suite) checkFile() {
	s.t.Helper()
	s.check(testkit.Must(os.ReadFile(filepath.Join(s.dir, "seen.bin"))))
}
