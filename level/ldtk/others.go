package ldtk

import (
	"slices"
	"sync"

	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/classify"
)

// This file lets a level ask about the others of its project. They are read only if it does, and one that is broken says nothing.

// others is all the levels of a project.
type others struct {
	maps               func() []*classify.Map
	entities, referrer func() map[string]classify.Foreign // by the ID of an entity
}

func (r *reader) newOthers() *others {
	o := &others{}
	o.maps = sync.OnceValue(func() (maps []*classify.Map) {
		spare := *r
		spare.entries, spare.files.Opened = 0, nil
		for _, e := range r.all {
			if s, _, err := spare.readLevel(e); err == nil {
				maps = append(maps, s)
			}
			spare.Err = nil
		}
		return maps
	})
	index := func(keys func(*classify.Object) []string) func() map[string]classify.Foreign {
		return sync.OnceValue(func() map[string]classify.Foreign {
			found := map[string]classify.Foreign{}
			for _, s := range o.maps() {
				for _, l := range s.Layers {
					for _, entity := range l.Objects {
						for _, key := range keys(entity) {
							found[key] = classify.Foreign{Level: s.Name[len(r.project.Name)+1:], Class: entity.Classes[0]}
						}
					}
				}
			}
			return found
		})
	}
	o.entities = index(func(entity *classify.Object) []string { return []string{entity.ID} })
	o.referrer = index(func(entity *classify.Object) (ids []string) {
		for _, f := range entity.Fields {
			list, _ := f.Value.([]any)
			for _, value := range append(slices.Clip(list), f.Value) {
				if ref, _ := value.(level.Ref); ref.Level != "" {
					ids = append(ids, ref.ID)
				}
			}
		}
		return ids
	})
	return o
}

// lend lets a map ask about the others.
func (o *others) lend(s *classify.Map) {
	const most = 4
	s.Abroad = func(id string) classify.Foreign { return o.entities()[id] }
	s.Referrer = func(id string) classify.Foreign { return o.referrer()[id] }
	s.Others = func() []*classify.Map {
		maps := slices.DeleteFunc(slices.Clone(o.maps()[:min(len(o.maps()), most+1)]), func(other *classify.Map) bool { return other.Name == s.Name })
		return maps[:min(len(maps), most)]
	}
}
