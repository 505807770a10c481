package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/app/cli"
)

// TestKnownHardCases runs the command on the small levels of testdata/faults. Each is one example
// of a kind of wrong answer. A text that starts with ! must not be printed.
func TestKnownHardCases(t *testing.T) {
	const zoneDash = "--set dash.enabled=true --set dash.ways=8 --set dash.time=0.55 --set dash.refill=1 --set surface.z.dash.windup=0.55"
	t.Chdir(filepath.Join("testdata", "faults"))
	for command, texts := range map[string][]string{
		"trace idle.csv --level lift-drags.txt":                                                {"\n150,0,0,0,0,0,0,0,0,72,32,0,0,1"},
		"trace idle.csv --level graze-crushes.txt":                                             {"\n150,0,0,0,0,0,0,0,0,38,64,0,0,1", "!crushed"},
		"trace idle.csv --level graze-crushes.txt --set body.squeeze=1":                        {"crushed"},
		"trace false-crush.csv --level false-crush.txt --set body.squeeze=0":                   {"!crushed"},
		"solve blink-through-wall.txt":                                                         {"impossible"},
		"solve low-start.txt --preset celeste --set crouch.enabled=false":                      {"impossible", "no room"},
		"solve low-start.txt --preset celeste":                                                 {"impossible", "!no room"},
		"solve snap-through-hazard.txt --set dash.enabled=true --set dash.floor_snap=48":       {"impossible"},
		"trace right.csv --level covered-hazard.txt":                                           {"finished"},
		"trace zone-quirk.csv --level zone-quirk.txt --set surface.z.quirks.late_gravity=true": {"finished"},
		"solve zone-quirk.txt --set surface.z.quirks.late_gravity=true --budget 20000":         {"!impossible"},
		"solve zone-dash.txt --budget 20000 " + zoneDash:                                       {"!impossible"},
		"solve missed-lift.txt --traps":                                                        {"trap: at", "no others (proved)", "!undecided"},
		"solve spring-pit.txt --traps":                                                         {"trap: at 2,", "!undecided"},
		"solve wrong-blame.txt":                                                                {"stopped by a wall at"},
	} {
		var out strings.Builder
		cli.Run(t.Context(), append(strings.Fields(command), "--project", "none"), &out, &out, nil)
		for _, text := range texts {
			if unwanted, banned := strings.CutPrefix(text, "!"); strings.Contains(out.String(), unwanted) == banned {
				t.Errorf("loikka %s: want %q in\n%s", command, text, out.String()[max(out.Len()-400, 0):])
			}
		}
	}
}
