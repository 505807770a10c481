package tiled

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/loikka/loikka/level/internal/source"
)

// converter reads the JSON format into the elements of the XML format.
type converter struct {
	*reader
	file *source.File
}

func (r *reader) parseJSON(file *source.File) (*node, error) {
	root, err := file.JSON()
	if err != nil {
		return nil, err
	}
	c := converter{r, file}
	n := c.element("", root)
	switch {
	case n.get("type") != "":
		n.tag = n.get("type")
	case n.get("orientation") != "" || root.Get("layers").IsArray():
		n.tag = "map"
	case n.child("object") != nil:
		n.tag = "template"
	case n.get("tilewidth") != "":
		n.tag = "tileset"
	}
	return n, r.Err
}

func (c *converter) newNode(tag string, from gjson.Result, attrs ...attr) *node {
	n := &node{tag: tag, attrs: attrs, at: c.file.At(from.Index)}
	c.spend(n.at, 1+len(attrs))
	return n
}

// each calls f for the members of an object or the items of an array, until there is a fault.
func (c *converter) each(v gjson.Result, f func(key, value gjson.Result)) {
	if v.Type == gjson.JSON {
		v.ForEach(func(key, value gjson.Result) bool {
			f(key, value)
			return c.Err == nil
		})
	}
}

func (c *converter) element(tag string, object gjson.Result) *node {
	n := c.newNode(tag, object)
	if !object.IsObject() {
		c.Fail(n.at, "a %s should be a JSON object, not %.20s", tag, object.Raw)
	}
	var data gjson.Result
	c.each(object, func(key, value gjson.Result) {
		switch name := key.Str; {
		case value.Type == gjson.Null:
		case name == "data" || name == "chunks":
			if !data.Exists() || name == "chunks" {
				data = value
			}
		case value.Type != gjson.JSON && name != "layers" && name != "objects" && name != "tilesets":
			if c.spend(n.at, 1) {
				n.attrs = append(n.attrs, attr{name, scalar(value)})
			}
		default:
			c.member(n, name, value)
		}
	})
	switch tag {
	case "layer":
		n.tag = strings.Replace(cmp.Or(n.get("type"), "layer"), "tilelayer", "layer", 1)
		c.cells(n, data)
	case "chunk":
		n.text = cellText(data)
	}
	return n
}

func scalar(v gjson.Result) string {
	if v.Type == gjson.String {
		return v.Str
	}
	return v.Raw
}

func cellText(data gjson.Result) string {
	if data.IsArray() {
		return source.Inside(data)
	}
	return scalar(data)
}

func (c *converter) cells(layer *node, data gjson.Result) {
	if !data.Exists() {
		return
	}
	n := c.newNode("data", data, attr{"encoding", layer.get("encoding")}, attr{"compression", layer.get("compression")})
	switch {
	case !data.IsArray():
		n.text, n.attrs[0].value = scalar(data), cmp.Or(n.attrs[0].value, "base64")
	case strings.HasPrefix(strings.TrimSpace(source.Inside(data)), "{"):
		c.each(data, func(_, chunk gjson.Result) { n.children = append(n.children, c.element("chunk", chunk)) })
	default:
		n.text, n.attrs = source.Inside(data), nil
	}
	layer.children = append(layer.children, n)
}

// member converts a member that is an array or an object.
func (c *converter) member(n *node, name string, value gjson.Result) {
	add := func(child *node) { n.children = append(n.children, child) }
	switch name {
	case "layers", "objects", "tilesets":
		if !value.IsArray() {
			c.Fail(c.file.At(value.Index), "%s should be a JSON array, not %.20s", name, value.Raw)
		}
		c.each(value, func(_, item gjson.Result) { add(c.element(strings.TrimSuffix(name, "s"), item)) })
	case "objectgroup", "tileoffset", "object", "tileset":
		add(c.element(name, value))
	case "animation":
		animation := c.newNode(name, value)
		c.each(value, func(_, frame gjson.Result) {
			animation.children = append(animation.children, c.element("frame", frame))
		})
		add(animation)
	case "text":
		add(c.newNode(name, value))
	case "properties":
		add(c.properties(value))
	case "tiles", "tileproperties": // by id, before Tiled 1.2
		c.each(value, func(id, item gjson.Result) {
			tile := c.newNode("tile", item)
			if name == "tiles" {
				tile = c.element("tile", item)
			} else {
				tile.children = []*node{c.properties(item)}
			}
			if value.IsObject() {
				tile.attrs = append(tile.attrs, attr{"id", id.Str})
			}
			add(tile)
		})
	case "polygon", "polyline":
		var points strings.Builder
		c.each(value, func(_, p gjson.Result) {
			points.WriteString(scalar(p.Get("x")) + "," + scalar(p.Get("y")) + " ")
		})
		add(c.newNode(name, value, attr{"points", points.String()}))
	}
}

// properties converts a list of properties, or the object of old versions and of nested classes.
func (c *converter) properties(list gjson.Result) *node {
	n := c.newNode("properties", list)
	c.each(list, func(key, item gjson.Result) {
		if list.IsArray() {
			n.children = append(n.children, c.typed("property", item))
		} else {
			n.children = append(n.children, c.property("property", key.Str, "", item))
		}
	})
	return n
}

// typed converts a property or an item that comes with its name and its type.
func (c *converter) typed(tag string, item gjson.Result) *node {
	n := c.property(tag, item.Get("name").String(), item.Get("type").Str, item.Get("value"))
	n.attrs = append(n.attrs, attr{"propertytype", cmp.Or(item.Get("propertytype").Str, item.Get("propertyType").Str)})
	return n
}

func (c *converter) property(tag, name, kind string, value gjson.Result) *node {
	kind = cmp.Or(kind, map[gjson.Type]string{gjson.True: "bool", gjson.False: "bool", gjson.Number: "float"}[value.Type])
	n := c.newNode(tag, value, attr{"name", name}, attr{"type", kind})
	switch {
	case value.IsArray():
		c.each(value, func(_, item gjson.Result) {
			n.children = append(n.children, c.typed("item", item))
		})
	case value.IsObject():
		n.children = []*node{c.properties(value)}
	case value.Type != gjson.Null:
		n.text = scalar(value)
	}
	return n
}
