package tiled

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/loikka/loikka/level/internal/source"
)

// element is a node whose end has not been read.
type element struct {
	*node
	content []byte
}

func (r *reader) parseXML(file *source.File) (*node, error) {
	if offset := crowdedTag(file.Text); offset >= 0 {
		return nil, file.At(offset).Errorf("an element has more than %d attributes, which is the limit", maxAttrs)
	}
	decoder := xml.NewDecoder(strings.NewReader(file.Text))
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil } // it is UTF-8 by now
	open := []element{{node: &node{}}}
	for r.Err == nil {
		at := file.At(int(decoder.InputOffset()))
		token, err := decoder.RawToken()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return nil, file.At(int(decoder.InputOffset())).Errorf("this is not valid XML: %.200s", syntax.Msg)
		}
		switch top := &open[len(open)-1]; {
		case errors.Is(err, io.EOF) && len(open) > 1:
			return nil, at.Errorf("the file is cut short: <%.40s> is not closed", top.tag)
		case errors.Is(err, io.EOF) && len(top.children) != 1:
			return nil, file.At(0).Errorf("this is not a Tiled file: it has %d outermost elements, not one", len(top.children))
		case errors.Is(err, io.EOF):
			return top.children[0], nil
		case err != nil:
			return nil, at.Errorf("this is not valid XML: %w", err)
		}
		open = r.takeToken(open, token, at)
	}
	return nil, r.Err
}

// takeToken adds a token to the open elements, and returns those that are open after it.
func (r *reader) takeToken(open []element, token xml.Token, at source.Place) []element {
	top := &open[len(open)-1]
	holdsCells := top.tag == "data" || top.tag == "chunk"
	switch token := token.(type) {
	case xml.StartElement:
		if len(open) > source.MaxDepth {
			r.Fail(at, "the XML is nested deeper than the limit of %d", source.MaxDepth)
		}
		n := &node{tag: token.Name.Local, at: at, attrs: make([]attr, len(token.Attr))}
		for i, a := range token.Attr {
			n.attrs[i] = attr{a.Name.Local, a.Value}
		}
		if holdsCells && n.tag == "tile" { // kept as CSV, since a node for each cell would be large
			top.content = append(append(append(top.content, '0'), strings.TrimSpace(n.get("gid"))...), ',')
		} else if r.spend(at, 1+len(n.attrs)) {
			top.children = append(top.children, n)
		}
		return append(open, element{node: n})
	case xml.EndElement:
		if len(open) == 1 || token.Name.Local != top.tag {
			r.Fail(at, "this is not valid XML: </%.40s> closes nothing that is open", token.Name.Local)
			return open
		}
		if top.content != nil {
			top.text = string(top.content)
		}
		top.content = nil
		return open[:len(open)-1]
	case xml.CharData:
		if !holdsCells && top.tag != "property" && top.tag != "item" {
			break
		}
		// Plain text, which may be most of the file, is shared with it and not copied.
		raw := at.File.Text[at.Offset:]
		if top.text == "" && top.content == nil && len(raw) >= len(token) && raw[:len(token)] == string(token) {
			top.text = raw[:len(token)]
			break
		}
		if holdsCells && top.content != nil && len(strings.TrimSpace(string(token))) == 0 {
			break
		}
		top.content, top.text = append(append(top.content, top.text...), token...), ""
	}
	return open
}

const maxAttrs = 1 << 14

// crowdedTag returns the offset of a tag with more than maxAttrs attributes, or -1.
// The decoder would hold them all before it could be stopped.
func crowdedTag(text string) (offset int) {
	for tag := range strings.SplitSeq(text, "<") {
		if len(tag) > maxAttrs && strings.Count(tag, "=") > maxAttrs {
			return offset
		}
		offset += len(tag) + 1
	}
	return -1
}
