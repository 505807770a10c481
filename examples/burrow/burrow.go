package main

import (
	"embed"
	"slices"

	"github.com/loikka/loikka/camera"
	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/load"
	"github.com/loikka/loikka/nav"
	"github.com/loikka/loikka/platformer"
)

const screenWidth, screenHeight = 400, 240

//go:embed burrow.tmx tiles.png
var assets embed.FS

// burrow is the rules and the state of the game. It knows nothing of Ebitengine.
type burrow struct {
	game   *game.Game
	hero   game.State
	camera camera.Camera
	deaths int

	stoatFeel *platformer.Controller
	graph     *nav.Graph
	hunt      *nav.Field
	dens      []geom.Vec
	stoats    []stoat
}

type stoat struct {
	body  platformer.State
	agent nav.Agent
}

func newBurrow() (*burrow, error) {
	levels, err := load.With("burrow.tmx", level.ReadOptions{FS: assets, Data: true})
	if err != nil {
		return nil, err
	}
	b, lv := &burrow{}, levels[0]
	// The beetles are the level's own. Its other enemies are stoats, which find their way as NPCs, so they only mark the dens.
	lv.Things = slices.DeleteFunc(lv.Things, func(t level.Thing) bool {
		isDen := t.Is == level.Enemy && t.Traits.Stomp == 0
		if isDen {
			b.dens = append(b.dens, t.Bounds().Feet())
		}
		return isDen
	})
	if b.game, err = game.NewWith(lv, platformer.Default(), game.Own{Scripts: []game.Script{hearts{}}}); err != nil {
		return nil, err
	}

	feel := platformer.Default()
	feel.Run.Speed, feel.Body.Height = 100, 10
	if b.stoatFeel, err = platformer.New(feel); err != nil {
		return nil, err
	}
	if b.graph, err = nav.New(b.game.World(), b.stoatFeel, nav.Options{}); err != nil {
		return nil, err
	}
	b.hunt = b.graph.NewField()
	b.restart()
	return b, nil
}

func (b *burrow) restart() {
	b.hero, b.stoats = b.game.Start(), nil
	b.camera = camera.New(geom.V(screenWidth, screenHeight), b.game.Level().Bounds())
	for _, den := range b.dens {
		b.stoats = append(b.stoats, stoat{body: b.stoatFeel.Spawn(den)})
	}
}

func (b *burrow) tick(in platformer.Input) {
	b.game.Step(&b.hero, in)
	if b.hero.Outcome == game.Playing {
		b.chase()
	}
	if b.hero.Outcome.Dead() {
		b.deaths++
		b.restart()
	}
	b.camera.Follow(camera.TargetOf(&b.hero.Body), 1.0/60)
}

func (b *burrow) chase() {
	now := b.hero.Moment
	b.graph.Update(now) // the door may have opened
	b.hunt.Chase(now, &b.hero.Body)
	b.hunt.Work(2000)
	for i := range b.stoats {
		s := &b.stoats[i]
		b.stoatFeel.Step(b.game.World(), now, &s.body, s.agent.Steer(b.hunt, now, &s.body))
		if s.body.Bounds().Overlaps(b.hero.Body.Bounds()) {
			b.hero.Outcome = game.Hurt
		}
	}
}
