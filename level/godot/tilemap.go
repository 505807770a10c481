package godot

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level/internal/classify"
	"github.com/loikka/loikka/level/internal/scene"
)

// This file reads the cells of a TileMapLayer, and of the older TileMap.

type cell struct {
	col, row int16
	tileID
}

// tileLayer is a TileMapLayer, or one layer of a TileMap.
type tileLayer struct {
	name  string // in a TileMap
	off   bool
	cells []cell
}

func (n *node) isTileMap() bool { return n.kind == "TileMapLayer" || n.kind == "TileMap" }

func (r *reader) layersOf(n *node) (layers []tileLayer) {
	if n.kind == "TileMapLayer" {
		off := !r.flag(n.get("enabled"), true) || !r.flag(n.get("collision_enabled"), true)
		return []tileLayer{{off: off, cells: r.cellsOf(n.get("tile_map_data"))}}
	}
	if format := n.get("format"); r.number(format, 2) < 2 {
		r.Fail(format.at(), "the TileMap still has the cells of Godot 3; open the scene in Godot 4, and save it")
	}
	const most = 256
	for i := range most {
		prefix := "layer_" + strconv.Itoa(i) + "/"
		if data := n.get(prefix + "tile_data"); data.isSet() {
			name := cmp.Or(n.get(prefix+"name").String(), "layer "+strconv.Itoa(i))
			layers = append(layers, tileLayer{name, !r.flag(n.get(prefix+"enabled"), true), r.cellsOf(data)})
		}
	}
	r.visits += most
	return layers
}

// cellsOf decodes cells: bytes after two of version, or three whole numbers each.
func (r *reader) cellsOf(v value) (cells []cell) {
	const cellSize, versionSize = 12, 2
	if !v.isSet() || r.Err != nil {
		return nil
	}
	data, err := packedBytes(v)
	if len(data) >= versionSize && strings.HasPrefix(v.text, "PackedByteArray") {
		if version := binary.LittleEndian.Uint16(data); version != 0 {
			err = fmt.Errorf("they have version %d, and Loikka knows 0", version)
		}
		data = data[versionSize:]
	}
	if err == nil && len(data)%cellSize != 0 {
		err = fmt.Errorf("%s are left over", words.Count(len(data)%cellSize, "byte"))
	}
	if err != nil {
		r.Fail(v.at(), "the cells cannot be read: %w", err)
	}
	if !r.Spend(v.at(), len(data)/cellSize) {
		return nil
	}
	for c := range slices.Chunk(data, cellSize) {
		field := func(i int) uint16 { return binary.LittleEndian.Uint16(c[2*i:]) }
		cells = append(cells, cell{int16(field(0)), int16(field(1)), tileID{field(2), field(3), field(4), field(5)}})
	}
	return cells
}

func packedBytes(v value) (data []byte, err error) {
	wide := strings.HasPrefix(v.text, "PackedInt32Array")
	if !wide && !strings.HasPrefix(v.text, "PackedByteArray") {
		return nil, fmt.Errorf("%.40q is no packed array", v.text)
	}
	if inner := strings.TrimSpace(v.inside().text); strings.HasPrefix(inner, `"`) {
		return base64.StdEncoding.DecodeString(strings.Trim(inner, `"`))
	}
	for item := range v.items() {
		n, err := strconv.ParseInt(item.text, 10, 33)
		switch {
		case err != nil || !wide && n != int64(byte(n)):
			return nil, fmt.Errorf("%.20q is no number for such an array", item.text)
		case wide:
			data = binary.LittleEndian.AppendUint32(data, uint32(n))
		default:
			data = append(data, byte(n))
		}
	}
	return data, nil
}

// paintScenes reads the cells of each tile map, and makes a node of each that holds a scene.
func (r *reader) paintScenes(n *node) {
	outer := len(r.opening)
	r.opening = append(r.opening, n.scenes...)
	if n.isTileMap() {
		n.layers = r.layersOf(n)
	}
	for i := range n.layers {
		l, set := &n.layers[i], r.tileSetOf(n)
		if set != nil && r.Err == nil {
			l.cells = slices.DeleteFunc(l.cells, func(c cell) bool { return r.paintScene(n, set, c, l.name) })
		}
	}
	for i := 0; i < len(n.children) && r.Err == nil; i++ {
		r.paintScenes(n.children[i])
	}
	r.opening = r.opening[:outer]
}

func (r *reader) paintScene(n *node, set *tileSet, c cell, layer string) bool {
	from := r.sourceOf(set, c.source)
	if !from.scenes {
		return false
	}
	packed := r.heading(from.entries[fmt.Sprintf("scenes/%d/scene", c.alternative&^flips)])
	if packed == nil {
		return false
	}
	enabled := r.flag(n.get("enabled"), true) && !slices.ContainsFunc(n.layers, func(l tileLayer) bool { return l.off && layer != "" && l.name == layer })
	if !enabled {
		return true
	}
	if child := r.instantiate(r.open(packed, "gd_scene"), n, n.at()); child != nil {
		child.cell = new(geom.V((float64(c.col)+0.5)*set.size.X, (float64(c.row)+0.5)*set.size.Y))
		n.children = append(n.children, child)
		if c.alternative&flips != 0 {
			r.Warn("scene tiles are not flipped, whatever their cells say", child.name)
		}
	}
	return true
}

func (r *reader) reportTiles(n *node, out, up *scene.Node) {
	set := r.tileSetOf(n)
	for _, l := range n.layers {
		if set == nil {
			r.Note("ignored: tile maps with no tile set", out.Path)
			continue
		}
		named := out
		if l.name != "" && len(n.layers) > 1 {
			named = out.Like(out, l.name)
		}
		known, found := map[tileID]bool{}, len(l.cells)
		l.cells = slices.DeleteFunc(l.cells, func(c cell) bool {
			if _, seen := known[c.tileID]; !seen {
				known[c.tileID] = r.sourceOf(set, c.source).tiles[c.key()]
			}
			return !known[c.tileID]
		})
		if gone := found - len(l.cells); gone > 0 {
			r.Warn("left out, as the tile set no longer has their tiles", words.Count(gone, "cell")+" in "+named.Path)
		}
		r.reportLayer(n, named, up, set, l)
	}
}

// reportLayer reports a layer once for each physics layer that it uses. The first has the tiles that do not collide, too.
func (r *reader) reportLayer(n *node, out, up *scene.Node, set *tileSet, l tileLayer) {
	body := r.bodyOf(n)
	body.Off = l.off
	if out.Move != nil {
		body.Scripts = nil
	}
	lists := make([][]scene.Cell, max(len(set.physics), 1))
	tiles := map[tileID][]*classify.Tile{}
	for _, c := range l.cells {
		if tiles[c.tileID] == nil {
			r.visits += len(lists) * len(set.data)
			if !r.Within(n.at(), r.visits, maxVisits, tooManyVisits) {
				return
			}
			for physics := range lists {
				tiles[c.tileID] = append(tiles[c.tileID], r.tileOf(set, c.tileID, physics, body))
			}
		}
		collides := slices.ContainsFunc(tiles[c.tileID], func(t *classify.Tile) bool { return t.Body.Is != "" })
		for physics, t := range tiles[c.tileID] {
			if t.Body.Is != "" || physics == 0 && !collides {
				lists[physics] = append(lists[physics], scene.Cell{Col: int32(c.col), Row: int32(c.row), Tile: t})
			}
		}
	}
	grid := scene.Compose(r.placeOf(n), classify.FromBox(geom.Rect{Max: set.size}))
	for physics, cells := range lists {
		named := out
		if physics > 0 && len(lists[0]) > 0 && r.Spend(n.at(), len(cells)) {
			named = out.Like(up, fmt.Sprintf("%s physics %d", out.Name, physics))
		}
		r.Tiles(named, grid, cells)
	}
}
