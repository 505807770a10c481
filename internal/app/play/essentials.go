package play

import (
	"slices"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// essential is one of the few parameters that matter most.
type essential struct {
	Key   string `json:"key"`
	Label string `json:"label"`
}

// essentials returns those of them that change how a character moves, as tried on the step itself.
func essentials(args feelArgs) (acting []essential, err error) {
	p, err := args.Params.Params()
	if err != nil {
		return nil, err
	}
	p.Surfaces = nil
	walked, ran := rehearse(p, false), rehearse(p, true)
	for _, e := range []essential{
		{"walk.speed", "Walking speed"}, {"run.speed", "Top speed"},
		{"walk.ramp.time", "Speeding up"}, {"momentum.walk_rate", "Speeding up and slowing"}, {"momentum.run_rate", "Speeding up"},
		{"run.accel.time", "Speeding up"}, {"run.decel.time", "Slowing down"},
		{"jump.height", "Jump height"}, {"jump.apex_time", "Time to apex"}, {"jump.speed", "Launch speed"}, {"jump.gravity", "Gravity"},
		{"jump.fall_gravity", "Gravity when falling"},
	} {
		changed := p
		value, _ := p.Get(e.Key)
		number, _ := value.(float64)
		if number == 0 && slices.Contains([]string{"walk.speed", "jump.height"}, e.Key) || changed.Set(e.Key, number*0.8+p.Tile/1000+0.04) != nil {
			continue
		}
		if !slices.Equal(rehearse(changed, false), walked) {
			acting = append(acting, e)
		} else if !slices.Equal(rehearse(changed, true), ran) {
			acting = append(acting, essential{e.Key, e.Label + ", with run held"})
		}
	}
	return append(acting, essential{"jump.coyote", "Coyote time"}, essential{"jump.air_jumps", "Air jumps"}, essential{"wall.jump", "Wall jump"}, essential{"dash.enabled", "Dash"}), nil
}

// rehearse returns where the feet are on each tick of a jump, a run and a stop.
func rehearse(p platformer.Params, run bool) (feet []geom.Vec) {
	ctl, err := platformer.New(p)
	floor, _ := world.New(world.Config{})
	if err != nil {
		return nil
	}
	_, _ = floor.Add(world.Collider{Kind: world.Solid, Shape: world.Box(geom.R(-p.Tile, 0, 100*p.Tile, p.Tile))}) // without it, they only fall
	body := ctl.Spawn(geom.Vec{})
	for tick := range 3 * min(p.TickRate, 240) {
		second := tick / p.TickRate
		ctl.Step(floor, world.Moment{Tick: tick + 1}, &body, platformer.Input{Jump: tick > 0 && second == 0, Right: second == 1, Run: run})
		feet = append(feet, body.Position())
	}
	return feet
}
