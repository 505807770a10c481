package tiled

import (
	"cmp"
	"strings"

	"github.com/loikka/loikka/level/internal/classify"
)

func (r *reader) readMarks(n *node, class string) classify.Marks {
	m := classify.Marks{Name: n.get("name")}
	if class != "" {
		m.Classes = []string{class}
	}
	r.addProperties(&m, n, "")
	return m
}

// addProperties adds the properties of an element. A member of a class is there
// under its dotted name, and under its own unless another property has that.
func (r *reader) addProperties(m *classify.Marks, of *node, prefix string) {
	for n := range of.child("properties").all("property") {
		name := n.get("name")
		if n.child("properties") != nil {
			r.addProperties(m, n, classify.Short(prefix+name)+".")
			continue
		}
		p := classify.Property{Name: name}
		p.Text = strings.Join(values(n, &p, nil), ",")
		if prefix != "" && !m.Has(name) {
			m.Add(p)
		}
		p.Name = prefix + name
		m.Add(p)
	}
}

// values collects the texts of a property or a list, and adds its references to p.
func values(n *node, p *classify.Property, texts []string) []string {
	value := strings.TrimSpace(cmp.Or(n.get("value"), n.text))
	switch {
	case n.get("type") == "object" && plainID(value) != "0" && value != "":
		p.Refs = append(p.Refs, plainID(value))
	case n.get("type") != "object" && value != "":
		texts = append(texts, value)
	}
	for item := range n.all("item") {
		texts = values(item, p, texts)
	}
	return texts
}
