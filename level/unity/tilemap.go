package unity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level/internal/classify"
	"github.com/loikka/loikka/level/internal/scene"
	"github.com/loikka/loikka/level/internal/source"
	"github.com/loikka/loikka/world"
)

// This file reads tilemaps.

// The collider types of a tile.
const (
	unknownCollider = iota - 1
	noCollider
	spriteCollider
	gridCollider
)

// onGrid is how near to a line of the grid, in cells, a corner of an outline is taken to be on it.
const onGrid = 1.0 / 32

// paint is what a cell holds: indices into the lists of its tilemap, and the collider type that was saved with it.
type paint struct{ asset, sprite, matrix, collider int }

type cell struct {
	col, row int32
	*brush
}

// brush is a paint, looked up.
type brush struct {
	paint
	name     string // of the tile's asset
	collider int
	tiles    map[string]*classify.Tile // by their pieces of a saved outline
	own      *classify.Tile            // with the shapes of the tile itself
	assumed  string                    // what was assumed for those
}

type tilemap struct {
	*object
	body       classify.Body
	size, step geom.Vec // of a cell; and that with the gap to the next
}

func (r *reader) reportTilemap(g *gameObject, component *object) {
	collider, holder := g.component("TilemapCollider2D"), g.nearest("Grid")
	if holder == nil {
		r.Warn("left out, as they are in no Grid", g.node.Path)
		return
	}
	grid := holder.component("Grid")
	if layout := grid.get("m_CellLayout"); r.flag(layout, false) || r.flag(grid.get("m_CellSwizzle"), false) {
		r.Fail(grid.doc.at, "the Grid is %s, and Loikka reads only rectangular ones that face the camera",
			cmp.Or(map[string]string{"0": "swizzled", "1": "hexagonal"}[layout.String()], "isometric"))
	}
	m := &tilemap{object: component, size: r.vector(grid.get("m_CellSize"), geom.V(1, 1))}
	m.step = m.size.Add(r.vector(grid.get("m_CellGap"), geom.Vec{}))
	frame := classify.Transform{X: geom.V(m.step.X, 0), Y: geom.V(0, -m.step.Y)}
	if collider != nil {
		m.body, frame.Origin = r.bodyOf(g, collider), r.vector(collider.get("m_Offset"), geom.Vec{})
	}
	frame = scene.Compose(g.place, frame)
	if !(min(m.step.X, m.step.Y) > 0) || cross(geom.Vec{}, frame.X, frame.Y) == 0 {
		r.Warn("left out, as their cells have no size", g.node.Path)
		return
	}
	cells := r.cellsOf(m, g.node.Path)
	var pieces map[[2]int32][]world.Shape
	if collider != nil && !m.body.Off {
		pieces = r.savedPieces(g, collider, frame, cells)
	}
	assumed := map[string]int{}
	painted := make([]scene.Cell, len(cells))
	for i, c := range cells {
		painted[i] = scene.Cell{Col: c.col, Row: c.row}
		if shapes := pieces[[2]int32{c.col, c.row}]; shapes != nil {
			painted[i].Tile = m.pieceTile(c.brush, shapes)
			continue
		}
		painted[i].Tile = r.ownTile(m, c.brush)
		assumed[c.assumed]++
	}
	for _, what := range assumptions {
		if assumed[what] > 0 && !m.body.Off {
			r.Warn(what, words.Count(assumed[what], "cell")+" in "+g.node.Path)
		}
	}
	r.Tiles(g.node, frame, painted)
}

func (r *reader) cellsOf(m *tilemap, name string) (cells []cell) {
	const typeShift, noObject = 30, 65535
	list := m.get("m_Tiles").list()
	if !r.Spend(m.doc.at, len(list)) {
		return nil
	}
	brushes, spawners := map[paint]*brush{}, 0
	for _, entry := range list {
		at, data := r.vector(entry.get("first"), geom.Vec{}), entry.get("second")
		index := func(key string) int { return int(r.integer(data.get(key), 0)) }
		p := paint{index("m_TileIndex"), index("m_TileSpriteIndex"), index("m_TileMatrixIndex"), unknownCollider}
		if flags := data.get("m_AllTileFlags"); flags != nil {
			p.collider = int(uint32(r.integer(flags, 0)) >> typeShift)
		}
		p.collider = int(r.integer(data.get("m_ColliderType"), int64(p.collider)))
		if brushes[p] == nil {
			brushes[p] = r.brushOf(m, p, name)
		}
		if r.integer(data.get("m_TileObjectToInstantiateIndex"), noObject) != noObject || r.reference(data.get("m_ObjectToInstantiate")).id != 0 {
			spawners++
		}
		cells = append(cells, cell{int32(at.X), -int32(at.Y) - 1, brushes[p]})
	}
	if spawners > 0 {
		r.Warn("the objects that tiles make when the game starts are left out", words.Count(spawners, "cell")+" in "+name)
	}
	return cells
}

func (m *tilemap) lookUp(list string, index int) *value { return m.get(list).item(index).get("m_Data") }

// brushOf finds the collider type of a paint: that of its tile's asset, or else the one that was saved with the cell.
func (r *reader) brushOf(m *tilemap, p paint, name string) *brush {
	b := &brush{paint: p, name: "tiles", tiles: map[string]*classify.Tile{}}
	tile := r.reference(m.lookUp("m_TileAssetArray", p.asset))
	file := r.fileOf(tile.guid, m.doc.at)
	if file != "" {
		b.name = source.Stem(file)
	}
	if m.body.Is == "" {
		return b
	}
	b.collider = int(r.integer(r.colliderTypeOf(file, tile.id, r.reference(m.lookUp("m_TileSpriteArray", p.sprite))), int64(p.collider)))
	if file == "" && tile.guid != "" {
		if b.collider == unknownCollider {
			r.Fail(m.doc.at, "a tile of the tilemap is missing: no .meta file of the project has the guid %.40s", tile.guid)
		}
		r.Warn("tiles whose assets are missing collide as they did when the scene was saved", name)
	}
	return b
}

func (r *reader) colliderTypeOf(file string, id int64, sprite reference) *value {
	if !strings.HasSuffix(file, ".asset") {
		return nil
	}
	documents := r.open(file).documents
	i := slices.IndexFunc(documents, func(d *document) bool { return d.id == id })
	if i < 0 || !r.work(documents[i].at, i) {
		return nil
	}
	tile := r.fields(documents[i])
	for _, rule := range tile.get("m_TilingRules").list() {
		sprites := rule.get("m_Sprites").list()
		if r.work(documents[i].at, len(sprites)) && slices.ContainsFunc(sprites, func(v *value) bool { return r.reference(v) == sprite }) {
			return rule.get("m_ColliderType")
		}
	}
	return tile.get("m_ColliderType", "m_DefaultColliderType", "m_TileColliderType")
}

func (m *tilemap) newTile(b *brush, shapes []world.Shape) *classify.Tile {
	t := &classify.Tile{Set: b.name, Image: b.name, Body: m.body}
	t.Body.Is = ""
	for _, shape := range shapes {
		scene.AddCollider(t, m.body.Is, shape)
	}
	return t
}

func (m *tilemap) pieceTile(b *brush, shapes []world.Shape) *classify.Tile {
	var key []byte
	for _, shape := range shapes {
		text, _ := shape.MarshalText() // it cannot fail
		key = append(key, text...)
	}
	if b.tiles[string(key)] == nil {
		b.tiles[string(key)] = m.newTile(b, shapes)
	}
	return b.tiles[string(key)]
}

// ownTile returns a tile with the shapes that its collider type gives it.
func (r *reader) ownTile(m *tilemap, b *brush) *classify.Tile {
	if b.own != nil {
		return b.own
	}
	turned := scene.Compose(r.matrixOf(m.get("m_TileOrientationMatrix")), r.matrixOf(m.lookUp("m_TileMatrixArray", b.matrix)))
	about := func(anchor geom.Vec, shapes ...world.Shape) []world.Shape {
		for i := range shapes {
			corners, _ := shapes[i].Map(func(p geom.Vec) geom.Vec {
				p = turned.At(p).Add(times(anchor, m.size))
				return geom.V(snapped(p.X/m.step.X, onGrid), snapped(1-p.Y/m.step.Y, onGrid))
			}).Points()
			shapes[i] = scene.Polygon(straightened(corners))
		}
		return slices.DeleteFunc(shapes, func(s world.Shape) bool { return s == world.Shape{} })
	}
	var shapes []world.Shape
	sprite := r.reference(m.lookUp("m_TileSpriteArray", b.sprite))
	switch {
	case b.collider == noCollider || b.collider == spriteCollider && sprite.id == 0 && m.get("m_TileSpriteArray") != nil:
	case b.collider == gridCollider:
		shapes = about(geom.V(0.5, 0.5), scene.Rounded(m.size, 0))
	case b.collider == spriteCollider:
		shapes, b.assumed = r.spriteShapes(sprite, m.doc.at)
		shapes = about(r.vector(m.get("m_TileAnchor"), geom.V(0.5, 0.5)), shapes...)
	default:
		b.assumed = wholeCells
	}
	if b.assumed == wholeCells {
		shapes = []world.Shape{world.Box(geom.R(0, 0, 1, 1))}
	}
	b.own = m.newTile(b, shapes)
	return b.own
}

func (r *reader) matrixOf(v *value) classify.Transform {
	at := func(key string, otherwise float64) float64 { return exact(r.number(v.get(key), otherwise)) }
	return classify.Transform{Origin: geom.V(at("e03", 0), at("e13", 0)), X: geom.V(at("e00", 1), at("e10", 0)), Y: geom.V(at("e01", 0), at("e11", 1))}
}
