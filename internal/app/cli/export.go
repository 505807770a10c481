package cli

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/loikka/loikka/internal/app/flyserver"
	"github.com/loikka/loikka/internal/app/playserver"
	"github.com/loikka/loikka/internal/app/site"
)

type exportCmd struct {
	Dir    string   `arg:"" help:"The folder to write. The playground goes into it, and flight into fly/ below it."`
	Levels []string `arg:"" optional:"" name:"level" help:"Levels to put in; without any, the project's or Loikka's own. One may be a .glb or .gltf scene to fly in."`
	presetFlags
	levelFlags
}

func (*exportCmd) Help() string {
	return `The site works from any path of any static host. WebXR needs that to be HTTPS. Example:

  loikka export public levels/*.txt --preset hero.toml
  loikka export public canyon.glb`
}

func (c *exportCmd) Run(a *app) error {
	scene, err := c.takeScene(a)
	if err != nil {
		return err
	}
	server, err := a.openLevels(c.Levels, &c.presetFlags, &c.levelFlags, false)
	if err != nil {
		return err
	}
	files, err := site.Build(a.ctx, a.sources, "play", a.sayf)
	if err != nil {
		return err
	}
	if files["setup.json"], err = json.Marshal(published(server.Setup())); err != nil {
		return err
	}
	if err := files.Write(c.Dir); err != nil {
		return err
	}
	a.printf("%s\n", filepath.Join(c.Dir, "index.html"))
	if files, err = site.Build(a.ctx, a.sources, "fly", a.sayf); err != nil {
		return fmt.Errorf("only the playground was written: %w", err)
	}
	maps.Copy(files, scene.Files())
	if err := files.Write(filepath.Join(c.Dir, "fly")); err != nil {
		return err
	}
	a.printf("%s\n", filepath.Join(c.Dir, "fly", "index.html"))
	return nil
}

// takeScene takes the flight scene, if there is one, out of the levels, and reads it.
func (c *exportCmd) takeScene(a *app) (server *flyserver.Server, err error) {
	if flyserver.IsScene(c.Dir) && !isFolder(c.Dir) {
		return nil, fmt.Errorf("the folder comes first: loikka export DIR %s", c.Dir)
	}
	i := slices.IndexFunc(c.Levels, flyserver.IsScene)
	if i < 0 {
		return flyserver.New("", nil, a.warnf)
	}
	scene := c.Levels[i]
	c.Levels = slices.Delete(c.Levels, i, i+1)
	if i := slices.IndexFunc(c.Levels, flyserver.IsScene); i >= 0 {
		return nil, fmt.Errorf("a site takes one scene to fly in, and %s and %s are two", scene, c.Levels[i])
	}
	if len(c.Levels) == 0 && a.project != nil {
		if c.Levels, err = a.project.Levels(); err != nil {
			return nil, err
		}
	}
	return flyserver.New(scene, nil, a.warnf)
}

// published takes out of a setup what needs a server, and the folders of this machine.
func published(setup playserver.Setup) playserver.Setup {
	setup.Revision, setup.PresetFile, setup.Lesson = 0, "", playserver.Lesson{Lines: []string{}}
	taken := map[string]int{}
	for i := range setup.Levels {
		entry := &setup.Levels[i]
		name := filepath.Base(entry.Name)
		taken[name]++
		if taken[name] > 1 {
			name = fmt.Sprintf("%d/%s", taken[name], name)
		}
		entry.Name, entry.Level.Name = name, name
	}
	return setup
}
