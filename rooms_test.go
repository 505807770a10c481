package main

import (
	"slices"
	"strings"
	"testing"
)

const module = "github.com/loikka/loikka/"

// rooms is the architecture. A package imports only from rows above its own, or its parent.
// One with a * may use other people's libraries; the others are the simulation.
var rooms = []string{
	"geom",
	"internal/core/fix",
	"internal/core/collide",
	"internal/core/move",
	"world",
	"platformer",
	"flight camera gridpath",
	"level levels",
	"level/text level/tiled* level/ldtk*",
	"level/load*",
	"game",
	"feel nav solve",
	"preset* fit* solve/solvetest*",
}

func TestImportsFollowTheRooms(t *testing.T) {
	rows, simulation := map[string]int{}, map[string]bool{}
	for row, names := range rooms {
		for name := range strings.FieldsSeq(names) {
			name, free := strings.CutSuffix(name, "*")
			rows[name], simulation[name] = row, !free
		}
	}
	output := goOutput(t, nil, "list", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...")
	for line := range strings.Lines(strings.ReplaceAll(output, module, "")) {
		name, deps, _ := strings.Cut(line, " ")
		row, known := rows[name]
		if !known && !strings.Contains(name, "internal/") && name+"/" != module {
			t.Errorf("%s has no room", name)
		}
		for dep := range strings.FieldsSeq(deps) {
			if depRow, ours := rows[dep]; known && ours && depRow >= row {
				t.Errorf("%s depends on %s, which is not above it", name, dep)
			}
			host, _, _ := strings.Cut(dep, "/")
			if simulation[name] && (strings.Contains(host, ".") || slices.Contains([]string{"net", "os/exec"}, dep)) {
				t.Errorf("%s is simulation, and depends on %s", name, dep)
			}
		}
	}
}
