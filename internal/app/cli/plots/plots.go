// Package plots draws measurements as PNG pictures.
package plots

import (
	"bytes"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

const dpi = 110

// style tells curves apart by colours that colour-blind readers can too, and then by dashes.
func style(curve int) draw.LineStyle {
	colors := []color.RGBA{
		{0, 114, 178, 255}, {230, 159, 0, 255}, {0, 158, 115, 255}, {213, 94, 0, 255}, {204, 121, 167, 255}, {40, 40, 40, 255}, {86, 180, 233, 255},
	}
	return draw.LineStyle{Color: colors[curve%len(colors)], Width: 1.5, Dashes: plotutil.Dashes(curve / len(colors))}
}

func newPlot(title, x, y string) *plot.Plot {
	p, grid := plot.New(), plotter.NewGrid()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, x, y
	grid.Horizontal.Color, grid.Vertical.Color = color.Gray{225}, color.Gray{225}
	p.Add(grid)
	return p
}

func encode(img *vgimg.Canvas) ([]byte, error) {
	var png bytes.Buffer
	_, err := vgimg.PngCanvas{Canvas: img}.WriteTo(&png)
	return png.Bytes(), err
}
