package playserver

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/app/rpc"
	"github.com/loikka/loikka/internal/format/art"
	"github.com/loikka/loikka/level"
)

// This file gives the page what the editor saved, to draw and to click on.

// maxArtTiles bounds what the page has to go through in a frame.
const maxArtTiles = 1 << 19

// Art is art.json. Each Marks lists the left sides of the lines of legend that would pick something, the narrowest first.
type Art struct {
	Images  int         `json:"images"` // each is fetched by its number
	Sprites []ArtSprite `json:"sprites"`
	Layers  []ArtLayer  `json:"layers"`
}

// ArtSprite is a part of an image.
type ArtSprite struct {
	Image int      `json:"image"` // -1 for none
	From  [4]int   `json:"from"`
	Marks []string `json:"marks"`
}

// ArtLayer is a layer.
type ArtLayer struct {
	Name     string      `json:"name"`
	Mark     string      `json:"mark"`
	Hidden   bool        `json:"hidden"`
	Opacity  float64     `json:"opacity"`
	Parallax [2]float64  `json:"parallax"`
	Tiles    []ArtTile   `json:"tiles"`
	Objects  []ArtObject `json:"objects"`
}

// ArtTile is left, top, width, height, the sprite, and the flips: 1 for the diagonal, 2 for x and 4 for y.
type ArtTile [6]float32

// ArtObject is an object. A point has no outline.
type ArtObject struct {
	Label   string       `json:"label"`
	Marks   []string     `json:"marks"`
	Anchor  [2]float64   `json:"anchor"`
	Outline [][2]float64 `json:"outline"`
	Tile    *ArtTile     `json:"tile,omitempty"`
	Degrees float64      `json:"degrees"`
}

// artist turns a level's data into Art.
type artist struct {
	Art
	paths   []string
	sprites map[spriteOn]int
}

// spriteOn is a sprite, and its layer if it is a value: each IntGrid has its own numbers.
type spriteOn struct {
	*level.Sprite
	grid string
}

func mark(by level.Selector, match string) string {
	return strings.TrimSuffix(level.Rule{By: by, Match: match}.String(), ": ")
}

func pair(v geom.Vec) [2]float64 { return [2]float64{v.X, v.Y} }

func newArtist(d *level.Data) *artist {
	a, room := &artist{sprites: map[spriteOn]int{}}, maxArtTiles
	for _, l := range d.Layers {
		out := ArtLayer{Name: l.Name, Mark: mark(level.ByLayer, l.Name), Hidden: l.Hidden, Opacity: l.Opacity, Parallax: pair(l.Parallax)}
		for _, t := range l.Tiles[:min(len(l.Tiles), room)] {
			out.Tiles = append(out.Tiles, a.tile(t, &l))
		}
		room -= len(out.Tiles)
		for _, o := range l.Objects {
			out.Objects = append(out.Objects, a.object(o, &l))
		}
		a.Layers = append(a.Layers, out)
	}
	a.Images = len(a.paths)
	rpc.FillNils(&a.Art)
	return a
}

func (a *artist) tile(t level.Tile, l *level.Layer) ArtTile {
	key := spriteOn{Sprite: t.Sprite}
	if l.Values {
		key.grid = l.Name
	}
	if _, known := a.sprites[key]; !known {
		a.sprites[key], a.Sprites = len(a.Sprites), append(a.Sprites, a.sprite(key))
	}
	flips := 0
	for i, flipped := range []bool{t.Flip.Diagonal, t.Flip.X, t.Flip.Y} {
		if flipped {
			flips |= 1 << i
		}
	}
	return ArtTile{float32(t.Box.Min.X), float32(t.Box.Min.Y), float32(t.Box.Size().X), float32(t.Box.Size().Y), float32(a.sprites[key]), float32(flips)}
}

func (a *artist) sprite(s spriteOn) ArtSprite {
	if s.Image != "" && !slices.Contains(a.paths, s.Image) {
		a.paths = append(a.paths, s.Image)
	}
	out := ArtSprite{Image: slices.Index(a.paths, s.Image), From: [4]int{s.From.Min.X, s.From.Min.Y, s.From.Dx(), s.From.Dy()}}
	if s.grid != "" {
		out.Marks = []string{mark(level.ByValue, fmt.Sprintf("%d in %s", s.ID, s.grid))}
	} else if s.Set != "" {
		out.Marks = append([]string{mark(level.ByTile, fmt.Sprintf("%s %d", s.Set, s.ID))}, marksOf(s.Class, "", s.Fields)...)
	}
	return out
}

func marksOf(class, name string, fields level.Fields) (marks []string) {
	const most = 4
	if class != "" {
		marks = append(marks, mark(level.ByClass, class))
	}
	if name != "" {
		marks = append(marks, mark(level.ByName, name))
	}
	for _, f := range fields[:min(len(fields), most)] {
		switch f.Value.(type) {
		case string, bool, int:
			if text := fmt.Sprint(f.Value); text != "" && len(text) <= 40 {
				marks = append(marks, mark(level.ByProperty, f.Name+"="+text))
			}
		}
	}
	return marks
}

func (a *artist) object(o level.Object, l *level.Layer) ArtObject {
	label := strings.TrimSpace(o.Class + " " + o.Name)
	if strings.HasPrefix(o.Name, o.Class) {
		label = o.Name
	}
	out := ArtObject{Label: label, Marks: marksOf(o.Class, o.Name, o.Fields), Anchor: pair(o.Anchor), Degrees: o.Degrees}
	points, filled := o.Shape.Points()
	if filled && len(points) > 0 {
		points = append(points, points[0])
	}
	for _, p := range points {
		out.Outline = append(out.Outline, pair(p))
	}
	if o.Tile.Sprite != nil {
		out.Tile = new(a.tile(o.Tile, l))
		if own := a.Sprites[int(out.Tile[4])].Marks; len(out.Marks) == 0 {
			out.Marks = own
		}
	}
	return out
}

// artOf returns the art of the level that a request names, or nil.
func (s *Server) artOf(r *http.Request) *artist {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, entries := range s.levels {
		for _, entry := range entries {
			if entry.Name == r.URL.Query().Get("level") && entry.Level.Data != nil {
				return entry.art()
			}
		}
	}
	return nil
}

func (s *Server) getArt(w http.ResponseWriter, r *http.Request) {
	a := s.artOf(r)
	if a == nil {
		http.NotFound(w, r)
		return
	}
	sendJSON(w, a.Art)
}

// getImage serves an image that a level names. One that is missing or is no image has no content.
func (s *Server) getImage(w http.ResponseWriter, r *http.Request) {
	a := s.artOf(r)
	n, err := strconv.Atoi(r.URL.Query().Get("n"))
	if a == nil || err != nil || n < 0 || n >= len(a.paths) {
		http.NotFound(w, r)
		return
	}
	file, err := art.Read(a.paths[n])
	if err != nil {
		w.WriteHeader(http.StatusNoContent)
		return
	}
	w.Header().Set("Content-Type", "image/"+file.Format)
	_, _ = w.Write(file.Data) // only a page that has gone can make it fail
}
