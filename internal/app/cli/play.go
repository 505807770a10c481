package cli

import (
	"errors"
	"net/http"
	"slices"

	"github.com/loikka/loikka/internal/app/playserver"
	"github.com/loikka/loikka/internal/app/site"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
)

const playPort = 8642

type playCmd struct {
	Levels []string `arg:"" optional:"" name:"level" help:"Levels to open, and to reload when they are saved; without any, the project's or Loikka's own."`
	serveFlags
	presetFlags
	levelFlags
}

func (*playCmd) Help() string {
	return `If --preset names a file, the page's Save button writes to it. Examples:

  loikka play
  loikka play map.tmx world.ldtk --preset hero.toml
  loikka play 1-1.txt --legend mario --preset smb`
}

func (c *playCmd) Run(a *app) error {
	server, err := a.openLevels(c.Levels, &c.presetFlags, &c.levelFlags)
	if err != nil {
		return err
	}
	return a.serve(c.serveFlags, page{name: "play", port: playPort, handler: func(files site.Files) http.Handler { return server.Handler(files) }})
}

// openLevels reads what the playground is to start with, and prints the warnings.
func (a *app) openLevels(files []string, feel *presetFlags, marks *levelFlags) (*playserver.Server, error) {
	if len(files) == 0 && marks.marksGiven() {
		return nil, errors.New("--legend, --start and --goal need a level")
	}
	source := playserver.Source{Levels: files, Preset: feel.Preset, Sets: feel.Set, ReadLevels: marks.read}
	source.ReadParams = func(sets []string) (platformer.Params, error) { return loadParams(feel.Preset, sets) }
	if !slices.Contains(platformer.PresetNames(), feel.Preset) {
		source.PresetFile = feel.Preset
	}
	if !slices.Contains(level.LegendNames(), marks.Legend) {
		source.LegendFile = marks.Legend
	}
	server, err := playserver.New(source)
	if err != nil {
		return nil, err
	}
	for _, entry := range server.Setup().Levels {
		a.warnAbout(entry.Level, entry.Warnings)
	}
	return server, nil
}
