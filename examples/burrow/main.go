// Burrow is a small, complete game on Ebitengine: fetch the key and get home
// before the stoats catch you.
//
//	go run ./burrow
//	go run ./burrow -replay burrow/testdata/burrow.tmx.replay
//
// The arrow keys move and Space jumps.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/platformer"
)

func main() {
	replay := flag.String("replay", "", "play the buttons of this replay, and quit at the end")
	flag.Parse()
	if err := run(*replay); err != nil {
		log.Fatal(err)
	}
}

func run(replayFile string) error {
	b, err := newBurrow()
	if err != nil {
		return err
	}
	w := &window{burrow: b}
	if w.images, err = loadImages(b.game.Level().Data); err != nil {
		return err
	}
	if replayFile != "" {
		if w.replay, err = readReplay(replayFile); err != nil {
			return err
		}
	}
	ebiten.SetWindowTitle("Burrow")
	ebiten.SetWindowSize(3*screenWidth, 3*screenHeight)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.SetTPS(b.game.Controller().Params().TickRate)
	return ebiten.RunGame(w)
}

func readReplay(file string) (*game.Replay, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return game.ParseReplay(file, data)
}

// window is the game as Ebitengine runs it.
type window struct {
	*burrow
	images map[string]*ebiten.Image
	replay *game.Replay // if set, it presses the buttons
}

func (w *window) Layout(int, int) (width, height int) { return screenWidth, screenHeight }

func (w *window) Update() error {
	if w.replay != nil {
		return w.follow()
	}
	held := ebiten.IsKeyPressed // only what is held: Loikka finds the presses
	if held(ebiten.KeyR) {
		w.restart()
	}
	w.tick(platformer.Input{
		Left: held(ebiten.KeyLeft), Right: held(ebiten.KeyRight),
		Up: held(ebiten.KeyUp), Down: held(ebiten.KeyDown), Jump: held(ebiten.KeySpace),
	})
	return nil
}

func (w *window) follow() error {
	switch tick := w.hero.Moment.Tick; {
	case w.hero.Outcome == game.Finished:
		fmt.Printf("finished in %d ticks\n", tick)
		return ebiten.Termination
	case tick == len(w.replay.Inputs) || w.deaths > 0:
		return errors.New("the replay does not finish the level")
	default:
		w.tick(w.replay.Inputs[tick])
		return nil
	}
}
