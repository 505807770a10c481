package cli

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/loikka/loikka/internal/app/playserver"
	"github.com/loikka/loikka/internal/app/site"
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
	return `If --preset names a file, the page's Save button writes to it. A map that is unclear opens too:
in the Teach tab, click what is on it, say what that is, and save the legend. Examples:

  loikka play
  loikka play map.tmx world.ldtk --preset hero.toml
  loikka play 1-1.txt --legend mario --preset smb`
}

func (c *playCmd) Run(a *app) error {
	server, err := a.openLevels(c.Levels, &c.presetFlags, &c.levelFlags, true)
	if err != nil {
		return err
	}
	defer func() {
		if lines := server.Setup().Lesson.Lines; len(lines) > 0 {
			a.warnf("these lines of legend were not saved:\n  %s", strings.Join(lines, "\n  "))
		}
	}()
	return a.serve(c.serveFlags, page{name: "play", port: playPort, handler: func(files site.Files) http.Handler { return server.Handler(files) }})
}

// openLevels reads what the playground is to start with, and prints the warnings.
func (a *app) openLevels(files []string, feel *presetFlags, marks *levelFlags, teach bool) (*playserver.Server, error) {
	if len(files) == 0 && marks.marksGiven() {
		return nil, errors.New("--legend, --start and --goal need a level")
	}
	source := playserver.Source{Levels: files, Preset: feel.Preset, Sets: feel.Set, Legend: marks.Legend, Teach: teach, ShowArt: marks.Art, ReadLevels: marks.readWith}
	if a.project != nil {
		source.ProjectFile = a.project.File
	}
	source.ReadParams = func(sets []string) (platformer.Params, error) { return loadParams(feel.Preset, sets) }
	if !slices.Contains(platformer.PresetNames(), feel.Preset) {
		source.PresetFile = feel.Preset
	}

	server, err := playserver.New(source)
	if err != nil {
		return nil, err
	}
	for _, entry := range server.Setup().Levels {
		a.warnAbout(entry.Level, entry.Warnings)
		if entry.Question != "" {
			a.warnf("%s: %s; answer that in the page's Teach tab", entry.Name, entry.Question)
		}
	}
	return server, nil
}
