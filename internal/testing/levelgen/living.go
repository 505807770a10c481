package levelgen

import (
	"fmt"
	"strings"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/platformer"
)

// life returns rules that add things that change to a level. What a game would refuse is left out.
func (r dice) life(level string, p platformer.Params) (rules string) {
	cells, _, _ := strings.Cut(level, "\n[legend]")
	grid := strings.Split(cells, "\n")
	cols, rows := len(grid[0]), len(grid)
	start := strings.Index(level, "S")
	startRow := strings.Count(level[:start], "\n")
	startCol := start - strings.LastIndex(level[:start], "\n") - 1
	place := func(count, widest int, rule string) (lines string) {
		for range count {
			col, row, width, height := r.Intn(cols), r.Intn(rows), r.between(1, widest), 1
			if r.oneIn(2) {
				col, row = min(max(startCol+r.between(-4, 5), 0), cols-1), max(startRow-r.Intn(4), 0)
			}
			if r.oneIn(2) {
				width, height, row = height, width, max(row-width+1, 0)
			}
			for i := range width * height {
				lines += fmt.Sprintf("place %d,%d: %s\n", min(col+i%width, cols-1), min(row+i/width, rows-1), rule)
			}
		}
		return lines
	}
	seconds := func(option string) string { return fmt.Sprintf(" %s=%.1f", option, float64(r.between(1, 15))/10) }
	maybe := func(option string) string { return pick(r, "", option) }
	worked := func(name string) string {
		sort := pick(r, "solid", "solid", "one-way", "hazard", "ladder", "spring", "goal", "goal grounded=true", "key b", "refill", "solid move=2,0", "enemy walk=left")
		return place(r.between(1, 3), 5, sort+" "+pick(r, "while=", "until=")+name)
	}
	enemy := func() string {
		return "enemy " + maybe(fmt.Sprintf("stomp=%d ", r.between(1, 6))) + pick(r, "", "", "shoot=0.5 sight=6 ", "shoot=0.2 shot=20 ") +
			pick(r, "", "move=3,0", "move=0,-3", "walk=left", "walk=right wake=5", "walk=left wake=9", "chase=6", "chase=4 wake=6", "speed=0")
	}
	power := func() string {
		rule := "power" + maybe(" name=p")
		for _, set := range append(r.changes(p, false), pick(r, "jump.air_jumps=1", "dash.enabled=true", "wall.jump=true", "glide.enabled=true")) {
			if r.oneIn(2) || strings.HasSuffix(set, "=true") || strings.HasSuffix(set, "jumps=1") {
				rule += " " + set
			}
		}
		return rule
	}
	sorts := []func() string{
		func() string { return place(r.between(1, 4), 6, "breakable by="+pick(r, "head", "dash", "head,dash")) },
		func() string {
			return place(r.between(1, 4), 6, "crumble"+seconds("delay")+maybe(seconds("back"))+pick(r, "", "", " move=2,-1"))
		},
		func() string { return place(r.between(1, 4), 2, "hidden") },
		func() string {
			return place(r.between(1, 4), 1, "refill"+maybe(seconds("back"))+pick(r, "", "", " move=2,-1"))
		},
		func() string { return place(1, 1, power()) + maybe(worked("p")) },
		func() string {
			return place(r.between(1, 2), 1, "key c uses="+pick(r, "1", "1", "2")) + place(r.between(1, 4), 6, "door c") + maybe(worked("c"))
		},
		func() string { return place(r.between(1, 2), 1, "switch t toggle=true") + worked("t") },
		func() string { return place(1, 1, "switch u"+seconds("for")) + worked("u") + maybe(worked("u")) },
		func() string { return place(1, 1, "key v") + worked("v") },
		func() string { return place(2, 2, "teleporter w"+pick(r, "", "", " move=0,-2")) },
		func() string { return place(1, 6, "teleporter x to=y") + place(1, 1, "teleporter y") },
		func() string { return place(r.between(1, 3), 1, enemy()) },
		func() string { return place(r.between(1, 3), 1, "enemy stomp=4 "+pick(r, "", "move=3,0", "walk=left")) },
		func() string {
			return "edge " + pick(r, "left right: wrap", "top bottom: wrap", "left: open", "right: deadly", "top: solid", "bottom: solid") + "\n"
		},
	}
	for range pick(r, 1, 1, 2, 3, 5) {
		more := rules + pick(r, sorts...)()
		if lv, err := text.Parse("", []byte(level+more), nil); err == nil {
			if _, err := game.New(lv, p); err == nil {
				rules = more
			}
		}
	}
	return rules
}
