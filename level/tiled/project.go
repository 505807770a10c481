package tiled

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/loikka/loikka/level/internal/classify"
)

// This file reads the custom types of the Tiled project that a map lies in.

// types is a project's classes and enums, by name.
type types struct {
	classes  map[string]*node // each as an element with its members for properties
	enums    map[string]enum
	defaults map[string]*classify.Marks
}

type enum struct {
	values []string
	flags  bool
}

// readProject reads the nearest project file in the folders above a map, if there is one.
func (r *reader) readProject(name string) error {
	r.types = types{map[string]*node{}, map[string]enum{}, map[string]*classify.Marks{}}
	found := r.files.Nearest(name, ".tiled-project")
	if len(found) == 0 {
		return nil
	}
	file, err := r.files.Open(found[0])
	if err != nil {
		return err
	}
	root, err := file.JSON()
	c := converter{r, file}
	c.each(root.Get("propertyTypes"), func(_, t gjson.Result) {
		if t.Get("type").Str == "class" {
			r.types.classes[t.Get("name").Str] = &node{children: []*node{c.properties(t.Get("members"))}}
			return
		}
		e := enum{flags: t.Get("valuesAsFlags").Bool()}
		c.each(t.Get("values"), func(_, value gjson.Result) {
			if c.spend(file.At(value.Index), 1) {
				e.values = append(e.values, value.String())
			}
		})
		r.types.enums[t.Get("name").Str] = e
	})
	return cmp.Or(err, r.Err)
}

// defaultsOf returns the marks that a class gives, over others. It returns those others if it gives none.
func (r *reader) defaultsOf(class string, others *classify.Marks) *classify.Marks {
	n := r.types.classes[class]
	if n == nil {
		return others
	}
	if r.types.defaults[class] == nil {
		r.types.defaults[class] = &classify.Marks{}
		r.addProperties(r.types.defaults[class], n)
	}
	return r.types.defaults[class].Over(others)
}

// text returns the names that a value of an enum stands for, if it is stored as a number.
func (e enum) text(stored string) string {
	n, err := strconv.Atoi(stored)
	switch {
	case err != nil:
	case e.flags:
		var names []string
		for i, name := range e.values[:min(len(e.values), 32)] {
			if n>>i&1 != 0 {
				names = append(names, name)
			}
		}
		return cmp.Or(strings.Join(names, ","), "none")
	case n >= 0 && n < len(e.values):
		return e.values[n]
	}
	return stored
}
