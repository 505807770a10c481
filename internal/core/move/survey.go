package move

import "slices"

// Springs reports whether tu throws the body.
func (tu *Tuning) Springs() bool { return tu.Spring.Launch|tu.Spring.Side != 0 }

// Throws reports whether a surface or a zone with that tag is a spring.
func (tu *Tuning) Throws(tag string) bool {
	zone := slices.Index(tu.Tags, tag) + 1
	return zone > 0 && tu.Variants[zone][0].Springs()
}
