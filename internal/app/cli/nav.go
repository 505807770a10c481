package cli

import (
	"fmt"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/app/cells"
	"github.com/loikka/loikka/internal/app/cli/picture"
	"github.com/loikka/loikka/internal/app/npcrun"
	"github.com/loikka/loikka/internal/format/trace"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/nav"
)

type navCmd struct {
	Level string `arg:"" placeholder:"LEVEL" help:"The level."`
	presetFlags
	levelFlags
	Effort int    `default:"1" placeholder:"N" help:"Search N times as long for moves, to find tighter jumps; 1 to 100."`
	JSON   bool   `xor:"format" help:"Print the result as JSON."`
	CSV    bool   `xor:"format" help:"Print the NPC's buttons and motion, as a trace."`
	PNG    string `placeholder:"FILE" help:"Draw the graph, and the way that the NPC went."`
}

func (*navCmd) Help() string {
	return `The NPC plays by buttons, on the real controller. While it has no route to a goal, it fetches keys and hits switches.
Exit 0 if it arrives, and 1 if not. To learn whether a player could, use solve.

Examples:

  loikka nav hills.txt --png npc.png
  loikka nav mario-1-1.txt --legend mario --preset smb --csv > npc.csv`
}

type navResult struct {
	Level   string `json:"level"`
	Arrived bool   `json:"arrived"`
	Ticks   int    `json:"ticks"`
	Nodes   int    `json:"nodes"`
	Links   int    `json:"links"`
	Status  string `json:"status"`
	End     [2]int `json:"end"`
}

func (c *navCmd) Run(a *app) error {
	p, err := c.params()
	if err != nil {
		return err
	}
	if c.Effort < 1 {
		return fmt.Errorf("--effort must be at least 1, not %d", c.Effort)
	}
	lv, err := c.readOne(c.Level)
	if err != nil {
		return err
	}
	if err := needGoal(lv); err != nil {
		return err
	}
	g, err := a.newGame(lv, p)
	if err != nil {
		return err
	}
	graph, trip, err := c.send(a, g)
	if err != nil {
		return err
	}

	result := navResult{Level: lv.Name, Arrived: trip.Arrived(), Ticks: len(trip.Rows), Status: trip.Status()}
	result.Nodes, result.Links = graph.Size()
	result.End[0], result.End[1] = cells.OfFeet(lv, trip.End.Body.Position())
	summary := fmt.Sprintf("%s: %s; the graph has %s and %s",
		lv.Name, describeTrip(&trip, lv.CellName(result.End[0], result.End[1]), p.TickRate), words.Count(result.Nodes, "node"), words.Count(result.Links, "link"))
	if !result.Arrived {
		a.conclude(exitNo)
	}
	switch {
	case c.JSON:
		a.printJSON(result)
	case c.CSV:
		a.sayf("%s", summary)
		err = trace.Write(a.out, trip.Rows)
	default:
		a.printf("%s\n", summary)
	}
	if err != nil || c.PNG == "" {
		return err
	}
	return drawTrip(g, graph, &trip, summary).Save(c.PNG)
}

// send builds the graph and plays the trip. Neither can be stopped part-way, so on Ctrl-C it stops waiting for them.
func (c *navCmd) send(a *app, g *game.Game) (*nav.Graph, npcrun.Trip, error) {
	var graph *nav.Graph
	var trip npcrun.Trip
	done := make(chan error, 1)
	go func() {
		var err error
		if graph, err = npcrun.NewGraph(g, c.Effort); err == nil {
			runner := npcrun.NewRunner(graph, npcrun.Budget)
			runner.Effort = c.Effort
			trip = runner.Run(g)
			runner.Keep()
		}
		done <- err
	}()
	select {
	case <-a.ctx.Done():
		return nil, npcrun.Trip{}, a.ctx.Err()
	case err := <-done:
		return graph, trip, err
	}
}

func describeTrip(trip *npcrun.Trip, end string, tickRate int) string {
	took := fmt.Sprintf("%s (%.1f s)", words.Count(len(trip.Rows), "tick"), float64(len(trip.Rows))/float64(tickRate))
	switch {
	case trip.Arrived():
		return "arrived in " + took
	case trip.End.Outcome.Dead():
		return fmt.Sprintf("did not arrive: %v at %s after %s", trip.End.Outcome, end, took)
	case trip.Agent.Status() == nav.NoRoute:
		return fmt.Sprintf("no route; the NPC waits at %s, the nearest place that it can reach", end)
	}
	return fmt.Sprintf("did not arrive: it found no safe way on from %s", end)
}

func drawTrip(g *game.Game, graph *nav.Graph, trip *npcrun.Trip, caption string) *picture.Picture {
	pic := picture.New(g.Level())
	pic.Caption(caption)
	lift := geom.V(0, g.Controller().Params().Body.Height/2)
	line := func(feet []geom.Vec) []geom.Vec {
		for i := range feet {
			feet[i] = feet[i].Sub(lift)
		}
		return feet
	}
	for link := range graph.Links() {
		cover := 0.35
		if link.Timed {
			cover = 0.08 // there is one for each phase of a platform
		}
		pic.Line(picture.Faint(picture.Good(), cover), 1, line(graph.AppendTrail(nil, link))...)
	}
	for node := range graph.Nodes() {
		pic.Dot(picture.Good(), 1.5, node.Feet.Sub(lift))
	}
	way := []geom.Vec{*g.Level().Start}
	for _, row := range trip.Rows {
		way = append(way, row.Position)
	}
	pic.Line(picture.Route(), 2.5, line(way)...)
	if !trip.Arrived() {
		pic.Dot(picture.Bad(), 4, way[len(way)-1])
		pic.Label(picture.Bad(), way[len(way)-1].Sub(lift), trip.Status())
	}
	return pic
}
