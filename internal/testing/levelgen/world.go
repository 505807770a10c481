package levelgen

import (
	"fmt"
	"math"
	"math/rand"
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
)

// Each room of a world has a shaft in its middle, and a wing on each side of that.
const (
	roomCols, roomRows = 36, 16
	wingCols, floorRow = 14, 14
)

// gates is what bars the way through a world, in any order but that each power comes after those above it.
// With the default preset, no power before it gets past a power's gate.
var gates = []struct{ name, item string }{
	{"dash", "power name=dash dash.enabled=true"},
	{"wings", "power name=wings jump.air_jumps=1"},
	{"claws", "power name=claws wall.jump=true"},
	{"red", "key red"}, {"blue", "key blue"}, {"green", "key green"}, {"gold", "key gold"}, {"iron", "key iron"}, {"bone", "key bone"},
}

const powers = 3

// World is a seeded world for the default preset, with what is true of it by its making.
type World struct {
	*level.Level
	Order []string // of the keys and powers, each of which lies before its own gate and after those before
	Fault string   // why it cannot be finished; empty if it can
	Room  string   // in which the fault bars the way
}

type worldRoom struct {
	col, row     int
	parent, zone int
	wings        [2]string // what each holds beyond the usual
	links        [4]bool   // left, right, up and down
}

type worldMaker struct {
	dice
	World
	rooms []worldRoom
	cols  int
}

// NewWorld makes a maze of rooms with six keys and three powers, of which one may be broken on purpose. It needs 40 rooms or more.
func NewWorld(seed uint64, rooms int, broken bool) World {
	for try := uint64(0); ; try++ {
		m := &worldMaker{dice: dice{rand.New(rand.NewSource(int64(seed<<8 + try)))}, cols: int(math.Ceil(math.Sqrt(float64(rooms))))}
		if path := m.dig(rooms); m.lock(path, broken) {
			m.build(path[len(path)-1])
			return m.World
		}
	}
}

// neighbour returns the room on one side of another, or -1.
func (m *worldMaker) neighbour(room, side int) int {
	col, row := room%m.cols+[...]int{-1, 1, 0, 0}[side], room/m.cols+[...]int{0, 0, -1, 1}[side]
	if other := row*m.cols + col; col >= 0 && col < m.cols && row >= 0 && other < len(m.rooms) {
		return other
	}
	return -1
}

// dig joins all the rooms in a tree, and returns the way from the first to the furthest.
func (m *worldMaker) dig(rooms int) (path []int) {
	m.rooms = make([]worldRoom, rooms)
	depth, growing, furthest := map[int]int{0: 0}, []int{0}, 0
	for len(growing) > 0 {
		at := len(growing) - 1
		if m.Intn(4) == 0 {
			at = m.Intn(len(growing))
		}
		room, dug := growing[at], false
		for _, side := range []int{m.Intn(2), m.Intn(4), 0, 1, 2, 3} {
			other := m.neighbour(room, side)
			if _, seen := depth[other]; other < 0 || seen || dug {
				continue
			}
			m.rooms[room].links[side], m.rooms[other].links[side^1], m.rooms[other].parent = true, true, room
			depth[other], growing, dug = depth[room]+1, append(growing, other), true
			if depth[other] > depth[furthest] {
				furthest = other
			}
		}
		if !dug {
			growing = slices.Delete(growing, at, at+1)
		}
	}
	for path = []int{furthest}; path[0] != 0; {
		path = slices.Insert(path, 0, m.rooms[path[0]].parent)
	}
	return path
}

// lock puts the gates on the way, and what opens each somewhere before it. It reports false if there is no room for them.
func (m *worldMaker) lock(path []int, broken bool) bool {
	sideways := slices.DeleteFunc(slices.Clone(path[2:]), func(room int) bool { return m.rooms[room].parent/m.cols != room/m.cols })
	if len(sideways) < len(gates) {
		return false
	}
	order, gated := m.shuffledGates(), map[int]int{}
	for zone := range order {
		gated[sideways[zone*len(sideways)/len(gates)]] = zone + 1
	}
	var zoneOf func(room int) int
	zoneOf = func(room int) int {
		if room == 0 || gated[room] > 0 {
			return gated[room]
		}
		return zoneOf(m.rooms[room].parent)
	}
	for room := range m.rooms {
		m.rooms[room].zone = zoneOf(room)
	}
	fault, faulty := "", -1
	if broken {
		fault, faulty = []string{"behind its own gate", "walled up", "spiked shut", "in a loft with no way down"}[m.Intn(4)], m.Intn(len(gates))
	}
	for zone, gate := range order {
		room := sideways[zone*len(sideways)/len(gates)]
		wing := &m.rooms[room].wings[min(max(m.rooms[room].parent-room, 0), 1)]
		*wing, m.Order = gates[gate].name, append(m.Order, gates[gate].name)
		if zone == faulty {
			m.Fault, m.Room = fmt.Sprintf("%s: %s", gates[gate].name, fault), roomName(room)
			if fault == "walled up" || fault == "spiked shut" {
				*wing = fault
			}
		}
	}
	for zone, gate := range order {
		item := gates[gate].item
		if zone == faulty && fault == "behind its own gate" {
			zone++
		} else if zone == faulty && fault == "in a loft with no way down" {
			item = "loft " + item
		}
		if !m.hide(item, zone) {
			return false
		}
	}
	m.addLoops()
	return true
}

func (m *worldMaker) shuffledGates() (order []int) {
	for gate := range gates {
		at := len(order)
		if gate >= powers {
			at = m.Intn(len(order) + 1)
		}
		order = slices.Insert(order, at, gate)
	}
	return order
}

// hide puts an item into a wing of a zone that leads nowhere.
func (m *worldMaker) hide(item string, zone int) bool {
	var wings []*string
	for i := range m.rooms {
		for side := range 2 {
			if r := &m.rooms[i]; r.zone == zone && !r.links[side] && r.wings[side] == "" {
				wings = append(wings, &r.wings[side])
			}
		}
	}
	if len(wings) > 0 {
		*wings[m.Intn(len(wings))] = item
	}
	return len(wings) > 0
}

// addLoops joins some more neighbours of one zone.
func (m *worldMaker) addLoops() {
	for room := range m.rooms {
		side := 1 + 2*m.Intn(2)
		other := m.neighbour(room, side)
		if other >= 0 && m.Intn(5) == 0 && m.rooms[other].zone == m.rooms[room].zone && (side == 3 || m.rooms[room].wings[1]+m.rooms[other].wings[0] == "") {
			m.rooms[room].links[side], m.rooms[other].links[side^1] = true, true
		}
	}
}

func roomName(room int) string { return fmt.Sprint("room", room) }

func (m *worldMaker) build(last int) {
	var rooms []level.Room
	for i := range m.rooms {
		r := &m.rooms[i]
		r.col, r.row = i%m.cols*roomCols, i/m.cols*roomRows
		rooms = append(rooms, level.Room{Name: roomName(i), Col: r.col, Row: r.row, Cols: roomCols, Rows: roomRows})
	}
	m.Level = must(level.NewWorld(geom.V(16, 16), rooms...))
	for i := range m.rooms {
		p := &painter{worldMaker: m, worldRoom: &m.rooms[i]}
		p.shell()
		for side := range 2 {
			p.mirrored = side == 1
			p.wing(p.wings[side], p.links[side])
		}
		if p.mirrored = false; i == 0 {
			p.fill(wingCols+1, floorRow-1, 1, 1, "start")
		} else if i == last {
			p.fill(wingCols+1, floorRow-4, 1, 1, "goal")
		}
	}
	must(0, new(level.Legend).Complete(m.Level))
}
