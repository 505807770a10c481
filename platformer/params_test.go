package platformer_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/trial"
	"github.com/loikka/loikka/platformer"
)

func TestEveryParameterIsDescribed(t *testing.T) {
	seen := map[string]bool{}
	for _, info := range platformer.Describe() {
		value, ok := platformer.Default().Get(info.Key)
		if !ok || seen[info.Key] || !strings.HasSuffix(info.Help, ".") {
			t.Errorf("%+v cannot be read, is listed twice or has no help", info)
		}
		seen[info.Key] = true
		switch value.(type) {
		case int, float64:
			ok = info.Unit != "" && info.Min < info.Max
		case string:
			ok = len(info.Choices) > 1
		}
		if !ok {
			t.Errorf("%+v lacks a unit, a range or its choices", info)
		}
	}
}

func TestRangeTagsAreReadInFull(t *testing.T) {
	var check func(reflect.Type)
	check = func(group reflect.Type) {
		for field := range group.Fields() {
			if field.Type.Kind() == reflect.Struct {
				check(field.Type)
			} else if tag, ok := field.Tag.Lookup("range"); ok {
				var lo, hi float64
				if _, err := fmt.Sscanf(tag+"\n", "%g,%g\n", &lo, &hi); err != nil {
					t.Errorf("%s.%s: range %q: %v", group.Name(), field.Name, tag, err)
				}
			}
		}
	}
	check(reflect.TypeFor[platformer.Params]())
}

func TestEveryNumberIsHeldToItsRange(t *testing.T) {
	for _, info := range platformer.Describe() {
		if info.Unit == "" {
			continue
		}
		lo, hi := info.Min, info.Max
		if info.Scales() {
			lo, hi = 16*lo, 16*hi
		}
		for value, good := range map[float64]bool{lo: true, hi: true, lo - 1: false, hi + 1: false, math.NaN(): false, math.Inf(1): false} {
			p := platformer.Default()
			if err := p.Set(info.Key, value); (err == nil) != good {
				t.Errorf("%s = %v: %v", info.Key, value, err)
			}
		}
	}
}

func wantParamError(t *testing.T, err error, key, cause string) {
	t.Helper()
	if got, ok := errors.AsType[*platformer.ParamError](err); !ok || got.Key != key || !strings.Contains(got.Error(), cause) {
		t.Errorf("got %v, want an error for %s that says %q", err, key, cause)
	}
}

func TestSetNamesTheCause(t *testing.T) {
	for _, c := range []struct {
		key   string
		value any
		cause string
	}{
		{"jump.hieght", 1, `the nearest is "jump.height"`},
		{"coyote", 1, `the nearest is "jump.coyote"`},
		{"jump.coyote", -0.1, "cannot be negative"},
		{"jump.height", "tall", `"tall" is not a number`},
		{"jump.height", "1e999", "out of range"},
		{"jump.height", math.NaN(), "NaN"},
		{"jump.air_jumps", 1.5, "not a whole number"},
		{"wall.jump", "maybe", "neither true nor false"},
		{"air.control", "of", `the nearest is "off"`},
		{"air.control", 3, "not text"},
		{"run.accel.curve", "easd", `the nearest is "eased"`},
		{"run.accel.curve", "0.5 0.6, 0.7 0.2", "point 2"},
		{"run.accel.curve", "0.5 2", "from 0 to 1"},
		{"surface.ice.run.sped", 1, `the nearest is "run.speed"`},
		{"surface.ice.body.width", 1, "cannot replace"},
		{"surface..run.speed", 1, "needs a tag"},
	} {
		p := platformer.Default()
		wantParamError(t, p.Set(c.key, c.value), c.key, c.cause)
		if !reflect.DeepEqual(p, platformer.Default()) {
			t.Errorf("a refused %s changed the parameters", c.key)
		}
	}
}

func TestNewNamesTheCause(t *testing.T) {
	for key, spoil := range map[string]func(*platformer.Params){
		"tick_rate":                  func(p *platformer.Params) { *p = platformer.Params{} },
		"tile":                       func(p *platformer.Params) { *p = p.Scaled(0) },
		"run.speed":                  func(p *platformer.Params) { p.Run.Speed = math.Inf(1) },
		"air.control":                func(p *platformer.Params) { p.Air.Control = "" },
		"dash.ways":                  func(p *platformer.Params) { p.Dash.Ways = 4 },
		"jump.height":                func(p *platformer.Params) { p.Jump.Height, p.Jump.Gravity = 0, 0 },
		"jump.apex_time":             func(p *platformer.Params) { p.Jump.MaxHold = 0.35 },
		"jump.fade_delay":            func(p *platformer.Params) { p.Jump.Fade, p.Jump.FadeDelay = 1, 1 },
		"jump.tier1.height":          func(p *platformer.Params) { p.Jump.Tier1.From = 9 },
		"jump.tier2.from":            func(p *platformer.Params) { p.Jump.Tier1.Arc, p.Jump.Tier1.From, p.Jump.Tier2.From = p.Jump.Arc, 9, 9 },
		"surface.ice.run.speed":      func(p *platformer.Params) { p.Surfaces["ice"]["run.speed"] = -1 },
		"surface.mud.jump.apex_time": func(p *platformer.Params) { p.Surfaces["mud"]["jump.max_hold"] = 1 },
		"surface": func(p *platformer.Params) {
			for _, tag := range "abcdefghij" {
				p.Surfaces[string(tag)] = nil
			}
		},
	} {
		p := platformer.Default()
		spoil(&p)
		_, err := platformer.New(p)
		wantParamError(t, err, key, key+": ")
	}
	if _, err := platformer.Preset("celest"); err == nil || !strings.Contains(err.Error(), `the nearest is "celeste"`) {
		t.Errorf("an unknown preset gives %v", err)
	}
}

func TestAllAndSetRebuildEachPreset(t *testing.T) {
	for _, name := range platformer.PresetNames() {
		var rebuilt platformer.Params
		for key, value := range preset(name).All() {
			rebuilt = with(rebuilt, key, fmt.Sprint(value))
		}
		if !reflect.DeepEqual(rebuilt, preset(name)) {
			t.Errorf("%s became %+v", name, rebuilt)
		}
	}
}

func TestCopiesOfParamsAreIndependent(t *testing.T) {
	p := platformer.Default()
	ctl := must(platformer.New(p))
	with(p, "surface.ice.run.speed", 1)
	p.Scaled(16).Surfaces["ice"]["run.speed"] = 2
	ctl.Params().Surfaces["ice"]["run.speed"] = 3
	if !reflect.DeepEqual(p, platformer.Default()) {
		t.Error("changing a copy changed the original")
	}
	if clear(p.Surfaces); !reflect.DeepEqual(ctl.Params(), platformer.Default()) {
		t.Error("changing the parameters changed their controller")
	}
}

func TestScaledFeelsTheSame(t *testing.T) {
	for _, name := range platformer.PresetNames() {
		const level = "......... ....#.... P..##..#. #imbs####"
		small, large := scene{t, 1}.grid(preset(name).Scaled(8), level), scene{t, 1}.grid(preset(name).Scaled(64), level)
		for tick := range 150 {
			in := input{Right: true, Jump: tick%50 > 30}
			small.step(in)
			large.step(in)
			small.within(name+": distance apart", small.pos().Sub(large.pos().Scale(0.125)).Len(), 0, 0.01)
		}
	}
}

func TestDefaultIsAsPromised(t *testing.T) {
	values := maps.Collect(platformer.Default().All())
	for key, want := range map[string]any{
		"tile": 16.0, "body.width": 12.0, "body.height": 14.0, "tick_rate": 60, "jump.height": 56.0, "run.speed": 144.0,
		"ladder.enabled": true, "body.air_step": 0.0, "jump.air_jumps": 0, "wall.jump": false, "dash.enabled": false,
	} {
		if values[key] != want {
			t.Errorf("%s is %v, want %v", key, values[key], want)
		}
	}
	if platformer.Default().Quirks != (platformer.Quirks{}) {
		t.Error("it has a quirk")
	}
}

// Whatever New accepts must be safe to run, however odd it is.
func TestAnyValidParametersKeepOutOfSolids(t *testing.T) {
	t.Parallel()
	infos := platformer.Describe()
	for seed := range uint64(*worlds / 2) {
		tr := trial.New(seed)
		p := tr.Params
		p.Surfaces = nil
		for range 40 {
			info := infos[tr.IntN(len(infos))]
			value := []float64{info.Min, info.Max, info.Min + (info.Max-info.Min)/100}[tr.IntN(3)]
			if info.Scales() {
				value *= tile
			}
			if info.Key != "tile" && info.Key != "body.ignore" && !strings.HasSuffix(info.Key, "apex_time") {
				_ = p.Set(info.Key, value) // what is no number stays as it is
			}
		}
		if ctl, err := platformer.New(p); err == nil {
			tr.Feels[0] = ctl
			err = tr.Play(100, func(s *platformer.State) {
				if *s != reloaded(t, *s) {
					t.Fatalf("seed %d: %+v cannot be saved", seed, *s)
				}
			})
			if err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
		}
	}
}

func TestPointsReadAsText(t *testing.T) {
	if got := platformer.Points(geom.V(0.25, 0.6), geom.V(0.5, 0.9)); got != "0.25 0.6, 0.5 0.9" {
		t.Errorf("got %q", got)
	}
}
