// Package levelgen makes seeded random levels for testing the solver.
package levelgen

import (
	"bytes"
	"math/rand"

	"github.com/loikka/loikka/platformer"
)

// The size of a course, in cells.
const (
	cols, rows = 60, 20
	// The ground's top stays between these rows.
	highGround, lowGround = 11, 18
)

// Flaw is what a course was built to get wrong.
type Flaw int

// The flaws. Half of all courses have none, and the rest are split evenly.
const (
	None     Flaw = iota
	NearMiss      // one obstacle is the least number of whole tiles that is too much
	FarMiss       // one obstacle is two or three tiles too much, or a key lies behind its door
)

// Course is a level in the loikka legend: a run to the right over pits, towers,
// one-way platforms and spikes, with keys and doors.
type Course struct {
	Text string
	Flaw Flaw
	// Mended is the same level with the flawed obstacle one tile smaller, for a near miss.
	Mended string
}

// Courses makes courses to the measure of one character.
type Courses struct{ can ability }

// NewCourses measures the jumps of a character.
func NewCourses(p platformer.Params) (*Courses, error) {
	can, err := measure(p)
	return &Courses{can}, err
}

// Course returns the course for a seed.
func (c *Courses) Course(seed int64) Course {
	r := rand.New(rand.NewSource(seed))
	flaw := [...]Flaw{None, None, NearMiss, FarMiss}[r.Intn(4)]
	layout, excess := r.Int63(), [...]int{None: 0, NearMiss: 1, FarMiss: 2 + r.Intn(2)}[flaw]
	course := Course{Text: c.build(layout, flaw, excess), Flaw: flaw}
	if flaw == NearMiss {
		course.Mended = c.build(layout, flaw, 0)
	}
	return course
}

// builder lays a course from left to right.
type builder struct {
	dice
	can         ability
	cells       [rows][cols]byte
	col, ground int // the next column, and the top row of the ground
	doors       int
}

func (c *Courses) build(seed int64, flaw Flaw, excess int) string {
	b := &builder{dice: dice{rand.New(rand.NewSource(seed))}, can: c.can}
	for row := range b.cells {
		b.cells[row] = [cols]byte(bytes.Repeat([]byte{'.'}, cols))
	}
	b.ground = b.between(14, lowGround)
	b.flat(b.between(3, 5))
	b.put(1, b.ground-1, 'S')

	for trial := b.between(4, 22); b.col < trial; {
		b.obstacle(trial + 8)
	}
	b.hardest(flaw, excess)
	for b.col < cols-8 {
		b.obstacle(cols - 2)
	}
	b.flat(cols - b.col)
	b.put(cols-1, b.ground-1, 'G')

	var text []byte
	for _, row := range b.cells {
		text = append(append(text, row[:]...), '\n')
	}
	return string(text)
}

func (b *builder) put(col, row int, mark byte) {
	if col >= 0 && col < cols && row >= 0 && row < rows {
		b.cells[row][col] = mark
	}
}

// columns lays that many columns that are solid from a row down.
func (b *builder) columns(count, top int) {
	for ; count > 0; count, b.col = count-1, b.col+1 {
		for row := top; row < rows; row++ {
			b.put(b.col, row, '#')
		}
	}
}

func (b *builder) flat(count int) { b.columns(count, b.ground) }

func (b *builder) shelf(col, row, width int) {
	for i := range width {
		b.put(col+i, row, '=')
	}
}

// obstacle lays one that can be passed, and the ground after it, if those end by the given column.
func (b *builder) obstacle(end int) {
	before := *b
	switch b.Intn(8) {
	case 0, 1, 2:
		rise := b.rise()
		b.pit(b.between(1, b.can.gaps[rise]), rise)
	case 3:
		b.columns(b.between(1, 3), b.ground-b.between(1, b.can.ledge))
	case 4:
		b.steppedTower()
	case 5:
		b.bridgedPit()
	case 6:
		b.spikes()
	default:
		b.keyAndDoor(b.Intn(b.can.touch+1), false)
	}
	b.flat(b.between(3, 6))
	if b.col > end {
		*b = before
		b.flat(1)
	}
}

// rise picks how much higher the ground is after a pit.
func (b *builder) rise() int {
	return b.between(max(b.ground-lowGround, -3), min(b.ground-highGround, b.can.ledge, 3))
}

func (b *builder) pit(width, rise int) {
	if b.Intn(3) == 0 {
		for i := range width {
			b.put(b.col+i, rows-1, '^')
		}
	}
	b.col, b.ground = b.col+width, b.ground-rise
}

// steppedTower is too high to jump onto, but has a one-way platform before it.
func (b *builder) steppedTower() {
	step := b.between(2, b.can.ledge)
	b.shelf(b.col, b.ground-step, b.between(2, 3))
	b.flat(b.between(3, 4))
	b.columns(b.between(1, 3), max(b.ground-step-b.between(1, b.can.ledge-1), 7))
}

// bridgedPit has a one-way platform in its middle.
func (b *builder) bridgedPit() {
	first, width := b.between(2, b.can.gaps[1]-1), b.between(2, 3)
	b.shelf(b.col+first, b.ground-b.Intn(2), width)
	b.pit(first+width+b.between(2, b.can.gaps[1]-2), 0)
}

func (b *builder) spikes() {
	for range b.between(1, 3) {
		b.put(b.col, b.ground-1, '^')
		b.flat(1)
	}
}

// keyAndDoor lays a wall to the sky with a door in it, and its key over that many empty cells.
func (b *builder) keyAndDoor(height int, behind bool) {
	key, lock := b.col+1, byte(b.doors%6)
	b.flat(4)
	b.doors++
	if behind {
		key = b.col + 2
	}
	b.put(key, b.ground-1-height, 'a'+lock)
	b.columns(1, 0)
	b.put(b.col-1, b.ground-1, 'A'+lock)
	b.put(b.col-1, b.ground-2, 'A'+lock)
}

// hardest lays a run-up, and an obstacle that is that many tiles more than the most that can be passed.
func (b *builder) hardest(flaw Flaw, excess int) {
	b.flat(7)
	switch kind := b.Intn(8); {
	case kind < 4:
		rise := b.rise()
		b.pit(b.can.gaps[rise]+excess, rise)
	case kind < 6:
		b.columns(b.between(1, 3), b.ground-b.can.ledge-excess)
	case kind == 6 || flaw != FarMiss:
		b.flat(3)
		b.keyAndDoor(b.can.touch+excess, false)
	default:
		b.keyAndDoor(0, true)
	}
	b.flat(b.between(3, 5))
}
