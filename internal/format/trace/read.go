package trace

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/world"
)

const (
	// MaxTicks bounds a trace or a replay: over four hours at 60 ticks a second.
	MaxTicks = 1_000_000
	// maxTitleLines is how far down the header may be.
	maxTitleLines = 50
)

// Columns says which columns Parse reads. It ignores the others, whatever they hold.
type Columns bool

// The choices.
const (
	ButtonsOnly   Columns = false
	WithPositions Columns = true
)

func (c Columns) names() []string {
	names := append(ButtonNames(), "tick", "axis", "extra")
	if c == WithPositions {
		names = append(names, "x", "y")
	}
	return names
}

// Read reads a trace from a file; see Parse.
func Read(path string, want Columns) (rows []Row, warnings []string, err error) {
	data, err := textfile.Read(path)
	if err != nil {
		return nil, nil, err
	}
	return Parse(path, data, want)
}

// Parse reads a trace as a spreadsheet may have saved it: with commas, semicolons
// or tabs, decimal commas, any letter case, a title above the header and blank rows.
func Parse(file string, data []byte, want Columns) (rows []Row, warnings []string, err error) {
	h, body, err := findHeader(file, textfile.Decode(data), want)
	if err != nil {
		return nil, nil, err
	}
	records := newRecords(body, h.separator)
	lastTick := -1.0
	for {
		cells, err := records.Read()
		if errors.Is(err, io.EOF) {
			return rows, h.warnings, nil
		}
		if parseErr, ok := errors.AsType[*csv.ParseError](err); ok {
			return nil, nil, textfile.Errorf(file, h.line+parseErr.Line, "%w", parseErr.Err)
		}
		if isBlank(cells) {
			continue
		}
		line, _ := records.FieldPos(0)
		row, err := h.row(cells, &lastTick)
		if err == nil && len(rows) == MaxTicks {
			err = fmt.Errorf("a trace can have %d ticks at most", MaxTicks)
		}
		if err != nil {
			return nil, nil, textfile.Errorf(file, h.line+line, "%w", err)
		}
		rows = append(rows, row)
	}
}

func newRecords(text string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace, r.ReuseRecord = separator, -1, separator != '\t', true
	return r
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

// header is where a trace's columns are.
type header struct {
	line      int
	separator rune
	names     []string // of each column, in lower case
	known     int
	want      []string
	warnings  []string
}

// findHeader takes the line, and the separator, that give the most known columns.
func findHeader(file, text string, want Columns) (best header, body string, err error) {
	rest, first := text, 0
	for number := 1; number <= maxTitleLines && rest != ""; number++ {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		if first == 0 && strings.TrimSpace(line) != "" {
			first = number
		}
		for _, separator := range ",;\t|" {
			h := header{line: number, separator: separator, want: want.names()}
			cells, _ := newRecords(line, separator).Read() // a title need not be CSV
			for _, cell := range cells {
				name := strings.ToLower(strings.TrimSpace(cell))
				h.names = append(h.names, name)
				if slices.Contains(h.want, name) {
					h.known++
				}
			}
			if h.known > best.known || h.line == first && separator == ',' && best.known == 0 {
				best, body = h, rest
			}
		}
	}
	if first == 0 {
		return best, "", textfile.Errorf(file, 1, "the trace is empty; it needs a header such as tick,left,right,jump")
	}
	if err := best.check(file); err != nil {
		return best, "", textfile.Errorf(file, best.line, "%w", err)
	}
	return best, body, nil
}

func (h *header) check(file string) error {
	if h.known == 0 {
		return fmt.Errorf("no header found: %w", words.Unknown("column", strings.Join(h.names[:min(len(h.names), 1)], ""), h.want))
	}
	for i, name := range h.names {
		if slices.Contains(h.want, name) {
			if slices.Index(h.names, name) != i {
				return fmt.Errorf("there are two columns named %q", name)
			}
		} else if near := words.Nearest(name, ButtonNames()); words.Resembles(name, near) && !slices.Contains(h.names, near) {
			h.warnings = append(h.warnings, fmt.Sprintf("%s:%d: column %q is ignored; did you mean %q?", file, h.line, name, near))
		}
	}
	for _, name := range [...]string{"x", "y"} {
		if slices.Contains(h.want, name) && !slices.Contains(h.names, name) {
			return fmt.Errorf("there is no column %q; a recording needs x and y", name)
		}
	}
	return nil
}

func (h *header) row(cells []string, lastTick *float64) (row Row, err error) {
	if len(cells) > len(h.names) && !isBlank(cells[len(h.names):]) {
		return row, fmt.Errorf("the row has %d cells and the header %d; decimal commas need quotes, or semicolons between cells", len(cells), len(h.names))
	}
	var axis float64
	var hasAxis bool
	var coordinates int
	for i, name := range h.names {
		if !slices.Contains(h.want, name) {
			continue
		}
		if i >= len(cells) {
			return row, fmt.Errorf("the row ends before column %q", name)
		}
		cell := strings.TrimSpace(cells[i])
		if cell == "" && name != "tick" {
			continue
		}
		button := slices.Index(ButtonNames(), name)
		v, err := number(cell, button >= 0)
		switch {
		case err != nil:
		case (name == "x" || name == "y") && math.Abs(v) > world.MaxCoord:
			err = fmt.Errorf("%s is not within ±%d", cell, world.MaxCoord)
		case name == "tick":
			err = nextTick(lastTick, v)
		case name == "x":
			row.Position.X = v
			coordinates++
		case name == "y":
			row.Position.Y = v
			coordinates++
		case name == "axis":
			axis, hasAxis = v, true
			if math.Abs(v) > 1 {
				err = fmt.Errorf("%s is not from -1 to 1", cell)
			}
		case name == "extra":
			row.Input.Extra = uint8(min(max(v, 0), 255))
			if float64(row.Input.Extra) != v {
				err = fmt.Errorf("%s is not a whole number from 0 to 255", cell)
			}
		case v != 0 && v != 1:
			err = fmt.Errorf("%s is neither 0 nor 1", cell)
		default:
			*Buttons(&row.Input)[button] = v == 1
		}
		if err != nil {
			return row, fmt.Errorf("column %s: %w", name, err)
		}
	}
	if hasAxis {
		in := &row.Input
		in.Axis = int8(math.Round(axis * move.FullAxis))
		in.Left, in.Right = in.Axis < 0, in.Axis > 0
	}
	row.Tracked = coordinates == 2
	return row, nil
}

func nextTick(last *float64, tick float64) error {
	switch {
	case tick < 0:
		return fmt.Errorf("a tick cannot be negative, and %v is", tick)
	case tick != math.Trunc(tick):
		return fmt.Errorf("%v is not a whole number", tick)
	case *last >= 0 && tick != *last+1:
		return fmt.Errorf("tick %v follows tick %v; a trace needs one row for each tick, in order", tick, *last)
	}
	*last = tick
	return nil
}

func number(cell string, isButton bool) (float64, error) {
	switch word := strings.ToLower(cell); {
	case isButton && (word == "true" || word == "yes"):
		return 1, nil
	case isButton && (word == "false" || word == "no"):
		return 0, nil
	}
	plain := strings.ReplaceAll(strings.ReplaceAll(cell, ",", "."), "\u2212", "-")
	v, err := strconv.ParseFloat(plain, 64)
	if err != nil || math.IsNaN(v) || math.IsInf(v, 0) {
		return 0, fmt.Errorf("%q is not a number", cell)
	}
	return v, nil
}
