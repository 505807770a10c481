package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path"
	"strings"
)

// Pack returns a .glb or a .gltf as one .glb that refers to nothing outside itself, so that drawing it fetches nothing.
// load reads a file by its path from the scene's folder. Its errors do not name the scene.
func Pack(data []byte, load func(path string) ([]byte, error)) ([]byte, error) {
	d, err := parse(data)
	if err != nil {
		return nil, err
	}
	p := packer{document: d, load: load}
	if err := json.Unmarshal(d.text, &p.root); err != nil {
		return nil, err
	}
	// Go matches keys whatever their case, and the page does not: so what is changed is what the page will see.
	buffers, views, images := p.list("buffers"), p.list("bufferViews"), p.list("images")
	if len(buffers) != len(d.Buffers) || len(views) != len(d.BufferViews) || len(images) != len(d.Images) {
		return nil, errors.New("the keys buffers, bufferViews and images must be spelt so, and once each")
	}
	starts := make([]int, len(buffers))
	for i, buffer := range buffers {
		if starts[i], err = p.addBuffer(i, buffer); err != nil {
			return nil, fmt.Errorf("buffer %d: %w", i, err)
		}
	}
	for i, v := range d.BufferViews {
		if v.Buffer < 0 || v.Buffer >= len(buffers) || v.ByteOffset < 0 || v.ByteLength > d.Buffers[v.Buffer].ByteLength-v.ByteOffset {
			return nil, fmt.Errorf("buffer view %d runs past the end of its buffer", i)
		}
		views[i]["buffer"], views[i]["byteOffset"] = 0, v.ByteOffset+int64(starts[v.Buffer])
	}
	for i, image := range images {
		if uri, outside := image["uri"]; outside {
			view, err := p.addImage(fmt.Sprint(uri), image)
			if err != nil {
				return nil, fmt.Errorf("image %d: %w", i, err)
			}
			image["bufferView"], views = len(views), append(views, view)
		}
	}
	p.set("buffers", []object{{"byteLength": p.size}})
	p.set("bufferViews", views)
	p.set("images", images)
	return p.glb()
}

type object = map[string]any

type packer struct {
	*document
	load   func(path string) ([]byte, error)
	root   map[string]json.RawMessage
	pieces [][]byte // of the binary chunk, each padded
	size   int
}

func (p *packer) list(key string) (objects []object) {
	_ = json.Unmarshal(p.root[key], &objects) // parse has checked its shape, and it may be absent
	for i := range objects {
		if objects[i] == nil {
			objects[i] = object{}
		}
	}
	return objects
}

func (p *packer) set(key string, objects []object) {
	p.root[key], _ = json.Marshal(objects) // they came from JSON
	if len(objects) == 0 || p.size == 0 && key == "buffers" {
		delete(p.root, key)
	}
}

func padding(size int) int { return -size & 3 }

func (p *packer) add(data []byte) (start int, err error) {
	start, p.pieces = p.size, append(p.pieces, data, make([]byte, padding(len(data))))
	if p.size += len(data) + padding(len(data)); p.size > MaxSize {
		return 0, fmt.Errorf("with it, the scene is larger than the limit of %d MiB", MaxSize>>20)
	}
	return start, nil
}

func (p *packer) addBuffer(index int, buffer object) (start int, err error) {
	data, want := p.bin, p.Buffers[index].ByteLength
	if uri, outside := buffer["uri"]; outside {
		// Any bytes pass for a buffer, so a scene from elsewhere could otherwise have export publish a private file.
		if data, err = p.fetch(fmt.Sprint(uri), false); err != nil {
			return 0, err
		}
	} else if index > 0 {
		data = nil
	}
	if want < 0 || want > int64(len(data)) {
		return 0, fmt.Errorf("it is cut short: it has %d bytes, and the scene says %d", len(data), want)
	}
	return p.add(data[:want])
}

func (p *packer) addImage(uri string, image object) (view object, err error) {
	data, err := p.fetch(uri, true)
	if err != nil {
		return nil, err
	}
	switch {
	case bytes.HasPrefix(data, []byte("\x89PNG")):
		image["mimeType"] = "image/png"
	case bytes.HasPrefix(data, []byte("\xff\xd8\xff")):
		image["mimeType"] = "image/jpeg"
	case len(data) > 12 && string(data[8:12]) == "WEBP":
		image["mimeType"] = "image/webp"
	default:
		return nil, fmt.Errorf("%.80q is not a PNG, JPEG or WebP picture", uri)
	}
	delete(image, "uri")
	start, err := p.add(data)
	return object{"buffer": 0, "byteOffset": start, "byteLength": len(data)}, err
}

// fetch returns the bytes of a data URI, or of a file by its relative path.
func (p *packer) fetch(uri string, mayLeaveFolder bool) ([]byte, error) {
	if strings.HasPrefix(uri, "data:") {
		_, text, ok := strings.Cut(uri, ";base64,")
		data, err := base64.StdEncoding.DecodeString(text)
		if !ok || err != nil {
			return nil, errors.New("its data is not in base64")
		}
		return data, nil
	}
	name := strings.ReplaceAll(uri, `\`, "/")
	if unescaped, err := url.PathUnescape(name); err == nil {
		name = strings.ReplaceAll(unescaped, `\`, "/")
	}
	switch first, _, _ := strings.Cut(name, "/"); {
	case strings.Contains(name, "://") && !strings.HasPrefix(name, "file:"), strings.HasPrefix(name, "//"):
		return nil, fmt.Errorf("%.80q is on the network, and a scene fetches nothing; export it as one .glb", uri)
	case first == "" || strings.Contains(first, ":"):
		return nil, fmt.Errorf("%.80q is not a path from the scene's folder; export it as one .glb", uri)
	case !mayLeaveFolder && strings.HasPrefix(path.Clean(name), "../"):
		return nil, fmt.Errorf("%.80q is outside the scene's folder; export it as one .glb", uri)
	}
	return p.load(name)
}

func (p *packer) glb() ([]byte, error) {
	text, err := json.Marshal(p.root)
	if err != nil {
		return nil, err
	}
	text = append(text, "   "[:padding(len(text))]...)
	size := headerSize + 8 + len(text) + 8 + p.size
	out := le.AppendUint32(le.AppendUint32(append(make([]byte, 0, size), magic...), 2), uint32(size))
	out = append(append(le.AppendUint32(out, uint32(len(text))), jsonChunk...), text...)
	out = append(le.AppendUint32(out, uint32(p.size)), binChunk...)
	for _, piece := range p.pieces {
		out = append(out, piece...)
	}
	return out, nil
}
