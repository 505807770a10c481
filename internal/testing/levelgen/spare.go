package levelgen

import (
	"fmt"
	"math/rand"
	"slices"
	"strings"

	"github.com/loikka/loikka/platformer"
)

// NewSpare is [NewWild] for the levels in which a solver can prove the most, and which NewWild seldom makes:
// whole cells and a character that only runs and jumps; level ground and jumps that add speed; patrols in corridors;
// walls that are higher than stamina lasts; goals in nooks, and openings that a body is guided into.
func NewSpare(seed int64) (Wild, error) {
	r := dice{rand.New(rand.NewSource(seed))}
	w := Wild{Preset: pick(r, platformer.PresetNames()...)}
	var without []string // the starts of keys that are left as they are
	var sets []string
	switch r.Intn(7) {
	case 0:
		w.Text, w.Preset = r.flats(), pick(r, "celeste", "celeste", "default")
		without, sets = []string{"surface.", "drift.", "jump.air_jumps", "ledge."}, []string{fmt.Sprint("jump.boost=", r.between(10, 70))}
	case 1:
		w.Text = r.corridors()
	case 2:
		w.Text, w.Preset = r.towers(), pick(r, "default", "eased", "heavy", "smb", "celeste")
		without = []string{"surface.", "drift.", "wall.jump", "climb.", "ledge.", "spring."}
		sets = []string{"wall.jump=false", "climb.enabled=true", fmt.Sprint("climb.up_speed=", r.between(20, 250)), "climb.stamina=10",
			fmt.Sprint("climb.up_cost=", pick(r, 40, 100, 300, 700)), fmt.Sprint("climb.jump_cost=", pick(r, 4, 10, 30))}
	case 3:
		w.Text = r.nook()
		if p, _ := platformer.Preset(w.Preset); r.oneIn(2) {
			sets = []string{fmt.Sprint("body.guide=", p.Tile*float64(r.between(1, 8))/16),
				fmt.Sprint("body.width=", p.Tile*float64(r.between(13, 16))/16), fmt.Sprint("body.height=", p.Tile*float64(r.between(13, 16))/16)}
		}
	default:
		w.Text, w.Preset = Rough(r.Int63(), r.between(6, 12), r.between(5, 9)), pick(r, "default", "eased", "heavy", "smb", "smb")
		without = []string{"surface.", "drift.", "jump.air_jumps", "jump.boost", "dash.", "wall.", "climb.", "ledge.", "crouch.", "glide.", "spring.", "fall.hard", "quirks.ground"}
	}
	var err error
	if w.Params, err = platformer.Preset(w.Preset); err != nil {
		return w, err
	}
	w.change(append(sets, slices.DeleteFunc(r.changes(w.Params, false), func(set string) bool {
		return slices.ContainsFunc(without, func(start string) bool { return strings.HasPrefix(set, start) })
	})...))
	return w, nil
}

// flats is ground of one height with gaps, and now and then a step or a roof.
func (r dice) flats() string {
	var ground string
	for range r.between(1, 3) {
		ground += strings.Repeat("#", pick(r, 1, 1, 2, 3, 5, 20)) + strings.Repeat(".", pick(r, 2, 8, 25, 30, 45))
	}
	air := func() string {
		return strings.Repeat(".", r.Intn(len(ground))) + pick(r, "", "", "", "", "", "", "", "##") + "\n"
	}
	return air() + air() + "S" + air() + ground + "G\n" + strings.Repeat(pick(r, ground, ".")+"\n", r.Intn(3)) + "[legend]\n"
}

// nook is a small rough room with hazards and solids crowded round its goal, and now and then its start.
func (r dice) nook() string {
	cols, rows := r.between(4, 9), r.between(5, 7)
	cells := []byte(Rough(r.Int63(), cols, rows))
	for _, at := range [...][2]int{{cols - 1, 0}, {cols - 2, 0}, {cols - 2, 1}, {cols - 2, 2}, {0, rows - 3}} {
		if r.oneIn(2) {
			cells[at[1]*(cols+1)+at[0]] = pick[byte](r, '#', '#', '^', '=')
		}
	}
	return string(cells) + "[legend]\n"
}

// towers is a shaft with sheer walls, and now and then a ledge on which to rest.
func (r dice) towers() string {
	gap := r.between(1, 4)
	text := strings.Repeat(".", gap+1) + "G\n"
	for range r.between(10, 40) {
		ledge := "."
		if r.oneIn(20) {
			ledge = pick(r, "=", "#")
		}
		text += "#" + ledge + strings.Repeat(".", gap-1) + "#\n"
	}
	return text + "#" + strings.Repeat(".", gap-1) + "S#\n" + strings.Repeat("#", gap+2) + "\n[legend]\n"
}

// corridors is two tunnels, joined here and there, with hazards that move in them.
func (r dice) corridors() string {
	cols := r.between(8, 20)
	row := func(mark string, others ...string) string {
		cells := slices.Repeat([]string{mark}, cols)
		for _, other := range others {
			cells[r.Intn(cols)] = other
		}
		return strings.Join(cells, "") + "\n"
	}
	hole := func() string { return pick(r, "#", ".", "=") }
	mover := func() string {
		return pick(r, "enemy", fmt.Sprintf("%s move=%.2f,%.2f speed=%d%s", pick(r, "enemy", "hazard", "hazard shape=box(-0.5,-1,2,3)"),
			pick(r, 0.1, -0.3, 1, 2, -3), pick(r, 0, 0, 0, 0.1, -0.5), r.between(1, 12), pick(r, "", "", " repeat=once", " blink=0.5,0.2")))
	}
	return row("#") + row(".", "1", "G") + strings.Repeat(row("."), r.Intn(2)*r.Intn(2)) + row("#", hole(), hole()) + row(".", "2", "o", "S") + row("#") +
		fmt.Sprintf("[legend]\nchar 1: %s\nchar 2: %s\nchar o: %s\n", mover(), mover(), pick(r, "bonus", "key a", "empty", "solid move=2,0"))
}
