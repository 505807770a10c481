package classify

import (
	"slices"
	"strings"
	"unicode"

	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/level"
)

// This file tells what a name says. It goes by the last word that carries a
// meaning, so that a SpiderEnemy is an enemy and a SwitchMusic is no switch.

// rank is how sure a reading is.
type rank int8

const (
	loose rank = iota + 1 // the word often means something else
	usual
	firm  // the word has no other use
	given // by the designer, in a legend
)

// sense is what a name says.
type sense struct {
	is      level.Meaning
	word    string // the one that says it
	label   string // the other words, such as the red of RedKey
	rank    rank
	moves   bool
	depth   depth
	scenery bool // it can be nothing else
}

// depth is where a layer's name puts it.
type depth int8

const (
	inPlay depth = iota
	inFront
	behind
)

type wordSet map[string]bool

func (s wordSet) anyOf(words []string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return s[w] })
}

func setOf(list string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

var (
	vocabulary = indexWords()
	// fillers say nothing of their own, and may follow the word that does.
	fillers = setOf("layer tile tilemap tileset intgrid grid map object obj entity actor prefab zone area region box rect shape mask sensor " +
		"point position pos location marker item pickup spawn spawner spawnpoint is has can " +
		"left right top bottom mid middle up down horizontal vertical small big large moving static " + colourNames)
	colours     = setOf(colourNames)
	materials   = setOf("dirt earth soil stone rock grass sand brick wood metal ice snow mud concrete cliff")
	scenery     = setOf("bg background backdrop deco decor decoration decorative scenery parallax fake art visual text no non not nonsolid")
	backWords   = setOf("back behind below far distant sky cloud shadow shading light detail")
	foreWords   = setOf("fg foreground front above overlay")
	markerWords = setOf("collision collider meta logic")
	roomWords   = setOf("map level scene room stage")
	wayWords    = setOf("target next to dest destination goto load new")
	mainWords   = setOf("main level world midground stage")
)

const colourNames = "red green blue yellow orange purple pink white black silver"

// indexWords returns what each word of the table of meanings says.
func indexWords() map[string]sense {
	index := map[string]sense{}
	for _, m := range meaning.All() {
		for rank, words := range map[rank]string{firm: m.Words.Firm, usual: m.Words.Usual, loose: m.Words.Loose} {
			for word := range strings.FieldsSeq(words) {
				index[word] = sense{is: level.Meaning(m.Name), rank: rank, word: word}
			}
		}
	}
	return index
}

// split cuts a name into words and numbers, in lower case.
func split(name string) []string {
	var spaced strings.Builder
	var last rune
	for _, r := range strings.Map(narrow, Short(name)) {
		counts := unicode.IsLetter(r) || unicode.IsDigit(r)
		if !counts && r != '\'' && r != '’' || unicode.IsUpper(r) && unicode.IsLower(last) || unicode.IsDigit(r) != unicode.IsDigit(last) {
			spaced.WriteByte(' ')
		}
		last = r
		if counts {
			spaced.WriteRune(unicode.ToLower(r))
		}
	}
	return strings.Fields(spaced.String())
}

func isNumber(word string) bool { return word != "" && strings.TrimFunc(word, unicode.IsDigit) == "" }

// wordsOf returns the words of a name, singular, with the phrases joined.
func wordsOf(name string) (words []string) {
	var parts []string
	for _, word := range slices.DeleteFunc(split(name), isNumber) {
		parts = append(parts, unglued(word)...)
	}
	for _, word := range parts {
		for word = singular(word); len(words) > 0; words = words[:len(words)-1] {
			phrase := words[len(words)-1] + word
			if vocabulary[phrase].is == "" && !fillers[phrase] && !scenery[phrase] && !foreWords[phrase] {
				break
			}
			word = phrase
		}
		if len(word) > 1 { // not the A of "Door A"
			words = append(words, word)
		}
	}
	return words
}

// unglued cuts a word that is not known into two that are, as in playerspawn.
func unglued(word string) []string {
	const shortest, longest = 3, 24
	known := func(w string) bool {
		w = singular(w)
		return vocabulary[w].is != "" || fillers[w] || scenery[w] || foreWords[w]
	}
	for i := shortest; i <= len(word)-shortest && len(word) <= longest && !known(word); i++ {
		if known(word[:i]) && known(word[i:]) {
			return []string{word[:i], word[i:]}
		}
	}
	return []string{word}
}

func singular(word string) string {
	stem, plural := strings.CutSuffix(word, "s")
	for _, form := range []string{stem, strings.TrimSuffix(stem, "e"), strings.TrimSuffix(stem, "ie") + "y"} {
		if plural && (vocabulary[form].is != "" || fillers[form] || materials[form] || scenery[form] || backWords[form]) {
			return form
		}
	}
	return word
}

func senseOf(name string) sense {
	words := wordsOf(name)
	if scenery.anyOf(words) {
		return sense{depth: behind, scenery: true}
	}
	s := headOf(words)
	if s.is == "" || isGround(s) && s.rank < firm {
		if backWords.anyOf(words) {
			s.depth = behind
		} else if foreWords.anyOf(words) {
			s.depth = inFront
		}
	}
	s.moves = slices.Contains(words, "moving") || s.is == level.OneWay && s.rank == usual
	return s
}

// isGround reports whether a word is one for what is walked on.
func isGround(s sense) bool { return s.is == level.Solid || s.word == "platform" }

// headOf finds the word that carries the meaning, and lets those before it qualify it.
func headOf(words []string) (s sense) {
	head := len(words) - 1
	for head >= 0 && fillers[words[head]] {
		head--
	}
	if head < 0 { // Spawn and Item mean something by themselves
		head = slices.IndexFunc(words, func(w string) bool { return vocabulary[w].is != "" })
	}
	if head < 0 || vocabulary[words[head]].is == "" {
		return s
	}
	s = vocabulary[words[head]]
	var label []string
	for i, word := range words {
		other := vocabulary[word]
		switch {
		case i == head:
		case isGround(s) && other.is == level.Hazard, // killing floor
			isGround(s) && other.is != level.Solid && other.rank == firm, // one-way platform
			isGround(s) && (other.is == level.Spring || other.is == level.Ladder && other.rank == usual),
			s.word == "platform" && other.is == level.Solid && other.rank == firm,
			s.word == "collision" && other.is == level.Water,
			(s.is == level.Water || s.is == level.Start) && other.is == level.Hazard && other.rank == firm,
			s.is == level.Start && other.is == level.Enemy,
			s.word == "trigger" && other.rank >= usual && other.is != level.Door,
			s.is == level.Door && (other.is == level.Goal || other.is == level.Start),
			s.word == "flag" && other.rank >= usual:
			s = other
		case other.is == "" && word != "locked" && (!fillers[word] || colours[word]), word == "gold":
			label = append(label, word)
		}
	}
	s.label = strings.Join(label, "-")
	if s.label != "" && s.rank == loose && (s.is == level.Goal || s.is == level.Start) {
		return sense{} // a dead end, a bullet spawn
	}
	return s
}
