package picture

import (
	"cmp"
	"image/color"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/level"
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// Faint returns c with that share of its cover, from 0 to 1.
func Faint(c color.NRGBA, cover float64) color.NRGBA {
	c.A = uint8(255 * cover)
	return c
}

// Paper is the colour around a drawing.
func Paper() color.NRGBA { return rgb(0xffffff) }

// Ink is the colour of text.
func Ink() color.NRGBA { return rgb(0x1f2937) }

// Route is the colour of a way through a level.
func Route() color.NRGBA { return rgb(0x2563eb) }

// Good is the colour of what can be reached.
func Good() color.NRGBA { return rgb(0x16a34a) }

// Caution is the colour of what is tight or unsure.
func Caution() color.NRGBA { return rgb(0xea8a00) }

// Bad is the colour of what blocks or kills.
func Bad() color.NRGBA { return rgb(0xdc2626) }

// ColorOf returns the colour that a meaning is drawn in.
func ColorOf(is level.Meaning) color.NRGBA {
	hex := meaning.Of(is).Look.Color
	return color.NRGBA{uint8(hex >> 24), uint8(hex >> 16), uint8(hex >> 8), uint8(hex)}
}

// Named returns the colour that ties a key or a switch to what it works: that of
// its name, if it is one, and otherwise the next that the picture has not used.
func (p *Picture) Named(name string) color.NRGBA {
	colors := []uint32{0xe11d48, 0x1d4ed8, 0xea580c, 0x7c3aed, 0xf472b6, 0xca9a04, 0x0891b2, 0x65a30d}
	if _, known := p.names[name]; !known {
		if len(p.names) == 0 {
			p.reserveColors()
		}
		p.names[name] = cmp.Or(colorIn(name), p.nextColor(len(colors)))
	}
	return rgb(colors[p.names[name]-1])
}

// colorIn returns the number of the colour that a name has in it, from 1, or 0.
func colorIn(name string) int {
	names := []string{"red", "blue", "orange", "purple", "pink", "yellow", "cyan", "green"}
	for _, word := range strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if i := slices.Index(names, word); i >= 0 {
			return i + 1
		}
	}
	return 0
}

// reserveColors keeps the colours that the level's things are named after for those.
func (p *Picture) reserveColors() {
	for i := range p.level.Things {
		if name := p.level.Things[i].Name; colorIn(name) != 0 {
			p.names[name] = colorIn(name)
		}
	}
}

func (p *Picture) nextColor(count int) int {
	used := slices.Collect(maps.Values(p.names))
	for n := 1; n <= count; n++ {
		if !slices.Contains(used, n) {
			return n
		}
	}
	return len(used)%count + 1
}
