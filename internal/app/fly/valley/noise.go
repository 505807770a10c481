package valley

import (
	"math"

	"github.com/loikka/loikka/flight"
)

// mul rounds a product, so that no platform fuses it with a sum, and the page and the command make one valley.
func mul(a, b float64) float64 { return float64(a * b) }

// ramp goes smoothly from 0 to 1 as x goes from one value to another.
func ramp(x, from, to float64) float64 {
	t := max(0, min((x-from)/(to-from), 1))
	return mul(t*t, 3-mul(2, t))
}

// noise is gradient noise on the ground plane, by its seed.
type noise uint32

// at returns a value from about -1 to 1, which varies over that many metres.
func (n noise) at(point flight.Vec, size float64) float64 {
	x, z := point.X/size+0.37, point.Z/size+0.61
	col, row := math.Floor(x), math.Floor(z)
	x, z = x-col, z-row
	corner := func(right, down float64) float64 {
		h := uint32(n) + uint32(int32(col+right))*0x9e3779b1 + uint32(int32(row+down))*0x85ebca77
		h = (h ^ h>>15) * 0x2c1b3c6d
		h = (h ^ h>>13) * 0x297a2d39
		return (mul(float64(h>>24)-127.5, x-right) + mul(float64(h>>16&255)-127.5, z-down)) / 70
	}
	mix := func(a, b, t float64) float64 { return a + mul(b-a, ramp(t, 0, 1)) }
	return mix(mix(corner(0, 0), corner(1, 0), x), mix(corner(0, 1), corner(1, 1), x), z)
}

// twist turns each octave against the last, which hides their grids.
func twist(v flight.Vec) flight.Vec {
	return flight.V(v.Dot(flight.V(1.6, 0, 1.2)), 0, v.Dot(flight.V(-1.2, 0, 1.6)))
}

// hills sums octaves, each half the size of the last.
func (n noise) hills(point flight.Vec, size float64, octaves int) (sum float64) {
	weight := 0.6
	for range octaves {
		sum += mul(weight, n.at(point, size))
		point, weight = twist(point), weight/2
	}
	return sum
}

// peaks sums folded octaves, from 0 to about 1. They have sharp crests, and are roughest where they are high.
func (n noise) peaks(point flight.Vec, size float64, octaves int) (sum float64) {
	weight, rough := 0.55, 1.0
	for range octaves {
		crest := 1 - math.Abs(n.at(point, size))
		crest = mul(crest*crest, rough)
		sum += mul(weight, crest)
		point, weight, rough = twist(point), weight*0.48, min(1, 1.5*crest)
	}
	return sum
}
