package flat

import (
	"fmt"

	"github.com/loikka/loikka/flight"
)

// Bird is the parameters of a flyer. Flight is in metres and seconds; x points right, y up and -z forward.
type Bird struct{ params flight.Params }

// BirdNew returns a built-in flight preset, such as "arcade".
func BirdNew(name string) (*Bird, error) {
	p, err := flight.Preset(name)
	return &Bird{p}, err
}

// BirdSet changes a parameter by its key, such as "mass". Flyers that were made before keep theirs.
func BirdSet(bird *Bird, key string, value float64) error { return bird.params.Set(key, value) }

// BirdGet returns a parameter.
func BirdGet(bird *Bird, key string) (float64, error) {
	value, ok := bird.params.Get(key)
	if !ok {
		return 0, fmt.Errorf("%.60q: no such key", key)
	}
	return value, nil
}

// Vector is a place or a velocity in flight.
type Vector struct{ X, Y, Z float64 }

// Block is a box whose faces lie along the axes.
type Block struct{ MinX, MinY, MinZ, MaxX, MaxY, MaxZ float64 }

// Thermal is a column of rising air.
type Thermal struct {
	X, Y, Z        float64 // the middle of its foot
	Radius, Height float64
	Rise           float64 // in its middle, in m/s
}

// Sky is the ground, solids, water and air that flyers are in.
type Sky struct{ world *flight.World }

// SkyNew returns a sky over endless ground at a height. Each three of the triangles' corners are a solid face.
func SkyNew(ground float64, wind *Vector, solids []Block, triangles []Vector, water []Block, thermals []Thermal) (*Sky, error) {
	if len(triangles)%3 != 0 {
		return nil, fmt.Errorf("triangles: %d corners are no whole number of triangles", len(triangles))
	}
	box := func(b Block) flight.Box {
		return flight.Box{Min: flight.V(b.MinX, b.MinY, b.MinZ), Max: flight.V(b.MaxX, b.MaxY, b.MaxZ)}
	}
	c := flight.Config{Ground: ground, Wind: flight.Vec(*wind), Boxes: each(solids, box), Water: each(water, box)}
	c.Thermals = each(thermals, func(t Thermal) flight.Thermal {
		return flight.Thermal{Base: flight.V(t.X, t.Y, t.Z), Radius: t.Radius, Height: t.Height, Rise: t.Rise}
	})
	if len(triangles) > 0 {
		mesh := flight.Mesh{Vertices: each(triangles, func(v Vector) flight.Vec { return flight.Vec(v) })}
		for i := int32(0); int(i) < len(triangles); i += 3 {
			mesh.Triangles = append(mesh.Triangles, [3]int32{i, i + 1, i + 2})
		}
		c.Meshes = []flight.Mesh{mesh}
	}
	w, err := flight.NewWorld(c)
	return &Sky{w}, err
}

// Hand is the pose of a hand in the player's own frame, whose origin is in the chest.
type Hand struct {
	X, Y, Z        float64
	Qx, Qy, Qz, Qw float64 // no rotation, or all zero, is palm down with the leading edge forward
	Lost           float64 // not 0 while it is not tracked
}

func (h *Hand) inner() flight.Hand {
	return flight.Hand{Position: flight.V(h.X, h.Y, h.Z), Rotation: flight.Quat{X: h.Qx, Y: h.Qy, Z: h.Qz, W: h.Qw}, Tracked: h.Lost == 0}
}

// Wing is something that happened to a flyer. Several are joined with |.
type Wing int32

// The events of flight.
const (
	WingFlapped Wing = 1 << iota
	WingTookOff
	WingLanded
	WingBumped
	WingCrashed
	WingRecovered
	WingSplashed
)

// Mode is what a flyer is doing.
type Mode int32

// The modes.
const (
	ModeFlying Mode = iota
	ModePerched
	ModeTumbling
)

// Flight is a flyer after a tick or a frame.
type Flight struct {
	X, Y, Z        float64
	Vx, Vy, Vz     float64
	Qx, Qy, Qz, Qw float64 // the whole rotation of the body, for drawing it from outside
	Heading        float64 // in degrees: 0 is -z and 90 is -x. It is the one angle that a player's view may follow.
	Impact         float64 // the speed into what it hit
	Stall          float64 // from 0 to 1
	Events         Wing
	Mode           Mode
}

// Flyer is a pair of wings in a sky.
type Flyer struct {
	sky           *Sky
	ctl           *flight.Controller
	state, before flight.State
	clock         flight.Clock
	stall         float64
}

// FlyerNew returns a flyer at rest, facing a heading in degrees.
func FlyerNew(sky *Sky, bird *Bird, x, y, z, heading float64) (*Flyer, error) {
	ctl, err := flight.New(bird.params)
	if err != nil {
		return nil, err
	}
	s := ctl.Spawn(flight.V(x, y, z), heading)
	return &Flyer{sky: sky, ctl: ctl, state: s, before: s}, nil
}

// FlyerView returns a flyer as it is after its last tick, with no events.
func FlyerView(flyer *Flyer) Flight { return flyer.after(Flight{}) }

// FlyerStep advances a flyer by one tick, of which there are 100 in a second.
func FlyerStep(flyer *Flyer, left, right *Hand) Flight {
	var f Flight
	flyer.step(flight.Input{Left: left.inner(), Right: right.inner()}, &f)
	return flyer.after(f)
}

// FlyerAdvance takes a frame of any length, and steps the ticks that are due. The events are those of all of them,
// and the position lies between the last two, for drawing.
func FlyerAdvance(flyer *Flyer, seconds float64, left, right *Hand) Flight {
	var f Flight
	flyer.clock.Add(seconds, flight.Input{Left: left.inner(), Right: right.inner()})
	for in, due := flyer.clock.Next(); due; in, due = flyer.clock.Next() {
		flyer.step(in, &f)
	}
	f = flyer.after(f)
	at := flyer.before.Position().Lerp(flyer.state.Position(), flyer.clock.Alpha())
	f.X, f.Y, f.Z = at.X, at.Y, at.Z
	return f
}

// FlyerTeleport moves a flyer, and keeps its velocity.
func FlyerTeleport(flyer *Flyer, x, y, z float64) {
	flyer.state.Teleport(flight.V(x, y, z))
	flyer.before = flyer.state
}

// FlyerTurn turns a flyer and its velocity left by some degrees, as for a snap turn.
func FlyerTurn(flyer *Flyer, degrees float64) { flyer.state.Turn(degrees) }

func (f *Flyer) step(in flight.Input, sum *Flight) {
	f.before = f.state
	r := f.ctl.Step(f.sky.world, &f.state, in)
	sum.Events, sum.Impact, f.stall = sum.Events|Wing(r.Events), max(sum.Impact, r.Impact), r.Stall
}

func (f *Flyer) after(sum Flight) Flight {
	at, v, q := f.state.Position(), f.state.Velocity(), f.state.Attitude()
	return Flight{at.X, at.Y, at.Z, v.X, v.Y, v.Z, q.X, q.Y, q.Z, q.W, f.state.Heading(), sum.Impact, f.stall, sum.Events, Mode(f.state.Mode())}
}

func (f *Flyer) load(data []byte) error {
	err := unmarshal(&f.state, data)
	f.before = f.state
	return err
}
