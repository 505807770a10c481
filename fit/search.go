package fit

import (
	"maps"
	"reflect"
	"runtime"
	"slices"
	"sync"

	"github.com/loikka/loikka/platformer"
)

const (
	// price is the gain in score that turning something on or off must bring.
	price = 30
	// maxRounds bounds the passes over all the alternatives.
	maxRounds = 5
)

// search is a fit in progress.
type search struct {
	*evidence
	start  platformer.Params
	was    map[string]any // the start, by key
	now    platformer.Params
	guided bool
}

func (s *search) judge(a axes) judge { return judge{evidence: s.evidence, axes: a, guided: s.guided} }

// score returns that of p as it stands.
func (s *search) score(a axes, p platformer.Params) float64 {
	return newTuner(s.judge(a), p, nil).best.score
}

// run finds the parameters: first guided, and then for a plain replay.
func (s *search) run() {
	s.now, s.was, s.guided = s.start, maps.Collect(s.start.All()), true
	for _, part := range s.parts() {
		s.choose(part, part.outset)
	}
	s.improve()

	guided := s.score(jumping.axes, s.now)
	s.guided = false
	for range 2 {
		s.choose(jumping, buffers)
		if s.score(jumping.axes, s.now) > guided+price {
			s.now = newTuner(s.judge(jumping.axes), s.now, jumping.dials).simplex().params
		}
	}
	s.tuneAll()
	s.improve()
}

// parts returns the parts of which the recordings show something.
func (s *search) parts() (parts []*part) {
	for _, p := range []*part{jumping, dashing, running} {
		if p.seen(s.evidence) {
			parts = append(parts, p)
		}
	}
	return parts
}

func (s *search) tuneAll() {
	for _, part := range s.parts() {
		s.now = newTuner(s.judge(part.axes), s.now, part.tuned()).newton().params
	}
}

// improve goes through every choice until none changes.
func (s *search) improve() {
	for round, changed := 0, true; round < maxRounds && changed; round++ {
		changed = false
		for _, part := range s.parts() {
			for _, c := range part.choices {
				changed = s.choose(part, c) || changed
			}
		}
	}
}

// choose tunes each alternative of a choice, takes the best, and reports whether that is a clear gain.
func (s *search) choose(part *part, c choice) bool {
	tries := []platformer.Params{s.now}
	for _, alternative := range c(&s.now, s.evidence) {
		tries = append(tries, alternative.on(s.now), alternative.undone(s.now, s.was))
	}
	tries = distinct(tries)
	if len(tries) == 1 {
		return false
	}
	results := inParallel(tries, func(p platformer.Params) candidate {
		tuned := newTuner(s.judge(part.axes), p, part.tuned()).newton()
		tuned.score += price * float64(s.departures(&tuned.params))
		return tuned
	})
	stay, best := results[0], results[0]
	for _, r := range results[1:] {
		if r.score < min(best.score, stay.score-1) {
			best = r
		}
	}
	s.now = best.params
	return best.score < stay.score-price/3
}

// inParallel returns f of each item, in order.
func inParallel[T, R any](items []T, f func(T) R) []R {
	results, slots := make([]R, len(items)), make(chan struct{}, runtime.GOMAXPROCS(0))
	var group sync.WaitGroup
	for i, item := range items {
		slots <- struct{}{}
		group.Go(func() {
			results[i] = f(item)
			<-slots
		})
	}
	group.Wait()
	return results
}

func distinct(tries []platformer.Params) (unique []platformer.Params) {
	for _, p := range tries {
		if !slices.ContainsFunc(unique, func(q platformer.Params) bool { return reflect.DeepEqual(p, q) }) {
			unique = append(unique, p)
		}
	}
	return unique
}

// departures counts how p differs from the start, other than in the size of a tuned number.
func (s *search) departures(p *platformer.Params) (n int) {
	for key, value := range p.All() {
		if was := s.was[key]; value != was && (!isDial(key) || value == 0.0 || was == 0.0) {
			n++
		}
	}
	return n
}
