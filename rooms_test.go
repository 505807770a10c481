package main

import (
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/loikka/loikka/"

// rooms is the architecture. A package imports only from rows above its own.
// One with a * may use other people's libraries; the others are the simulation, or run beside it in the pages.
// A name that ends in / stands for all the packages in that folder, which may import each other.
var rooms = []string{
	// Beneath the library.
	"geom internal/format/words internal/format/textfile internal/format/safefile* internal/core/detmath",
	"internal/core/fix internal/core/pqueue internal/core/paging",
	"internal/core/collide",
	"internal/core/move internal/core/meaning",
	"internal/core/life",

	// The library.
	"world",
	"platformer",
	"internal/format/presettext internal/format/trace",
	"flight camera gridpath",
	"level levels",
	"level/internal/source*",
	"level/internal/classify*",
	"level/internal/scene*",
	"level/text level/tiled* level/ldtk* level/godot* level/unity*",
	"level/load*",
	"game",
	"solve/internal/bound",
	"solve/internal/heuristic",
	"solve/internal/search",
	"solve/internal/rooms",
	"feel nav solve",
	"solve/mend solve/difficulty",
	"preset* fit*",
	"internal/format/art* internal/format/project*",
	"solve/solvetest*",

	// Above it.
	"internal/app/rpc internal/app/cells internal/app/npcrun internal/app/fly/course",
	"internal/app/fly/city internal/app/fly/valley internal/app/fly/gltf internal/app/fly/pilot",
	"internal/app/play internal/app/fly",
	"internal/app/wasm/ internal/app/playserver* internal/app/site* internal/app/cli/picture* internal/app/cli/plots*",
	"internal/app/flyserver*",
	"internal/app/cli*",
	"engines/internal/flat*",
	"main*",

	// For tests and experiments.
	"internal/testing/*",
	"level/internal/leveltest*",
	"tools/*",
}

type room struct {
	name       string
	row        int
	simulation bool
}

func roomOf(pkg string) (room, bool) {
	for row, names := range rooms {
		for name := range strings.FieldsSeq(names) {
			name, free := strings.CutSuffix(name, "*")
			if name == pkg || strings.HasSuffix(name, "/") && strings.HasPrefix(pkg+"/", name) {
				return room{name, row, !free}, true
			}
		}
	}
	return room{}, false
}

func TestImportsFollowTheRooms(t *testing.T) {
	for _, env := range [][]string{nil, {"GOOS=wasip1", "GOARCH=wasm"}} {
		output := goOutput(t, env, "list", "-e", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...")
		output = strings.NewReplacer(module, "", path.Clean(module), "main").Replace(output)
		for line := range strings.Lines(output) {
			names := strings.Fields(line)
			checkImports(t, names[0], names[1:])
		}
	}
}

func checkImports(t *testing.T, pkg string, deps []string) {
	t.Helper()
	own, known := roomOf(pkg)
	if !known {
		t.Errorf("%s has no room", pkg)
		return
	}
	for _, dep := range deps {
		other, ours := roomOf(dep)
		if ours && other != own && other.row >= own.row {
			t.Errorf("%s depends on %s, which is not above it", pkg, dep)
		}
		host, _, _ := strings.Cut(dep, "/")
		if own.simulation && (strings.Contains(host, ".") || slices.Contains([]string{"net", "os/exec"}, dep)) {
			t.Errorf("%s is simulation, and depends on %s", pkg, dep)
		}
	}
}
