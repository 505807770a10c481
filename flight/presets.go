package flight

import (
	"slices"

	"github.com/loikka/loikka/internal/format/words"
)

// PresetNames lists the built-in presets.
func PresetNames() []string {
	return []string{"arcade", "jackdaw", "harris-hawk", "black-vulture", "swim"}
}

// Preset returns a built-in preset.
func Preset(name string) (Params, error) {
	i := slices.Index(PresetNames(), name)
	if i < 0 {
		return Params{}, words.Unknown("preset", name, PresetNames())
	}
	return [...]func() Params{Default, jackdaw, harrisHawk, blackVulture, swim}[i](), nil
}

// Default returns the arcade preset. Its lift peaks just short of its weight,
// so still wings always come down.
func Default() Params {
	p := common()
	p.Model, p.Mass, p.Span, p.Radius = Arcade, 1, 0.9, 0.15
	p.Flap, p.Lift, p.SpeedClamp, p.Trim = 7, 0.55, 28, -2.5
	p.Thinning, p.Leap = 1500, 5
	return p
}

func common() Params {
	return Params{
		Density: seaLevel, Thinning: 8500, Gravity: 9.81,
		Lift: 1, Drag: 1, Stability: 1, Damping: 10.7, MaxTilt: 60,
		CrashSpeed: 4, Stun: 0.9,
		ArmSpan: 1.5, Stroke: fullStroke,
	}
}

// bird returns a bird of that size. All share one set of coefficients: profile
// drag and stall as measured on a Harris's hawk, and body drag on a jackdaw.
func bird(mass, span, area, bodyArea float64) Params {
	p := common()
	p.Model, p.Mass, p.Span, p.Area, p.BodyArea, p.Radius = Bird, mass, span, area, bodyArea, span/6
	p.MaxLift, p.InducedDrag, p.ProfileDrag, p.BodyDrag = 1.6, 1.1, 0.026, 0.2
	p.Trim, p.Wrist, p.Feather, p.Tail, p.Roll = 6, 0.5, 0.8, 0.5, 45
	return p
}

func jackdaw() Params {
	p := bird(0.215, 0.67, 0.0652, 0.00292)
	p.Gain, p.Leap = 3.2, 7.5
	return p
}

func harrisHawk() Params {
	p := bird(0.702, 1.02, 0.19, 0.00642)
	p.Gain, p.Leap = 3.4, 8
	return p
}

func blackVulture() Params {
	p := bird(1.79, 1.37, 0.336, 0.01198)
	p.Gain, p.Leap = 3.9, 9.5
	return p
}

// swim is no real animal. It is a quarter heavier than sea water, so that it
// glides and banks as the birds do, slowly.
func swim() Params {
	p := bird(30, 0.9, 0.06, 0.024)
	p.Density, p.Thinning, p.Gravity = 1025, 0, 2
	p.ProfileDrag, p.BodyDrag = 0.01, 0.05
	p.Gain, p.Leap, p.Trim, p.Feather, p.Wrist, p.Tail = 3, 3, 0, 0.95, 0.5, 0.5
	return p
}
