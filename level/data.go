package level

import (
	"image"
	"io/fs"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/world"
)

// ReadOptions says how a file is read. The zero ReadOptions reads what play needs, from the operating system's files.
type ReadOptions struct {
	FS     fs.FS // nil for the operating system's files
	Legend *Legend
	// Data also reads what the editor saved beyond play, into [Level.Data].
	Data bool
	// Draft reads an unclear level as far as that goes, and puts the question into [Level.Question] in place of an error.
	Draft bool
	// World reads the levels of an LDtk project as the rooms of one. A Tiled world is always read so.
	World bool
}

// MaxDataTiles bounds the tiles in the [Data] of one reading.
const MaxDataTiles = 1 << 22

// Data is a level as its editor saved it, for a game to draw and to read its own objects from.
// Lengths are in the level's units. No image has been opened.
type Data struct {
	Place      geom.Vec // of its top left corner in its world
	Background string   // a colour, as #RRGGBB or #AARRGGBB; empty for none
	Fields     Fields
	Layers     []Layer // from the back to the front
}

// Layer holds tiles or objects. A layer that is one image has one tile.
type Layer struct {
	Name    string // after those of its groups, joined by slashes
	Hidden  bool
	Values  bool    // its tiles are the values of an IntGrid, with no pictures
	Opacity float64 // from 0 to 1
	// Parallax is how far it moves for each unit that the view does: 1,1 for the level itself, and 0,0 for what stays on the screen.
	Parallax geom.Vec
	Fields   Fields
	Tiles    []Tile // in the order in which they are drawn
	Objects  []Object
}

// Tile is a sprite in a place.
type Tile struct {
	*Sprite
	Box  geom.Rect
	Flip Flip
}

// Flip is how a sprite is mirrored. Diagonal, which swaps x and y, comes first.
type Flip struct{ Diagonal, X, Y bool }

// Sprite is a tile of a tileset, an image or a value of an IntGrid. All its uses share it.
type Sprite struct {
	Set    string // the tileset's name
	ID     int    // within that; or the value
	Class  string // or the value's name
	Fields Fields

	// Image is the path of a file, as the level's own is given. It is empty if there is no picture.
	Image string
	// From is the part of the image to draw. It is empty for all of it.
	From   image.Rectangle
	Frames []Frame // if it is animated
}

// Frame is one picture of an animation.
type Frame struct {
	Image   string
	From    image.Rectangle
	Seconds float64
}

// Object is an object or an entity.
type Object struct {
	ID, Name, Class string
	Tags            []string
	Fields          Fields

	Anchor geom.Vec    // the point that the editor gives as its position
	Shape  world.Shape // where it is, turned; the zero Shape for a point
	// Tile is its picture, before that is turned clockwise about Anchor by Degrees. Its Sprite is nil if there is none.
	Tile    Tile
	Degrees float64
}

// Field is a custom property or a field, with the defaults of its class or template filled in.
// Its value is nil, a bool, an int, a float64, a string (also for an enum, a colour or a file), a geom.Vec
// (a point in the level), a [Ref], a *[Sprite], [Fields] (a class), or a []any of those.
type Field struct {
	Name  string
	Value any
}

// Fields is the fields of one thing, in the order of the file.
type Fields []Field

// Get returns the value of a field, whatever the case of its name, or nil.
func (fields Fields) Get(name string) any {
	for _, f := range fields {
		if strings.EqualFold(f.Name, name) {
			return f.Value
		}
	}
	return nil
}

// Ref refers to an object. Level is the name of the level that it is in, if that is another one.
type Ref struct{ Level, ID string }

// Object returns the object that has an ID, or nil.
func (d *Data) Object(id string) *Object {
	for _, l := range d.Layers {
		for i := range l.Objects {
			if l.Objects[i].ID == id {
				return &l.Objects[i]
			}
		}
	}
	return nil
}
