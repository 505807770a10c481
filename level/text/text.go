// Package text reads and writes levels that are grids of characters.
//
// A cell is 16 units wide and high. A row may be shorter than the others: the
// rest of it is empty. A line that says [legend] ends the grid, and the rules
// after it add to the legend that the level is read with.
package text

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
)

const (
	tile         = 16
	legendHeader = "[legend]"
)

// Parse reads a level. name becomes its Name, and names it in errors.
// A nil legend means the built-in one called loikka.
func Parse(name string, data []byte, legend *level.Legend) (*level.Level, error) {
	grid, rules := split(textfile.Decode(data))
	legend, err := chooseLegend(name, legend, grid, rules)
	if err != nil {
		return nil, err
	}
	r := reader{name: name, grid: grid, legend: legend, marks: marksOf(legend), hasOwnLegend: rules != ""}
	if err := r.read(); err != nil {
		return nil, r.suggesting(err)
	}
	return r.level, nil
}

// split cuts a file at the line that starts its own legend.
func split(text string) (grid, rules string) {
	offset := 0
	for line := range strings.Lines(text) {
		if strings.EqualFold(strings.TrimSpace(line), legendHeader) {
			return text[:offset], text[offset+len(line):]
		}
		offset += len(line)
	}
	return text, ""
}

// chooseLegend lays the level's own rules over the given legend, and that over
// the default, except where one of them says what it builds on.
func chooseLegend(name string, given *level.Legend, grid, rules string) (*level.Legend, error) {
	legend, err := level.NamedLegend(level.LegendNames()[0])
	if err != nil {
		return nil, err
	}
	over := func(top *level.Legend) {
		if top.Base == "" {
			top = top.Over(legend)
		}
		legend = top
	}
	if given != nil {
		over(given)
	}
	if rules != "" {
		// Blank lines stand in for the grid, so that the rules keep their line numbers.
		own, err := level.ParseLegend(name, []byte(strings.Repeat("\n", strings.Count(grid, "\n")+1)+rules))
		if err != nil {
			return nil, err
		}
		over(own)
	}
	return legend, nil
}

// mark is a character of the legend.
type mark struct {
	means []level.Thing
	tops  []level.Thing // on the top edge of each block of it
	cells int           // how many have it
}

func marksOf(legend *level.Legend) map[rune]*mark {
	marks := map[rune]*mark{}
	for _, rule := range legend.Rules {
		if rule.By == level.ByChar {
			means := rule.InCell()
			for _, char := range rule.Match {
				marks[char] = &mark{means: means}
			}
		}
		for _, char := range rule.Match {
			if rule.By == level.ByTop && marks[char] != nil {
				marks[char].tops = rule.InCell()
			}
		}
	}
	return marks
}

type reader struct {
	name      string
	grid      string
	legend    *level.Legend
	marks     map[rune]*mark
	level     *level.Level
	firstLine int         // that of row 0
	goalRuns  []geom.Rect // of the legend's GoalMark

	hasOwnLegend bool
}

func (r *reader) read() error {
	grid := strings.TrimRight(r.grid, " \t\n")
	r.firstLine = 1
	for r.marks[' '] == nil && strings.HasPrefix(grid, "\n") {
		grid, r.firstLine = grid[1:], r.firstLine+1
	}
	cols, rows := 0, 0
	for line := range strings.Lines(grid) {
		cols, rows = max(cols, utf8.RuneCountInString(trimmed(line))), rows+1
	}
	if rows == 0 {
		return textfile.Errorf(r.name, 1, "the file holds no level")
	}
	var err error
	if r.level, err = level.New(cols, rows, geom.V(tile, tile)); err != nil {
		return &textfile.Error{File: r.name, Err: err}
	}
	r.level.Name, r.level.Files = r.name, []string{r.name}
	r.chooseStart()
	var above []rune
	row := 0
	for line := range strings.Lines(grid) {
		chars := []rune(trimmed(line))
		if err := r.readRow(row, chars, above); err != nil {
			return err
		}
		above, row = chars, row+1
	}
	if err := r.placeGoal(); err != nil {
		return err
	}
	r.explain()
	if err := r.legend.Complete(r.level); err != nil {
		return err
	}
	return r.checkSense()
}

func trimmed(line string) string { return strings.TrimRight(line, " \t\n") }

func (r *reader) readRow(row int, chars, above []rune) error {
	for col := 0; col < len(chars); {
		width := 1
		for col+width < len(chars) && chars[col+width] == chars[col] {
			width++
		}
		if err := cmp.Or(r.readRun(col, row, width, chars[col]), r.readTops(col, row, width, chars[col], above)); err != nil {
			return &textfile.Error{File: r.name, Line: r.firstLine + row, Column: col + 1, Err: err}
		}
		col += width
	}
	return nil
}

// readRun reads equal characters that stand side by side.
func (r *reader) readRun(col, row, width int, char rune) (err error) {
	m := r.marks[char]
	if m == nil {
		return r.unknown(char)
	}
	m.cells += width
	if r.legend.GoalMark != "" && string(char) == r.legend.GoalMark {
		r.goalRuns = append(r.goalRuns, r.span(col, row, width))
	}
	for _, t := range m.means {
		switch {
		case t.Is == level.Empty || t.Is == level.Omit:
		case t.Is == level.Start && (r.level.Start != nil || width > 1):
			return fmt.Errorf("a second start, %q; a level has one", char)
		case len(t.Path.Stops) > 0 && t.Is != level.Enemy: // one platform, however wide
			err = r.level.Place(r.span(col, row, width), t)
		default:
			err = r.level.Fill(col, row, width, t)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) unknown(char rune) error {
	known := string(slices.Sorted(maps.Keys(r.marks)))
	for _, other := range strings.ToUpper(string(char)) + strings.ToLower(string(char)) {
		if r.marks[other] != nil {
			return fmt.Errorf("unknown character %q in the legend %s; the nearest is %q (of %s)", char, r.legend.Base, other, known)
		}
	}
	return fmt.Errorf("unknown character %q; the legend %s has %s", char, r.legend.Base, known)
}

// explain notes what each character was taken for, and warns of what was left out.
func (r *reader) explain() {
	omitted := map[string]int{}
	for _, char := range slices.Sorted(maps.Keys(r.marks)) {
		m := r.marks[char]
		if m.cells == 0 {
			continue
		}
		rule := level.Rule{By: level.ByChar, Match: string(char), Means: m.means}
		r.level.Notes = append(r.level.Notes, fmt.Sprintf("%v  # %s", rule, words.Count(m.cells, "cell")))
		if m.tops != nil {
			r.level.Notes = append(r.level.Notes, level.Rule{By: level.ByTop, Match: string(char), Means: m.tops}.String())
		}
		for _, t := range m.means {
			if t.Is == level.Omit {
				omitted[cmp.Or(t.Name, "marks")] += m.cells
			}
		}
	}
	for _, what := range slices.Sorted(maps.Keys(omitted)) {
		r.level.Warnings = append(r.level.Warnings, fmt.Sprintf("%s are left out (%d)", what, omitted[what]))
	}
}
