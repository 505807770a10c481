package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/loikka/loikka/internal/format/project"
	"github.com/loikka/loikka/internal/format/safefile"
	"github.com/loikka/loikka/internal/format/words"
)

type initCmd struct {
	Dir    string `arg:"" optional:"" default:"." help:"The project's folder; without it, the working folder."`
	Preset string `placeholder:"NAME|FILE" help:"The preset to name, in place of the one that is found."`
	Legend string `placeholder:"NAME|FILE" help:"The legend to name, likewise."`
}

func (*initCmd) Help() string {
	return `Looks through the folder for levels, a legend and a preset. With the file, loikka solve and
loikka play need no arguments, there or in any folder below. Examples:

  loikka init
  loikka init --preset celeste`
}

func (c *initCmd) Run(a *app) error {
	file := filepath.Join(c.Dir, project.FileName)
	if _, err := os.Lstat(file); !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is there already; edit it, or move it away first", file)
	}
	survey, err := project.Survey(a.ctx, c.Dir, c.Legend, c.Preset)
	if err != nil {
		return err
	}
	if err := safefile.Write(file, survey.Marshal()); err != nil {
		return err
	}
	for _, doubt := range survey.Doubts {
		a.warnf("%s", doubt)
	}
	a.printf("%s: %s\n", file, words.Count(survey.Files, "level file"))
	return nil
}
