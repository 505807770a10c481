// Package words makes the small pieces of text that messages share.
package words

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Nearest returns the choice that is the fewest edits away from word. A dotted
// choice is also near a word that has the same last part: height is near jump.height.
func Nearest(word string, choices []string) (nearest string) {
	const longest = 100
	word = strings.ToLower(word[:min(len(word), longest)])
	least := 2 * longest
	for _, choice := range choices {
		lower := strings.ToLower(choice)
		d := distance(word, lower)
		if strings.HasSuffix(lower, "."+word) || strings.HasPrefix(lower, word+".") {
			d = min(d, 2)
		}
		if d < least {
			nearest, least = choice, d
		}
	}
	return nearest
}

// Resembles reports whether word is likely a misspelling of choice.
func Resembles(word, choice string) bool {
	return len(word) > 2 && len(word) < 100 && distance(word, choice) <= len(choice)/4
}

// distance counts the insertions, deletions, replacements and swaps that turn a into b.
func distance(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range len(b) {
			replace := old[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, row[j]+1, old[j+1]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}

// Unknown returns the error for a name that is not among the choices.
func Unknown(what, name string, choices []string) error {
	const fewEnough = 12
	if len(choices) > fewEnough {
		return fmt.Errorf("unknown %s %.60q; the nearest is %q", what, name, Nearest(name, choices))
	}
	return fmt.Errorf("unknown %s %.60q; the nearest is %q (of %s)", what, name, Nearest(name, choices), strings.Join(choices, ", "))
}

// Number writes v as briefly as reads back exactly, with no exponent.
func Number(v float64) string {
	if v == 0 {
		return "0" // not -0
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// Round returns v with at most that many decimals.
func Round(v float64, decimals int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'f', decimals, 64), 64)
	return rounded
}

// Count returns "1 tile" or "3 tiles".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if slices.ContainsFunc([]string{"s", "ch"}, func(end string) bool { return strings.HasSuffix(noun, end) }) {
		noun += "e"
	} else if stem, ok := strings.CutSuffix(noun, "y"); ok && !strings.HasSuffix(stem, "a") && !strings.HasSuffix(stem, "e") {
		noun = stem + "ie"
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
