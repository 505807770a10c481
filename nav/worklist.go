package nav

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// worklist is what is left of building or repairing a graph. Each list depends on those
// before it, and waits until they are empty. Between any two items the graph can be used.
type worklist struct {
	surveys  []survey   // places to find again
	walks    []nodeRef  // nodes whose walks are to be tried again
	blocks   []int      // to be divided into clusters again
	clusters []*cluster // to be searched for jumps again
}

// survey is some cells, or the phases of a platform, and how many of them are done.
type survey struct {
	cells cellRect
	mover *mover
	done  int
}

func (w *worklist) addSurvey(s survey) {
	if !slices.Contains(w.surveys, s) {
		w.surveys = append(w.surveys, s)
	}
}

func (w *worklist) empty() bool {
	return len(w.surveys)+len(w.walks)+len(w.blocks)+len(w.clusters) == 0
}

func (g *graph) queueWalks(id nodeID) {
	if n := &g.nodes[id]; !n.queued {
		n.queued, g.todo.walks = true, append(g.todo.walks, g.refTo(id))
	} else if g.todo.walks[0] == g.refTo(id) {
		g.walking.stop()
	}
}

func (g *graph) queueBlock(index int) {
	if b := &g.blocks[index]; !b.queued {
		b.queued, g.todo.blocks = true, append(g.todo.blocks, index)
	}
}

func (g *graph) queueJumps(p *cluster) {
	if !p.queued {
		p.queued, g.todo.clusters = true, append(g.todo.clusters, p)
	}
}

// Work builds or repairs a paced graph for one tick, and reports whether it is up to date. The unit is that of
// [Field.Work], and about 2,000 will do. Fields go on meanwhile with the links that there are, old ones included.
// Call it while nothing else uses the graph. If that is not paced, there is never anything to do.
func (g *Graph) Work(budget int) (done bool) {
	g.credit = min(g.credit, 0) + min(max(budget, 0), maxBudget)
	before := g.credit
	for g.credit > 0 && !g.todo.empty() {
		g.credit -= g.workOnce(g.credit)
	}
	g.spent += before - g.credit
	g.spreadChanges()
	return g.todo.empty()
}

// workOnce goes on with the first item of the worklist, and returns what that took.
func (g *graph) workOnce(budget int) (spent int) {
	todo, done := &g.todo, false
	switch {
	case len(todo.surveys) > 0:
		return g.surveyOnce()
	case len(todo.walks) > 0 && !g.alive(todo.walks[0]):
		g.walking.stop()
		todo.walks = todo.walks[1:]
	case len(todo.walks) > 0:
		if !g.walking.active {
			g.walking.start()
		}
		spent, done = g.walking.advance(budget)
		if done {
			g.walking.stop()
			g.keepWalks(todo.walks[0].id, g.walker.walks)
			todo.walks = todo.walks[1:]
		}
	case len(todo.blocks) > 0:
		return g.regroupOnce()
	case g.changed.bounds != g.noCells():
		g.spreadChanges()
	case todo.clusters[0].gone:
		g.jumping.stop()
		todo.clusters = todo.clusters[1:]
	default:
		if !g.jumping.active {
			g.startJumping()
		}
		spent, done = g.jumping.advance(budget)
		if done {
			g.jumping.stop()
			g.keepJumps(todo.clusters[0], g.jumper.result())
			todo.clusters = todo.clusters[1:]
		}
	}
	return spent
}

func (g *graph) startJumping() {
	g.jumper.beginJumps(g.todo.clusters[0])
	g.jumping.start()
}

// finishRepairs does all that is left, on every core.
func (g *graph) finishRepairs() {
	todo := &g.todo
	g.walking.stop()
	g.jumping.stop()
	for len(todo.surveys) > 0 {
		g.surveyOnce()
	}
	nodes := slices.DeleteFunc(todo.walks, func(r nodeRef) bool { return !g.alive(r) })
	const walksToShare = 64
	for i, walks := range inParallel(g, nodes, walksToShare, func(b *builder, r nodeRef) []edge {
		b.findWalks(r.id)
		return slices.Clone(b.walks)
	}) {
		g.keepWalks(nodes[i].id, walks)
	}
	for todo.walks = nil; len(todo.blocks) > 0; {
		g.regroupOnce()
	}
	g.spreadChanges()
	clusters := slices.DeleteFunc(todo.clusters, func(p *cluster) bool { return p.gone })
	for i, found := range inParallel(g, clusters, 1, func(b *builder, p *cluster) jumps {
		b.beginJumps(p)
		b.findJumps()
		return b.result()
	}) {
		g.keepJumps(clusters[i], found)
	}
	*todo = worklist{}
	g.spreadChanges()
}

// inParallel returns a result for each item, with a goroutine for each so many of them. They only
// read the graph, and none depends on what its builder did before, so the cores make no difference.
func inParallel[T, R any](g *graph, items []T, each int, find func(*builder, T) R) []R {
	results := make([]R, len(items))
	var taken atomic.Int64
	work := func(b *builder) {
		for i := taken.Add(1) - 1; i < int64(len(items)); i = taken.Add(1) - 1 {
			results[i] = find(b, items[i])
		}
	}
	var all sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(items)/each) - 1 {
		b, ok := g.helpers.Get().(*builder)
		if !ok {
			b = newBuilder(g)
		}
		all.Go(func() {
			work(b)
			g.helpers.Put(b)
		})
	}
	work(g.jumper)
	all.Wait()
	return results
}

// surveyOnce finds the places of some cells, or of a phase of a platform.
func (g *graph) surveyOnce() (spent int) {
	s, sim := &g.todo.surveys[0], g.surveyor.sim
	before, more := sim.steps, false
	if s.mover != nil {
		more = g.surveyor.surveyPhase(s)
	} else {
		more = g.surveyor.surveyCells(s)
	}
	if !more {
		g.todo.surveys = g.todo.surveys[1:]
	}
	return sim.steps - before + 1
}

// regroupOnce divides a block into clusters again. A cluster with the same nodes is kept.
func (g *graph) regroupOnce() (spent int) {
	index := g.todo.blocks[0]
	g.todo.blocks = g.todo.blocks[1:]
	var clusters []*cluster
	left := g.appendNodes(nil, g.cellsOfBlock(index))
	for spent = len(left) + 1; len(left) > 0; {
		group := []nodeID{left[0]}
		left = left[1:]
		for i := 0; i < len(group); i++ {
			for _, e := range g.nodes[group[i]].walks {
				if j := slices.Index(left, e.to); j >= 0 && g.joined(e.to, group[i]) {
					group, left = append(group, e.to), slices.Delete(left, j, j+1)
				}
			}
		}
		p := g.nodes[group[0]].cluster
		if p == nil || !slices.Equal(p.nodes, group) {
			p = g.newCluster(group)
			g.queueJumps(p)
			g.noteRelinked(g.cellsOfBlock(index))
		}
		clusters = append(clusters, p)
	}
	for _, old := range g.blocks[index].clusters {
		old.gone = !slices.Contains(clusters, old)
	}
	g.blocks[index] = block{clusters: clusters}
	return spent
}
