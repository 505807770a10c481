// Package classify turns what an editor saved into a level.
//
// A reader fills in a [Map]: layers, tiles and objects with their names,
// classes and properties, and no meanings. [Map.Level] then counts
// them, gives each its meaning by the legend or by general rules, ties keys
// and switches to what they work, and lays it all out.
package classify

import (
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/source"
	"github.com/loikka/loikka/world"
)

// Map is one level as its editor knows it. Lengths are in pixels.
type Map struct {
	Name   string
	Cell   geom.Vec
	Size   geom.Vec // zero for a map that is as large as what is in it
	Layers []*Layer

	// Others returns a few other levels of the same game, whose layers may tell what these are. It may be nil.
	Others func() []*Map
	// Abroad returns the object of an ID in another level, and Referrer one there that refers to it. Both may be nil.
	Abroad, Referrer func(id string) Foreign

	Marks
	Place      geom.Vec
	Background string
	FrontFirst bool // its layers are listed from the front

	// Physics is set for an engine's scene, where the Body of each tile and object says what is solid.
	Physics bool
}

// Foreign is an object in another level. It is zero for none.
type Foreign struct{ Level, Class string }

// Kind is what a layer holds.
type Kind int

// The kinds of layer.
const (
	Tiles   Kind = iota
	Values       // numbers with names, as in an IntGrid
	Objects      // or entities
	Image
)

// Layer is one layer. The Parent of its Marks is its group.
type Layer struct {
	Marks
	Path      string // its name after those of its groups, joined by slashes
	Kind      Kind
	At        source.Place
	Hidden    bool
	Parallax  bool // it scrolls at another speed than the level
	Generated bool // the editor paints it by rules
	Paints    bool // it is the picture of an IntGrid, which says what is solid there

	Fade    float64     // one less its opacity
	Lag     geom.Vec    // one less its parallax
	Picture *level.Tile // of an Image

	Cell, Offset geom.Vec
	// Runs yields the cells that are not empty. It decodes them anew on each call.
	Runs func(yield func(Run) error) error
	// Tile returns what a code without flips stands for.
	Tile func(code uint32) (*Tile, error)
	// Defined lists the values that the layer can hold, used or not.
	Defined []uint32

	Objects []*Object
}

// The flips of a cell's code. The diagonal one comes first.
const (
	FlipX        = 1 << 31
	FlipY        = 1 << 30
	FlipDiagonal = 1 << 29
	Flags        = 0xf << 28
)

// Run is equal cells side by side.
type Run struct {
	Col, Row, Len int
	Code          uint32
	Nudge         [2]int16 // how far its picture is off the grid
}

// Tile is a tile of a tileset, or a value of an IntGrid.
type Tile struct {
	Marks
	Set         string
	ID          int
	Image       string   // the name of its own picture, with no folder or extension
	Size        geom.Vec // as drawn from the bottom left of its cell; zero for the cell's size
	Offset      geom.Vec
	Colliders   []Collider
	Picture     level.Frame
	PictureSize geom.Vec // if it is drawn from the top left of its cell, and is only a picture beyond that
	Frames      []Frame
	Body        Body
}

// Frame is a tile that another one is animated through.
type Frame struct {
	*Tile
	Seconds float64
}

// Collider is a collision shape of a tile, in shares of the tile.
type Collider struct {
	Marks
	Shape world.Shape
}

// Object is an object or an entity.
type Object struct {
	Marks
	ID        string
	At        source.Place
	Anchor    geom.Vec // the point that the editor gives as its position
	Transform Transform
	Shape     world.Shape // under the Transform; the zero Shape fills the unit square
	Point     bool        // it has no size
	Tile      *Tile       // its picture, if any
	Drawn     level.Tile  // its picture, before it is turned; the Sprite is nil where Tile gives it
	Degrees   float64
	Body      Body
}

// Body is what an engine's physics does with a tile or an object.
type Body struct {
	// Is is Solid, OneWay or Underside for what blocks, Zone for what only senses, and empty for what has no collider.
	Is level.Meaning
	// As bits: the collision layers that it is on, those that stop it, and those that it lets through.
	Layers, Mask, Ignores uint32

	Free     bool   // physics or a script moves it, as a character or a crate
	Followed bool   // it carries the camera
	Off      bool   // it is switched off
	Unread   string // what the reader could not follow, as in "an animation turns it"
	// Scripts names the scripts and animations that may move it or take it away.
	Scripts []string
}

// Transform puts the unit square somewhere: its corner at Origin, and its sides along X and Y.
type Transform struct{ Origin, X, Y geom.Vec }

// FromBox returns the transform of a box.
func FromBox(box geom.Rect) Transform {
	return Transform{box.Min, geom.V(box.Size().X, 0), geom.V(0, box.Size().Y)}
}

// At returns where the transform puts a point.
func (t Transform) At(p geom.Vec) geom.Vec { return t.Origin.Add(t.X.Scale(p.X)).Add(t.Y.Scale(p.Y)) }

// Flipped returns the transform that shows its content under the flips of a code.
func (t Transform) Flipped(code uint32) Transform {
	if code&FlipX != 0 {
		t.Origin, t.X = t.Origin.Add(t.X), t.X.Scale(-1)
	}
	if code&FlipY != 0 {
		t.Origin, t.Y = t.Origin.Add(t.Y), t.Y.Scale(-1)
	}
	if code&FlipDiagonal != 0 {
		t.X, t.Y = t.Y, t.X
	}
	return t
}

// Apply returns a shape as the transform puts it. An upright box comes out as
// [world.Box] makes it, however it was turned, so that equal boxes compare equal.
func (t Transform) Apply(s world.Shape) world.Shape {
	if s == (world.Shape{}) {
		s = world.Box(unit)
	}
	s = s.Map(t.At)
	p, filled := s.Points()
	if filled && len(p) == 4 && (p[0].Y == p[1].Y && p[1].X == p[2].X && p[2].Y == p[3].Y && p[3].X == p[0].X ||
		p[0].X == p[1].X && p[1].Y == p[2].Y && p[2].X == p[3].X && p[3].Y == p[0].Y) {
		box := s.Bounds()
		if size := box.Size(); size.X == 0 || size.Y == 0 {
			return world.Line(box.Min, box.Max)
		}
		return world.Box(box)
	}
	return s
}

var unit = geom.R(0, 0, 1, 1)
