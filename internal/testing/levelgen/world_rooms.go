package levelgen

import (
	"strings"

	"github.com/loikka/loikka/level"
)

// painter draws one room of a world. A wing is drawn as the left one, from the room's side inward.
type painter struct {
	*worldMaker
	*worldRoom
	mirrored bool
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err) // the generator's own text is wrong
	}
	return value
}

// fill gives some cells a meaning, in place of the one that they have.
func (p *painter) fill(col, row, width, height int, meaning string) {
	if p.mirrored {
		col = roomCols - col - width
	}
	thing := must(level.ParseMeanings(meaning))[0]
	for i := range width * height {
		x, y := p.col+col+i%width, p.row+row+i/width
		p.Clear(x, y)
		must(0, p.Put(x, y, thing))
	}
}

// shell draws the walls, and the shaft with its way up and its way down.
func (p *painter) shell() {
	const middle = roomCols/2 - 1
	p.fill(0, 0, roomCols, roomRows, "solid")
	p.fill(wingCols, 1, roomCols-2*wingCols, floorRow-1, "empty")
	if p.links[3] {
		p.fill(middle, floorRow, 2, roomRows-floorRow, "empty")
		p.fill(middle, floorRow, 2, 1, "one-way")
	}
	if !p.links[2] {
		return
	}
	p.fill(middle, 0, 2, 1, "empty")
	if p.Intn(3) == 0 {
		p.fill(middle-1, 2, 1, floorRow-2, "ladder")
	} else {
		for row := floorRow - 3; row > 2; row -= 3 {
			p.fill(middle-2+p.Intn(4), row, 2, 1, "one-way")
		}
	}
	p.fill(middle, 0, 2, 1, "one-way")
	p.fill(middle, 2, 2, 1, "one-way")
}

// wing draws what lies between a room's side and its shaft.
func (p *painter) wing(content string, linked bool) {
	const door = floorRow - 3 // the first row of the openings at both its ends
	p.fill(1, 1, wingCols-2, floorRow-1, "empty")
	p.fill(wingCols-1, door, 1, 3, "empty")
	if linked {
		p.fill(0, door, 1, 3, "empty")
	}
	switch {
	case content == "":
		p.obstacle()
	case content == "dash":
		p.fill(1, 1, wingCols-2, door-2, "solid")
		p.fill(3, floorRow, 7, 1, "hazard")
	case content == "wings":
		p.fill(6, floorRow-5, 2, 5, "solid")
	case content == "claws":
		p.fill(4, 4, 6, floorRow-4, "solid")
	case content == "walled up":
		p.fill(6, 1, 1, floorRow-1, "solid")
	case content == "spiked shut":
		p.fill(5, 1, 3, floorRow-1, "hazard")
	case strings.HasPrefix(content, "loft "):
		p.fill(6, 1, 1, floorRow-2, "solid")
		p.fill(1, floorRow-2, 5, 1, "firm-one-way")
		p.fill(2, floorRow-5, 1, 1, strings.TrimPrefix(content, "loft "))
	case strings.Contains(content, " "):
		p.obstacle()
		p.fill(1, floorRow-1, 1, 1, content)
	default:
		p.fill(6, 1, 1, door-1, "solid")
		p.fill(6, door, 1, 3, "door "+content)
	}
}

// obstacle draws something that can be crossed both ways with no power.
func (p *painter) obstacle() {
	switch at := p.between(4, 6); p.Intn(7) {
	case 0:
		p.fill(at, floorRow, p.between(1, 3), 1, "hazard")
	case 1:
		height := p.between(1, 3)
		p.fill(at, floorRow-height, p.between(1, 4), height, "solid")
	case 2:
		p.fill(3, floorRow, 8, 1, "hazard")
		p.fill(6, floorRow-p.between(1, 2), 2, 1, "one-way")
	case 3:
		p.fill(3, floorRow-2, 8, 2, "solid")
		p.fill(at, floorRow-4, 3, 2, "solid")
	case 4:
		p.fill(3, floorRow-1, 1, 1, "solid")
		p.fill(10, floorRow-1, 1, 1, "solid")
		p.fill(at, floorRow-1, 1, 1, "enemy")
	case 5:
		p.fill(4, floorRow, 5, 1, "hazard")
		p.fill(6, floorRow, 1, 1, "crumble delay=0.5 back=1")
	}
}
