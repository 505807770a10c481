package plots

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/loikka/loikka/geom"
)

// Bird is a measured glide polar. Each point is a speed and the sink at that speed.
type Bird struct {
	Name   string
	Glides []geom.Vec
	Best   geom.Vec
}

// Polar draws sink against speed, downward from the origin. The line from there touches each curve at its best glide.
func Polar(birds []Bird) ([]byte, error) {
	p := newPlot("", "speed, m/s", "sink, m/s")
	p.Y.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
	p.Legend.Left, p.Legend.XOffs, p.Legend.YOffs, p.Legend.Padding = true, gutter, gutter, vg.Points(4)
	for i, bird := range birds {
		var points plotter.XYs
		for _, glide := range bird.Glides {
			points = append(points, plotter.XY(glide))
		}
		curve, err := plotter.NewLine(points)
		if err != nil {
			return nil, err
		}
		tangent, best, err := plotter.NewLinePoints(plotter.XYs{{}, plotter.XY(bird.Best)})
		if err != nil {
			return nil, err
		}
		curve.LineStyle = style(i)
		tangent.Color, tangent.Width, tangent.Dashes = curve.Color, 0.5, []vg.Length{3, 3}
		best.Color, best.Radius, best.XYs = curve.Color, 3.5, best.XYs[1:]
		p.Add(curve, tangent, best)
		p.Legend.Add(bird.Name, curve)
	}
	img := vgimg.NewWith(vgimg.UseWH(600, 360), vgimg.UseDPI(dpi))
	p.Draw(draw.Crop(draw.New(img), gutter, -gutter, gutter, -gutter))
	return encode(img)
}
