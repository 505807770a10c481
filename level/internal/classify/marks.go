package classify

import (
	"strings"
	"unicode"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/level"
)

// MaxClasses is how many classes and tags of one thing are looked at.
const MaxClasses = 16

// Marks is what a designer has written on a layer, a tile or an object.
type Marks struct {
	Name    string
	Classes []string // its class, then any tags
	Parent  *Marks   // supplies what is left out here

	Fields level.Fields // its properties as a game gets them

	props map[string]*Property // by folded name
	flags map[string]flag      // by word
}

// Property is a custom property or a field. The items of a list are joined.
type Property struct {
	Name  string
	Text  string
	Refs  []string   // the IDs of objects
	Stops []geom.Vec // points, as offsets from the object
	Loops bool       // its last point leads back to the object
}

// Add adds a property.
func (m *Marks) Add(p Property) {
	if m.props == nil {
		m.props = map[string]*Property{}
	}
	m.props[fold(p.Name)] = &p
	if word, f := flagOf(&p); word != "" {
		if m.flags == nil {
			m.flags = map[string]flag{}
		}
		m.flags[word] = f
	}
}

// get returns the first of the named properties that is there and holds something. The names are folded.
func (m *Marks) get(names ...string) *Property {
	for _, name := range names {
		if p := m.find(name); p != nil && (p.Text != "" || len(p.Refs)+len(p.Stops) > 0) {
			return p
		}
	}
	return nil
}

// only returns the one property that passes a test, or nil if there are none or several.
func (m *Marks) only(test func(*Property) bool) (found *Property) {
	for at := m; at != nil; at = at.Parent {
		for name, p := range at.props {
			if m.find(name) != p || !test(p) {
				continue
			}
			if found != nil {
				return nil
			}
			found = p
		}
	}
	return found
}

func (m *Marks) find(folded string) *Property {
	for ; m != nil; m = m.Parent {
		if p := m.props[folded]; p != nil {
			return p
		}
	}
	return nil
}

// text is like get, for a property's text.
func (m *Marks) text(names ...string) string {
	if p := m.get(names...); p != nil {
		return p.Text
	}
	return ""
}

func (m *Marks) name() string {
	for ; m != nil; m = m.Parent {
		if m.Name != "" {
			return Short(m.Name)
		}
	}
	return ""
}

func (m *Marks) classes() []string {
	for ; m != nil; m = m.Parent {
		if len(m.Classes) > 0 {
			return m.Classes[:min(len(m.Classes), MaxClasses)]
		}
	}
	return nil
}

// Short cuts a name to a length that no designer passes, which bounds the work spent on it.
func Short(name string) string {
	const longest = 200
	if len(name) > longest {
		return strings.ToValidUTF8(name[:longest], "")
	}
	return name
}

// fold makes one_way, OneWay and "one way" the same.
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(narrow(r))
	}, Short(name))
}

// narrow turns a full-width letter, as East Asian keyboards type it, into the plain one.
func narrow(r rune) rune {
	if r >= '！' && r <= '～' {
		return r - '！' + '!'
	}
	return r
}

// truth reads a property as yes or no.
func truth(text string) (yes, known bool) {
	switch fold(text) {
	case "true", "yes", "1":
		return true, true
	case "false", "no", "0", "none":
		return false, true
	}
	return false, false
}

// Has reports whether there is a property of that name.
func (m *Marks) Has(name string) bool { return m.find(fold(name)) != nil }

// Over returns the same marks with another parent.
func (m Marks) Over(parent *Marks) *Marks {
	m.Parent = parent
	return &m
}

// Under returns the same marks and parents, with one more beyond the last.
func (m Marks) Under(last *Marks) *Marks {
	if m.Parent != nil {
		last = m.Parent.Under(last)
	}
	return m.Over(last)
}
