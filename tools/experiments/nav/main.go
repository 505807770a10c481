// Command nav sends NPCs between seeded pairs of places on the public levels, with each
// preset, and compares their trips with the solver's. It prints the tables of docs/npcs.md.
//
//	go run ./tools/experiments/nav -match '^text'
//	go run ./tools/experiments/nav -match '^(tiled|ldtk)'
//
// It exits with 1 if an NPC that was promised a route does not arrive.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"strings"

	"github.com/loikka/loikka/internal/app/npcrun"
	"github.com/loikka/loikka/internal/testing/corpus"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
)

// settings say how large the experiment is.
type settings struct {
	textPairs, mapPairs int // on each text level, and on each of Tiled or LDtk
	seed                int64
	budget              int // of an NPC, each tick
	solveEvery          int
	solveBudget         int
	misses              bool
}

func main() {
	var s settings
	dir := flag.String("levels", "../shared/levels", "the folder of the public levels")
	legends := flag.String("legends", "level/load/testdata", "the folder of the legend files that some games need")
	match := regexp.MustCompile("")
	flag.TextVar(match, "match", match, "take only the levels whose names match this regular expression")
	presets := flag.String("presets", strings.Join(platformer.PresetNames(), ","), "the presets to try")
	flag.IntVar(&s.textPairs, "text-pairs", 58, "pairs of places on each text level")
	flag.IntVar(&s.mapPairs, "map-pairs", 10, "pairs of places on each Tiled or LDtk level")
	flag.Int64Var(&s.seed, "seed", 1, "picks the pairs")
	flag.IntVar(&s.budget, "budget", npcrun.Budget, "an NPC's work for each tick")
	flag.IntVar(&s.solveEvery, "solve-every", 10, "give the solver one pair in this many; 0 for none")
	flag.IntVar(&s.solveBudget, "solve-budget", 300_000, "the solver's work for each pair")
	flag.BoolVar(&s.misses, "misses", false, "list the pairs that only the solver joins")
	flag.Parse()
	log.SetFlags(0)

	levels, err := corpus.Read(*dir, *legends, match)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("| Preset | Levels | Pairs | Promised | Arrived | Died | Given to the solver | It joined | `nav` joined of those | Median trip, of the solver's |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|")
	kept := true
	for name := range strings.SplitSeq(*presets, ",") {
		t := s.run(levels, testkit.Must(platformer.Preset(name)))
		for _, note := range t.notes {
			log.Printf("%s --preset %s", note, name)
		}
		fmt.Printf("| `%s` | %d | %d | %d | %d | %d | %d | %d | %.1f%% | %.2f |\n",
			name, t.levels, t.pairs, t.promised, t.arrived, t.died, t.compared, t.solved, 100*t.coverage(), t.medianTrip())
		kept = kept && t.arrived == t.promised
	}
	if !kept {
		os.Exit(1)
	}
}

// run tries a feel on every level.
func (s *settings) run(levels []corpus.Level, p platformer.Params) (all tally) {
	for _, t := range testkit.Each(0, len(levels), func(i int) tally { return s.tryLevel(levels[i].Level, p) }) {
		all.add(&t)
	}
	return all
}
