package main

import (
	"io"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/floor"
	"github.com/loikka/loikka/internal/testing/testkit"
)

func TestLoikkaFailsNoScene(t *testing.T) {
	for _, h := range hazards {
		for i, s := range h.scenes(100) {
			if s.fails(testkit.Must(s.play())) {
				t.Errorf("%s: scene %d", h.name, i)
			}
		}
	}
}

// A body that ignores the world, or that hangs where it starts, must be caught.
func TestEveryJudgeCanFail(t *testing.T) {
	for _, h := range hazards {
		for i, s := range h.scenes(100) {
			empty := s
			empty.Cells, empty.Solids, empty.Lift = nil, nil, nil
			ghost := testkit.Must(empty.play())
			statue := slices.Repeat([]geom.Vec{s.Start.Sub(geom.V(0, 0.1))}, len(ghost))
			if !s.fails(ghost) && !s.fails(statue) {
				t.Errorf("%s: scene %d passes both", h.name, i)
			}
		}
	}
}

func TestMergedBoxesAreTheLevel(t *testing.T) {
	var covered [floor.Height][floor.Width]byte
	for _, b := range mergedBoxes(floor.Load()) {
		for row := int(b.Min.Y); row < int(b.Max.Y); row++ {
			for col := int(b.Min.X); col < int(b.Max.X); col++ {
				covered[row][col]++
			}
		}
	}
	for row := range covered {
		for col, times := range covered[row] {
			if times != bit(floor.Load().Solid(col, row)) {
				t.Fatalf("cell %d,%d is covered %d times", col, row, times)
			}
		}
	}
}

func TestAPeerThatDoesNothingIsRefused(t *testing.T) {
	if load := newWorkload(20); load.check(load.Starts) == nil || load.check(nil) == nil {
		t.Error("it passed")
	}
}

func TestBothTablesWithThePeers(t *testing.T) {
	if _, err := exec.LookPath("npm"); err != nil {
		testkit.Missing(t, "npm")
	}
	var out strings.Builder
	if err := run(options{rounds: 1, runs: 1, peerBodies: 40, scenes: 2, peers: true}, &out, io.Discard); err != nil {
		t.Fatal(err)
	}
	for _, row := range []string{
		"Loikka `celeste`( \\| [\\d.]+){3} \\| 0 ", `Rapier( \| [\d.]+){3}`, `Box2D( \| [\d.]+){3}`, `Losing a lift \| 0 \| \d \| \d `,
	} {
		if !regexp.MustCompile(row).MatchString(out.String()) {
			t.Errorf("no row matches %q in\n%s", row, &out)
		}
	}
}
