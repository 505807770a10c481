package text

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/level"
)

// This file tells that a grid was made for another legend.

// used counts the grid's characters.
func (r *reader) used() map[rune]int {
	var ascii [128]int
	used := map[rune]int{}
	for line := range strings.Lines(r.grid) {
		for _, char := range trimmed(line) {
			if int(char) < len(ascii) {
				ascii[char]++
			} else {
				used[char]++
			}
		}
	}
	for char, count := range ascii {
		if count > 0 {
			used[rune(char)] = count
		}
	}
	return used
}

// doubt returns why a grid is unlikely to be made for a legend, or nil.
func (r *reader) doubt(legend *level.Legend, used map[rune]int) error {
	marks, starts := marksOf(legend), 0
	var locks, openers []string
	for char, count := range used {
		if marks[char] == nil {
			return fmt.Errorf("unknown character %q", char)
		}
		for _, t := range marks[char].means {
			switch t.Is {
			case level.Start:
				starts += count
			case level.Door:
				locks = append(locks, t.Until)
			case level.Key, level.Switch:
				openers = append(openers, t.Name)
			}
		}
	}
	const far = 4 // times as long one way as the other
	cols, rows := r.level.Size()
	switch {
	case starts > 1:
		return errors.New("the level has several starts")
	case starts == 0 && slices.ContainsFunc(locks, func(name string) bool { return !slices.Contains(openers, name) }):
		return errors.New("the level has no start, and a door with no key")
	case legend.Goal == level.Right && rows > far*cols, legend.Goal == level.Top && cols > far*rows:
		return fmt.Errorf("the legend %s leads to the %s, but the level is %d cells wide and %d high", legend.Base, legend.Goal, cols, rows)
	}
	return nil
}

// otherLegends lists the built-in legends, but for the one in use, that make sense of the grid. A variant, such as mario-live, is left out.
func (r *reader) otherLegends(used map[rune]int) (names []string) {
	for _, name := range level.LegendNames() {
		isVariant := slices.ContainsFunc(level.LegendNames(), func(base string) bool { return strings.HasPrefix(name, base+"-") })
		if legend, err := level.NamedLegend(name); err == nil && !isVariant && !strings.HasPrefix(r.legend.Base+"-", name+"-") && r.doubt(legend, used) == nil {
			names = append(names, name)
		}
	}
	return names
}

// suggesting adds to an error the legends that would read the grid.
func (r *reader) suggesting(err error) error {
	if r.level == nil || r.hasOwnLegend {
		return err
	}
	if others := r.otherLegends(r.used()); len(others) > 0 {
		return fmt.Errorf("%w; this looks like a level for --legend %s", err, strings.Join(others, " or "))
	}
	return err
}

// checkSense refuses a grid whose every character is known, but that adds up to no level,
// while another legend reads it. A legend that the designer wrote is believed.
func (r *reader) checkSense() error {
	if r.hasOwnLegend || r.legend.Name != r.legend.Base {
		return nil
	}
	used := map[rune]int{}
	for char, m := range r.marks {
		if m.cells > 0 {
			used[char] = m.cells
		}
	}
	if doubt := r.doubt(r.legend, used); doubt != nil && len(r.otherLegends(used)) > 0 {
		return &textfile.Error{File: r.name, Line: r.firstLine, Err: doubt}
	}
	return nil
}
