package main

import (
	"fmt"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
)

var (
	sky   = color.RGBA{0x8f, 0xbc, 0xe0, 0xff}
	wood  = color.RGBA{0xc9, 0x8b, 0x4e, 0xff}
	brass = color.RGBA{0xff, 0xc5, 0x3d, 0xff}
	red   = color.RGBA{0xe5, 0x48, 0x4d, 0xff}
	green = color.RGBA{0x62, 0xd2, 0x9a, 0xff}
	coral = color.RGBA{0xff, 0x6b, 0x4a, 0xff}
	brown = color.RGBA{0x6b, 0x42, 0x26, 0xff}
)

// sprites draws each kind of thing as boxes, in shares of its own.
var sprites = map[level.Meaning]struct {
	color color.Color
	boxes []geom.Rect
}{
	level.OneWay:    {wood, []geom.Rect{geom.R(0, 0, 1, 0.25)}},
	level.Key:       {brass, []geom.Rect{geom.R(0, 0.25, 0.4, 0.5), geom.R(0, 0.4375, 1, 0.125), geom.R(0.75, 0.5, 0.125, 0.25)}},
	level.Door:      {brass, []geom.Rect{geom.R(0.125, 0, 0.75, 1)}},
	level.Breakable: {wood, []geom.Rect{geom.R(0, 0, 0.9375, 0.4375), geom.R(0, 0.5, 0.4375, 0.4375), geom.R(0.5, 0.5, 0.4375, 0.4375)}},
	level.Enemy:     {red, []geom.Rect{geom.R(0.125, 0, 0.75, 0.25), geom.R(0, 0.25, 1, 0.5), geom.R(0.125, 0.75, 0.125, 0.25), geom.R(0.75, 0.75, 0.125, 0.25)}},
	level.Power:     {green, []geom.Rect{geom.R(0.25, 0.25, 0.3, 0.75), geom.R(0.25, 0.7, 0.6, 0.3)}},
	level.Goal:      {green, []geom.Rect{geom.R(0, 0, 0.125, 1), geom.R(0, 0, 1, 0.35)}},
}

func (w *window) Draw(screen *ebiten.Image) {
	lv, view := w.game.Level(), w.camera.View()
	fill := func(c color.Color, place, share geom.Rect) {
		at, size := place.Min.Sub(view.Min), place.Size()
		vector.FillRect(screen, float32(at.X+share.Min.X*size.X), float32(at.Y+share.Min.Y*size.Y),
			float32(share.Size().X*size.X), float32(share.Size().Y*size.Y), c, false)
	}
	sprite := func(is level.Meaning, place geom.Rect) {
		for _, share := range sprites[is].boxes {
			fill(sprites[is].color, place, share)
		}
	}
	creature := func(c color.Color, body *platformer.State) {
		fill(c, body.Bounds(), geom.R(0, 0, 1, 1))
		fill(color.White, body.Bounds(), geom.R(0.375+0.25*float64(body.Facing()), 0.2, 0.25, 0.25))
	}

	screen.Fill(sky)
	w.drawMap(screen, view)
	for i, thing := range lv.Things {
		if offset, present := w.game.Where(&w.hero, i); present {
			sprite(thing.Is, thing.Bounds().Add(offset))
		}
	}
	for i := range w.stoats {
		creature(brown, &w.stoats[i].body)
	}
	creature(coral, &w.hero.Body)

	task := "Fetch the key."
	if w.hero.Outcome == game.Finished {
		task = "Home! R plays again."
	} else if w.game.Has(&w.hero, "brass") {
		task = "Run home!"
	}
	ebitenutil.DebugPrintAt(screen, fmt.Sprintf("%s  Hearts: %d  Lives lost: %d", task, w.hearts(), w.deaths), 4, 0)
}
