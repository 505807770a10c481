package levelgen_test

import (
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/internal/testing/levelgen"
	"github.com/loikka/loikka/internal/testing/testkit"
)

// What a game refuses is left out of a wild level in silence, so this checks that something is left.
func TestWildLevelsHaveEveryMeaningAndOption(t *testing.T) {
	var all strings.Builder
	for seed := range int64(400) {
		all.WriteString(testkit.Must(levelgen.NewWild(seed)).Text)
	}
	wanted := []string{"while=", "until=", "left right: wrap", "top bottom: wrap"}
	for _, m := range meaning.All() {
		if m.Form != meaning.Mark && m.Bound != meaning.Inert {
			wanted = append(wanted, ": "+m.Name)
		}
		for option := range strings.FieldsSeq(m.Options) {
			if option != "pole" { // a reader turns it into a shape
				wanted = append(wanted, option+"=")
			}
		}
	}
	for _, word := range wanted {
		if n := strings.Count(all.String(), word); n < 2 {
			t.Errorf("%q comes %d times", word, n)
		}
	}
}
