package level

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/loikka/loikka/geom"
)

// stored is a level in JSON.
type stored struct {
	Name   string    `json:"name"`
	Cols   int       `json:"cols"`
	Rows   int       `json:"rows"`
	Cell   geom.Vec  `json:"cell"`
	Origin geom.Vec  `json:"origin"`
	Start  *geom.Vec `json:"start"`
	Sorts  [][]Part  `json:"sorts"`
	Runs   []int     `json:"runs"` // room by room, and row by row: a count of cells, their sort, a count…
	Things []Thing   `json:"things"`
	Edges  Edges     `json:"edges,omitzero"`
	Rooms  []Room    `json:"rooms,omitempty"`
}

// MarshalJSON writes all of l but its notes and warnings, as a replay stores it.
func (l *Level) MarshalJSON() ([]byte, error) {
	s := stored{Name: l.Name, Cols: l.cols, Rows: l.rows, Cell: l.Cell, Origin: l.Origin, Start: l.Start, Sorts: l.sorts, Things: l.Things, Edges: l.Edges, Rooms: l.rooms}
	l.eachSlot(func(slot int) {
		if sort := int(l.cells[slot]); s.Runs == nil || sort != s.Runs[len(s.Runs)-1] {
			s.Runs = append(s.Runs, 0, sort)
		}
		s.Runs[len(s.Runs)-2]++
	})
	return json.Marshal(s)
}

// UnmarshalJSON reads what [Level.MarshalJSON] wrote.
func (l *Level) UnmarshalJSON(data []byte) error {
	var s stored
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	read, err := s.empty()
	if err != nil {
		return err
	}
	if len(s.Things) > MaxThings || len(s.Sorts) > maxSorts+1 {
		return errors.New("the level has too many things or sorts of cell")
	}
	read.Name, read.Origin, read.Start, read.Things, read.Edges = s.Name, s.Origin, s.Start, s.Things, s.Edges

	// Each sort is built in the first cell, which the runs then overwrite.
	sorts, first := make([]uint16, len(s.Sorts)), read.roomAtSide(Left)
	for i, parts := range s.Sorts {
		read.Clear(first.Col, first.Row)
		for _, part := range parts {
			if !isTile(part) {
				return fmt.Errorf("sort %d of cell holds a %.40q that cannot be a tile", i, part.Is)
			}
			if err := read.Put(first.Col, first.Row, Thing{Part: part}); err != nil {
				return err
			}
		}
		sorts[i] = read.cells[read.table.Slot(first.Col, first.Row)]
	}
	runs, fits := s.Runs, true
	read.eachSlot(func(slot int) {
		if fits = fits && len(runs) >= 2 && runs[0] > 0 && runs[1] >= 0 && runs[1] < len(sorts); !fits {
			return
		}
		read.cells[slot] = sorts[runs[1]]
		runs[0]--
		if runs[0] == 0 {
			runs = runs[2:]
		}
	})
	if !fits || len(runs) > 0 {
		return fmt.Errorf("the runs of cells do not fill %d×%d", s.Cols, s.Rows)
	}
	*l = *read
	return nil
}

func (s *stored) empty() (*Level, error) {
	if s.Rooms != nil {
		return NewWorld(s.Cell, s.Rooms...)
	}
	return New(s.Cols, s.Rows, s.Cell)
}
