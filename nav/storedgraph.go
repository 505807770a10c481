package nav

import (
	"cmp"
	"slices"

	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

// MarshalBinary returns the graph for [Load], with the links that it has learnt and the repairs that are under way.
// The form is the same on every platform, and later releases read it.
func (g *Graph) MarshalBinary() ([]byte, error) {
	saved := g.fingerprint()
	return encode("graph", func(c *coder) {
		c.fingerprint(&saved)
		(&graphCoder{coder: c, g: g.graph}).graph()
	}), nil
}

// Load is [New] for a graph that has been saved, and takes a small part of the time. It refuses one of another level,
// feel or options. Only At and Paced may differ: it repairs the graph around the gates and switches that do.
func Load(w *world.World, c *platformer.Controller, opts Options, data []byte) (*Graph, error) {
	g, err := newGraph(w, c, opts)
	if err != nil {
		return nil, err
	}
	var mismatch error
	err = decode("graph", data, func(c *coder) {
		var saved fingerprint
		c.fingerprint(&saved)
		mismatch = g.fingerprint().check("graph", saved)
		if mismatch == nil {
			(&graphCoder{coder: c, g: g.graph}).graph()
		}
	})
	err = cmp.Or(mismatch, err)
	if err != nil {
		return nil, err
	}
	if !g.paced {
		g.finishRepairs()
	}
	g.Update(opts.At)
	return g, nil
}

// graphCoder writes a graph, or reads into one that has no nodes. It numbers those in the order in which it meets them.
type graphCoder struct {
	*coder
	g        *graph
	ids      []nodeID       // by number, less 1
	numberOf map[nodeID]int // for writing
	clusters []*cluster
}

func (c *graphCoder) graph() {
	g := c.g
	c.moment(&g.moment)
	c.flags(&g.overlaid)
	c.overlay(&g.overlays[planned])
	c.overlay(&g.overlays[actual])
	if c.reading {
		g.overlays[static] = g.overlays[planned]
		g.replaceMovers()
		g.findGatedTiles(g.boxOf(g.allCells()))
	}
	c.nodes()
	for _, id := range c.ids {
		c.links(id)
	}
	c.blocks()
	numbers(c.coder, &g.reach.right, &g.reach.bottom, &g.credit)
	c.worklist()
	if c.reading {
		g.swept, g.relinked = nil, g.noCells()
	}
}

func (c *coder) overlay(o *collide.Overlay) {
	for i := range o.Bits {
		numbers(c, &o.Bits[i])
	}
	below(c, &o.HoleCount, collide.MaxHoles+1)
	for i := range o.HoleCount {
		numbers(c, &o.Holes[i])
	}
}

func (c *graphCoder) nodes() {
	g := c.g
	c.ids, c.numberOf = g.appendAllNodes(nil), map[nodeID]int{}
	list(c.coder, &c.ids, func(id *nodeID) {
		n, serial := g.nodes[*id], 0
		if n.mover != nil {
			serial = n.mover.collider.Serial
		}
		numbers(c.coder, &n.feet.X, &n.feet.Y, &n.grade)
		below(c.coder, &n.footing, Water+1)
		c.flags(&n.low, &n.crossed, &n.exposed)
		numbers(c.coder, &serial, &n.phase)
		if c.reading {
			*id = c.addNode(n, serial)
		}
		c.numberOf[*id] = len(c.numberOf) + 1
	})
}

// addNode adds a node after the others of its cell or its phase.
func (c *graphCoder) addNode(n node, serial int) nodeID {
	g := c.g
	n.mover = g.moverWith(serial)
	id := g.addNode(n)
	switch {
	case serial == 0:
		col, row := g.cellOf(n.feet)
		last := &g.cells[row*g.cols+col]
		for *last != none {
			last = &g.nodes[*last].next
		}
		*last = id
	case n.mover == nil || n.phase < 0 || n.phase >= len(n.mover.phases):
		c.damaged = true
	default:
		n.mover.phases[n.phase] = append(n.mover.phases[n.phase], id)
	}
	return id
}

func (c *graphCoder) node(id *nodeID) {
	index := c.numberOf[*id] - 1
	below(c.coder, &index, len(c.ids))
	if c.reading && !c.damaged {
		*id = c.ids[index]
	}
}

func (c *graphCoder) links(id nodeID) {
	n := &c.g.nodes[id]
	list(c.coder, &n.walks, func(e *edge) {
		c.node(&e.to)
		c.edge(e)
		if c.reading {
			c.g.link(id, *e)
		}
	})
	list(c.coder, &n.jumps, func(l *jumpLink) {
		c.node(&l.to)
		c.node(&l.start)
		c.jump(l)
		if c.reading {
			c.g.link(id, l.edge)
		}
	})
}

// blocks codes the clusters of each, and then those of the platforms.
func (c *graphCoder) blocks() {
	g := c.g
	for i := range g.blocks {
		clusters := appendPresent(nil, g.blocks[i].clusters)
		list(c.coder, &clusters, func(p **cluster) {
			var nodes []nodeID
			if !c.reading {
				nodes = (*p).nodes
			}
			list(c.coder, &nodes, c.node)
			c.require(len(nodes) > 0)
			c.cluster(p, nodes)
		})
		if c.reading {
			g.blocks[i].clusters = clusters
		}
	}
	for _, id := range c.ids {
		if n := &g.nodes[id]; n.mover != nil {
			c.cluster(&n.cluster, []nodeID{id})
		}
	}
}

func (c *graphCoder) cluster(p **cluster, nodes []nodeID) {
	if c.reading {
		*p = c.g.newCluster(nodes)
	}
	c.clusters = append(c.clusters, *p)
	reads := &(*p).reads
	searched := reads.bounds != c.g.noCells()
	c.flags(&searched)
	if !searched {
		return
	}
	c.cells(&reads.bounds)
	if c.reading {
		*reads = newSmallSet(reads.bounds)
	}
	for i := range reads.words {
		numbers(c.coder, &reads.words[i])
	}
}

func (c *graphCoder) cells(s *cellRect) {
	below(c.coder, &s.right, c.g.cols)
	below(c.coder, &s.bottom, c.g.rows)
	below(c.coder, &s.left, s.right+1)
	below(c.coder, &s.top, s.bottom+1)
}

func (c *graphCoder) worklist() {
	g := c.g
	todo := worklist{surveys: g.todo.surveys, blocks: g.todo.blocks, clusters: appendPresent(nil, g.todo.clusters)}
	todo.walks = slices.DeleteFunc(slices.Clone(g.todo.walks), func(r nodeRef) bool { return !g.alive(r) })
	walking := savedTask{g.walking.active && g.alive(g.todo.walks[0]), g.walking.paid}
	jumping := savedTask{g.jumping.active && !g.todo.clusters[0].gone, g.jumping.paid}

	list(c.coder, &todo.surveys, c.survey)
	list(c.coder, &todo.walks, func(r *nodeRef) { c.node(&r.id) })
	list(c.coder, &todo.blocks, func(index *int) { below(c.coder, index, len(g.blocks)) })
	indexOf := make(map[*cluster]int, len(c.clusters))
	for i, p := range c.clusters {
		indexOf[p] = i
	}
	list(c.coder, &todo.clusters, func(p **cluster) {
		index := indexOf[*p]
		below(c.coder, &index, len(c.clusters))
		if !c.damaged {
			*p = c.clusters[index]
		}
	})
	c.flags(&walking.active, &jumping.active)
	numbers(c.coder, &walking.paid, &jumping.paid)
	c.require((!walking.active || len(todo.walks) > 0) && (!jumping.active || len(todo.clusters) > 0))
	if c.reading && !c.damaged {
		g.resume(&todo, walking, jumping)
	}
}

func (c *graphCoder) survey(s *survey) {
	serial := 0
	if s.mover != nil {
		serial = s.mover.collider.Serial
	}
	numbers(c.coder, &serial)
	c.cells(&s.cells)
	limit := c.g.grow(s.cells, 2, walkRows).count()
	if k := c.g.moverWith(serial); k != nil {
		s.mover, limit = k, len(k.phases)
	}
	below(c.coder, &s.done, limit)
}

// resume takes up a worklist that has been read, and runs its tasks to where they were.
func (g *graph) resume(todo *worklist, walking, jumping savedTask) {
	g.todo.surveys = todo.surveys
	for _, r := range todo.walks {
		g.queueWalks(r.id)
	}
	for _, index := range todo.blocks {
		g.queueBlock(index)
	}
	for _, p := range todo.clusters {
		g.queueJumps(p)
	}
	if walking.active {
		g.walking.start()
		g.walking.advance(walking.paid)
	}
	if jumping.active {
		g.startJumping()
		g.jumping.advance(jumping.paid)
	}
}
