package flat

import (
	"slices"
	"sync/atomic"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/life"
)

// stepper is the working memory of a call that steps bodies.
type stepper struct {
	scene    collide.Scene
	world    *World // that the scene shows
	batch    []*Body
	touches  []string
	contacts []life.Contact
}

// spare is the one that is kept between calls. A second thread makes its own.
var spare atomic.Pointer[stepper]

func takeStepper() *stepper {
	if s := spare.Swap(nil); s != nil {
		return s
	}
	s := new(stepper)
	s.scene.Touch = func(_ int, tag string) {
		if !slices.Contains(s.touches, tag) {
			s.touches = append(s.touches, tag)
		}
	}
	return s
}

// release lets go of the world, so that freeing that frees its memory.
func (s *stepper) release() {
	s.world, s.scene.World, s.scene.Moment, s.touches = nil, nil, nil, s.touches[:0]
	clear(s.contacts)
	spare.Store(s)
}
