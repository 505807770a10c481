package cli

import (
	"fmt"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/app/cli/picture"
	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/internal/format/trace"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/platformer"
)

type replayCmd struct {
	File string `arg:"" help:"A replay, from solve --save or from the page."`
	CSV  bool   `xor:"format" help:"Print the run as a trace."`
	JSON bool   `xor:"format" help:"Print the result as JSON."`
	PNG  string `placeholder:"FILE" help:"Draw the run."`
}

func (*replayCmd) Help() string {
	return `Exit 1 means that the run no longer goes as it was recorded. Example:

  loikka solve hills.txt --save hills.replay && loikka replay hills.replay`
}

type replayResult struct {
	Level    string `json:"level"`
	Same     bool   `json:"same"`
	Finished bool   `json:"finished"`
	Ticks    int    `json:"ticks"`
	Outcome  string `json:"outcome"`
	Differs  int    `json:"differs_at,omitempty"`
}

func (r replayResult) String() string {
	end := fmt.Sprintf("%s after %s", r.Outcome, words.Count(r.Ticks, "tick"))
	if r.Same {
		return "the same as recorded: " + end
	}
	return fmt.Sprintf("differs from the recording at tick %d: %s", r.Differs, end)
}

func (c *replayCmd) Run(a *app) error {
	data, err := textfile.Read(c.File)
	if err != nil {
		return err
	}
	replay, err := game.ParseReplay(c.File, data)
	if err != nil {
		return err
	}
	g, err := replay.Game(game.Own{})
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	var rows []trace.Row
	var route []geom.Vec
	played := replay.Play(g, func(in platformer.Input, s *game.State) {
		rows, route = append(rows, trace.After(in, &s.Body)), append(route, s.Body.Bounds().Center())
	})
	result := replayResult{g.Level().Name, played.Same, played.End.Outcome == game.Finished, played.Ticks, played.End.Outcome.String(), played.Differs}
	if !played.Same {
		a.conclude(exitNo)
	}
	if c.PNG != "" {
		pic := picture.New(g.Level())
		pic.Caption(fmt.Sprintf("%s: %v", c.File, result))
		pic.Line(picture.Route(), 2, route...)
		if err := pic.Save(c.PNG); err != nil {
			return err
		}
	}
	switch {
	case c.CSV:
		a.sayf("%s: %v", c.File, result)
		return trace.Write(a.out, rows)
	case c.JSON:
		a.printJSON(result)
	default:
		a.printf("%s: %v\n", c.File, result)
	}
	return nil
}
