package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"slices"
	"sort"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/classify"
	"github.com/loikka/loikka/level/internal/source"
	"github.com/loikka/loikka/world"
)

type tileset struct {
	marks  classify.Marks // its properties hold for all its tiles
	plain  classify.Tile  // what a tile has if nothing is said of it
	anchor geom.Vec       // where an object's position is on its tile, in shares of it
	toGrid bool           // its tiles are drawn in the size of the map's cells
	fits   bool           // a scaled tile keeps its proportions
	sheet  sheet
	tiles  map[int]*classify.Tile
	absent error // why it could not be read, which matters only if a tile of it is used
}

// sheet is the one image that a tileset is cut from.
type sheet struct {
	image                    string
	columns, margin, spacing int
}

// imageOf returns the path and the size of the image of a tileset, a tile or a layer. The path is empty if it has none.
func (r *reader) imageOf(n *node) (path string, size geom.Vec) {
	element := n.child("image")
	path = cmp.Or(element.get("source"), n.get("image"))
	if path != "" {
		path = r.files.Resolve(n.at.File.Name, path)
	}
	return path, r.pair(n, "imagewidth", "imageheight", r.pair(element, "width", "height", geom.Vec{}))
}

// tilesets is the tilesets of a map or a template, in the order of their first ids.
type tilesets []firstID

type firstID struct {
	id  int
	set *tileset
}

func (r *reader) readTilesets(parent *node) (sets tilesets) {
	for n := range parent.all("tileset") {
		sets = append(sets, firstID{r.whole(n, "firstgid", 1, 1), r.findTileset(n)})
	}
	slices.SortStableFunc(sets, func(a, b firstID) int { return cmp.Compare(a.id, b.id) })
	return sets
}

func (r *reader) findTileset(n *node) *tileset {
	ref := n.get("source")
	if ref == "" || strings.HasPrefix(ref, ":/") || strings.HasPrefix(ref, "qrc:") || r.Err != nil { // those are built into Tiled
		return r.readTileset(n)
	}
	name := r.files.Resolve(n.at.File.Name, ref)
	if r.setFiles[name] == nil {
		root, err := r.open(name, "tileset")
		switch {
		case errors.Is(err, fs.ErrNotExist):
			r.setFiles[name] = &tileset{absent: fmt.Errorf("its tileset is missing: %w", err)}
		case err != nil:
			r.Fail(n.at, "the tileset cannot be read: %w", err)
			return &tileset{}
		default:
			r.setFiles[name] = r.readTileset(root)
		}
	}
	return r.setFiles[name]
}

func (r *reader) readTileset(n *node) *tileset {
	set := &tileset{marks: r.readMarks(n, ""), tiles: map[int]*classify.Tile{}, anchor: geom.V(0, 1)}
	set.toGrid, set.fits = n.get("tilerendersize") == "grid", n.get("fillmode") == "preserve-aspect-fit"
	set.plain = classify.Tile{Set: set.marks.Name, Size: r.pair(n, "tilewidth", "tileheight", r.result.Cell), Offset: r.pair(n.child("tileoffset"), "x", "y", geom.Vec{})}
	set.marks.Name, set.plain.Parent = "", &set.marks
	path, size := r.imageOf(n)
	set.sheet = sheet{path, int(r.number(n, "columns", 0)), int(r.number(n, "margin", 0)), int(r.number(n, "spacing", 0))}
	if stride := int(set.plain.Size.X) + set.sheet.spacing; set.sheet.columns < 1 && stride > 0 {
		set.sheet.columns = (int(size.X) - set.sheet.margin + set.sheet.spacing) / stride
	}
	alignments := []string{"topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"}
	if i := slices.Index(alignments, n.get("objectalignment")); i >= 0 {
		set.anchor = geom.V(float64(i%3)/2, float64(i/3)/2)
	}
	for tile := range n.all("tile") {
		r.described++
		if r.Within(tile.at, r.described, classify.MaxItems, "the tilesets describe more than %d tiles") {
			r.readTile(tile, set)
		}
	}
	return set
}

func (r *reader) readTile(n *node, set *tileset) {
	t := set.tile(r.whole(n, "id", 0, -1)) // old JSON describes a tile in two places
	r.addProperties(&t.Marks, n)
	if class := cmp.Or(n.get("type"), n.get("class")); class != "" {
		t.Classes, t.Parent = []string{class}, r.defaultsOf(class, &set.marks)
	}
	file, size := r.imageOf(n)
	t.Size = r.pair(n, "width", "height", cmp.Or(size, t.Size))
	if file != "" {
		t.Image, t.Picture = source.Stem(file), level.Frame{Image: file, From: rectOf(r.pair(n, "x", "y", geom.Vec{}), t.Size)}
	}
	for frame := range n.child("animation").all("frame") {
		t.Frames = append(t.Frames, classify.Frame{Tile: set.tile(r.whole(frame, "tileid", 0, 0)), Seconds: r.number(frame, "duration", 0) / 1000})
	}
	if t.Size.X <= 0 || t.Size.Y <= 0 { // Tiled writes this of an image that it cannot find
		t.Size = r.result.Cell
	}
	for object := range n.child("objectgroup").all("object") {
		if o := r.readObject(object, geom.Vec{}); o != nil && !o.Point {
			inShares := classify.FromBox(geom.R(0, 0, 1, 1)).Apply(o.Transform.Apply(o.Shape).Map(func(p geom.Vec) geom.Vec { return geom.V(p.X/t.Size.X, p.Y/t.Size.Y) }))
			points, _ := inShares.Points()
			if r.spend(object.at, len(points)) && inShares != (world.Shape{}) {
				t.Colliders = append(t.Colliders, classify.Collider{Marks: o.Marks, Shape: inShares})
			}
		}
	}
}

func (s *tileset) tile(id int) *classify.Tile {
	if s.tiles[id] == nil {
		t := s.plain
		t.ID, s.tiles[id] = id, &t
		if sheet := s.sheet; sheet.image != "" && sheet.columns > 0 {
			stride := t.Size.Add(geom.V(float64(sheet.spacing), float64(sheet.spacing)))
			corner := geom.V(float64(sheet.margin)+float64(id%sheet.columns)*stride.X, float64(sheet.margin)+float64(id/sheet.columns)*stride.Y)
			t.Picture = level.Frame{Image: sheet.image, From: rectOf(corner, t.Size)}
		}
	}
	return s.tiles[id]
}

func rectOf(corner, size geom.Vec) image.Rectangle {
	return image.Rect(0, 0, int(size.X), int(size.Y)).Add(image.Pt(int(corner.X), int(corner.Y)))
}

// find returns the tile of a global id, whose flags it ignores.
func (sets tilesets) find(gid uint32) (*tileset, *classify.Tile, error) {
	id := int(gid &^ classify.Flags)
	i := sort.Search(len(sets), func(i int) bool { return sets[i].id > id }) - 1
	switch {
	case len(sets) == 0: // scripts write maps of bare numbers
		return &tileset{anchor: geom.V(0, 1)}, &classify.Tile{ID: id - 1}, nil
	case i < 0:
		return nil, nil, fmt.Errorf("tile %d is in no tileset", id)
	case sets[i].set.absent != nil:
		return nil, nil, fmt.Errorf("tile %d is used, but %w", id, sets[i].set.absent)
	case sets[i].set.tiles == nil:
		return nil, nil, fmt.Errorf("the tileset of tile %d cannot be read", id)
	}
	return sets[i].set, sets[i].set.tile(id - sets[i].id), nil
}

// layerTile returns a tile as a tile layer draws it.
func (sets tilesets) layerTile(gid uint32, cell geom.Vec) (*classify.Tile, error) {
	set, t, err := sets.find(gid)
	if err != nil || !set.toGrid {
		return t, err
	}
	scaled := *t
	scaled.Size = cell
	if set.fits {
		scaled.Size = fitted(t.Size, cell)
		spare := cell.Sub(scaled.Size).Scale(0.5)
		scaled.Offset = t.Offset.Add(geom.V(spare.X, -spare.Y))
	}
	return &scaled, nil
}

func (sets tilesets) forCells(cell geom.Vec) func(gid uint32) (*classify.Tile, error) {
	return func(gid uint32) (*classify.Tile, error) { return sets.layerTile(gid, cell) }
}

// fitted returns the largest size with the same proportions that fits the room.
func fitted(size, room geom.Vec) geom.Vec {
	if size.X <= 0 || size.Y <= 0 {
		return room
	}
	return size.Scale(min(room.X/size.X, room.Y/size.Y))
}
