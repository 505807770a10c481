package level

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/core/paging"
	"github.com/loikka/loikka/internal/format/words"
)

// MaxRooms bounds the rooms of a world. Together they have at most [MaxCells].
const MaxRooms = 1 << 14

// Room is a part of a world: a rectangle of its cells. Rooms join where they touch.
type Room struct {
	Name string `json:"name"`
	Col  int    `json:"col"`
	Row  int    `json:"row"`
	Cols int    `json:"cols"`
	Rows int    `json:"rows"`
	// Edges hold where it has no neighbour. Those that are empty are as the level's.
	Edges Edges `json:"edges,omitzero"`
	// Fields are its own, if the level was read with [ReadOptions.Data].
	Fields Fields `json:"-"`
}

func (r *Room) cells() image.Rectangle { return image.Rect(r.Col, r.Row, r.Col+r.Cols, r.Row+r.Rows) }

// NewWorld returns an empty level that is made of rooms. It has no cells between them, and takes no memory for those.
func NewWorld(cell geom.Vec, rooms ...Room) (*Level, error) {
	l, err := New(1, 1, cell)
	if err = cmp.Or(err, checkRooms(rooms)); err != nil {
		return nil, err
	}
	l.rooms, l.near = slices.Clone(rooms), map[image.Point][]int{}
	for _, r := range rooms {
		l.cols, l.rows = max(l.cols, r.Col+r.Cols), max(l.rows, r.Row+r.Rows)
	}
	if float64(l.cols)*float64(l.rows) > paging.MaxSpan {
		return nil, fmt.Errorf("the rooms span %d×%d cells; the limit is as in 65536×65536", l.cols, l.rows)
	}
	l.table = paging.New(l.cols, l.rows, true)
	for i, r := range rooms {
		for row := r.Row / paging.Side; row*paging.Side < r.Row+r.Rows; row++ {
			for col := r.Col / paging.Side; col*paging.Side < r.Col+r.Cols; col++ {
				page := image.Pt(col, row)
				for _, other := range l.near[page] {
					if rooms[other].cells().Overlaps(r.cells()) {
						return nil, fmt.Errorf("the rooms %.80q and %.80q overlap", rooms[other].Name, r.Name)
					}
				}
				l.near[page] = append(l.near[page], i)
				l.table.Make(col*paging.Side, row*paging.Side)
			}
		}
		if l.table.Slots() > 4*MaxCells {
			return nil, errors.New("the rooms are too many and too thin to be stored")
		}
	}
	l.cells = make([]uint16, l.table.Slots())
	return l, nil
}

func checkRooms(rooms []Room) error {
	if len(rooms) < 1 || len(rooms) > MaxRooms {
		return fmt.Errorf("a world has 1 to %d rooms, not %d", MaxRooms, len(rooms))
	}
	named, cells := map[string]bool{}, 0
	for _, r := range rooms {
		switch {
		case r.Name == "" || named[r.Name]:
			return fmt.Errorf("each room needs a name of its own, and %.80q is none", r.Name)
		case min(r.Col, r.Row) < 0 || max(r.Col, r.Row) > math.MaxInt32-MaxCells || min(r.Cols, r.Rows) < 1:
			return fmt.Errorf("the room %.80q cannot be %d×%d cells at %d,%d", r.Name, r.Cols, r.Rows, r.Col, r.Row)
		case r.Cols > (MaxCells-cells)/r.Rows:
			return fmt.Errorf("with %.80q the rooms have more than %d cells, which is the limit", r.Name, MaxCells)
		}
		named[r.Name], cells = true, cells+r.Cols*r.Rows
	}
	return nil
}

// Rooms returns the rooms of a world, which the caller must not change. It is nil for any other level.
func (l *Level) Rooms() []Room { return l.rooms }

// RoomBox returns the area of the room of that index.
func (l *Level) RoomBox(room int) geom.Rect {
	r := &l.rooms[room]
	return geom.Rect{Min: l.CellBox(r.Col, r.Row).Min, Max: l.CellBox(r.Col+r.Cols, r.Row+r.Rows).Min}
}

// RoomAt returns the index of the room that has a cell, or -1.
func (l *Level) RoomAt(col, row int) int {
	for _, i := range l.near[image.Pt(col/paging.Side, row/paging.Side)] {
		if image.Pt(col, row).In(l.rooms[i].cells()) {
			return i
		}
	}
	return -1
}

// RoomNear is [Level.RoomAt], but a cell that no room has goes to the nearest room above or below it,
// or else to the nearest of all. It is -1 only for a level that has no rooms.
func (l *Level) RoomNear(col, row int) int {
	room, least := l.RoomAt(col, row), math.MaxInt
	if room >= 0 {
		return room
	}
	for i := range l.rooms {
		r := l.rooms[i].cells()
		aside, apart := max(r.Min.X-col, col+1-r.Max.X, 0), max(r.Min.Y-row, row+1-r.Max.Y, 0)
		if far := aside + apart + min(aside, 1)*paging.Side; far < least {
			room, least = i, far
		}
	}
	return room
}

// CellName returns a cell as a person gives it: COL,ROW, or in a world ROOM:COL,ROW, counted within that room.
func (l *Level) CellName(col, row int) string {
	if room := l.RoomNear(col, row); room >= 0 {
		r := &l.rooms[room]
		return fmt.Sprintf("%s:%d,%d", r.Name, col-r.Col, row-r.Row)
	}
	return fmt.Sprintf("%d,%d", col, row)
}

// FindCell reads what [Level.CellName] writes.
func (l *Level) FindCell(name string) (col, row int, err error) {
	room, place, err := l.cutRoom(name)
	if err != nil {
		return 0, 0, err
	}
	colText, rowText, _ := strings.Cut(place, ",")
	col, colErr := strconv.Atoi(strings.TrimSpace(colText))
	row, rowErr := strconv.Atoi(strings.TrimSpace(rowText))
	switch {
	case colErr != nil || rowErr != nil:
		return 0, 0, fmt.Errorf("%.80q is no cell; write it as %s", name, l.CellName(room.Col+3, room.Row+2))
	case col < 0 || row < 0 || col >= room.Cols || row >= room.Rows:
		return 0, 0, fmt.Errorf("cell %d,%d is outside %s, which has %d×%d cells", col, row, cmp.Or(room.Name, "the level"), room.Cols, room.Rows)
	}
	return room.Col + col, room.Row + row, nil
}

// cutRoom splits a place into its room and the rest. A level that has no rooms is one with no name.
func (l *Level) cutRoom(place string) (_ Room, rest string, err error) {
	colon := strings.LastIndexByte(place, ':')
	switch {
	case colon < 0 && l.rooms == nil:
		return Room{Cols: l.cols, Rows: l.rows}, place, nil
	case colon < 0:
		return Room{}, "", fmt.Errorf("a place in a world starts with its room, as in %s:%.40s", l.rooms[0].Name, place)
	}
	room, err := l.FindRoom(place[:colon])
	if err != nil {
		return Room{}, "", err
	}
	return l.rooms[room], place[colon+1:], nil
}

// FindRoom returns the index of the room of a name, in any case.
func (l *Level) FindRoom(name string) (int, error) {
	if l.rooms == nil {
		return 0, fmt.Errorf("%.80q names a room, but this level is no world", name)
	}
	names, name := make([]string, len(l.rooms)), strings.TrimSpace(name)
	for i := range l.rooms {
		names[i] = l.rooms[i].Name
	}
	room := slices.Index(names, name)
	if room < 0 {
		room = slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
	}
	if room < 0 {
		return 0, words.Unknown("room", name, names)
	}
	return room, nil
}

// roomAtSide returns the room that lies furthest to a side, or the whole of a level that has none.
func (l *Level) roomAtSide(side Side) Room {
	if l.rooms == nil {
		return Room{Cols: l.cols, Rows: l.rows}
	}
	depth := func(r Room) int {
		return map[Side]int{Left: r.Col, Right: -r.Col - r.Cols, Top: r.Row, Bottom: -r.Row - r.Rows}[side]
	}
	return slices.MinFunc(l.rooms, func(a, b Room) int { return cmp.Compare(depth(a), depth(b)) })
}
