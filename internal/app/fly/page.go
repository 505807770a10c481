package fly

import (
	"errors"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly/city"
	"github.com/loikka/loikka/internal/app/fly/course"
	"github.com/loikka/loikka/internal/app/fly/gltf"
	"github.com/loikka/loikka/internal/app/fly/valley"
	"github.com/loikka/loikka/internal/app/rpc"
	"github.com/loikka/loikka/internal/format/words"
)

// PlaceNames lists the places that are made from a seed.
func PlaceNames() []string { return []string{"city", "valley"} }

// Look is what the page draws of a place. A scene's own look is in its file.
type Look struct {
	Course   course.Course
	Ground   float64
	Wind     flight.Vec
	Thermals []flight.Thermal
	Boxes    []flight.Box   // of all but the city, which has its own
	City     *city.City     `json:",omitempty"`
	Valley   *valley.Valley `json:",omitempty"`
	Plan     Plan
}

// Plan is the city's street plan.
type Plan struct{ Side, Pitch, Street int }

func lookOf(p course.Place) Look {
	return Look{Course: p.Course, Ground: p.World.Ground, Wind: p.World.Wind, Thermals: p.World.Thermals, Boxes: p.World.Boxes}
}

// Make returns one of the places that are made from a seed.
func Make(name string, seed uint32) (course.Place, Look, error) {
	switch name {
	case "city":
		c := city.New(uint64(seed))
		look := lookOf(c.Place())
		look.City, look.Plan, look.Boxes = c, Plan{city.Side, city.Pitch, city.Street}, nil
		return c.Place(), look, nil
	case "valley":
		v := valley.New(uint64(seed))
		look := lookOf(v.Place())
		look.Valley = v
		return v.Place(), look, nil
	}
	return course.Place{}, Look{}, words.Unknown("place", name, PlaceNames())
}

// Preset is a flyer as the page has it.
type Preset struct {
	Name   string
	Base   string // the built-in preset that its values are laid over
	Model  flight.Model
	Values map[string]float64
}

// PresetOf returns parameters under a name.
func PresetOf(name string, p flight.Params) Preset {
	preset, nearest := Preset{Name: name, Model: p.Model, Values: map[string]float64{}}, -1
	for _, base := range flight.PresetNames() {
		b, _ := flight.Preset(base) // it is on the list
		same := 0
		for _, info := range flight.Describe() {
			if info.Model != "" && info.Model != p.Model {
				continue
			}
			preset.Values[info.Key], _ = p.Get(info.Key)
			if value, _ := b.Get(info.Key); value == preset.Values[info.Key] {
				same++
			}
		}
		if b.Model == p.Model && same > nearest {
			preset.Base, nearest = base, same
		}
	}
	return preset
}

func (preset Preset) params() (flight.Params, error) {
	p, err := flight.Preset(preset.Base)
	for key, value := range preset.Values {
		err = errors.Join(err, p.Set(key, value))
	}
	return p, err
}

// Catalogue is all that the page can choose from.
type Catalogue struct {
	Places     []string
	Presets    []Preset
	Parameters []flight.Info
}

// Seeded names a place that is made from a seed.
type Seeded struct {
	Name string
	Seed uint32
}

// Page is the page's side of the game. Frames do not come through its methods, for they come too often for JSON.
type Page struct {
	Game *Game // nil until a place is opened
	// Upload is a .glb that the page has written, for openScene.
	Upload []byte
}

// Methods returns what the page can call. A place must be opened before it is tuned, restarted or taught in.
func (p *Page) Methods() rpc.Methods {
	type none = rpc.None
	return rpc.Methods{
		"catalogue": rpc.Func(catalogue),
		"open": rpc.Func(func(s Seeded) (Look, error) {
			place, look, err := Make(s.Name, s.Seed)
			if err != nil {
				return look, err
			}
			return look, p.open(place)
		}),
		"openScene": rpc.Func(func(none) (Look, error) {
			scene, err := gltf.Read(p.Upload)
			if p.Upload = nil; err != nil {
				return Look{}, err
			}
			return lookOf(scene.Place), p.open(scene.Place)
		}),
		"tune": rpc.Func(func(preset Preset) (none, error) {
			params, err := preset.params()
			if err != nil {
				return none{}, err
			}
			return none{}, p.Game.Tune(params)
		}),
		"restart": rpc.Func(func(none) (none, error) { p.Game.Restart(); return none{}, nil }),
		"teach":   rpc.Func(func(on bool) (none, error) { p.Game.Teach(on); return none{}, nil }),
	}
}

func catalogue(rpc.None) (Catalogue, error) {
	c := Catalogue{Places: PlaceNames(), Parameters: flight.Describe()}
	for _, name := range flight.PresetNames() {
		p, _ := flight.Preset(name) // it is on the list
		c.Presets = append(c.Presets, PresetOf(name, p))
	}
	return c, nil
}

// open moves the flyer, as it is tuned and with its lesson, to a place.
func (p *Page) open(place course.Place) error {
	params, lesson := flight.Default(), Lesson{}
	if p.Game != nil {
		params, lesson = p.Game.Params(), p.Game.scene.Lesson
	}
	g, err := New(place, params)
	if err == nil {
		p.Game, g.scene.Lesson = g, lesson
	}
	return err
}
