package level

import (
	"maps"
	"reflect"
	"slices"
)

// Edited returns a copy of l that edit has changed. An enemy that only follows its floor patrols the new one.
func (l *Level) Edited(edit func(*Level) error) (*Level, error) {
	own := *l
	own.Things, own.cells, own.sorts, own.stacked = slices.Clone(l.Things), slices.Clone(l.cells), slices.Clip(l.sorts), maps.Clone(l.stacked)
	own.Notes, own.Warnings = slices.Clip(l.Notes), slices.Clip(l.Warnings)
	own.releasePatrols()
	if err := edit(&own); err != nil {
		return nil, err
	}
	own.raisePoles()
	own.startPatrols()
	return &own, nil
}

// releasePatrols takes their paths from the enemies that would be given the same ones again.
func (l *Level) releasePatrols() {
	trial := *l
	trial.Things = slices.Clone(l.Things)
	for i := range trial.Things {
		if t := &trial.Things[i]; t.Is == Enemy {
			t.Path.Stops = nil
		}
	}
	trial.startPatrols()
	for i := range l.Things {
		if t := &l.Things[i]; t.Is == Enemy && reflect.DeepEqual(t.Path, trial.Things[i].Path) {
			t.Path.Stops = nil
		}
	}
}
