// Package art opens the images that a level names, and draws its layers.
package art

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	_ "image/gif" // these register their formats
	_ "image/jpeg"
	_ "image/png"
	"math"

	_ "golang.org/x/image/bmp" // so does this
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
	_ "golang.org/x/image/webp" // and this

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/level"
)

// The limits, in pixels, of one image and of all those in a drawing.
const (
	maxImage   = 4096 * 8192
	maxDrawing = 4 * maxImage
)

// File is an image that has been looked at, but not decoded.
type File struct {
	Data   []byte
	Format string // such as "png"
	pixels int
}

// Read returns a file if it is an image within the limit.
func Read(path string) (File, error) {
	data, err := textfile.Read(path)
	if err != nil {
		return File{}, err
	}
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return File{}, textfile.Errorf(path, 0, "this is no PNG, JPEG, GIF, BMP or WebP image")
	}
	if config.Width > maxImage/max(config.Height, 1) {
		return File{}, textfile.Errorf(path, 0, "an image of %d×%d is too large; the limit is as many pixels as 4096×8192", config.Width, config.Height)
	}
	return File{data, format, config.Width * config.Height}, nil
}

type painter struct {
	onto   draw.Image
	origin geom.Vec // the pixel of the level's 0,0
	scale  float64
	images map[string]image.Image // nil for one that cannot be had
	pixels int
	faults []error
}

// Draw draws the visible layers, with the level's 0,0 at a pixel. It returns why any image was left out.
func Draw(onto draw.Image, d *level.Data, origin geom.Vec, scale float64) []error {
	p := painter{onto: onto, origin: origin, scale: scale, images: map[string]image.Image{"": nil}}
	for _, l := range d.Layers {
		if l.Hidden {
			continue
		}
		var opts *draw.Options
		if l.Opacity < 1 {
			opts = &draw.Options{SrcMask: image.NewUniform(color.Alpha{uint8(255 * max(l.Opacity, 0))})}
		}
		for _, t := range l.Tiles {
			p.draw(t, geom.Vec{}, 0, opts)
		}
		for _, o := range l.Objects {
			if o.Tile.Sprite != nil {
				p.draw(o.Tile, o.Anchor, o.Degrees, opts)
			}
		}
	}
	return p.faults
}

func (p *painter) open(path string) (image.Image, error) {
	file, err := Read(path)
	if err != nil {
		return nil, err
	}
	if p.pixels+file.pixels > maxDrawing {
		return nil, textfile.Errorf(path, 0, "the level's images have more than %d pixels in all, which is the limit", maxDrawing)
	}
	p.pixels += file.pixels
	picture, _, err := image.Decode(bytes.NewReader(file.Data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return picture, nil
}

func (p *painter) draw(t level.Tile, pivot geom.Vec, degrees float64, opts *draw.Options) {
	picture, known := p.images[t.Image]
	if !known {
		var err error
		if picture, err = p.open(t.Image); err != nil {
			p.faults = append(p.faults, err)
		}
		p.images[t.Image] = picture
	}
	if picture == nil {
		return
	}
	from := t.From
	if from.Empty() {
		from = picture.Bounds()
	}
	if t.Box.Size() == (geom.Vec{}) { // the file does not state the image's size
		t.Box.Max = t.Box.Min.Add(geom.V(float64(from.Dx()), float64(from.Dy())))
	}
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	pixelOf := func(x, y int) geom.Vec {
		share := flipped(geom.V(float64(x-from.Min.X)/float64(from.Dx()), float64(y-from.Min.Y)/float64(from.Dy())), t.Flip)
		v := geom.V(t.Box.Min.X+share.X*t.Box.Size().X, t.Box.Min.Y+share.Y*t.Box.Size().Y).Sub(pivot)
		return geom.V(v.X*cos-v.Y*sin, v.X*sin+v.Y*cos).Add(pivot).Scale(p.scale).Add(p.origin)
	}
	at := pixelOf(0, 0)
	across, down := pixelOf(1, 0).Sub(at), pixelOf(0, 1).Sub(at)
	if from = from.Intersect(picture.Bounds()); !from.Empty() && across.X*down.Y != across.Y*down.X {
		draw.NearestNeighbor.Transform(p.onto, f64.Aff3{across.X, down.X, at.X, across.Y, down.Y, at.Y}, picture, from, draw.Over, opts)
	}
}

// flipped returns where a point of the unit square goes.
func flipped(v geom.Vec, flip level.Flip) geom.Vec {
	if flip.Diagonal {
		v.X, v.Y = v.Y, v.X
	}
	if flip.X {
		v.X = 1 - v.X
	}
	if flip.Y {
		v.Y = 1 - v.Y
	}
	return v
}
