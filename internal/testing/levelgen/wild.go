package levelgen

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand"
	"slices"
	"strings"

	"github.com/loikka/loikka/platformer"
)

// Wild is a small level that makes no sense, and a character to match. It is for
// testing promises that hold for every level, with every sort of tile and move.
type Wild struct {
	Text   string
	Preset string
	Sets   []string // changes to the preset, as KEY=VALUE
	Params platformer.Params
}

// NewWild returns the level and the character for a seed.
func NewWild(seed int64) (Wild, error) {
	r := dice{rand.New(rand.NewSource(seed))}
	zoned := r.oneIn(2)
	w := Wild{Text: r.level(zoned), Preset: pick(r, append(platformer.PresetNames(), "default", "smb")...)}
	if zoned && r.oneIn(2) {
		w.Text = r.sky()
	}
	living := r.oneIn(2)
	var err error
	if w.Params, err = platformer.Preset(w.Preset); err != nil {
		return w, err
	}
	w.change(r.changes(w.Params, zoned))
	if living {
		w.Text += r.life(w.Text, w.Params)
	}
	return w, nil
}

// change sets parameters. One that does not go with the others is left out.
func (w *Wild) change(sets []string) {
	for _, set := range sets {
		changed := w.Params
		if key, value, _ := strings.Cut(set, "="); changed.Set(key, value) == nil {
			if _, err := platformer.New(changed); err == nil {
				w.Params, w.Sets = changed, append(w.Sets, set)
			}
		}
	}
}

type dice struct{ *rand.Rand }

func (r dice) between(lo, hi int) int { return lo + r.Intn(hi-lo+1) }
func (r dice) oneIn(n int) bool       { return r.Intn(n) == 0 }

func pick[T any](r dice, choices ...T) T { return choices[r.Intn(len(choices))] }

// changes returns some moves turned on or off, and some parameters changed: any of the table, also in a surface.
// If zoned is set, whole groups of them differ in the level's zone and on its marked floors.
func (r dice) changes(p platformer.Params, zoned bool) (sets []string) {
	moves := []string{
		"jump.air_jumps=1", "jump.air_jumps=2", "dash.enabled=true", "dash.ways=8", "wall.jump=true", "wall.slide=true",
		"climb.enabled=true", "ledge.enabled=true", "crouch.enabled=true", "glide.enabled=true", "platform.keep=1",
		"dash.enabled=false", "wall.jump=false", "climb.enabled=false", "jump.boost=0", "body.drop_through=false",
	}
	for range pick(r, 0, 1, 2, 3, 6) {
		sets = append(sets, pick(r, moves...))
	}
	if r.oneIn(8) {
		sets = append(sets, fmt.Sprint("tick_rate=", pick(r, 20, 30, 120)))
	}
	table := slices.DeleteFunc(platformer.Describe(), func(info platformer.Info) bool {
		return info.Key == "tile" || info.Key == "tick_rate" || info.Key == "body.ignore"
	})
	for range pick(r, 0, 0, 3, 10, 30) {
		info := pick(r, table...)
		key := info.Key
		if r.oneIn(6) || strings.HasPrefix(key, "spring.") {
			key = "surface." + pick(r, "ice", "wind-left", "spring") + "." + key
		}
		sets = append(sets, fmt.Sprintf("%s=%v", key, r.value(info, p)))
	}
	for groups := r.between(1, 3); zoned && groups > 0; groups-- {
		group, _, _ := strings.Cut(pick(r, pick(r, table...).Key, pick(r, table...).Key, "dash", "quirks"), ".")
		surface := pick(r, "surface.z.", "surface.z.", "surface.y.")
		if r.oneIn(2) {
			sets = append(sets, group+".enabled=true", pick(r, "dash.ways=8", "dash.ways=2"))
		}
		for _, info := range table {
			if strings.HasPrefix(info.Key, group+".") && r.oneIn(3) {
				sets = append(sets, fmt.Sprintf("%s%s=%v", surface, info.Key, r.value(info, p)))
			}
		}
	}
	return sets
}

// value returns a new value for a parameter, of the same order as the usual ones.
func (r dice) value(info platformer.Info, p platformer.Params) any {
	old, _ := p.Get(info.Key)
	switch old := old.(type) {
	case bool:
		return !old
	case int:
		return pick(r, 0, 1, 2, 3, int(min(info.Max, 8)))
	case float64:
		usual := map[string]float64{"length": p.Tile / 4, "speed": 6 * p.Tile, "accel": 30 * p.Tile, "s": 0.12, "share": 0.4}[info.Unit]
		if strings.HasPrefix(info.Key, "quirks.") || strings.HasPrefix(info.Key, "drift.") {
			usual /= 8
		}
		if old == 0 {
			old = cmp.Or(usual, info.Max/8)
		}
		if info.Min < 0 && r.oneIn(2) {
			old = -old
		}
		return fmt.Sprintf("%.4g", old*float64(pick(r, r.between(4, 20), r.between(4, 20), r.between(0, 50)))/10)
	}
	return pick(r, info.Choices...)
}

// sorts returns what the marks of a level can mean, beyond those of the loikka legend.
func (r dice) sorts() []string {
	path := func() string {
		return fmt.Sprintf("move=%d,%d speed=%d wait=0.%d repeat=%s", r.between(-4, 4), r.between(-4, 4), r.between(1, 9), r.Intn(6),
			pick(r, "shuttle", "shuttle", "loop", "once"))
	}
	blink := func() string { return fmt.Sprintf("blink=0.%d,0.%d", r.between(1, 9), r.between(1, 9)) }
	share := func() float64 { return float64(r.between(1, 15)) / 16 }
	box := func() string {
		return fmt.Sprintf("shape=box(%g,%g,%g,%g)", share()/2, share()/2, share()/2, share()/2)
	}
	return []string{
		"one-way", "firm-one-way", "underside", "ladder", "water", "hazard", "hazard " + box(), "solid " + box(), "bonus",
		"solid shape=ramp(0,1)", "solid shape=ramp(1,0)", fmt.Sprintf("solid shape=ramp(%g,%g)", share(), share()),
		fmt.Sprintf("solid shape=ceiling-ramp(%g,%g)", share(), share()), "one-way shape=ramp(0,1)", "hazard shape=polygon(0,1;0.5,0;1,1)",
		fmt.Sprintf("solid shape=polygon(0,3;%g,%g;%g,2.5)", 2*share(), -share(), 1+2*share()),
		fmt.Sprintf("solid shape=line(0,%g;%g,%g)", share(), 3*share(), 3*share()-1), "solid shape=line(0.5,0;0.5,1)",
		"solid tag=ice", "solid tag=belt-left", "solid tag=belt-right", "solid tag=spring", "zone wind-left", "zone wind-right",
		"spring", fmt.Sprintf("spring height=%d", r.between(1, 5)),
		"solid " + path(), "one-way " + path(), "solid shape=ramp(0,1) " + path(), "ladder " + path(), "hazard " + path(), "goal " + path(),
		"one-way after=s " + path(), "solid after=s " + path(), "solid " + blink(), "one-way " + blink(), "hazard " + blink(),
		"door a", "door b", "door s", "hazard until=a", "one-way until=b", "enemy", "solid + hazard",
		fmt.Sprintf("one-way after=s move=0,%d speed=4 repeat=once", -r.between(2, 7)), "solid " + blink() + " " + path(), "solid " + blink() + ",0.5",
	}
}

// sky is a perch in open air, among stripes of a zone. With no other floor, nothing hides a flight that goes too far.
func (r dice) sky() string {
	const cols, rows = 40, 36
	text := "G" + strings.Repeat(".", cols-1) + strings.Repeat("\n.", rows-7) + "\n" + strings.Repeat(".", cols/2) + "S\n" +
		strings.Repeat(".", cols/2) + pick(r, "#", "y") + "\n.\n.\n.\n.\n[legend]\nchar y: solid tag=y\n"
	for range r.between(1, 3) {
		near, size := float64(r.between(-4, 12))/2, float64(r.between(1, 20))/2
		if r.oneIn(3) {
			text += fmt.Sprintf("place %g,0,%g,%d: zone z\n", cols/2+near, size, rows)
		} else {
			text += fmt.Sprintf("place 0,%g,%d,%g: zone z\n", rows-6-near-size, cols, size)
		}
	}
	return text
}

func (r dice) level(zoned bool) string {
	cols, rows := r.between(10, 30), r.between(8, 16)
	cells := make([][]byte, rows)
	for row := range cells {
		cells[row] = bytes.Repeat([]byte{'.'}, cols)
	}
	fill := func(col, row, width, height int, mark byte) {
		for y := max(row, 0); y < min(row+height, rows); y++ {
			for x := col; x < min(col+width, cols); x++ {
				cells[y][x] = mark
			}
		}
	}
	scatter := func(count, widest int, mark byte) {
		for range count {
			if size := r.between(1, widest); r.oneIn(3) {
				fill(r.Intn(cols), r.Intn(rows), 1, size, mark)
			} else {
				fill(r.Intn(cols), r.between(rows/4, rows-1), size, 1, mark)
			}
		}
	}
	for col, width := 0, 0; col < cols; col += width {
		width = r.between(1, 7)
		fill(col, rows-pick(r, 0, 0, 1, 1, 1, 2, 3, 5, 7), width, rows, '#')
	}
	scatter(r.Intn(cols*rows/20), 7, '#')
	if r.oneIn(3) {
		fill(0, 0, cols, 1, '#')
	}

	legend := ""
	if zoned {
		scatter(r.Intn(6), 6, 'y')
		legend = "char y: solid tag=y\n"
		for range r.between(1, 4) {
			legend += fmt.Sprintf("place %d,%d,%d,%d: zone z\n", r.Intn(cols), r.Intn(rows), r.between(1, cols/2), r.between(1, rows))
		}
	}
	for i := range pick(r, 0, 1, 2, 3, 5) {
		mark, sort := byte('1'+i), pick(r, r.sorts()...)
		legend += fmt.Sprintf("char %c: %s\n", mark, sort)
		if strings.Contains(sort, "move=") {
			scatter(r.between(1, 2), 2, mark)
		} else {
			scatter(r.between(1, 8), 5, mark)
		}
	}
	for _, key := range []byte("abs") {
		if strings.Contains(legend, "until="+string(key)) || strings.Contains(legend, "after="+string(key)) || strings.Contains(legend, "door "+string(key)) {
			scatter(1, 1, key)
		}
	}
	fill(r.between(cols/2, cols-1), r.Intn(rows), 1, 1, 'G')
	// The start is on the ground as a rule, but may be in the air, or squeezed.
	col, row := r.Intn(cols/2), r.Intn(rows-1)
	for !r.oneIn(20) && row < rows-2 && cells[row+1][col] == '.' {
		row++
	}
	fill(col, row, 1, 1, 'S')
	if cells[row+1][col] == '.' && !r.oneIn(8) {
		fill(col, row+1, 2, 1, '#')
	}
	return string(bytes.Join(cells, []byte{'\n'})) + "\n[legend]\nchar s: switch s\n" + legend
}
