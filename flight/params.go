package flight

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/loikka/loikka/internal/format/words"
)

// Model is a way to turn two hands into forces.
type Model string

// The wing models.
const (
	// Arcade is forgiving. A wing pushes along its normal, most when it points
	// the way the body goes, and never stalls.
	Arcade Model = "arcade"
	// Bird is physical. A wing has an angle of attack, stalls, folds, and pays
	// for its lift with drag.
	Bird Model = "bird"
)

// Params is a flyer, the air it is in, and the player whose hands are its wings.
// Start from [Default] or [Preset], change what you like, and give it to [New].
//
// The field tags are the one table of parameters, from which validation,
// [Params.Set], the sliders and the reference in the docs all work.
type Params struct {
	Model Model

	Density   float64 `key:"density" unit:"kg/m³" range:"0,5000" help:"Density of the air at height 0 and below."`
	Thinning  float64 `key:"thinning" unit:"m" range:"0,100000" help:"The height at which the air has thinned to 37%; 0 keeps it even."`
	Gravity   float64 `key:"gravity" unit:"m/s²" range:"0,50" help:"Gravity, less any buoyancy."`
	Mass      float64 `key:"mass" unit:"kg" range:"0.01,200" help:"Mass of the body."`
	Radius    float64 `key:"radius" unit:"m" range:"0.01,5" help:"Half the side of the cube that collides. Wings do not."`
	Span      float64 `key:"span" unit:"m" range:"0.05,20" help:"Wing span, fully spread."`
	Lift      float64 `key:"lift" unit:"factor" range:"0,10" help:"Multiplies lift."`
	Drag      float64 `key:"drag" unit:"factor" range:"0,10" help:"Multiplies drag."`
	Trim      float64 `key:"trim" unit:"degrees" range:"-30,30" help:"The pitch of a wing whose hand is level."`
	Stability float64 `key:"stability" unit:"factor" range:"0,10" help:"How hard the body is turned to face the way it flies."`
	Damping   float64 `key:"damping" unit:"1/s" range:"0,50" help:"How fast turning dies away; 10.7 rights the body with no wobble."`
	MaxTilt   float64 `key:"max_tilt" unit:"degrees" range:"0,85" help:"The furthest that the body leans, except in a tumble."`

	Flap       float64 `key:"flap" model:"arcade" unit:"N·s/m" range:"0,100" help:"Force of a downstroke for each m/s of the hand."`
	SpeedClamp float64 `key:"speed_clamp" model:"arcade" unit:"m/s" range:"1,150" help:"Lift peaks at half this speed, and fades toward it."`

	Gain        float64 `key:"gain" model:"bird" unit:"factor" range:"0,20" help:"How many times faster than the hand the wing beats down."`
	Area        float64 `key:"area" model:"bird" unit:"m²" range:"0.001,20" help:"Area of both wings, fully spread."`
	MaxLift     float64 `key:"max_lift" model:"bird" unit:"coefficient" range:"0.1,3" help:"The lift coefficient at which a wing stalls."`
	InducedDrag float64 `key:"induced_drag" model:"bird" unit:"factor" range:"0,5" help:"Induced drag over that of an ideal wing."`
	ProfileDrag float64 `key:"profile_drag" model:"bird" unit:"coefficient" range:"0,1" help:"Drag coefficient of the wings, on their area."`
	BodyDrag    float64 `key:"body_drag" model:"bird" unit:"coefficient" range:"0,2" help:"Drag coefficient of the body, on body_area."`
	BodyArea    float64 `key:"body_area" model:"bird" unit:"m²" range:"0,2" help:"Frontal area of the body."`
	Wrist       float64 `key:"wrist" model:"bird" unit:"share" range:"0.1,1" help:"How much of a hand's pitch its wing takes."`
	Feather     float64 `key:"feather" model:"bird" unit:"share" range:"0,1" help:"How far a wing twists into its own downstroke. More gives thrust, and less gives heave."`
	Tail        float64 `key:"tail" model:"bird" unit:"share" range:"0,0.9" help:"How far the body pitches along its path, which ends a stall."`
	Roll        float64 `key:"roll" model:"bird" unit:"degrees" range:"0,180" help:"The bank that comes of one wing carrying all the weight."`

	Leap       float64 `key:"leap" unit:"m/s" range:"0,30" help:"The speed of the jump from a perch, forward and up."`
	CrashSpeed float64 `key:"crash_speed" unit:"m/s" range:"0.1,300" help:"Hitting a wall faster than this starts a tumble. Legs take twice as much."`
	Stun       float64 `key:"stun" unit:"s" range:"0,10" help:"How long the wings are limp after a crash."`

	ArmSpan float64 `key:"arm_span" unit:"m" range:"0.5,2.5" help:"The distance between the player's hands, arms out."`
	Stroke  float64 `key:"stroke" unit:"m" range:"0.3,1.2" help:"The height of the player's full stroke. Lower it for seated play, and short strokes do as much."`
}

// Info describes one number of [Params], for tools that show or edit them.
type Info struct {
	Key      string
	Model    Model // the only model that reads it; empty if both do
	Unit     string
	Min, Max float64
	Help     string
}

// Describe lists every number of [Params], in order.
func Describe() (infos []Info) {
	for field := range reflect.TypeFor[Params]().Fields() {
		tag := field.Tag.Get
		lo, hi, isNumber := strings.Cut(tag("range"), ",")
		if !isNumber {
			continue
		}
		info := Info{Key: tag("key"), Model: Model(tag("model")), Unit: tag("unit"), Help: tag("help")}
		info.Min, _ = strconv.ParseFloat(lo, 64) // a test checks that every tag reads
		info.Max, _ = strconv.ParseFloat(hi, 64)
		infos = append(infos, info)
	}
	return infos
}

// Get returns a parameter by its key. ok is false if there is no such key.
func (p Params) Get(key string) (value float64, ok bool) {
	for field, v := range reflect.ValueOf(p).Fields() {
		if v.CanFloat() && field.Tag.Get("key") == key {
			return v.Float(), true
		}
	}
	return 0, false
}

// Set changes a parameter by its key, such as "speed_clamp". On an error, p is unchanged.
func (p *Params) Set(key string, value float64) error {
	var keys []string
	for i, info := range Describe() {
		if info.Key != key {
			keys = append(keys, info.Key)
			continue
		}
		if !info.readBy(p.Model) {
			return fmt.Errorf("%s: only the %s model has this parameter", key, info.Model)
		}
		if err := info.check(value); err != nil {
			return err
		}
		reflect.ValueOf(p).Elem().Field(1 + i).SetFloat(value) // the numbers follow Model
		return nil
	}
	return words.Unknown("parameter", key, keys)
}

func (p *Params) check() error {
	if p.Model != Arcade && p.Model != Bird {
		return words.Unknown("model", string(p.Model), []string{string(Arcade), string(Bird)})
	}
	for _, info := range Describe() {
		value, _ := p.Get(info.Key)
		if err := info.check(value); err != nil && info.readBy(p.Model) {
			return err
		}
	}
	return nil
}

func (i Info) readBy(m Model) bool { return i.Model == "" || i.Model == m }

func (i Info) check(value float64) error {
	if value >= i.Min && value <= i.Max {
		return nil
	}
	return fmt.Errorf("%s: %v is out of range; use %s to %s", i.Key, value, words.Number(i.Min), words.Number(i.Max))
}
