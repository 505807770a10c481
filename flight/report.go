package flight

import "strings"

// Event is something that can happen during a tick. Join several with |.
type Event uint8

// The events.
const (
	Flapped   Event = 1 << iota // once in each wingbeat
	TookOff                     // from a perch
	Landed                      // came to rest
	Bumped                      // hit something, see Report.Impact
	Crashed                     // hit something hard enough to tumble
	Recovered                   // from a tumble
	Splashed                    // went into water, see Report.Impact
)

// String names the events, such as "flapped+took-off".
func (e Event) String() string {
	var names []string
	for _, name := range strings.Fields("flapped took-off landed bumped crashed recovered splashed") {
		if e&1 != 0 {
			names = append(names, name)
		}
		e >>= 1
	}
	return strings.Join(names, "+")
}

// Report is what happened during a tick, for sound, haptics and instruments.
type Report struct {
	Events Event
	Impact float64 // the speed into what it hit, in m/s
	Air    Vec     // the body's velocity through the air
	Lift   Vec     // of both wings, in newtons
	Force  Vec     // the sum of lift, drag, flapping and weight, in newtons
	Stall  float64 // from 0, with the flow attached to both wings, to 1
	// InWater says that it swims or floats. Air is then its velocity through the water.
	InWater bool
}

// Has reports whether any of the given events happened.
func (r Report) Has(event Event) bool { return r.Events&event != 0 }
