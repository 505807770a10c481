package fit

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"

	"github.com/loikka/loikka/platformer"
)

const (
	// nudge is the share by which a number is changed to find its slope.
	nudge = 5e-4
	// damping, as a share of the squared error, keeps a step short where the recording says little.
	damping = 0.02
	// enough is the gain in score below which tuning stops.
	enough = 0.1

	newtonSteps, newtonMisses = 15, 4
	simplexTries, simplexSize = 400, 0.01
)

var infos = sync.OnceValue(func() map[string]platformer.Info {
	byKey := map[string]platformer.Info{}
	for _, info := range platformer.Describe() {
		byKey[info.Key] = info
	}
	return byKey
})

// number returns a parameter, or 0 if it is no float.
func number(p *platformer.Params, key string) float64 {
	value, _ := p.Get(key)
	v, _ := value.(float64)
	return v
}

// set gives a parameter a value, or the nearest that it can have.
func set(p *platformer.Params, key string, value any) {
	if v, ok := value.(float64); ok {
		info, unit := infos()[key], 1.0
		if info.Scales() {
			unit = p.Tile
		}
		value = min(max(v, info.Min*unit), info.Max*unit)
	}
	_ = p.Set(key, value) // one that is refused stays as it was
}

// candidate is parameters and their score. Lower is better.
type candidate struct {
	params platformer.Params
	score  float64
}

// tuner is a problem of least squares in the logarithms of some parameters.
type tuner struct {
	judge
	from platformer.Params
	keys []string

	best      candidate
	misses    int // tries since the best
	rs, other []float64
	slopes    *mat.Dense // of rs, a row for each key
}

// newTuner takes those of the keys that are on and have some effect.
func newTuner(j judge, from platformer.Params, keys []string) *tuner {
	t := &tuner{judge: j, from: from, best: candidate{from, math.Inf(1)}}
	if math.IsInf(t.squares(nil), 1) {
		return t
	}
	var slopes []float64
	for _, key := range keys {
		if number(&from, key) > 0 && t.slope(from, key) {
			t.keys, slopes = append(t.keys, key), append(slopes, t.other...)
		}
	}
	if len(t.keys) > 0 {
		t.slopes = mat.NewDense(len(t.keys), len(t.rs), slopes)
	}
	return t
}

func (t *tuner) at(x []float64) platformer.Params {
	p := t.from
	for i, log := range x {
		set(&p, t.keys[i], number(&t.from, t.keys[i])*math.Exp(log))
	}
	return p
}

// squares returns the squared error at x, and leaves the residuals in rs.
func (t *tuner) squares(x []float64) float64 {
	p, ok := t.at(x), false
	t.misses++
	if t.rs, ok = t.residuals(t.rs[:0], &p); !ok {
		return math.Inf(1)
	}
	squares := floats.Dot(t.rs, t.rs)
	if score := t.score(squares, len(t.rs)); score < t.best.score {
		if score < t.best.score-enough {
			t.misses = 0
		} else {
			t.misses = newtonMisses
		}
		t.best = candidate{p, score}
	}
	return squares
}

// slope leaves the slope of rs along one key in other, and reports whether it has any.
func (t *tuner) slope(p platformer.Params, key string) bool {
	value := number(&p, key)
	for _, h := range [...]float64{nudge, -nudge} {
		var ok bool
		set(&p, key, value*math.Exp(h))
		if number(&p, key) == value {
			continue // it is at the end of its range
		}
		if t.other, ok = t.residuals(t.other[:0], &p); ok {
			floats.Sub(t.other, t.rs)
			floats.Scale(1/h, t.other)
			return floats.Norm(t.other, 1) > 0
		}
	}
	return false
}

// newton runs Gauss and Newton's method, which takes few tries but needs a smooth error.
func (t *tuner) newton() candidate {
	if len(t.keys) == 0 {
		return t.best
	}
	origin := make([]float64, len(t.keys))
	problem := optimize.Problem{
		Func: t.squares,
		// Each of these is asked for just after Func, at the same x.
		Grad: func(grad, x []float64) {
			for i, p := 0, t.at(x); i < len(x) && t.misses < newtonMisses && !slices.Equal(x, origin); i++ {
				clear(t.slopes.RawRowView(i))
				if t.slope(p, t.keys[i]) {
					t.slopes.SetRow(i, t.other)
				}
			}
			mat.NewVecDense(len(x), grad).MulVec(t.slopes, mat.NewVecDense(len(t.rs), t.rs))
			floats.Scale(2, grad)
		},
		Hess: func(hess *mat.SymDense, x []float64) {
			hess.SymOuterK(2, t.slopes)
			for i, ridge := 0, damping*floats.Dot(t.rs, t.rs); i < len(x); i++ {
				hess.SetSym(i, i, hess.At(i, i)+ridge)
			}
		},
		Status: func() (optimize.Status, error) {
			if t.misses >= newtonMisses {
				return optimize.FunctionConvergence, nil
			}
			return optimize.NotTerminated, nil
		},
	}
	method := &optimize.Newton{Linesearcher: &optimize.Backtracking{ContractionFactor: 0.3}}
	t.misses = -1
	// However it stops, the best that it saw is the answer.
	_, _ = optimize.Minimize(problem, origin, &optimize.Settings{MajorIterations: newtonSteps}, method)
	return t.best
}

// simplex runs Nelder and Mead's method, which can cross the edge where a landing moves to another tick.
func (t *tuner) simplex() candidate {
	if len(t.keys) > 0 {
		settings := &optimize.Settings{FuncEvaluations: simplexTries}
		_, _ = optimize.Minimize(optimize.Problem{Func: t.squares}, make([]float64, len(t.keys)), settings, &optimize.NelderMead{SimplexSize: simplexSize})
	}
	return t.best
}
