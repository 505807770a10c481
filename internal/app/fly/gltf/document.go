// Package gltf reads a glTF 2.0 scene as a place to fly: its solid triangles, its perch and its rings.
// It leaves materials and textures to the page, which draws the same bytes.
package gltf

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/loikka/loikka/internal/format/textfile"
)

// The limits of a scene. A mesh counts once for each place that it stands in.
const (
	MaxSize      = 256 << 20 // bytes, with its buffers and images
	maxTriangles = 4_000_000
	maxVertices  = 3 * maxTriangles
	maxCopies    = 500_000 // of meshes and their parts
	maxDepth     = 500     // of nodes
)

// document is what is read of the JSON.
type document struct {
	Asset              struct{ Version string }
	ExtensionsRequired []string
	ExtensionsUsed     []string
	Scene              int
	Scenes             []struct{ Nodes []int }
	Nodes              []node
	Meshes             []mesh
	Accessors          []accessor
	BufferViews        []bufferView
	Buffers            []struct {
		URI        string
		ByteLength int64
	}
	Images []struct{ URI string }

	text []byte // the JSON
	bin  []byte // the binary chunk
}

type node struct {
	Name                                 string
	Children                             []int
	Mesh, Skin                           *int
	Matrix, Translation, Scale, Rotation []float64
	Extras                               any
	Extensions                           struct {
		Instancing *struct{ Attributes map[string]int } `json:"EXT_mesh_gpu_instancing"`
	}
}

type mesh struct {
	Name       string
	Extras     any
	Weights    []float64
	Primitives []primitive
}

type primitive struct {
	Attributes    map[string]int
	Indices, Mode *int
}

type bufferView struct {
	Buffer                             int
	ByteOffset, ByteLength, ByteStride int64
}

const (
	magic               = "glTF"
	jsonChunk, binChunk = "JSON", "BIN\x00"
	headerSize          = 12
)

var le = binary.LittleEndian

// parse reads a .glb or a .gltf file. Its errors name no file.
func parse(data []byte) (*document, error) {
	d := &document{text: data}
	if bytes.HasPrefix(data, []byte(magic)) {
		if err := d.split(data); err != nil {
			return nil, err
		}
	} else if err := otherKind(data); err != nil {
		return nil, err
	}
	text := strings.TrimRight(textfile.Decode(d.text), "\x00")
	if !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return nil, errors.New("it is not glTF: it starts neither as a .glb nor as JSON")
	}
	d.text = []byte(text)
	err := json.Unmarshal(d.text, d)
	if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("its JSON is broken on line %d: %w", textfile.LineAt(text, bad.Offset), err)
	}
	if bad, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		// The format lets a whole number be written as 1.0, and writing the JSON again makes that 1.
		var tree any
		_ = json.Unmarshal(d.text, &tree) // its syntax is sound
		d.text, _ = json.Marshal(tree)    // it came from JSON
		if err = json.Unmarshal(d.text, d); err != nil || tree == nil {
			return nil, fmt.Errorf("on line %d of its JSON, %s cannot be a %s", textfile.LineAt(text, bad.Offset), strings.ToLower(bad.Field), bad.Value)
		}
	}
	if err != nil {
		return nil, err
	}
	if !strings.HasPrefix(d.Asset.Version, "2.") {
		return nil, fmt.Errorf("it is not glTF 2: its asset.version is %.20q", d.Asset.Version)
	}
	return d, d.checkExtensions()
}

// otherKind names what people give by mistake.
func otherKind(data []byte) error {
	if len(data) == 0 {
		return errors.New("the file is empty")
	}
	for start, what := range map[string]string{
		"\x1f\x8b":                "compressed with gzip; unpack it, or export it as glTF 2.0",
		"\x28\xb5\x2f\xfd":        "compressed with Zstandard, as Blender's own files are; export it as glTF 2.0",
		"PK\x03\x04":              "a compressed zip archive; unpack it",
		"BLENDER":                 "Blender's own file; export it as glTF 2.0",
		"version https://git-lfs": "a Git LFS pointer; run git lfs pull",
	} {
		if bytes.HasPrefix(data, []byte(start)) {
			return errors.New("it is " + what)
		}
	}
	return nil
}

// split finds the chunks of a .glb.
func (d *document) split(data []byte) error {
	if len(data) < headerSize {
		return errors.New("it is cut short within its header")
	}
	if version := le.Uint32(data[4:]); version != 2 {
		return fmt.Errorf("it is glTF version %d; export it as glTF 2.0", version)
	}
	size := int64(le.Uint32(data[8:]))
	if size > int64(len(data)) || size < headerSize {
		return fmt.Errorf("it is cut short or damaged: it has %d bytes, and its header says %d", len(data), size)
	}
	d.text = nil
	for rest := data[headerSize:size]; len(rest) > 0; {
		if len(rest) < 8 || int64(le.Uint32(rest)) > int64(len(rest)-8) {
			return fmt.Errorf("it is damaged: the chunk at byte %d runs past the end", size-int64(len(rest)))
		}
		kind, chunk := string(rest[4:8]), rest[8:8+le.Uint32(rest)]
		if kind == jsonChunk && d.text == nil {
			d.text = chunk
		} else if kind == binChunk && d.bin == nil {
			d.bin = chunk
		}
		rest = rest[8+len(chunk):]
	}
	if d.text == nil {
		return errors.New("it is damaged: it has no JSON chunk")
	}
	return nil
}

func (d *document) checkExtensions() error {
	const draco = "KHR_draco_mesh_compression"
	if slices.Contains(d.ExtensionsUsed, draco) { // the page would not fall back on plain meshes, were there any
		d.ExtensionsRequired = append(d.ExtensionsRequired, draco)
	}
	compressions := map[string]string{
		draco: "meshes are compressed with Draco", "EXT_meshopt_compression": "meshes are compressed with meshopt",
		"KHR_meshopt_compression": "meshes are compressed with meshopt", "KHR_texture_basisu": "textures are compressed with Basis Universal",
	}
	known := []string{"KHR_mesh_quantization", "KHR_texture_transform", "KHR_lights_punctual", "EXT_texture_webp", "EXT_mesh_gpu_instancing"}
	for _, name := range d.ExtensionsRequired {
		if how, ok := compressions[name]; ok {
			return fmt.Errorf("its %s (%s); export it without compression", how, name)
		}
		if !slices.Contains(known, name) && !strings.HasPrefix(name, "KHR_materials_") {
			return fmt.Errorf("it requires the extension %.60q, which is not read; export it without", name)
		}
	}
	return nil
}

// item returns the element of a list that the file refers to.
func item[T any](list []T, index int, what string) (*T, error) {
	if index < 0 || index >= len(list) {
		return nil, fmt.Errorf("there is no %s %d", what, index)
	}
	return &list[index], nil
}
