package tiled

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/classify"
)

// maxClassDepth bounds the classes within classes, which a project could make endless.
const maxClassDepth = 8

func (r *reader) readMarks(n *node, class string) classify.Marks {
	m := classify.Marks{Name: n.get("name")}
	if class != "" {
		m.Classes = []string{class}
	}
	r.addProperties(&m, n)
	return m
}

// addProperties adds the properties of an element.
func (r *reader) addProperties(m *classify.Marks, of *node) {
	for n := range of.child("properties").all("property") {
		field := level.Field{Name: n.get("name"), Value: r.valueOf(n, 0)}
		m.Fields = append(m.Fields, field)
		addMark(m, field, "")
	}
}

// valueOf returns the value of a property, or of an item of a list.
func (r *reader) valueOf(n *node, depth int) any {
	text, custom := cmp.Or(n.get("value"), n.text), n.get("propertytype")
	number, notNumber := strconv.ParseFloat(strings.TrimSpace(text), 64)
	e, isEnum := r.types.enums[custom]
	switch kind := n.get("type"); {
	case kind == "class" || n.child("properties") != nil:
		return r.membersOf(n, custom, depth)
	case kind == "list" || n.child("item") != nil:
		list := []any{}
		for item := range n.all("item") {
			list = append(list, r.valueOf(item, depth))
		}
		return list
	case isEnum && kind == "int":
		return e.text(plainID(text))
	case kind == "object" && plainID(text) != "0" && text != "":
		return level.Ref{ID: plainID(text)}
	case kind == "object":
		return nil
	case kind == "bool" && (text == "true" || text == "false"):
		return text == "true"
	case kind == "int" && notNumber == nil && number == float64(int32(number)):
		return int(number)
	case kind == "float" && notNumber == nil:
		return number
	}
	return text
}

// membersOf returns the members of a property that is a class: those that are set, and then the defaults.
func (r *reader) membersOf(n *node, class string, depth int) level.Fields {
	members, defaults := level.Fields{}, r.types.classes[class]
	for _, of := range []*node{n, defaults} {
		for member := range of.child("properties").all("property") {
			name := member.get("name")
			if depth == maxClassDepth || !r.spend(member.at, 1) || of == defaults && members.Get(name) != nil {
				continue
			}
			// JSON gives only the value of a member, and the project its type.
			for def := range defaults.child("properties").all("property") {
				if of != defaults && def.get("name") == name && r.spend(member.at, 1) {
					typed := *member
					typed.attrs = slices.Concat([]attr{{"type", def.get("type")}, {"propertytype", def.get("propertytype")}}, member.attrs)
					member = &typed
				}
			}
			members = append(members, level.Field{Name: name, Value: r.valueOf(member, depth+1)})
		}
	}
	return members
}

// addMark adds a field as a mark. A member of a class is there under its dotted name, and under its own unless another property has that.
func addMark(m *classify.Marks, f level.Field, prefix string) {
	if members, isClass := f.Value.(level.Fields); isClass {
		for _, member := range members {
			addMark(m, member, classify.Short(prefix+f.Name)+".")
		}
		return
	}
	p := classify.Property{Name: f.Name}
	p.Text = strings.Join(texts(f.Value, &p, nil), ",")
	if prefix != "" && !m.Has(f.Name) {
		m.Add(p)
	}
	p.Name = prefix + f.Name
	m.Add(p)
}

// texts collects the texts of a value or a list, and adds its references to p.
func texts(value any, p *classify.Property, all []string) []string {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			all = texts(item, p, all)
		}
	case level.Ref:
		p.Refs = append(p.Refs, value.ID)
	case float64:
		all = append(all, strconv.FormatFloat(value, 'f', -1, 64))
	case bool, int, string:
		if text := strings.TrimSpace(fmt.Sprint(value)); text != "" {
			all = append(all, text)
		}
	}
	return all
}
