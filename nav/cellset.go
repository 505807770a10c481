package nav

// cellSet is a set of cells: those that a search has depended on.
type cellSet struct {
	bounds      cellRect // holds them all
	first, walk int      // the first word of a row, and the words in each
	firstRow    int
	words       []uint64
}

func (f *cellSet) word(index, row int) *uint64 {
	return &f.words[(row-f.firstRow)*f.walk+index-f.first]
}

// mask returns the columns of s that are in a word of a row.
func (s cellRect) mask(index int) uint64 {
	return ^uint64(0) << max(s.left-64*index, 0) & (^uint64(0) >> max(64*index+63-s.right, 0))
}

func (f *cellSet) add(s cellRect) {
	f.bounds = f.bounds.union(s)
	for index := s.left / 64; index <= s.right/64; index++ {
		for row, mask := s.top, s.mask(index); row <= s.bottom; row++ {
			*f.word(index, row) |= mask
		}
	}
}

func (f *cellSet) meets(s cellRect) bool {
	if !f.bounds.overlaps(s) {
		return false
	}
	for index := max(s.left, f.bounds.left) / 64; index <= min(s.right, f.bounds.right)/64; index++ {
		for row := max(s.top, f.bounds.top); row <= min(s.bottom, f.bounds.bottom); row++ {
			if *f.word(index, row)&s.mask(index) != 0 {
				return true
			}
		}
	}
	return false
}

// newCellSet returns an empty set with room for the whole grid.
func (l *grid) newCellSet() cellSet {
	walk := (l.cols-1)/64 + 1
	return cellSet{bounds: l.noCells(), walk: walk, words: make([]uint64, walk*l.rows)}
}

func (l *grid) noCells() cellRect { return cellRect{l.cols, l.rows, -1, -1} }

// newSmallSet returns a set with no cells, and room for those within some bounds.
func newSmallSet(bounds cellRect) cellSet {
	if bounds.right < bounds.left {
		return cellSet{bounds: bounds}
	}
	walk := bounds.right/64 - bounds.left/64 + 1
	return cellSet{bounds: bounds, first: bounds.left / 64, walk: walk, firstRow: bounds.top, words: make([]uint64, walk*(bounds.bottom-bounds.top+1))}
}

// usedWords returns the words that hold the bounds, as columns and rows.
func (f *cellSet) usedWords() cellRect {
	return cellRect{f.bounds.left / 64, f.bounds.top, f.bounds.right / 64, f.bounds.bottom}
}

// with returns the cells of f and some more, in a set of just their size.
func (f *cellSet) with(more cellRect) cellSet {
	small := newSmallSet(f.bounds.union(more))
	for index, row := range f.usedWords().cells() {
		*small.word(index, row) = *f.word(index, row)
	}
	small.add(more)
	return small
}

// clear empties f, and gives it room for the whole grid.
func (f *cellSet) clear(l *grid) {
	if f.words == nil {
		*f = l.newCellSet()
	}
	for index, row := range f.usedWords().cells() {
		*f.word(index, row) = 0
	}
	f.bounds = l.noCells()
}

func (f *cellSet) intersects(other *cellSet) bool {
	if !f.bounds.overlaps(other.bounds) {
		return false
	}
	shared := cellRect{max(f.bounds.left, other.bounds.left) / 64, max(f.bounds.top, other.bounds.top), min(f.bounds.right, other.bounds.right) / 64, min(f.bounds.bottom, other.bounds.bottom)}
	for index, row := range shared.cells() {
		if *f.word(index, row)&*other.word(index, row) != 0 {
			return true
		}
	}
	return false
}
