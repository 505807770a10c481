package levels_test

import (
	"fmt"
	"io/fs"
	"log"
	"path"
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level/load"
	"github.com/loikka/loikka/levels"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/solve"
)

func Example() {
	read, err := load.FS(levels.FS(), "meadow.txt", nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(read[0].Size())
	// Output: 72 17
}

func TestEachLevelCanBeFinished(t *testing.T) {
	feels := map[string]platformer.Params{}
	for _, name := range testkit.Must(fs.Glob(levels.FS(), "*.*")) {
		feels[name] = platformer.Default()
	}
	for _, name := range platformer.PresetNames() {
		feels[path.Join("courses", name+".txt")] = testkit.Must(platformer.Preset(name))
	}
	for name, p := range feels {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, lv := range testkit.Must(load.FS(levels.FS(), name, nil)) {
				g := testkit.Must(game.New(lv, p))
				if warnings := append(g.Warnings(), lv.Warnings...); len(warnings) > 0 {
					t.Error(strings.Join(warnings, "\n"))
				}
				if r := solve.Level(g, solve.Options{}); r.Verdict != solve.Solved {
					t.Error(r)
				}
			}
		})
	}
}
