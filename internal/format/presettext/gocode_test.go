package presettext

import (
	"reflect"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
)

func TestGoStatesOnlyTheChanges(t *testing.T) {
	p := testkit.Must(platformer.Preset("celeste"))
	p.Jump.AirJumps, p.Run.Accel.Curve = 1, platformer.EaseIn
	delete(p.Surfaces, "mud")
	p.Surfaces["tar"] = map[string]any{"run.speed": 1.5}
	const want = `params, _ := platformer.Preset("celeste")
params.Run.Accel.Curve = "ease-in"
params.Jump.AirJumps = 1
delete(params.Surfaces, "mud")
params.Surfaces["tar"] = map[string]any{"run.speed": 1.5}
`
	if got := Go(p); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestEveryKeyNamesAField(t *testing.T) {
	for _, info := range platformer.Describe() {
		field := reflect.ValueOf(platformer.Default())
		for name := range strings.SplitSeq(fieldName(info.Key), ".") {
			if field = field.FieldByName(name); !field.IsValid() {
				t.Fatalf("Params has no field %s", fieldName(info.Key))
			}
		}
	}
}
