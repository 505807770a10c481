// Package trace reads and writes traces: CSV with a row for each tick, holding
// the buttons during it and the character after it.
package trace

import (
	"bufio"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/platformer"
)

// decimals tells any two positions of the simulation apart.
const decimals = 8

// Row is one tick.
type Row struct {
	Input    platformer.Input
	Position geom.Vec
	Velocity geom.Vec
	Grounded bool
	// Tracked is false in a row that was read without a position.
	Tracked bool
}

// After returns the row for a tick that ended in s.
func After(in platformer.Input, s *platformer.State) Row {
	return Row{in, s.Position(), s.Velocity(), s.Grounded(), true}
}

// Inputs returns the buttons of each row.
func Inputs(rows []Row) []platformer.Input {
	inputs := make([]platformer.Input, len(rows))
	for i, row := range rows {
		inputs[i] = row.Input
	}
	return inputs
}

// ButtonNames returns the names of the buttons, in the order of a trace's columns.
func ButtonNames() []string {
	return []string{"left", "right", "up", "down", "jump", "run", "dash", "grab"}
}

// Buttons returns the buttons of in, in the order of ButtonNames.
func Buttons(in *platformer.Input) [8]*bool {
	return [...]*bool{&in.Left, &in.Right, &in.Up, &in.Down, &in.Jump, &in.Run, &in.Dash, &in.Grab}
}

// Write writes a trace. It has an axis or an extra column only if some row needs it.
func Write(w io.Writer, rows []Row) error {
	hasAxis := slices.ContainsFunc(rows, func(r Row) bool { return r.Input.Axis != 0 })
	hasExtra := slices.ContainsFunc(rows, func(r Row) bool { return r.Input.Extra != 0 })
	out := bufio.NewWriter(w)
	line := func(cells []string, axis, extra string) {
		if hasAxis {
			cells = append(cells, axis)
		}
		if hasExtra {
			cells = append(cells, extra)
		}
		_, _ = out.WriteString(strings.Join(cells, ",") + "\n") // Flush reports it
	}
	bit := map[bool]string{false: "0", true: "1"}

	line(slices.Concat([]string{"tick"}, ButtonNames(), []string{"x", "y", "vx", "vy", "grounded"}), "axis", "extra")
	for i, row := range rows {
		cells := []string{strconv.Itoa(i + 1)}
		for _, held := range Buttons(&row.Input) {
			cells = append(cells, bit[*held])
		}
		for _, v := range [...]float64{row.Position.X, row.Position.Y, row.Velocity.X, row.Velocity.Y} {
			cells = append(cells, words.Number(words.Round(v, decimals)))
		}
		line(append(cells, bit[row.Grounded]), words.Number(row.Input.Sideways()), strconv.Itoa(int(row.Input.Extra)))
	}
	return out.Flush()
}
