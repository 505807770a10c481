package flight_test

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly/pilot"
	"github.com/loikka/loikka/internal/testing/testkit"
)

func TestEveryParameterIsDescribedAndSettable(t *testing.T) {
	infos := flight.Describe()
	if want := reflect.TypeFor[flight.Params]().NumField() - 1; len(infos) != want {
		t.Fatalf("%d are described, want %d", len(infos), want)
	}
	for _, info := range infos {
		p := flight.Default()
		if info.Model == flight.Bird {
			p = preset("jackdaw")
		}
		err := p.Set(info.Key, info.Max)
		if got, ok := p.Get(info.Key); err != nil || !ok || got != info.Max || info.Min >= info.Max || info.Help == "" || info.Unit == "" {
			t.Errorf("%+v reads back as %v, %v", info, got, err)
		}
	}
}

func errorOf[T any](_ T, err error) error { return err }

func TestBadInputIsNamed(t *testing.T) {
	p, weightless := flight.Default(), flight.Default()
	weightless.Mass = math.NaN()
	world := func(c flight.Config) error { return errorOf(flight.NewWorld(c)) }
	for want, err := range map[string]error{
		`the nearest is "stability"`:   p.Set("stabilty", 1),
		"lift: -1 is out of range":     p.Set("lift", -1),
		"gain: only the bird model":    p.Set("gain", 1),
		"mass: NaN is out of range":    errorOf(flight.New(weightless)),
		`unknown model ""`:             errorOf(flight.New(flight.Params{})),
		`the nearest is "harris-hawk"`: errorOf(flight.Preset("harris hawk")),
		"box 1: Min":                   world(flight.Config{Boxes: []flight.Box{{}, box(1, 0, 0, 0, 1, 1)}}),
		"box 0":                        world(flight.Config{Boxes: []flight.Box{box(0, 0, 0, math.Inf(1), 1, 1)}}),
		"thermal 0":                    world(flight.Config{Thermals: []flight.Thermal{{Height: 5}}}),
		"wind":                         world(flight.Config{Wind: flight.V(math.NaN(), 0, 0)}),
		"ground":                       world(flight.Config{Ground: math.Inf(-1)}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if p != flight.Default() {
		t.Error("a refused value changed the parameters")
	}
}

func TestStateSurvivesItsBinaryForm(t *testing.T) {
	r := newRig(preset("jackdaw"), wallAhead())
	r.fly(1.2, pilot.Controls{Flap: true, Bank: 0.3})
	data := testkit.Must(r.MarshalBinary())
	var back flight.State
	if err := back.UnmarshalBinary(data); err != nil || back != r.State {
		t.Fatalf("read back %+v, %v", back, err)
	}
	notANumber := append([]byte{data[0], 0, 0, 0, 0, 0, 0, 0xff, 0xff}, data[9:]...)
	for _, bad := range [][]byte{nil, data[:40], append([]byte{2}, data[1:]...), notANumber} {
		if back.UnmarshalBinary(bad) == nil || back != r.State {
			t.Errorf("% x was accepted", bad)
		}
	}
}
