//flat:only solver

package flat

import (
	"fmt"
	"strings"

	"github.com/loikka/loikka/solve"
)

// Solution is what the solver says of a game.
type Solution struct{ result *solve.Result }

// Ask is a further demand or question for the solver. Several are joined with |.
type Ask int32

// The demands and questions.
const (
	AskCollect    Ask = 1 << iota // the route must take every bonus
	AskFastest                    // the shortest route that it finds
	AskEasiest                    // the route with the most slack that it finds
	AskFewestKeys                 // a route that takes as few keys as it can
	AskTraps                      // places where a player is stuck
	AskNeeds                      // the moves that the level cannot be finished without
)

// Verdict is the answer to whether a level can be finished.
type Verdict int32

// The verdicts.
const (
	VerdictUndecided  Verdict = iota
	VerdictSolved             // buttons that do it have been replayed on the real step
	VerdictImpossible         // a generous bound on all that the character can do falls short
)

// Solve says whether a game can be finished. With slack, each jump must still land when it is that many ticks early or
// late. budget is the most work for each question, in ticks of the step; 0 is a few seconds' worth.
func Solve(g *Game, ask Ask, slack, budget int32) (*Solution, error) {
	if slack < 0 || budget < 0 || ask < 0 || ask >= 2*AskNeeds {
		return nil, fmt.Errorf("questions %#x, a slack of %d or a budget of %d is out of range", int32(ask), slack, budget)
	}
	return &Solution{solve.Level(g.game, solve.Options{
		Budget: int(budget), Slack: int(slack), Collect: ask&AskCollect != 0, Fastest: ask&AskFastest != 0, Easiest: ask&AskEasiest != 0,
		FewestKeys: ask&AskFewestKeys != 0, Traps: ask&AskTraps != 0, Needs: ask&AskNeeds != 0,
	})}, nil
}

// SolutionVerdict returns the verdict on the level with the demands.
func SolutionVerdict(solution *Solution) Verdict { return Verdict(solution.result.Verdict) }

// SolutionText gives the verdict and its grounds in a line, and then a line for each further answer.
func SolutionText(solution *Solution) string {
	return strings.Join(append([]string{solution.result.String()}, solution.result.Details()...), "\n")
}

// SolutionInputs returns buttons that finish the level from its start, a tick each, if any were found.
func SolutionInputs(solution *Solution) []Input { return each(solution.result.Inputs, inputOf) }

// SolutionPath returns the feet at the start and after each of those ticks.
func SolutionPath(solution *Solution) []Point { return each(solution.result.Path(), pointOf) }

// SolutionBlocked returns, if no route was found, the nearest place to the goal that was reached.
// If the level is impossible, a second point is where the feet would have to get.
func SolutionBlocked(solution *Solution) []Point {
	switch r := solution.result; {
	case r.Blocker != nil:
		return []Point{pointOf(r.Blocker.From), pointOf(r.Blocker.To)}
	case r.Finishable == solve.Undecided:
		return []Point{pointOf(r.Nearest)}
	}
	return nil
}
