package nav

import (
	"math"
	"runtime"
)

// task is a computation that can be paused at any step of its simulator. It has a goroutine for the
// sake of its stack alone: that runs only while the caller waits for it, so nothing happens at once.
//
// All that is saved of a task is what it was started with and the work that it has been paid. Run
// again for that much, it is where it was. So it must be stopped when anything that it has read changes.
type task struct {
	sim    *simulator
	run    func()
	active bool // it has been started, and is neither stopped nor paid for
	paid   int

	launch          func()
	began           int // the simulator's count of steps
	launched, ended bool
	orphaned        bool // its goroutine has ended by quit
	resume, paused  chan struct{}
	quit            chan struct{}
}

// newTask returns a task that runs a function each time that it is started. Its goroutine ends when quit is closed.
func newTask(sim *simulator, quit chan struct{}, run func()) *task {
	t := &task{sim: sim, run: run, resume: make(chan struct{}), paused: make(chan struct{}), quit: quit}
	t.launch = func() {
		defer func() {
			if !t.orphaned {
				t.paused <- struct{}{}
			}
		}()
		t.run()
		t.ended = true
	}
	return t
}

// quitWith returns a channel that is closed once nothing refers to a handle. No task may refer to that.
func quitWith[T any](handle *T) chan struct{} {
	quit := make(chan struct{})
	runtime.AddCleanup(handle, func(quit chan struct{}) { close(quit) }, quit)
	return quit
}

func (t *task) start() {
	t.stop()
	t.active, t.began = true, t.sim.steps
}

// stop drops what the task has done.
func (t *task) stop() {
	t.active = false
	if t.launched && !t.ended {
		t.wake()
	}
	t.paid, t.launched, t.ended = 0, false, false
	t.sim.task, t.sim.until, t.sim.cut = nil, math.MaxInt, false
}

// advance pays the task up to that much work. It returns what it took, and whether the task is done.
func (t *task) advance(work int) (spent int, done bool) {
	before := t.paid
	t.paid += max(work, 0)
	t.runUntil(t.began + t.paid)
	if total := t.sim.steps - t.began; t.ended && total <= t.paid {
		t.paid, done = max(total, before), true
	}
	return t.paid - before, done
}

// finish makes every further step fail, so that the task ends with what it has.
func (t *task) finish() {
	t.sim.cut = t.sim.cut || !t.ended
	t.runUntil(math.MinInt)
}

func (t *task) runUntil(steps int) {
	if t.ended || t.sim.steps >= steps && !t.sim.cut {
		return
	}
	t.sim.task, t.sim.until = t, steps
	if t.launched {
		t.sim.refresh()
		t.wake()
		return
	}
	t.launched = true
	select {
	case <-t.quit:
		t.ended = true
	default:
		go t.launch()
		<-t.paused
	}
}

// wake runs a paused task until it pauses again or ends. Its owner can be collected
// in the midst of its last call, and then nothing is left that could see the result.
func (t *task) wake() {
	select {
	case t.resume <- struct{}{}:
		<-t.paused
	case <-t.quit:
		t.ended = true
	}
}

// pause is called by the task itself, and returns when it is to go on.
func (t *task) pause() {
	t.paused <- struct{}{}
	select {
	case <-t.resume:
		if t.active {
			return
		}
	case <-t.quit:
		t.orphaned = true
	}
	runtime.Goexit()
}

// chunks is a list that grows without copying, and so without a slow tick.
type chunks[T any] struct {
	parts []*[chunkSize]T
	len   int32
}

const chunkSize = 128

func (c *chunks[T]) at(i int32) *T { return &c.parts[uint32(i)/chunkSize][uint32(i)%chunkSize] }

// add appends a copy of an item, and returns its index.
func (c *chunks[T]) add(item *T) int32 {
	if int(c.len) == len(c.parts)*chunkSize {
		c.parts = append(c.parts, new([chunkSize]T))
	}
	*c.at(c.len) = *item
	c.len++
	return c.len - 1
}
