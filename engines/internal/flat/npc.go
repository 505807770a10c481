package flat

import (
	"errors"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/nav"
)

// Graph is the ways through a world for one preset.
type Graph struct {
	graph *nav.Graph
	world *World
}

// Field is the way to one target from everywhere, which a crowd of agents shares.
type Field struct {
	field *nav.Field
	graph *Graph
}

// Agent turns a field into the buttons of one body.
type Agent struct{ agent nav.Agent }

// GraphNew builds a graph by running the preset's step. Sensors with the tag "hazard" are avoided.
func GraphNew(w *World, preset *Preset) (*Graph, error) {
	ctl, err := w.fit(preset)
	if err != nil {
		return nil, err
	}
	g, err := nav.New(w.world, ctl, nav.Options{At: w.at})
	return &Graph{g, w}, err
}

// GraphRepair brings a graph up to date after its world was edited within a box.
func GraphRepair(graph *Graph, x, y, width, height float64) error {
	box, err := area(x, y, width, height)
	if err == nil {
		graph.graph.Repair(box)
	}
	return err
}

// FieldNew returns a field with no target.
func FieldNew(graph *Graph) *Field { return &Field{graph.graph.NewField(), graph} }

// FieldGoTo sends a field's agents to stand at a point, or on the ground below it.
func FieldGoTo(field *Field, x, y float64) { field.field.GoTo(geom.V(x, y)) }

// FieldChase sends them after a character. Call it whenever that has moved.
func FieldChase(field *Field, chased Character) {
	field.field.Chase(field.graph.world.at, chased.inner())
}

// FieldWork gives a field its budget for one tick, and reports whether its routes lead to its target.
// Use about 2,000, and 6 more for each agent.
func FieldWork(field *Field, budget int32) bool {
	field.graph.graph.Update(field.graph.world.at)
	return field.field.Work(int(budget))
}

// FieldRoute returns the way that an agent with its feet there would take, for drawing it.
func FieldRoute(field *Field, x, y float64) []Point {
	var trail []geom.Vec
	links, _ := field.field.AppendRoute(nil, geom.V(x, y))
	for _, link := range links {
		trail = field.graph.graph.AppendTrail(trail, link)
	}
	return each(trail, pointOf)
}

// AgentNew returns an agent.
func AgentNew() *Agent { return new(Agent) }

// AgentSteer returns the buttons for a body's step in the present tick. The body should have the graph's preset.
func AgentSteer(agent *Agent, field *Field, body *Body) (Input, error) {
	if body.world.world != field.graph.world.world {
		return 0, errors.New("the body is in another world than the field")
	}
	return inputOf(agent.agent.Steer(field.field, body.world.at, &body.state)), nil
}

// Trip is what an agent is doing.
type Trip int32

// The trips.
const (
	TripPlanning  Trip = iota // its field has no routes yet, or it has yet to land
	TripFollowing             // it will arrive unless the game interferes
	TripVenturing             // its route passes something that may leave it no way by
	TripArrived
	TripNoRoute // it goes to the nearest place that it can reach
	TripBlocked // it has found no safe move, and keeps trying
)

// AgentTrip returns what an agent was doing when it last steered.
func AgentTrip(agent *Agent) Trip { return Trip(agent.agent.Status()) }
