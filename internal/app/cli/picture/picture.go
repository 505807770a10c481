// Package picture draws levels, and routes and marks on them, as PNG files.
package picture

import (
	"bytes"
	"image/color"
	"math"

	"github.com/fogleman/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/format/safefile"
	"github.com/loikka/loikka/level"
)

// Sizes in pixels.
const (
	wantedSide   = 1400 // of a small level's longer side
	longestSide  = 8192
	mostPixels   = 16 << 20
	margin       = 16
	captionSize  = 14
	captionSpace = 22
)

// Picture is a drawing of a level. Its methods take the level's units, except where they say pixels.
type Picture struct {
	dc       *gg.Context
	level    *level.Level
	corner   geom.Vec // the point of the level at the top left margin
	scale    float64  // pixels for a unit
	captions []string
	footnote string         // follows them
	names    map[string]int // of keys and switches, with the numbers of their colours
}

// New draws a level, with some sky above it for jumps. If the level has its Data, its own art lies beneath.
func New(lv *level.Level) *Picture {
	area := lv.Bounds()
	area.Min.Y -= 2 * lv.Cell.Y
	size := area.Size()
	scale := min(max(wantedSide/max(size.X, size.Y), 12/lv.Cell.Y), max(40/lv.Cell.Y, 0.5))
	scale = min(scale, longestSide/max(size.X, size.Y), math.Sqrt(mostPixels/(size.X*size.Y)))
	if cell := math.Floor(scale * lv.Cell.Y); cell >= 1 {
		scale = cell / lv.Cell.Y // whole pixels leave no seams between tiles
	}
	p := &Picture{level: lv, corner: area.Min, scale: scale, names: map[string]int{}}
	p.dc = gg.NewContext(int(math.Ceil(size.X*scale))+2*margin, int(math.Ceil(size.Y*scale))+2*margin)
	p.dc.SetFontFace(face(11))
	p.dc.SetLineJoinRound()
	p.dc.SetColor(Paper())
	p.dc.Clear()
	p.drawLevel()
	return p
}

func face(size float64) font.Face {
	parsed, _ := opentype.Parse(gomedium.TTF) // the font is part of the program, and so cannot fail
	f, _ := opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72, Hinting: font.HintingFull})
	return f
}

func (p *Picture) pixel(v geom.Vec) (x, y float64) {
	const far = 4 * longestSide // the rasteriser's time grows with a shape's size, seen or not
	at := v.Sub(p.corner).Scale(p.scale)
	return margin + min(max(at.X, -far), far), margin + min(max(at.Y, -far), far)
}

func (p *Picture) trace(points []geom.Vec) {
	p.dc.NewSubPath()
	for _, point := range points {
		p.dc.LineTo(p.pixel(point))
	}
}

func corners(r geom.Rect) []geom.Vec {
	return []geom.Vec{r.Min, geom.V(r.Max.X, r.Min.Y), r.Max, geom.V(r.Min.X, r.Max.Y), r.Min}
}

// Fill paints boxes. Where they overlap, a see-through colour is laid on only once.
func (p *Picture) Fill(c color.Color, boxes ...geom.Rect) {
	for _, box := range boxes {
		p.trace(corners(box))
	}
	p.dc.SetColor(c)
	p.dc.Fill()
}

// Outline draws the edge of a box.
func (p *Picture) Outline(c color.Color, box geom.Rect) { p.Line(c, 2, corners(box)...) }

// Line joins points with a line that many pixels wide.
func (p *Picture) Line(c color.Color, pixels float64, points ...geom.Vec) {
	p.trace(points)
	p.dc.SetColor(c)
	p.dc.SetLineWidth(pixels)
	p.dc.Stroke()
}

// Dot draws a disc whose radius is that many pixels.
func (p *Picture) Dot(c color.Color, pixels float64, at geom.Vec) {
	x, y := p.pixel(at)
	p.dc.DrawCircle(x, y, pixels)
	p.dc.SetColor(c)
	p.dc.Fill()
}

// Label writes a short text on a plate just above a point.
func (p *Picture) Label(c color.Color, at geom.Vec, text string) {
	x, y := p.pixel(at)
	width, _ := p.dc.MeasureString(text)
	x, y = min(max(x, width/2+6), float64(p.dc.Width())-width/2-6), max(y-12, 9)
	p.dc.DrawRoundedRectangle(x-width/2-4, y-8, width+8, 16, 4)
	p.dc.SetColor(c)
	p.dc.Fill()
	p.dc.SetColor(color.White)
	p.dc.DrawStringAnchored(text, x, y+4, 0.5, 0)
}

// Caption adds a line of text above the drawing.
func (p *Picture) Caption(text string) { p.captions = append(p.captions, text) }

// Save writes the picture as a PNG file.
func (p *Picture) Save(path string) error {
	const leastWidth = 640
	width, letters := max(p.dc.Width(), leastWidth), face(captionSize)
	p.dc.SetFontFace(letters)
	var lines []string
	for _, caption := range append(p.captions, p.footnote) {
		lines = append(lines, p.dc.WordWrap(caption, float64(width-2*margin))...)
	}
	p.dc.SetFontFace(face(11))

	page := gg.NewContext(width, p.dc.Height()+len(lines)*captionSpace)
	page.SetColor(Paper())
	page.Clear()
	page.DrawImage(p.dc.Image(), 0, len(lines)*captionSpace)
	page.SetFontFace(letters)
	page.SetColor(Ink())
	for i, line := range lines {
		page.DrawString(line, margin, float64((i+1)*captionSpace+2))
	}
	var data bytes.Buffer
	if err := page.EncodePNG(&data); err != nil {
		return err
	}
	return safefile.Write(path, data.Bytes())
}
