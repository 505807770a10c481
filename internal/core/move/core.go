package move

// The public State and Controller embed Core and Compiled. Those add no exported
// name to them, yet let this module's planners reach the integers inside.

// Core holds a State.
type Core struct{ state State }

// Inside returns the state that c holds.
func Inside(c *Core) *State { return &c.state }

func (c *Core) unwrap() *State { return &c.state }

// Of returns the integer state inside a public one.
func Of(s interface{ unwrap() *State }) *State { return s.unwrap() }

// Compiled holds a Tuning.
type Compiled struct{ tuning *Tuning }

// Compile wraps tu.
func Compile(tu *Tuning) Compiled { return Compiled{tu} }

func (c *Compiled) unwrap() *Tuning { return c.tuning }

// TuningOf returns the tuning inside a public Controller.
func TuningOf(c interface{ unwrap() *Tuning }) *Tuning { return c.unwrap() }

// PlayOwn gives a game's own moves, package platformer's Move, their turns until one steers.
func PlayOwn[M interface{ Step(W, T, S, I) (S, bool) }, W, T, S, I any](moves []M, w W, at T, s *S, in I) (steered bool) {
	for i := 0; i < len(moves) && !steered; i++ {
		*s, steered = moves[i].Step(w, at, *s, in)
	}
	return steered
}
