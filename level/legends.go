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
			char X#SCUL?@Q!DtT<>[]*Bb: solid
			char %: firm-one-way
			char 12: underside
			char o: bonus
			char M: start
			char F: goal
			char EgGkKrRyY: omit enemies
			start left
			goal right`},
		// H is a block that hurts to touch.
		// M is the track of a moving platform, with no speed or phase given: it stands in for the platform.
		{"kid-icarus", `
			char -x: empty
			char #D: solid
			char H: solid + hazard
			char TM: one-way
			start bottom
			goal top`},
		// Nothing digs, and a rope is crossed like a ladder.
		{"lode-runner", `
			char .: empty
			char Bb: solid
			char #-: ladder
			char G: bonus
			char M: start
			char E: omit enemies`},
		{"monogame", `
			char ".:": empty
			char #: solid
			char -~: firm-one-way
			char 1: start
			char X: goal
			char G: bonus
			char ABCD: enemy`},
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
