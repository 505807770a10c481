package plots

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/loikka/loikka/feel"
)

const (
	width, height = 900, 560 // in points
	legendWidth   = 130
	gutter        = 16
	longestName   = 22
)

// Preset is a measured preset.
type Preset struct {
	Name   string
	Report feel.Report
}

type panel struct {
	title, x, y string
	curve       func(*feel.Report) plotter.XYs
}

func panels() [][]panel {
	const seconds, tiles, speed = "seconds", "tiles", "tiles a second"
	return [][]panel{{
		{"Running jump", tiles, tiles, func(r *feel.Report) plotter.XYs { return path(r, &r.Run.Jump) }},
		{"Full jump from rest", seconds, tiles, func(r *feel.Report) plotter.XYs { return heights(r, &r.Jump) }},
		{"Tap jump", seconds, tiles, func(r *feel.Report) plotter.XYs { return heights(r, &r.Tap) }},
	}, {
		{"Speeding up", seconds, speed, func(r *feel.Report) plotter.XYs { return speeds(r, &r.Run.Start) }},
		{"Letting go", seconds, speed, func(r *feel.Report) plotter.XYs { return speeds(r, &r.Run.Stop) }},
		{"Turning round", seconds, speed, func(r *feel.Report) plotter.XYs { return speeds(r, &r.Run.Turn) }},
	}}
}

func path(r *feel.Report, a *feel.Arc) (points plotter.XYs) {
	for _, feet := range a.Path {
		points = append(points, plotter.XY{X: feet.X / r.Tile, Y: max(-feet.Y, 0) / r.Tile})
	}
	return points
}

func heights(r *feel.Report, a *feel.Arc) plotter.XYs {
	points := path(r, a)
	for tick := range points {
		points[tick].X = float64(tick) / float64(r.TickRate)
	}
	return points
}

func speeds(r *feel.Report, c *feel.Change) (points plotter.XYs) {
	for tick, speed := range c.Speeds {
		points = append(points, plotter.XY{X: float64(tick) / float64(r.TickRate), Y: speed / r.Tile})
	}
	return points
}

func (pn panel) plot(presets []Preset) (*plot.Plot, error) {
	p := newPlot(pn.title, pn.x, pn.y)
	for i := range presets {
		line, err := plotter.NewLine(pn.curve(&presets[i].Report))
		if err != nil {
			return nil, err
		}
		line.LineStyle = style(i)
		p.Add(line)
	}
	p.Y.Max += (p.Y.Max - p.Y.Min) / 25 // so that the highest line is not cut in half
	return p, nil
}

// Feel draws presets' jump arcs and speed curves, in tiles and seconds.
func Feel(presets []Preset) ([]byte, error) {
	var plots [][]*plot.Plot
	for row, panels := range panels() {
		plots = append(plots, make([]*plot.Plot, len(panels)))
		for col, pn := range panels {
			p, err := pn.plot(presets)
			if err != nil {
				return nil, err
			}
			plots[row][col] = p
		}
	}
	img := vgimg.NewWith(vgimg.UseWH(width+legendWidth, height), vgimg.UseDPI(dpi))
	page := draw.Crop(draw.New(img), gutter, 0, gutter, -gutter)
	tiles := draw.Tiles{Rows: len(plots), Cols: len(plots[0]), PadX: gutter, PadY: gutter}
	for row, canvases := range plot.Align(plots, tiles, draw.Crop(page, 0, -legendWidth-gutter, 0, 0)) {
		for col, canvas := range canvases {
			plots[row][col].Draw(canvas)
		}
	}
	legend(presets).Draw(draw.Crop(page, width-gutter, 0, 0, -gutter))
	return encode(img)
}

func legend(presets []Preset) *plot.Legend {
	l := plot.NewLegend()
	l.Top, l.Left, l.Padding = true, true, vg.Points(4)
	for i, p := range presets {
		name := []rune(p.Name)
		if len(name) > longestName {
			name = append([]rune{'…'}, name[len(name)-longestName+3:]...)
		}
		l.Add(string(name), &plotter.Line{LineStyle: style(i)})
	}
	return &l
}
