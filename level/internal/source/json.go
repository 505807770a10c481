package source

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/tidwall/gjson"
)

// JSON checks the file's syntax and depth, and returns its value. Nothing is
// built from it until asked for, so a reader's memory is the reader's to bound.
func (f *File) JSON() (gjson.Result, error) {
	if offset := tooDeep(f.Text); offset >= 0 {
		return gjson.Result{}, f.At(offset).Errorf("the JSON is nested deeper than the limit of %d", MaxDepth)
	}
	if !gjson.Valid(f.Text) {
		err := json.Unmarshal([]byte(f.Text), &struct{}{})
		offset := 0
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			offset = int(syntax.Offset) - 1
		}
		return gjson.Result{}, f.At(offset).Errorf("this is not valid JSON: %v", err)
	}
	root := gjson.Parse(f.Text)
	if !root.IsObject() {
		return root, f.At(0).Errorf("the JSON is not an object")
	}
	return root, nil
}

// tooDeep returns the offset of the first bracket beyond MaxDepth, or -1.
func tooDeep(text string) int {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case quoted:
		case c == '{' || c == '[':
			depth++
			if depth > MaxDepth {
				return i
			}
		case c == '}' || c == ']':
			depth--
		}
	}
	return -1
}

// Inside returns the text between the brackets of a JSON array.
func Inside(array gjson.Result) string {
	return strings.TrimSuffix(strings.TrimPrefix(array.Raw, "["), "]")
}
