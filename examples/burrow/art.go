package main

import (
	_ "image/png" // registers the format

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
)

// loadImages opens the images that a map's tiles name.
func loadImages(d *level.Data) (images map[string]*ebiten.Image, err error) {
	images = map[string]*ebiten.Image{}
	for _, layer := range d.Layers {
		for _, t := range layer.Tiles {
			if images[t.Image] != nil {
				continue
			}
			if images[t.Image], _, err = ebitenutil.NewImageFromFileSystem(assets, t.Image); err != nil {
				return nil, err
			}
		}
	}
	return images, nil
}

// drawMap draws the map as it looks in Tiled.
func (w *window) drawMap(screen *ebiten.Image, view geom.Rect) {
	for _, layer := range w.game.Level().Data.Layers {
		seen := geom.R(view.Min.X*layer.Parallax.X, view.Min.Y*layer.Parallax.Y, screenWidth, screenHeight)
		for _, t := range layer.Tiles {
			if layer.Hidden || !t.Box.Overlaps(seen) {
				continue
			}
			var op ebiten.DrawImageOptions
			op.GeoM.Translate(-float64(t.From.Dx())/2, -float64(t.From.Dy())/2)
			if t.Flip.X {
				op.GeoM.Scale(-1, 1)
			}
			if t.Flip.Y {
				op.GeoM.Scale(1, -1)
			}
			op.GeoM.Translate(t.Box.Center().X-seen.Min.X, t.Box.Center().Y-seen.Min.Y)
			op.ColorScale.ScaleAlpha(float32(layer.Opacity))
			if tile, ok := w.images[t.Image].SubImage(t.From).(*ebiten.Image); ok {
				screen.DrawImage(tile, &op)
			}
		}
	}
}
