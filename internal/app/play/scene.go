package play

import (
	"slices"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/nav"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// mostLag is the most ticks that the NPCs catch up on. A longer leap in time is a rewind or a restart.
const mostLag = 30

// scene is the NPCs of a level: a seeker, which goes to the target, and a crowd, which chases the player.
type scene struct {
	game *game.Game
	at   world.Moment

	graph          *nav.Graph // built when first needed
	toTarget, hunt *nav.Field

	seeker npc
	errand targetArgs
	target *geom.Rect
	route  [][]point
	status string
	cells  *cellWalk // set while the seeker goes by cells
	crowd  []npc
}

type npc struct {
	body  platformer.State
	agent nav.Agent
}

type sceneArgs struct {
	stage
	// Keep leaves the NPCs and the target where they are: it is the same level, edited or with another feel.
	Keep bool `json:"keep"`
}

func (n *scene) load(args sceneArgs) (none, error) {
	g, err := args.game()
	if err != nil {
		return none{}, err
	}
	old := *n
	*n = scene{game: g, seeker: npc{body: g.Start().Body}}
	if !args.Keep || old.game == nil {
		return none{}, nil
	}
	n.seeker.body = old.seeker.body
	n.crowd = each(old.crowd, func(c npc) npc { return npc{body: c.body} })
	if old.target == nil {
		return none{}, nil
	}
	old.errand.Cell[0], old.errand.Cell[1] = g.Level().CellAt(old.target.Center()) // a new size renumbers the rows
	return n.setTarget(old.errand)
}

func (n *scene) needGraph() (err error) {
	if n.graph != nil {
		return nil
	}
	if n.graph, err = nav.New(n.game.World(), n.game.Controller(), nav.Options{At: n.at}); err == nil {
		n.toTarget, n.hunt = n.graph.NewField(), n.graph.NewField()
	}
	return err
}

type targetArgs struct {
	Cell    [2]int `json:"cell"`
	OnCells bool   `json:"onCells"`
	cellOptions
}

func (n *scene) setTarget(args targetArgs) (_ none, err error) {
	area := n.game.Level().CellBox(args.Cell[0], args.Cell[1])
	n.target, n.route, n.cells, n.status = &area, nil, nil, "planning"
	n.errand, n.seeker.agent = args, nav.Agent{}
	if args.OnCells {
		n.cells, err = newCellWalk(n.game, n.seeker.body.Position(), args.Cell, args.cellOptions)
	} else if err = n.needGraph(); err == nil {
		n.toTarget.Touch(area)
	}
	return none{}, err
}

type advanceArgs struct {
	State []byte `json:"state"` // the player's
	Crowd int    `json:"crowd"`
	// Pace is the nodes that A* expands in a second; 0 for all at once.
	Pace int `json:"pace"`
}

// sceneView is the scene, for drawing.
type sceneView struct {
	Seeker actor     `json:"seeker"`
	Crowd  []actor   `json:"crowd"`
	Target *box      `json:"target"`
	Route  [][]point `json:"route"`
	Status string    `json:"status"`
	Search *search   `json:"search"`
}

// advance brings the NPCs to the player's moment.
func (n *scene) advance(args advanceArgs) (sceneView, error) {
	var hero game.State
	if err := hero.UnmarshalBinary(args.State); err != nil {
		return sceneView{}, err
	}
	lag := hero.Moment.Tick - n.at.Tick
	if n.at = hero.Moment; lag < 0 || lag > mostLag {
		lag = 0
	}
	if err := n.muster(args.Crowd); err != nil {
		return sceneView{}, err
	}
	if n.graph != nil {
		n.graph.Update(n.at)
	}
	for n.at.Tick -= lag; n.at.Tick < hero.Moment.Tick; {
		n.at.Tick++
		n.seek(args.Pace)
		n.chase(&hero.Body)
	}
	still := func(c npc) actor { return actorOf(&c.body, &c.body, 1) }
	view := sceneView{Seeker: still(n.seeker), Crowd: each(n.crowd, still), Route: append([][]point{}, n.route...), Status: n.status}
	if n.target != nil {
		view.Target = new(boxOf(*n.target))
	}
	if n.cells != nil {
		view.Search = n.cells.view()
	}
	return view, nil
}

// muster makes the crowd that large, spread over the level's floors.
func (n *scene) muster(size int) error {
	if n.crowd = n.crowd[:min(max(size, 0), len(n.crowd))]; size <= 0 {
		return nil
	}
	if err := n.needGraph(); err != nil || len(n.crowd) == size {
		return err
	}
	floors := slices.DeleteFunc(slices.Collect(n.graph.Nodes()), func(node nav.Node) bool { return node.Carried || node.Footing != nav.Ground })
	for i := len(n.crowd); i < size && len(floors) > 0; i++ {
		const stride = 40503 // of 65536: the golden share, which spreads any number evenly
		n.crowd = append(n.crowd, npc{body: n.game.Controller().Spawn(floors[(i+1)*stride%65536*len(floors)/65536].Feet)})
	}
	return nil
}

func (n *scene) chase(hero *platformer.State) {
	if len(n.crowd) == 0 {
		return
	}
	n.hunt.Chase(n.at, hero)
	n.hunt.Work(workFor(len(n.crowd)))
	for i := range n.crowd {
		c := &n.crowd[i]
		n.step(c, c.agent.Steer(n.hunt, n.at, &c.body))
	}
}

func workFor(agents int) int { return 2000 + 6*agents }

func (n *scene) step(c *npc, in platformer.Input) {
	n.game.Controller().Step(n.game.World(), n.at, &c.body, in)
	if c.body.Crushed() || c.body.Bounds().Min.Y > n.game.Level().Bounds().Max.Y {
		*c = npc{body: n.game.Start().Body}
	}
}

// seek moves the seeker for one tick. Its target vanishes when touched, and it then waits for the next.
func (n *scene) seek(pace int) {
	s := &n.seeker
	switch {
	case n.cells != nil && !n.cells.over():
		n.status, n.route = n.cells.advance(&s.body, pace)
	case n.cells != nil || n.graph == nil || n.status == "":
		n.step(s, platformer.Input{})
	default:
		if n.toTarget.Work(workFor(1)) && n.route == nil && s.body.Grounded() {
			n.markRoute()
		}
		n.step(s, s.agent.Steer(n.toTarget, n.at, &s.body))
		n.status = s.agent.Status().String()
	}
	if n.target != nil && (n.status == nav.Arrived.String() || n.status == nav.Following.String() && s.body.Bounds().Overlaps(*n.target)) {
		n.target = nil
	}
	if n.target == nil && n.status != "" {
		n.status, n.route = nav.Arrived.String(), [][]point{}
	}
}

func (n *scene) markRoute() {
	links, _ := n.toTarget.AppendRoute(nil, n.seeker.body.Position())
	n.route = each(links, n.trail)
}

func (n *scene) trail(link nav.Link) []point {
	const ticksAPoint = 3
	var points []point
	trail := n.graph.AppendTrail(nil, link)
	for i, p := range trail {
		if i%ticksAPoint == 0 || i == len(trail)-1 {
			points = append(points, pointOf(p))
		}
	}
	return points
}

type drawnLink struct {
	Kind  string  `json:"kind"`
	Trail []point `json:"trail"`
}

type drawnGraph struct {
	Nodes []point     `json:"nodes"`
	Links []drawnLink `json:"links"`
}

func (n *scene) drawGraph(none) (drawnGraph, error) {
	if err := n.needGraph(); err != nil {
		return drawnGraph{}, err
	}
	return drawnGraph{
		each(slices.Collect(n.graph.Nodes()), func(node nav.Node) point { return pointOf(node.Feet) }),
		each(slices.Collect(n.graph.Links()), func(link nav.Link) drawnLink { return drawnLink{link.Kind.String(), n.trail(link)} }),
	}, nil
}
