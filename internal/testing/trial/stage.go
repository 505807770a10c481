package trial

import (
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// Way is 1 for things as they are written, and -1 for their mirror image about x = 0.
type Way = float64

// Flip mirrors a vector.
func Flip(v geom.Vec, way Way) geom.Vec { return geom.V(v.X*way, v.Y) }

// FlipInput mirrors an input.
func FlipInput(in platformer.Input, way Way) platformer.Input {
	if way < 0 {
		in.Left, in.Right, in.Axis = in.Right, in.Left, -in.Axis
	}
	return in
}

func flipCollider(c world.Collider, way Way) world.Collider {
	points, filled := c.Shape.Points()
	for i := range points {
		points[i] = Flip(points[i], way)
	}
	c.Shape = world.Line(points...)
	if filled {
		c.Shape = world.Polygon(points...)
	}
	c.Path.Stops = slices.Clone(c.Path.Stops)
	for i, stop := range c.Path.Stops {
		c.Path.Stops[i] = Flip(stop, way)
	}
	return c
}

var legends = map[Way]*[256]world.Tile{1: legend(1), -1: legend(-1)}

func legend(way Way) *[256]world.Tile {
	lo, hi := (1-way)/2, (1+way)/2
	side := map[Way]string{1: "right", -1: "left"}[way]
	return &[256]world.Tile{
		'#':  {Kind: world.Solid},
		'=':  {Kind: world.OneWay},
		'-':  {Kind: world.FirmOneWay},
		'u':  {Kind: world.Underside},
		'/':  {Kind: world.Solid, Shape: world.Ramp(lo, hi)},
		'\\': {Kind: world.Solid, Shape: world.Ramp(hi, lo)},
		'r':  {Kind: world.OneWay, Shape: world.Ramp(lo, hi)},
		'7':  {Kind: world.Solid, Shape: world.CeilingRamp(lo, hi)},
		'H':  {Kind: world.Ladder},
		'~':  {Kind: world.Water, Tag: "water"},
		'i':  {Kind: world.Solid, Tag: "ice"},
		'm':  {Kind: world.Solid, Tag: "mud"},
		'b':  {Kind: world.Solid, Tag: "belt-" + side},
		'w':  {Kind: world.Sensor, Tag: "wind-" + side},
		's':  {Kind: world.Solid, Tag: "spring"},
	}
}

// Stage builds a world for p from rows of tiles, which may be none, and free shapes.
func Stage(p *platformer.Params, way Way, lines []string, shapes []world.Collider) (*world.World, error) {
	cfg, tiles := world.Config{TickRate: p.TickRate}, legends[way]
	if len(lines) > 0 {
		cfg.Cols, cfg.Rows, cfg.Cell = len(lines[0]), len(lines), geom.V(p.Tile, p.Tile)
		cfg.Origin.X = min(way, 0) * float64(cfg.Cols) * p.Tile
		cfg.Tile = func(col, row int) world.Tile {
			if way < 0 {
				col = cfg.Cols - 1 - col
			}
			return tiles[lines[row][col]]
		}
	}
	w, err := world.New(cfg)
	for i := 0; i < len(shapes) && err == nil; i++ {
		_, err = w.Add(flipCollider(shapes[i], way))
	}
	return w, err
}

// Block returns a solid box.
func Block(left, top, width, height float64) world.Collider {
	return world.Collider{Kind: world.Solid, Shape: world.Box(geom.R(left, top, width, height))}
}

// Polygon returns a polygon through pairs of x and y, or a line if there are two.
func Polygon(kind world.Kind, xy ...float64) world.Collider {
	var points []geom.Vec
	for pair := range slices.Chunk(xy, 2) {
		points = append(points, geom.V(pair[0], pair[1]))
	}
	if len(points) == 2 {
		return world.Collider{Kind: kind, Shape: world.Line(points...)}
	}
	return world.Collider{Kind: kind, Shape: world.Polygon(points...)}
}

// InSolid reports whether a body overlaps a solid on any layer but the last.
func InSolid(w *world.World, at world.Moment, body geom.Rect) bool {
	return len(w.AppendOverlaps(nil, at, body, world.Filter{Kinds: world.Only(world.Solid), Ignore: 1 << 31})) > 0
}
