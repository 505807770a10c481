package platformer_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/platformer"
)

var update = flag.Bool("update", false, "rewrite docs/parameters.md")

const referenceHead = `# Parameters

<!-- Made from the field tags of platformer.Params by: go test ./platformer -run Reference -update -->

A key works in a [preset file](presets.md#preset-files), with ´--set KEY=VALUE´ and with ´Params.Set´. In Go it is also a
field: ´jump.apex_time´ is ´Params.Jump.ApexTime´. Validation and the page's sliders use this same table.

Defaults are those of the ´default´ preset. They and the ranges are given for its tile of 16 units; whatever is in
´units´ scales with the tile. A time that counts ticks is rounded to whole ones.

A curve is how much of a change is done against how much of its time has gone. It is one of
%s,
or points that rise from 0 0 to 1 1, such as ´"0.25 0.6, 0.5 0.9"´.

Most keys can be replaced on a [surface](feel.md#surfaces-and-zones), as ´surface.TAG.KEY´.
`

func reference() string {
	p, section := platformer.Default(), ""
	var tables strings.Builder
	var curves []string
	for _, info := range platformer.Describe() {
		group, _, grouped := strings.Cut(info.Key, ".")
		if !grouped {
			group = "General"
		}
		if group != section {
			section = group
			fmt.Fprintf(&tables, "\n## %s\n\n| Key | Unit | Range | Default | What it does |\n|---|---|---|---|---|\n", group)
		}
		if info.Scales() {
			info.Min, info.Max = info.Min*p.Tile, info.Max*p.Tile
		}
		unit := cmp.Or(map[string]string{"length": "units", "speed": "units/s", "accel": "units/s²"}[info.Unit], info.Unit)
		span := words.Number(info.Min) + " to " + words.Number(info.Max)
		value, _ := p.Get(info.Key)
		switch value.(type) {
		case bool:
			span = "true, false"
		case string:
			if span = strings.Join(info.Choices, ", "); strings.HasSuffix(info.Key, "curve") {
				span, curves = "a curve", info.Choices
			}
		}
		fmt.Fprintf(&tables, "| ´%s´ | %s | %s | %v | %s |\n", info.Key, unit, span, value, info.Help)
	}
	return strings.ReplaceAll(fmt.Sprintf(referenceHead, "´"+strings.Join(curves, "´, ´")+"´")+tables.String(), "´", "`")
}

func TestReferenceIsCurrent(t *testing.T) {
	const path = "../docs/parameters.md"
	if *update {
		if err := os.WriteFile(path, []byte(reference()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); strings.ReplaceAll(string(got), "\r\n", "\n") != reference() {
		t.Errorf("%s is out of date (%v); run go test ./platformer -run Reference -update", path, err)
	}
}
