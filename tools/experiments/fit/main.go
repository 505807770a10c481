// Command fit measures how well package fit works.
//
//	go run ./tools/experiments/fit [-seeds 20] [FOLDER...]
//
// It fits recordings of random variations of the default preset, and then the
// traces in each folder, all starting from the default preset.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"path/filepath"
	"slices"
	"time"

	"github.com/loikka/loikka/fit"
	"github.com/loikka/loikka/internal/testing/fittrial"
	"github.com/loikka/loikka/platformer"
)

const ticks, tolerance = 600, 0.03

func main() {
	seeds, first := flag.Uint64("seeds", 20, "variations to fit"), flag.Uint64("first", 1, "the first seed")
	flag.Parse()
	log.SetFlags(0)
	err := variations(*first, *seeds)
	for _, folder := range flag.Args() {
		err = errors.Join(err, game(folder))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func variations(first, count uint64) error {
	if count == 0 {
		return nil
	}
	var times []time.Duration
	var recovered int
	fmt.Println("seed  top speed  height    apex  rms px  seconds")
	for seed := first; seed < first+count; seed++ {
		truth := fittrial.Variation(seed)
		recording, began := fittrial.Record(truth, fittrial.Buttons(seed, ticks)), time.Now()
		result, err := fit.Fit(platformer.Default(), recording)
		if err != nil {
			return err
		}
		times = append(times, time.Since(began))
		off := fittrial.Errors(truth, result.Params)
		if slices.Max(off[:]) <= tolerance {
			recovered++
		}
		fmt.Printf("%4d  %8.2f%%  %5.2f%%  %5.2f%%  %6.2f  %7.1f\n", seed, 100*off[0], 100*off[1], 100*off[2], result.Miss.RMS, times[len(times)-1].Seconds())
	}
	slices.Sort(times)
	fmt.Printf("%d of %d within %g%%; median %.1f s, slowest %.1f s\n", recovered, count, 100*tolerance, times[count/2].Seconds(), times[count-1].Seconds())
	return nil
}

func game(folder string) error {
	files, err := filepath.Glob(filepath.Join(folder, "*.csv"))
	if err != nil {
		return err
	}
	recordings := make([]fit.Recording, len(files))
	for i, file := range files {
		if recordings[i], _, err = fit.Load(file); err != nil {
			return err
		}
	}
	began := time.Now()
	result, err := fit.Fit(platformer.Default(), recordings...)
	if err != nil {
		return fmt.Errorf("%s: %w", folder, err)
	}
	fmt.Printf("%s: %d traces, rms %.2g, worst %.2g, in their own units; %.1f s\n",
		filepath.Base(folder), len(files), result.Miss.RMS, result.Miss.Worst, time.Since(began).Seconds())
	return nil
}
