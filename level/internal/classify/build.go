package classify

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/level"
)

// The limits of one reading, which may be of several levels.
const (
	// MaxItems bounds the objects, and the different tiles of each layer, together.
	MaxItems = level.MaxThings
	// MaxLayerCells bounds the cells of all layers together, and so what compressed data unpacks to.
	MaxLayerCells = 16 * level.MaxCells

	maxLevelCells = 4 * level.MaxCells
	maxLinks      = 1 << 22
)

// Budget counts what a reading has spent of its limits. The zero Budget is unspent.
type Budget struct{ items, levelCells, filled, corners, links, drawn int }

// layer is a layer, with what is known of it.
type layer struct {
	*Layer
	owner *builder
	reading
	detected   reading // without the legend
	solidity   solidity
	outranked  bool // its name says ground, but another layer says what is solid
	byShapes   bool // only its tiles that have collision shapes are solid
	byNames    bool // of its objects that have names, only those that say so are solid
	usedHidden bool // it counts although it is hidden
	items      []*item
	byCode     map[uint32]*item
	count      int       // of cells or objects
	extent     geom.Rect // of its cells
}

// item is an object, or all the cells of a layer that hold one tile or value.
type item struct {
	layer    *layer
	marks    *Marks
	tile     *Tile
	object   *Object
	count    int
	own      reading  // by its own marks
	detected *reading // the same without the legend, if that has a rule for it
	solidity solidity
	reading         // in the end
	arrival  string // names the teleporter at it, if a door of another room leads there
	isEntry  bool   // a door of another room leads to it
	isPath   bool   // it only shows the way of another
	hurts    bool   // it is a solid that kills at a touch
}

type builder struct {
	*Map
	budget   *Budget
	legend   *level.Legend
	rules    []*rule
	supports map[*item]support // nil until needed
	guesses  []string
	layers   []*layer
	items    []*item
	byID     map[string]*item
	byName   map[string][]*item // objects, by folded name
	shift    geom.Vec           // of the level's grid from the file's, by less than a cell
	player   geom.Vec           // the size of its collider in a scene
	room     string             // its name, if it is one of a world
	rooms    []*builder         // if it is a world
	notes    []string
	level    *level.Level
	warnings []string
	warned   map[string]int // by format
}

// Level gives everything its meaning, and builds the level.
func (s *Map) Level(opts level.ReadOptions, budget *Budget) (*level.Level, error) {
	b, err := s.newBuilder(opts.Legend, budget)
	if err != nil {
		return nil, err
	}
	b.warnOfTypos()
	question := b.decide()
	if question != nil && !opts.Draft {
		return nil, &textfile.Error{File: s.Name, Err: question}
	}
	lv, err := b.build(opts)
	if err == nil && question != nil {
		lv.Question, _, _ = strings.Cut(question.Error(), "\n")
	}
	return lv, err
}

// newBuilder reads the marks of everything in a map.
func (s *Map) newBuilder(legend *level.Legend, budget *Budget) (b *builder, err error) {
	b = &builder{Map: s, legend: legend, budget: budget, byID: map[string]*item{}, byName: map[string][]*item{}, warned: map[string]int{}}
	if b.rules, err = compile(legend); err != nil {
		return nil, err
	}
	for _, l := range s.Layers {
		if err := b.addLayer(l); err != nil {
			return nil, l.fault(err)
		}
	}
	b.markPaths()
	return b, nil
}

// build makes the level, once it is known what is solid.
func (b *builder) build(opts level.ReadOptions) (_ *level.Level, err error) {
	b.dropSensors()
	b.followDoorsAbroad()
	b.keepBest(level.Start)
	b.dropOtherPlayers()
	b.dropEntrance()
	b.keepBest(level.Goal)
	b.applyOptions()
	b.link()
	b.shareMeans()
	if err := b.checkLinks(); err != nil {
		return nil, err
	}
	if err := b.layOut(); err != nil {
		return nil, err
	}
	b.explain()
	b.doubtThings()
	if err := cmp.Or(b.openShafts(), b.legend.Complete(b.level)); err != nil {
		return nil, err
	}
	lv := b.level
	lv.Warnings, lv.Guesses, lv.Misplaced = append(b.warnings, lv.Warnings...), b.guesses, misplaced(lv)
	if opts.Data {
		lv.Data, err = b.data()
	}
	return lv, err
}

func (b *builder) checkLinks() error {
	if b.budget.links > maxLinks {
		return textfile.Errorf(b.Name, 0, "objects refer to each other more than %d times, which is the limit", maxLinks)
	}
	return nil
}

// fault gives an error the layer's place, unless it starts with a place of its own.
func (l *Layer) fault(err error) error {
	if placed, ok := errors.AsType[*textfile.Error](err); ok && placed.Error() == err.Error() {
		return err
	}
	return l.At.Errorf("layer %.80q: %w", l.Path, err)
}

// warn adds a warning, unless there are enough of its kind.
func (b *builder) warn(format string, args ...any) {
	const enough = 3
	if b.warned[format] > enough {
		return
	}
	text := fmt.Sprintf(format, args...)
	if slices.Contains(b.warnings, text) {
		return
	}
	b.warned[format]++
	if b.warned[format] > enough {
		text += " (further warnings of this kind are left out)"
	}
	b.warnings = append(b.warnings, text)
}

func (b *builder) addLayer(from *Layer) (err error) {
	l := &layer{Layer: from, owner: b, byCode: map[uint32]*item{}}
	b.layers = append(b.layers, l)
	l.reading, l.solidity = byLayerMarks(from)
	own, err := byOwnLine(&from.Marks)
	if err != nil {
		return err
	}
	if own.rank == given {
		l.reading = own
	}
	l.detected = l.reading
	if r := lastRule(b.rules, func(r *rule) bool { return r.By == level.ByLayer && fitsLayer(r.forms[0].name, from) }); r.rank == given {
		l.reading = r
	}
	for _, o := range from.Objects {
		it := &item{layer: l, marks: &o.Marks, tile: o.Tile, object: o, count: 1}
		if err := cmp.Or(b.add(it), b.spend(corners(o.Shape))); err != nil {
			return o.At.Errorf("%w", err)
		}
		name := fold(o.name())
		b.byID[o.ID], b.byName[name] = it, append(b.byName[name], it)
	}
	if from.Runs == nil {
		return nil
	}
	counts, err := l.countCells()
	for _, code := range slices.Sorted(maps.Keys(counts)) {
		var tile *Tile
		if err == nil {
			tile, err = from.Tile(code)
		}
		if err != nil {
			break
		}
		l.byCode[code] = &item{layer: l, marks: &tile.Marks, tile: tile, count: *counts[code]}
		err = b.add(l.byCode[code])
	}
	return err
}

var errTooManyItems = fmt.Errorf("there are more than %d objects and different tiles, which is the limit", MaxItems)

// countCells counts the cells of each code, and finds their extent.
func (l *layer) countCells() (map[uint32]*int, error) {
	counts := map[uint32]*int{}
	for _, code := range l.Defined {
		counts[code] = new(int)
	}
	var cells image.Rectangle
	err := l.Runs(func(run Run) error {
		count := counts[run.Code&^Flags]
		if count == nil {
			if len(counts) > MaxItems {
				return errTooManyItems
			}
			count = new(int)
			counts[run.Code&^Flags] = count
		}
		*count += run.Len
		cells = cells.Union(image.Rect(run.Col, run.Row, run.Col+run.Len, run.Row+1))
		return nil
	})
	l.extent = l.box(cells.Min.X, cells.Min.Y, cells.Dx(), cells.Dy())
	return counts, err
}

// box returns the area of some of the layer's cells.
func (l *layer) box(col, row, cols, rows int) geom.Rect {
	return geom.Rect{Min: times(geom.V(float64(col), float64(row)), l.Cell), Max: times(geom.V(float64(col+cols), float64(row+rows)), l.Cell)}.Add(l.Offset)
}

// add reads an item's own marks.
func (b *builder) add(it *item) error {
	b.budget.items++
	if b.budget.items > MaxItems {
		return errTooManyItems
	}
	l := it.layer
	l.items, b.items, l.count = append(l.items, it), append(b.items, it), l.count+it.count
	if l.Kind == Values {
		it.own = byValueName(it.tile)
	} else {
		it.own, it.solidity = byMarks(it.marks)
	}
	own, err := byOwnLine(it.marks)
	ruled := lastRule(b.rules, func(r *rule) bool {
		return slices.ContainsFunc(r.forms, func(s selection) bool { return s.picks(r.By, it) })
	})
	for _, r := range []reading{own, ruled} {
		if ruled.rank == given {
			it.detected = new(it.own)
		}
		if r.rank == given {
			r.label = it.own.label
			it.own = r
		}
	}
	return err
}

// keepBest drops the starts or goals that are less sure than the surest: a flag beside an exit is no goal.
func (b *builder) keepBest(is level.Meaning) {
	sureness := func(it *item) rank {
		if it.by == level.ByLayer && it.rank < given {
			return 0
		}
		return it.rank
	}
	var best rank
	for _, it := range b.items {
		if it.has(is) && it.count > 0 {
			best = max(best, sureness(it))
		}
	}
	if is == level.Goal {
		best = min(best, usual)
	}
	for _, it := range b.items {
		if it.has(is) && sureness(it) < best {
			it.drop("there is a surer " + string(is))
		}
	}
}

// drop takes an item's meaning away.
func (it *item) drop(why string) { it.reading = reading{why: why} }

// String names an item for a message.
func (it *item) String() string {
	by, match := it.selector()
	if it.object == nil {
		return fmt.Sprintf("%s %s", by, match)
	}
	what := "the object"
	if by != level.ByLayer {
		what = "the " + match
	}
	if room := it.layer.owner.room; room != "" {
		what += " of " + room
	}
	return fmt.Sprintf("%s at %.6g,%.6g", what, it.object.Anchor.X, it.object.Anchor.Y)
}

// selector returns how a legend would pick the item.
func (it *item) selector() (level.Selector, string) {
	switch classes := it.marks.classes(); {
	case it.layer.Kind == Values:
		return level.ByValue, valueName(it.tile)
	case len(classes) > 0:
		return level.ByClass, Short(classes[0])
	case it.marks.name() != "":
		return level.ByName, it.marks.name()
	case it.object == nil:
		return level.ByTile, fmt.Sprintf("%s %d", Short(cmp.Or(it.tile.Set, "*")), it.tile.ID)
	}
	return level.ByLayer, it.layer.Path
}

func times(a, b geom.Vec) geom.Vec { return geom.V(float64(a.X*b.X), float64(a.Y*b.Y)) }

func over(a, b geom.Vec) geom.Vec { return geom.V(a.X/b.X, a.Y/b.Y) }
