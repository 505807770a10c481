package fit

import (
	"maps"
	"strconv"

	"github.com/loikka/loikka/internal/core/fix"
	"github.com/loikka/loikka/internal/core/move"
	"github.com/loikka/loikka/platformer"
)

// unnoticed is the loss in score that a tidier value may cost.
const unnoticed = 0.2

// arcs returns the jumps of p that are on, in the order of their compiled form.
func arcs(p *platformer.Params) []*platformer.Arc {
	on := []*platformer.Arc{&p.Jump.Arc}
	for _, tier := range [...]*platformer.Tier{&p.Jump.Tier1, &p.Jump.Tier2, &p.Jump.Tier3} {
		if tier.From != 0 {
			on = append(on, &tier.Arc)
		}
	}
	return on
}

// withRawJumps returns the parameters in the form that is searched: quick to
// compile, with no surfaces, and with jumps by speed and gravity.
func withRawJumps(ctl *platformer.Controller) platformer.Params {
	p := ctl.Params()
	p.Surfaces, p.Body.Ignore = nil, 0
	p.Jump.Tier1.Height, p.Jump.Tier2.Height, p.Jump.Tier3.Height = 0, 0, 0
	rate := float64(p.TickRate)
	for i, arc := range arcs(&p) {
		raw := move.TuningOf(ctl).Jump.Arcs[i]
		arc.Height, arc.Speed, arc.Gravity = 0, raw.Launch.Float()*rate, raw.Rise.Float()*rate*rate
	}
	return p
}

// byHeight returns p with its jumps given by height and time.
func byHeight(p platformer.Params) platformer.Params {
	ctl, err := platformer.New(p)
	if err != nil {
		return p
	}
	tu := move.TuningOf(ctl)
	for i, arc := range arcs(&p) {
		height, apex := move.Rehearse(&tu.Jump, tu.Jump.Arcs[i], tu.Quirks.LateGravity, 10*p.TickRate)
		arc.Height, arc.ApexTime = height.Float(), (apex / fix.Num(p.TickRate)).Float()
	}
	return p
}

// present returns the fit as a person would write it: in the form of the given
// start, with its values wherever they do as well, and with few digits.
func (s *search) present(given platformer.Params) platformer.Params {
	p, limit := s.now, s.score(both, s.now)
	keep := func(tidier platformer.Params, cost float64) bool {
		score := s.score(both, tidier)
		if score > limit+cost {
			return false
		}
		p, limit = tidier, score
		return true
	}
	if given.Jump.Height > 0 {
		keep(byHeight(p), 1)
	}
	old := maps.Collect(given.All())
	for key, value := range p.All() {
		if value == old[key] || keep(change{key: old[key]}.on(p), unnoticed) {
			continue
		}
		v, isFloat := value.(float64)
		if isDial(key) && keep(change{key: 0.0}.on(p), unnoticed) {
			continue
		}
		for digits := 3; isFloat && digits <= 8; digits++ {
			short, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64)
			if keep(change{key: short}.on(p), unnoticed) {
				break
			}
		}
	}
	p.Surfaces, p.Body.Ignore = given.Surfaces, given.Body.Ignore
	return p
}
