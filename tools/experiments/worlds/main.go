// Worlds solves seeded worlds, half of them broken on purpose, and checks each verdict against how the world was made.
//
//	go run ./tools/experiments/worlds [-worlds 200] [-rooms 100] [-first 1] [-v]
package main

import (
	"flag"
	"fmt"
	"os"

	"github.com/loikka/loikka/internal/testing/worldtrial"
)

func main() {
	worlds, rooms, first := flag.Int("worlds", 200, "how many"), flag.Int("rooms", 100, "in each"), flag.Uint64("first", 1, "the first seed")
	verbose := flag.Bool("v", false, "print each verdict")
	flag.Parse()
	var decided, named, broken, wrong, most, sum int
	for seed := *first; seed < *first+uint64(*worlds); seed++ {
		o := worldtrial.Run(seed, *rooms)
		if *verbose || !o.Decided || o.Wrong != nil {
			fmt.Printf("seed %d (%s in %s), work %d: %v %v\n", seed, o.World.Fault, o.World.Room, o.Result.Work, o.Result, o.Wrong)
		}
		decided, named, broken, wrong = decided+count(o.Decided), named+count(o.Named), broken+count(o.World.Fault != ""), wrong+count(o.Wrong != nil)
		most, sum = max(most, o.Result.Work), sum+o.Result.Work
	}
	fmt.Printf("%d worlds of %d rooms: %d decided, %d falsely; the blocker is in the right room in %d of %d; work %d on average, %d at most\n",
		*worlds, *rooms, decided, wrong, named, broken, sum/max(*worlds, 1), most)
	os.Exit(min(wrong, 1))
}

func count(is bool) int {
	if is {
		return 1
	}
	return 0
}
