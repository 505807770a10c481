package level

import "github.com/loikka/loikka/internal/format/words"

type builtIn struct{ name, text string }

func builtIns() []builtIn {
	return []builtIn{
		{"loikka", `
			char ". ": empty
			char #: solid
			char =: one-way
			char /: solid shape=ramp(0,1)
			char \: solid shape=ramp(1,0)
			char H: ladder
			char ^: hazard
			char ~: water
			char S: start
			char G: goal
			char o: bonus
			char a: key a
			char b: key b
			char c: key c
			char d: key d
			char e: key e
			char f: key f
			char A: door a
			char B: door b
			char C: door c
			char D: door d
			char E: door e
			char F: door f`},
		// The Video Game Level Corpus and the Mario AI Framework. x is a route drawn over the level.
		{"mario", `
			char -|x: empty
			char X#SCUL?@Q!Dt<>[]b: solid
			char *B: solid + omit "the shots of cannons"
			char T: solid + omit "the plants in pipes"
			char %: firm-one-way
			char 12: hidden
			char o: bonus
			char M: start
			char F: goal pole=12
			char EgGkKrRyY: omit enemies
			start left columns=1
			goal right`},
		// H is a block that hurts to touch.
		// M is the track of a moving platform, with no speed or phase given: it stands in for the platform.
		{"kid-icarus", `
			char -x: empty
			char #D: solid
			char H: solid + hazard
			char TM: one-way
			start bottom
			goal top mark=D
			edge left right: wrap`},
		// Nothing digs, and a rope is crossed like a ladder.
		{"lode-runner", `
			char .: empty
			char Bb: solid
			char #-: ladder
			char G: bonus
			char M: start
			char E: omit enemies
			edge bottom: solid`},
		// The first starter kit starts at 1. The later one starts at P, and has gems from 1 to 4.
		{"monogame", `
			char ".:": empty
			char #: solid
			char -~: firm-one-way
			char ;: breakable
			char P: start
			char X: goal grounded=true
			char G1234: bonus
			char ABCD: enemy
			start mark=1`},
		// What has wings goes on foot here, and a stomped shell is gone.
		{"mario-live", `
			use mario
			char *BT: solid
			top *B: enemy shoot=4 sight=12 shot=6 speed=0
			top T: enemy shape=box(0.375,0.25,0.25,0.75) move=0,-1.5 speed=2 wait=1
			char EgG: enemy walk=left wake=12 stomp=1.5 shape=box(0.2,0.25,0.6,0.75)
			char kK: enemy walk=left wake=12 stomp=1.5 shape=box(0.2,0,0.6,1)
			char rR: enemy stomp=1.5 shape=box(0.2,0,0.6,1)
			char yY: enemy walk=left wake=12 shape=box(0.2,0.25,0.6,0.75)`},
	}
}

// LegendNames lists the built-in legends for text levels. The first is the default.
func LegendNames() (names []string) {
	for _, b := range builtIns() {
		names = append(names, b.name)
	}
	return names
}

// NamedLegend returns a built-in legend.
func NamedLegend(name string) (*Legend, error) {
	for _, b := range builtIns() {
		if b.name == name {
			legend, err := ParseLegend(name, []byte(b.text))
			if err != nil {
				return nil, err
			}
			legend.Base = name
			return legend, nil
		}
	}
	return nil, words.Unknown("legend", name, LegendNames())
}
