package picture

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/fogleman/gg"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/internal/format/art"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/world"
)

// finePixels is the least height of a cell in which tiles are drawn with their shapes.
const finePixels = 4

func (p *Picture) drawLevel() {
	lv := p.level
	if lv.Rooms() == nil {
		p.block(rgb(0xeef4fb), lv.Bounds())
	}
	for i := range lv.Rooms() {
		p.block(rgb(0xeef4fb), lv.RoomBox(i))
	}
	if lv.Data == nil {
		p.drawTerrain()
	} else {
		p.drawArtUnderTerrain()
	}
	p.drawThings(false)
	p.drawRooms()
	if lv.Start != nil {
		size := lv.Cell.Y * 0.75
		p.Fill(Route(), geom.R(lv.Start.X-size/2, lv.Start.Y-size, size, size))
		p.Label(Route(), geom.V(lv.Start.X, lv.Start.Y-size), "start")
	}
}

// drawRooms outlines each room of a world, and names it if there is space.
func (p *Picture) drawRooms() {
	for i, room := range p.level.Rooms() {
		box := p.level.RoomBox(i)
		p.Line(rgb(0x9aa7bd), 1, corners(box)...)
		if width, _ := p.dc.MeasureString(room.Name); width+12 < box.Size().X*p.scale {
			p.Label(rgb(0x5b6782), box.Min.Add(geom.V(width/2+6, 22).Scale(1/p.scale)), room.Name)
		}
	}
}

func (p *Picture) drawThings(terrain bool) {
	for i := range p.level.Things {
		if t := &p.level.Things[i]; (meaning.Of(t.Is).Form == meaning.Terrain) == terrain {
			p.drawThing(t)
		}
	}
}

func (p *Picture) drawTerrain() {
	lv := p.level
	for at, parts := range lv.Tiles() {
		for _, part := range parts {
			p.drawTile(part, lv.CellBox(at.X, at.Y))
		}
	}
	p.drawThings(true)
}

func (p *Picture) drawArtUnderTerrain() {
	page := p.dc
	canvas, ok := page.Image().(*image.RGBA)
	if !ok {
		return
	}
	inside, _ := canvas.SubImage(canvas.Rect.Inset(margin)).(draw.Image)
	if faults := art.Draw(inside, p.level.Data, geom.V(margin, margin).Sub(p.corner.Scale(p.scale)), p.scale); len(faults) > 0 {
		p.footnote = fmt.Sprintf("Left out: %s, such as %v", words.Count(len(faults), "image"), faults[0])
	}
	p.dc = gg.NewContext(page.Width(), page.Height())
	p.dc.SetFontFace(face(11))
	p.drawTerrain()
	draw.DrawMask(canvas, canvas.Rect, p.dc.Image(), image.Point{}, image.NewUniform(color.Alpha{110}), image.Point{}, draw.Over)
	p.dc = page
}

// block paints whole pixels, far faster than a path.
func (p *Picture) block(c color.Color, box geom.Rect) {
	left, top := p.pixel(box.Min)
	right, bottom := p.pixel(box.Max)
	r := image.Rect(int(math.Round(left)), int(math.Round(top)), int(math.Round(right)), int(math.Round(bottom)))
	if canvas, ok := p.dc.Image().(draw.Image); ok {
		draw.Draw(canvas, r, image.NewUniform(c), image.Point{}, draw.Over)
	}
}

func (p *Picture) partColor(part level.Part) color.NRGBA {
	switch {
	case part.Until != "" && part.Is != level.Hazard:
		return p.Named(part.Until)
	case part.Is == level.Solid && part.Tag != "":
		return rgb(0x6b93b8)
	}
	return ColorOf(part.Is)
}

func (p *Picture) drawTile(part level.Part, cell geom.Rect) {
	if p.level.Cell.Y*p.scale < finePixels || part.Shape == (world.Shape{}) && signOf(part) == meaning.Fill {
		p.block(p.partColor(part), cell)
		return
	}
	size := cell.Size()
	part.Shape = cmp.Or(part.Shape, world.Box(geom.R(0, 0, 1, 1))).Map(func(v geom.Vec) geom.Vec {
		return cell.Min.Add(geom.V(v.X*size.X, v.Y*size.Y))
	})
	p.drawPart(part)
}

func signOf(part level.Part) meaning.Sign { return meaning.Of(part.Is).Look.Sign }

func (p *Picture) drawPart(part level.Part) {
	c, box, cell := p.partColor(part), part.Shape.Bounds(), p.level.Cell
	points, filled := part.Shape.Points()
	switch {
	case !filled:
		p.Line(c, 2.5, points...)
	case signOf(part) == meaning.Dot:
		p.Dot(c, max(min(box.Size().X, box.Size().Y)*p.scale/4, 1.5), box.Center())
	case signOf(part) == meaning.Gem:
		middle, half := box.Center(), min(box.Size().X, box.Size().Y)*0.4
		p.polygon(c, middle.Add(geom.V(0, -half)), middle.Add(geom.V(half, 0)), middle.Add(geom.V(0, half)), middle.Add(geom.V(-half, 0)))
	case signOf(part) == meaning.Brick:
		p.polygon(c, points...)
		middle := box.Center()
		p.Line(Faint(Ink(), 0.4), 1, append(corners(box), geom.V(box.Min.X, middle.Y), geom.V(box.Max.X, middle.Y), middle, geom.V(middle.X, box.Max.Y))...)
	case signOf(part) == meaning.Rungs:
		p.block(Faint(c, 0.25), box)
		for y, end := max(box.Min.Y, p.corner.Y), min(box.Max.Y, p.level.Bounds().Max.Y); y < end; y += max(cell.Y/2, 3/p.scale) {
			p.block(c, geom.R(box.Min.X, y, box.Size().X, max(cell.Y/8, 1/p.scale)))
		}
	case signOf(part) == meaning.Ledge && part.Shape == world.Box(box):
		p.block(Faint(c, 0.2), box)
		p.block(c, geom.R(box.Min.X, box.Min.Y, box.Size().X, max(min(box.Size().Y, cell.Y/4), 1/p.scale)))
	default:
		p.polygon(c, points...)
	}
}

func (p *Picture) polygon(c color.Color, points ...geom.Vec) {
	p.trace(points)
	p.dc.SetColor(c)
	p.dc.Fill()
}

func (p *Picture) drawThing(t *level.Thing) {
	box := t.Bounds()
	if len(t.Path.Stops) > 0 {
		track := []geom.Vec{box.Center()}
		for _, stop := range t.Path.Stops {
			track = append(track, box.Center().Add(stop))
		}
		c := p.partColor(t.Part)
		if t.After != "" {
			c = p.Named(t.After)
		}
		p.dc.SetDash(3, 4)
		p.Line(c, 1.5, track...)
		p.dc.SetDash()
		p.Dot(c, 2.5, track[len(track)-1])
	}
	switch radius := max(min(box.Size().X, box.Size().Y)*p.scale*0.4, 2); signOf(t.Part) {
	case meaning.Ring:
		p.Dot(p.Named(t.Name), radius, box.Center())
		p.Dot(Paper(), radius/2.5, box.Center())
	case meaning.Frame:
		c := p.Named(cmp.Or(t.Traits.To, t.Name))
		p.Outline(c, box)
		p.Dot(c, radius/2, box.Center())
		if t.Is == level.Teleporter {
			p.block(Faint(c, 0.3), box)
		}
	default:
		p.drawPart(t.Part)
	}
	if t.While != "" {
		p.dc.SetDash(3, 3)
		p.Outline(p.Named(t.While), box)
		p.dc.SetDash()
	}
	if t.Blink != (world.Blink{}) {
		p.Dot(Paper(), max(p.level.Cell.Y*p.scale/6, 1), box.Center())
	}
	if t.Is == level.Goal {
		p.Label(Good(), geom.V(box.Center().X, box.Min.Y), "goal")
	}
}
