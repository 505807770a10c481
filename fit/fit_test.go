package fit_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/fit"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/fittrial"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/platformer"
)

func record(p platformer.Params, inputs []platformer.Input) fit.Recording {
	return fittrial.Record(p, inputs)
}

// recovers fits a recording from the default, and checks top speed, jump height and ticks to the apex.
func recovers(t *testing.T, truth platformer.Params, recording fit.Recording) fit.Result {
	t.Helper()
	r := testkit.Must(fit.Fit(platformer.Default(), recording))
	if off := fittrial.Errors(truth, r.Params); slices.Max(off[:]) > 0.03 {
		t.Errorf("the fit is off by the shares %v", off)
	}
	return r
}

func lists(t *testing.T, what string, list []string, keys ...string) {
	t.Helper()
	for _, key := range keys {
		if !slices.Contains(list, key) {
			t.Errorf("%s is not %s; these are: %v", key, what, list)
		}
	}
}

// tools/experiments/fit runs many more.
func TestRecoversVariationsFromWholePixels(t *testing.T) {
	t.Parallel()
	for seed := range uint64(2) {
		truth := fittrial.Variation(seed)
		r := recovers(t, truth, record(truth, fittrial.Buttons(seed, 600)))
		// Rounding alone leaves up to 0.41.
		if r.Miss.RMS < 0.2 || r.Miss.RMS > 0.45 || r.Miss.Worst < r.Miss.RMS || r.Misses[0] != r.Miss {
			t.Errorf("seed %d misses by %+v", seed, r.Miss)
		}
		lists(t, "pinned", r.Pinned, "run.speed", "jump.height", "jump.apex_time")
		lists(t, "loose", r.Loose, "jump.coyote", "dash.enabled")
		for key, was := range platformer.Default().All() {
			if now, _ := r.Params.Get(key); now != was && !slices.Contains(r.Pinned, key) && !slices.Contains(r.Loose, key) {
				t.Errorf("seed %d: %s went from %v to %v, and is not listed", seed, key, was, now)
			}
		}
	}
}

func TestATrackersFaultsDoNotSteerTheFit(t *testing.T) {
	t.Parallel()
	truth, r := fittrial.Variation(7), rand.New(rand.NewPCG(1, 1))
	recording := record(truth, fittrial.Buttons(7, 500))
	for i := range recording.Ticks {
		tick, spread := &recording.Ticks[i], 0.7
		if r.IntN(100) == 0 {
			spread = 40
		}
		tick.Position = tick.Position.Add(geom.V(640+spread*r.NormFloat64(), 300+spread*r.NormFloat64()))
		if r.IntN(20) == 0 {
			tick.Lost, tick.Position = true, geom.V(math.NaN(), 0)
		}
	}
	recovers(t, truth, recording)
}

func TestWhatIsNotShownIsLooseAndUnchanged(t *testing.T) {
	t.Parallel()
	truth, inputs := fittrial.Variation(3), fittrial.Buttons(3, 200)
	for i := range inputs {
		inputs[i].Jump = false
	}
	r := testkit.Must(fit.Fit(platformer.Default(), record(truth, inputs)))
	lists(t, "pinned", r.Pinned, "run.speed")
	lists(t, "loose", r.Loose, "jump.height", "jump.apex_time", "air.accel.time", "fall.limit")
	if start := platformer.Default(); r.Params.Jump != start.Jump || r.Params.Air != start.Air {
		t.Errorf("it made up %+v and %+v", r.Params.Jump, r.Params.Air)
	}
	if again := testkit.Must(fit.Fit(platformer.Default(), record(truth, inputs))); !reflect.DeepEqual(r, again) {
		t.Error("a second fit differs")
	}
}

// This one has other units and another tick rate than the default, a held jump, a dead stop and a dash.
func TestFindsAnotherSortOfGame(t *testing.T) {
	t.Parallel()
	var recordings []fit.Recording
	for _, file := range testkit.Glob(t, "feel/traces/hollow-knight/*.csv", 9) {
		recording, _, err := fit.Load(file)
		if err != nil {
			t.Fatal(err)
		}
		recordings = append(recordings, recording)
	}
	r := testkit.Must(fit.Fit(testkit.With(platformer.Default(), "tick_rate", 50), recordings...))
	if p := r.Params; r.Miss.Worst > 0.005 || p.Run.Speed != 8.3 || p.Jump.MaxHold != 0.2 || p.Jump.Cut != 1 || !p.Dash.Enabled {
		t.Errorf("it misses by %+v, with %+v", r.Miss, p)
	}
}

func TestRecordingsThatCannotBeFitted(t *testing.T) {
	changed := func(change func(*fit.Tick)) []fit.Recording {
		r := record(platformer.Default(), fittrial.Buttons(1, 200))
		for i := range r.Ticks {
			change(&r.Ticks[i])
		}
		r.Name = "run.csv"
		return []fit.Recording{r}
	}
	for cause, recordings := range map[string][]fit.Recording{
		"no recording":                    nil,
		"empty: no tick has a position":   {{Name: "empty"}},
		"run.csv: no tick has a position": changed(func(t *fit.Tick) { t.Lost = true }),
		"run.csv: tick 1: the position":   changed(func(t *fit.Tick) { t.Position.X = math.NaN() }),
		"run.csv: the character never":    changed(func(t *fit.Tick) { t.Position = geom.V(5, 5) }),
		"with y pointing down":            changed(func(t *fit.Tick) { t.Position.Y *= -1 }),
	} {
		if _, err := fit.Fit(platformer.Default(), recordings...); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestNonsenseGivesAnErrorOrValidParameters(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewPCG(2, 2))
	for _, ticks := range []int{1, 2, 5, 14} {
		recording, scale := fit.Recording{}, math.Pow(10, float64(r.IntN(12)-4))
		for range ticks {
			in := platformer.Input{Right: r.IntN(2) == 0, Jump: r.IntN(2) == 0, Dash: r.IntN(4) == 0}
			recording.Ticks = append(recording.Ticks, fit.Tick{Input: in, Position: geom.V(r.Float64(), -r.Float64()).Scale(scale)})
		}
		if result, err := fit.Fit(platformer.Default(), recording); err == nil {
			if _, err := platformer.New(result.Params); err != nil || math.IsNaN(result.Miss.RMS) {
				t.Errorf("%d ticks give %+v, %v", ticks, result.Miss, err)
			}
		}
	}
}
