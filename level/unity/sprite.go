package unity

import (
	"bytes"
	"cmp"
	"image"
	"image/png"
	"slices"
	"strconv"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level/internal/scene"
	"github.com/loikka/loikka/level/internal/source"
	"github.com/loikka/loikka/world"
)

// This file finds the outline of a sprite: the one that was drawn for it, or else one round its pixels.

// What is assumed for an outline that Unity makes each time, and does not save.
const (
	roundPixels = "outlines that are not saved are taken to go straight round the sprite's opaque pixels"
	wholeCells  = "tiles with no saved outline, and no PNG to take one from, are taken to fill their cells"
)

var assumptions = []string{roundPixels, wholeCells}

// maxPixels bounds the images of a scene together.
const maxPixels = 1 << 26

type texture struct {
	file     string
	settings *value
	picture  image.Image // nil if it cannot be read
	opened   bool
}

func (r *reader) textureOf(guid string, at source.Place) *texture {
	if r.textures[guid] != nil {
		return r.textures[guid]
	}
	t := &texture{file: r.fileOf(guid, at)}
	r.textures[guid] = t
	if t.file == "" {
		return t
	}
	meta, err := r.Files.Open(t.file + ".meta")
	if err != nil {
		r.fail(err)
		return t
	}
	const start = "\nTextureImporter:\n"
	if before, body, ok := strings.Cut(meta.Text, start); ok {
		t.settings = r.fields(&document{kind: "TextureImporter", at: meta.At(len(before) + 1), line: strings.Count(before+start, "\n"), body: body})
	}
	return t
}

func (r *reader) pictureOf(t *texture) image.Image {
	if t.opened || !strings.HasSuffix(strings.ToLower(t.file), ".png") {
		return t.picture
	}
	t.opened = true
	data, _ := r.Files.Bytes(t.file) // without it, the caller says what it assumes
	if size, err := png.DecodeConfig(bytes.NewReader(data)); err == nil && size.Width <= (maxPixels-r.pixels)/max(size.Height, 1) {
		r.pixels += size.Width * size.Height
		t.picture, _ = png.Decode(bytes.NewReader(data))
	}
	return t.picture
}

// sliceOf returns the settings of one sprite of a sheet, or nil. Each version of Unity names it in another way.
func (t *texture) sliceOf(id int64) *value {
	text := strconv.FormatInt(id, 10)
	name := t.settings.get("fileIDToRecycleName").get(text).String()
	for _, entry := range t.settings.get("internalIDToNameTable").list() {
		if entry.get("first").item(0).String() == text {
			name = entry.get("second").String()
		}
	}
	for _, slice := range t.settings.get("spriteSheet").get("sprites").list() {
		if slice.get("internalID").String() == text || name != "" && slice.get("name").String() == name {
			return slice
		}
	}
	return nil
}

// pivots lists where each alignment puts a sprite's origin, in shares of it.
var pivots = []geom.Vec{{X: 0.5, Y: 0.5}, {Y: 1}, {X: 0.5, Y: 1}, {X: 1, Y: 1}, {Y: 0.5}, {X: 1, Y: 0.5}, {}, {X: 0.5}, {X: 1}}

// spriteShapes returns the outline of a sprite, in units from its pivot, and what was assumed for it.
func (r *reader) spriteShapes(ref reference, at source.Place) (shapes []world.Shape, assumed string) {
	const sheet = 2
	t := r.textureOf(ref.guid, at)
	sprite, drawn := t.settings, t.settings.get("spriteSheet").get("physicsShape")
	if r.integer(t.settings.get("spriteMode"), 0) == sheet && r.work(at, 8*len(t.settings.get("spriteSheet").get("sprites").list())) {
		sprite = t.sliceOf(ref.id)
		drawn = sprite.get("physicsShape")
	}
	pixelsInUnit := r.number(t.settings.get("spritePixelsToUnits"), 100)
	if sprite == nil || pixelsInUnit <= 0 {
		return nil, wholeCells
	}
	pivot := r.vector(sprite.get("pivot", "spritePivot"), pivots[0])
	if alignment := r.integer(sprite.get("alignment"), 0); alignment >= 0 && alignment < int64(len(pivots)) {
		pivot = pivots[alignment]
	}
	rect, paths := sprite.get("rect"), r.paths(drawn)
	area := geom.R(r.number(rect.get("x"), 0), r.number(rect.get("y"), 0), r.number(rect.get("width"), 0), r.number(rect.get("height"), 0))
	if paths == nil || rect == nil && pivot != pivots[0] {
		picture := r.pictureOf(t)
		if picture == nil {
			return nil, wholeCells
		}
		if rect == nil {
			area.Max = geom.V(float64(picture.Bounds().Dx()), float64(picture.Bounds().Dy()))
		}
	}
	if paths == nil && r.work(at, int(min(area.Size().X*area.Size().Y, maxPixels))/4) {
		hull := opaqueHull(t.picture, area)
		paths = [][]geom.Vec{hull}
		if len(hull) != 4 || scene.Identity.Apply(scene.Polygon(hull)) != scene.Identity.Apply(scene.Rounded(area.Size(), 0)) {
			assumed = roundPixels
		}
	}
	middle := times(pivots[0].Sub(pivot), area.Size())
	for _, shape := range r.filled(paths, at) {
		if shape != (world.Shape{}) {
			shapes = append(shapes, shape.Map(func(p geom.Vec) geom.Vec { return geom.V((p.X+middle.X)/pixelsInUnit, (p.Y+middle.Y)/pixelsInUnit) }))
		}
	}
	return shapes, assumed
}

// opaqueHull returns the convex hull of the pixels in an area, from its middle and with y up.
// One that is nearly a box is that box, so that rounded corners leave no notches in a floor.
func opaqueHull(picture image.Image, area geom.Rect) []geom.Vec {
	const opaque, nearly = 0x8000, 0.9
	bounds := picture.Bounds()
	pixels := image.Rect(int(area.Min.X), int(area.Min.Y), int(area.Max.X), int(area.Max.Y)).Intersect(bounds)
	var points []geom.Vec
	for y := pixels.Min.Y; y < pixels.Max.Y; y++ {
		left, right := pixels.Min.X, pixels.Max.X
		isClear := func(x int) bool {
			_, _, _, alpha := picture.At(x, bounds.Max.Y-1-y).RGBA()
			return alpha < opaque
		}
		for left < right && isClear(left) {
			left++
		}
		for left < right && isClear(right-1) {
			right--
		}
		if left < right {
			points = append(points, scene.Corners(geom.R(float64(left), float64(y), float64(right-left), 1).Add(area.Center().Scale(-1)))...)
		}
	}
	hull, twiceArea := convexHull(points), 0.0
	for i := 2; i < len(hull); i++ {
		twiceArea += cross(hull[0], hull[i-1], hull[i])
	}
	if box := world.Polygon(hull...).Bounds(); len(hull) > 0 && twiceArea/2 >= nearly*box.Size().X*box.Size().Y {
		return scene.Corners(box)
	}
	return hull
}

func convexHull(points []geom.Vec) (hull []geom.Vec) {
	slices.SortFunc(points, func(a, b geom.Vec) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	for range min(len(points), 2) {
		from := len(hull)
		for _, p := range points {
			for len(hull) > from+1 && cross(hull[len(hull)-2], hull[len(hull)-1], p) <= 0 {
				hull = hull[:len(hull)-1]
			}
			hull = append(hull, p)
		}
		hull = hull[:len(hull)-1]
		slices.Reverse(points)
	}
	return hull
}
