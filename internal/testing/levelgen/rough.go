package levelgen

import (
	"bytes"
	"math/rand"
)

// Rough returns a room with an open bottom, whose cells are 20% solid, 3% hazard and 2% one-way.
// The start is on a block at the bottom left, and the goal on one at the top right.
func Rough(seed int64, cols, rows int) string {
	r := rand.New(rand.NewSource(seed))
	cells := make([][]byte, rows)
	for row := range cells {
		for range cols {
			mark := byte('.')
			switch roll := r.Intn(100); {
			case roll < 20:
				mark = '#'
			case roll < 23:
				mark = '^'
			case roll < 25:
				mark = '='
			}
			cells[row] = append(cells[row], mark)
		}
	}
	cells[rows-2][0], cells[rows-1][0], cells[1][cols-1], cells[2][cols-1] = 'S', '#', 'G', '#'
	return string(bytes.Join(cells, []byte{'\n'})) + "\n"
}
