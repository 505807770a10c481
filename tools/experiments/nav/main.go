// Command nav prints the tables of docs/npcs.md. By default it sends NPCs between seeded pairs of places
// on the public levels, with each preset, and compares their trips with the solver's.
//
//	go run ./tools/experiments/nav -match '^text'
//	go run ./tools/experiments/nav -match '^(tiled|ldtk)'
//	go run ./tools/experiments/nav -rooms 100         # how many random rooms an NPC finishes
//	go run ./tools/experiments/nav -mario 'DIR/*.txt' # the same for Mario levels
//	go run ./tools/experiments/nav -moving 800        # 80 trips in each of that many rooms in which things move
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
	"github.com/loikka/loikka/solve"
)

// settings say how large the experiment is.
type settings struct {
	textPairs, mapPairs int // on each text level, and on each of Tiled or LDtk
	goals, starts       int // in each room in which things move, and for each goal
	seed                int64
	budget              int // of an NPC, each tick
	solveEvery          int
	solveBudget         int
	reachBudget         int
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
	flag.IntVar(&s.goals, "goals", 8, "goals in each room of -moving")
	flag.IntVar(&s.starts, "starts", 10, "trips to each of those")
	flag.Int64Var(&s.seed, "seed", 1, "picks the pairs")
	flag.IntVar(&s.budget, "budget", npcrun.Budget, "an NPC's work for each tick")
	flag.IntVar(&s.solveEvery, "solve-every", 10, "give the solver one pair in this many; 0 for none")
	flag.IntVar(&s.solveBudget, "solve-budget", 300_000, "the solver's work for each pair")
	flag.BoolVar(&s.misses, "misses", false, "list the pairs that only the solver joins")
	flag.IntVar(&s.reachBudget, "reach-budget", solve.DefaultBudget, "the solver's work for each level of -rooms and -mario")
	rooms := flag.Int("rooms", 0, "instead, try that many random rooms with each preset")
	mario := flag.String("mario", "", "instead, try the Mario levels whose files match this pattern")
	moving := flag.Int("moving", 0, "instead, try trips in that many random rooms in which things move")
	show := flag.Bool("show", false, "only print the room of -seed, for -rooms or -moving")
	flag.Parse()
	log.SetFlags(0)

	names, kept := strings.Split(*presets, ","), true
	switch {
	case *show && *moving > 0:
		fmt.Print(movingRoom(s.seed))
	case *show:
		fmt.Print(room(s.seed))
	case *moving > 0:
		kept = s.printPromises(*moving, names)
	case *mario != "" || *rooms > 0:
		kept = s.printReach(*mario, *rooms, names)
	default:
		levels, err := corpus.Read(*dir, *legends, match)
		if err != nil {
			log.Fatal(err)
		}
		kept = s.printTrips(levels, names)
	}
	if !kept {
		os.Exit(1)
	}
}

func (s *settings) printPromises(rooms int, presets []string) (kept bool) {
	p := s.tryPromises(rooms, presets)
	for _, note := range p.notes {
		log.Print(note)
	}
	fmt.Println("| Trips | Promised | Of those, by a platform | Promised and arrived | Only ventured | Ventured and arrived |")
	fmt.Println("|--:|--:|--:|--:|--:|--:|")
	fmt.Printf("| %d | %d | %d | %d | %d | %d |\n", p.trips, p.promised, p.timed, p.kept, p.ventured, p.got)
	return p.kept == p.promised
}

func (s *settings) printReach(mario string, rooms int, presets []string) (kept bool) {
	fmt.Println("| Levels | Preset | Tried | Can be finished | The NPC arrives | Share |")
	fmt.Println("|---|---|--:|--:|--:|--:|")
	kept = true
	printRow := func(levels, preset string, r reach) {
		for _, note := range r.notes {
			log.Print(note)
		}
		fmt.Printf("| %s | `%s` | %d | %d | %d | %.1f%% |\n", levels, preset, r.levels, r.finished, r.arrived, 100*r.share())
		kept = kept && r.broken == 0
	}
	if mario != "" {
		r, err := s.marioReach(mario)
		if err != nil {
			log.Fatal(err)
		}
		printRow("Mario", "smb", r)
	}
	for i := 0; i < len(presets) && rooms > 0; i++ {
		printRow("Random rooms", presets[i], s.roomReach(rooms, testkit.Must(platformer.Preset(presets[i]))))
	}
	return kept
}

func (s *settings) printTrips(levels []corpus.Level, presets []string) (kept bool) {
	fmt.Println("| Preset | Levels | Pairs | Promised | Arrived | Died | Given to the solver | It joined | `nav` joined of those | Median trip, of the solver's |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|")
	kept = true
	for _, name := range presets {
		t := s.run(levels, testkit.Must(platformer.Preset(name)))
		for _, note := range t.notes {
			log.Printf("%s --preset %s", note, name)
		}
		fmt.Printf("| `%s` | %d | %d | %d | %d | %d | %d | %d | %.1f%% | %.2f |\n",
			name, t.levels, t.pairs, t.promised, t.arrived, t.died, t.compared, t.solved, 100*t.coverage(), t.medianTrip())
		kept = kept && t.arrived == t.promised
	}
	return kept
}

// run tries a feel on every level.
func (s *settings) run(levels []corpus.Level, p platformer.Params) (all tally) {
	for _, t := range testkit.Each(0, len(levels), func(i int) tally { return s.tryLevel(levels[i].Level, p) }) {
		all.add(&t)
	}
	return all
}
