package nav

// cluster is the nodes of one block that walks join both ways, or one node of a platform. One search
// finds the jumps from all of them, and is run again only when a cell that it read changes.
type cluster struct {
	nodes  []nodeID
	reads  cellSet
	queued bool // for that search
	gone   bool // its nodes are in others now
}

// block is some cells of the grid.
type block struct {
	clusters []*cluster
	queued   bool
}

func (g *graph) newCluster(nodes []nodeID) *cluster {
	p := &cluster{nodes: nodes, reads: cellSet{bounds: g.noCells()}}
	for _, id := range nodes {
		g.nodes[id].cluster = p
	}
	return p
}

// setReads says what a cluster's jumps depend on.
func (g *graph) setReads(p *cluster, reads cellSet) {
	col, row := g.cellOf(g.nodes[p.nodes[0]].feet)
	b := reads.bounds
	p.reads, g.reach = reads, g.reach.union(cellRect{right: max(col-b.left, b.right-col), bottom: max(row-b.top, b.bottom-row)})
}

// blocksInGroup is how many blocks make a group. Each mover is a group too. A scan
// of the whole graph goes through them in an order that depends only on the world.
const blocksInGroup = 16

func (g *graph) blockGroups() int { return (len(g.blocks)-1)/blocksInGroup + 1 }

func (g *graph) groups() int { return g.blockGroups() + len(g.movers) }

// appendGroup appends the clusters of a group.
func (g *graph) appendGroup(clusters []*cluster, group int) []*cluster {
	if i := group - g.blockGroups(); i >= 0 {
		return g.appendRides(clusters, g.movers[i])
	}
	for _, b := range g.blocks[group*blocksInGroup : min((group+1)*blocksInGroup, len(g.blocks))] {
		clusters = appendPresent(clusters, b.clusters)
	}
	return clusters
}

func appendPresent(clusters, more []*cluster) []*cluster {
	for _, p := range more {
		if !p.gone {
			clusters = append(clusters, p)
		}
	}
	return clusters
}

func (g *graph) appendRides(clusters []*cluster, k *mover) []*cluster {
	for _, ids := range k.phases {
		for _, id := range ids {
			clusters = append(clusters, g.nodes[id].cluster)
		}
	}
	return clusters
}

// appendClustersIn appends the clusters of the blocks and the movers that meet some cells.
func (g *graph) appendClustersIn(clusters []*cluster, cells cellRect) []*cluster {
	for x, y := range (cellRect{cells.left / blockCols, cells.top / blockRows, cells.right / blockCols, cells.bottom / blockRows}).cells() {
		clusters = appendPresent(clusters, g.blocks[y*g.blocksInRow()+x].clusters)
	}
	for _, k := range g.movers {
		if g.grow(g.cellsOf(k.swept), 0, 1).overlaps(cells) {
			clusters = g.appendRides(clusters, k)
		}
	}
	return clusters
}
