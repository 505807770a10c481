package nav

// Spent returns all the work that a field has counted.
func (f *Field) Spent() int { return f.spent }

// Spent returns all the work that Graph.Work has counted.
func (g *Graph) Spent() int { return g.spent }

// Busy reports which of a field's searches are paused in their midst.
func (f *Field) Busy() (exploring, sweeping, planning bool) {
	return f.scout.exploring, f.scout.active && !f.scout.exploring, f.longPlan.active
}
