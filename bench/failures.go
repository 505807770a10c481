package main

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

func (h hazard) scenes(count int) []scene {
	scenes := make([]scene, count)
	for i := range scenes {
		scenes[i] = h.make(dice{rand.New(rand.NewPCG(uint64(i), 1))})
	}
	return scenes
}

// rapierSetUps starts with that of its guide. Each of the others helps with some hazards, and harms with others.
var rapierSetUps = []setUp{{}, {Rest: true}, {Nudge: 0.01}, {Capsule: true}, {Capsule: true, Rest: true}}

// rival is another controller, and its set-ups.
type rival struct {
	name   string
	run    func(j job, result any) error
	setUps []setUp
}

func rivals(n node, h *hosts) (all []rival) {
	if n != "" {
		all = append(all, rival{"Rapier", n.run, rapierSetUps})
	}
	if h != nil {
		all = append(all, rival{"Godot", h.godot, []setUp{{}, {Capsule: true}}})
	}
	return all
}

// printFailures plays the scenes of each hazard with Loikka and with each rival.
func printFailures(out io.Writer, rivals []rival, count int) error {
	var scenes []scene
	for _, h := range hazards {
		scenes = append(scenes, h.scenes(count)...)
	}
	ours, theirs := make([][]geom.Vec, len(scenes)), make([][][][]geom.Vec, len(rivals))
	for i := range scenes {
		var err error
		if ours[i], err = scenes[i].play(); err != nil {
			return fmt.Errorf("%s, scene %d: %w", hazards[i/count].name, i%count, err)
		}
	}
	head := []string{fmt.Sprintf("Failures in %d scenes", count), "Loikka"}
	for n, r := range rivals {
		head, theirs[n] = append(head, r.name+", by its guide", r.name+", best set-up"), make([][][]geom.Vec, len(r.setUps))
		for i, s := range r.setUps {
			if err := r.run(job{Peer: r.name, Rules: common, SetUp: s, Scenes: scenes}, &theirs[n][i]); err != nil {
				return err
			}
		}
	}

	printRow(out, head...)
	printRule(out, len(head))
	for i, h := range hazards {
		failed := func(tracks [][]geom.Vec) int { return failures(scenes[i*count:][:count], tracks[i*count:]) }
		row := []string{h.name, fmt.Sprint(failed(ours))}
		for _, setUps := range theirs {
			least := slices.MinFunc(setUps, func(a, b [][]geom.Vec) int { return failed(a) - failed(b) })
			row = append(row, fmt.Sprint(failed(setUps[0])), fmt.Sprint(failed(least)))
		}
		printRow(out, row...)
	}
	return nil
}

func failures(scenes []scene, tracks [][]geom.Vec) (count int) {
	for i, s := range scenes {
		if s.fails(tracks[i]) {
			count++
		}
	}
	return count
}

// play returns the feet of a Loikka character after each tick.
func (s *scene) play() (track []geom.Vec, err error) {
	w, err := s.world()
	if err != nil {
		return nil, err
	}
	ctl, err := platformer.New(s.params())
	if err != nil {
		return nil, err
	}
	hero := ctl.Spawn(s.Start)
	hero.SetVelocity(geom.V(0, s.Drop))
	for tick, speed := range s.Speeds {
		at := world.Moment{Tick: tick + 1}
		if s.Lift != nil {
			if err := w.Drive(at, 1, s.Lift[tick]); err != nil {
				return nil, err
			}
		}
		ctl.Step(w, at, &hero, platformer.Input{Left: speed < 0, Right: speed > 0})
		track = append(track, hero.Position())
	}
	return track, nil
}

// params moves a character as the peers' is moved: at full speed at once, and with no step-up.
func (s *scene) params() platformer.Params {
	p := platformer.Default().Scaled(1)
	p.Body = platformer.Body{Width: common.Size.X, Height: common.Size.Y, MaxSlope: common.MaxSlope, Snap: common.Snap}
	p.Run.Accel.Time, p.Run.Decel.Time, p.Run.Turn.Time, p.Air.Control = 0, 0, 0, platformer.AirGround
	p.Jump.Arc = platformer.Arc{ApexTime: p.Jump.ApexTime, Speed: common.Jump, Gravity: common.Gravity, FallGravity: 1}
	p.Fall.Limit, p.Surfaces = max(common.Fall, s.Drop), nil
	if speed := math.Abs(s.Speeds[len(s.Speeds)-1]); speed > 0 {
		p.Run.Speed = speed
	}
	return p
}

func (s *scene) world() (*world.World, error) {
	cfg := world.Config{Cell: geom.V(1, 1)}
	for _, cell := range s.Cells {
		cfg.Cols, cfg.Rows = max(cfg.Cols, int(cell.X)+1), max(cfg.Rows, int(cell.Y)+1)
	}
	w, err := world.New(cfg)
	for i := 0; i < len(s.Cells) && err == nil; i++ {
		err = w.SetTile(int(s.Cells[i].X), int(s.Cells[i].Y), world.Tile{Kind: world.Solid})
	}
	for i := 0; i < len(s.Solids) && err == nil; i++ {
		_, err = w.Add(world.Collider{Kind: world.Solid, Shape: world.Polygon(s.Solids[i]...)})
	}
	return w, err
}
