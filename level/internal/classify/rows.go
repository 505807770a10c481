package classify

import (
	"fmt"
	"math"
	"strings"
)

// Rows turns a rectangle of cells, given row by row, into runs.
type Rows struct {
	Col, Row, Width, Height int
	Yield                   func(Run) error

	count, col, row int
	run             Run
}

// Add takes the next cell.
func (r *Rows) Add(code uint32) (err error) {
	r.count++
	if r.count > r.Width*r.Height {
		return fmt.Errorf("the data holds more than the %d×%d cells that it should", r.Width, r.Height)
	}
	if code != r.run.Code || r.col == 0 {
		err = r.flush()
		r.run = Run{Col: r.Col + r.col, Row: r.Row + r.row, Code: code}
	}
	r.run.Len++
	r.col++
	if r.col == r.Width {
		r.col, r.row = 0, r.row+1
	}
	return err
}

func (r *Rows) flush() error {
	if r.run.Code&^Flags == 0 {
		return nil
	}
	return r.Yield(r.run)
}

// Close ends the rectangle.
func (r *Rows) Close() error {
	if r.count < r.Width*r.Height {
		return fmt.Errorf("the data holds %d cells, not the %d×%d that it should", r.count, r.Width, r.Height)
	}
	return r.flush()
}

// AddList takes whole numbers with commas, quotes or white space between them, and ends the rectangle.
func (r *Rows) AddList(text string) error {
	isGap := func(c byte) bool { return c == ',' || c == ' ' || c == '\n' || c == '\t' || c == '"' }
	for i := 0; i < len(text); {
		if isGap(text[i]) {
			i++
			continue
		}
		from, n := i, uint64(0)
		for ; i < len(text) && text[i]-'0' <= 9 && n <= math.MaxUint32; i++ {
			n = n*10 + uint64(text[i]-'0')
		}
		if i > from && strings.HasPrefix(text[i:], ".0") { // as a script may write it
			i += 2
		}
		if n > math.MaxUint32 || i < len(text) && !isGap(text[i]) {
			field, _, _ := strings.Cut(text[from:], ",")
			return fmt.Errorf("cell %d,%d holds %.20q, which is no tile number", r.Col+r.col, r.Row+r.row, strings.TrimSpace(field))
		}
		if err := r.Add(uint32(n)); err != nil {
			return err
		}
	}
	return r.Close()
}
