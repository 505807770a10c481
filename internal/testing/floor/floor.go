// Package floor is the unit of speed: one tick of the simplest possible tile
// mover, on the workload that every speed figure uses. Do not tune it.
package floor

import "math/rand"

const (
	width, height = 256, 64
	bodies, ticks = 1000, 600
	shift         = 16
	one           = 1 << shift
	halfW, halfH  = 3 * one / 8, 3 * one / 4
	jumpBit       = 4
)

var solid [height][width]bool

type body struct {
	x, y, vy int32
	grounded bool
}

// step moves one axis at a time; no speed here exceeds a tile a tick.
func (b *body) step(keys byte) {
	if b.grounded && keys&jumpBit != 0 {
		b.vy = -18 * one / 60
	}
	b.vy = min(b.vy+50*one/3600, 30*one/60)

	dx := (int32(keys&3) - 1) * (8 * one / 60)
	top, bottom := (b.y-halfH)>>shift, (b.y+halfH-1)>>shift
	if col := (b.x + halfW - 1 + dx) >> shift; col > (b.x+halfW-1)>>shift && inColumn(col, top, bottom) {
		dx = col<<shift - halfW - b.x
	} else if col := (b.x - halfW + dx) >> shift; col < (b.x-halfW)>>shift && inColumn(col, top, bottom) {
		dx = (col+1)<<shift + halfW - b.x
	}
	b.x += dx

	dy := b.vy
	b.grounded = false
	left, right := (b.x-halfW)>>shift, (b.x+halfW-1)>>shift
	if row := (b.y + halfH - 1 + dy) >> shift; row > bottom && inRow(row, left, right) {
		dy, b.vy, b.grounded = row<<shift-halfH-b.y, 0, true
	} else if row := (b.y - halfH + dy) >> shift; row < top && inRow(row, left, right) {
		dy, b.vy = (row+1)<<shift+halfH-b.y, 0
	}
	b.y += dy
}

func inColumn(col, top, bottom int32) bool {
	for row := top; row <= bottom; row++ {
		if solid[row][col] {
			return true
		}
	}
	return false
}

func inRow(row, left, right int32) bool { return solid[row][left] || solid[row][right] }

func buildLevel(r *rand.Rand) {
	for y := range height {
		for x := range width {
			solid[y][x] = x == 0 || y == 0 || x == width-1 || y == height-1
		}
	}
	for n := 0; n < 15*(width-2)*(height-2)/100; {
		x, y, w, h := 1+r.Intn(width-2), 1+r.Intn(height-5), 3+r.Intn(10), 1
		if r.Float64() > .7 {
			w, h = 1+r.Intn(4), 1+r.Intn(3)
		}
		for j := y; j < y+h; j++ {
			for i := x; i < min(x+w, width-1); i++ {
				if !solid[j][i] {
					solid[j][i] = true
					n++
				}
			}
		}
	}
}
