package flyserver

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly"
	"github.com/loikka/loikka/internal/app/fly/gltf"
	"github.com/loikka/loikka/internal/testing/testkit"
)

func bytesOf(values ...any) (data []byte) {
	for _, v := range values {
		data = testkit.Must(binary.Append(data, binary.LittleEndian, v))
	}
	return data
}

// squareData is a level square of side 2, and then its two triangles.
var squareData = bytesOf([]float32{-1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0, 1}, []uint16{0, 1, 2, 2, 1, 3})

// plain is a floor of 20 m, a perch and two rings. Its buffer is the file square.bin.
const plain = `{
"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1, 2, 3]}],
"nodes": [
	{"name": "Floor", "mesh": 0, "scale": [10, 1, 10]},
	{"name": "Start", "translation": [1, 0, 2]},
	{"name": "Ring.010", "translation": [90, 9, 2], "scale": [3, 3, 3]},
	{"name": "Ring.002", "translation": [40, 9, 2], "scale": [5, 5, 5]}
],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}, {"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"}],
"bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 12}],
"buffers": [{"uri": "square.bin", "byteLength": 60}]
}`

func glb(text string, bin []byte) []byte {
	text += "   "[:-len(text)&3]
	return bytesOf([]byte("glTF"), []uint32{2, uint32(28 + len(text) + len(bin)), uint32(len(text))}, []byte("JSON"+text), uint32(len(bin)), []byte("BIN\x00"), bin)
}

// edit returns plain with pairs of texts replaced.
func edit(t *testing.T, pairs ...string) string {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(plain, pair[0]) {
			t.Fatalf("the scene has no %q", pair[0])
		}
	}
	return strings.NewReplacer(pairs...).Replace(plain)
}

func load(t *testing.T, text string) (*gltf.Scene, []byte, error) {
	t.Helper()
	file := testkit.File(t, "scene.gltf", text)
	for name, data := range map[string][]byte{"square.bin": squareData, "my ä.bin": squareData, "a.png": []byte("\x89PNG and so on")} {
		testkit.Must(0, os.WriteFile(filepath.Join(filepath.Dir(file), name), data, 0o600))
	}
	return Load(file, nil)
}

func read(t *testing.T, text string) *gltf.Scene {
	t.Helper()
	scene, _, err := load(t, text)
	if err != nil {
		t.Fatal(err)
	}
	return scene
}

// floorAt returns the height of what is solid under a point, or that of the ground.
func floorAt(scene *gltf.Scene, x, z float64) float64 {
	hit, _ := testkit.Must(flight.NewWorld(scene.World)).Sweep(flight.V(x, 100, z), flight.V(0, -200, 0), 0)
	return math.Round(hit.Position.Y*1000) / 1000
}

func TestEveryWayToStoreASceneReadsAlike(t *testing.T) {
	want := read(t, plain)
	if rings := want.Course.Rings; len(rings) != 2 || rings[0].Name != "Ring.002" || rings[0].Radius != 5 || rings[1].Normal != flight.V(1, 0, 0) ||
		want.Course.Perch != flight.V(1, 0, 2) || want.Course.Heading != -90 || len(want.Warnings)+len(want.World.Boxes) > 0 {
		t.Fatalf("%+v", want)
	}
	for name, text := range map[string]string{
		"glb":         string(glb(edit(t, `"uri": "square.bin",`, ""), squareData)),
		"embedded":    edit(t, "square.bin", "data:application/octet-stream;base64,"+base64.StdEncoding.EncodeToString(squareData)),
		"escaped":     edit(t, "square.bin", "./my%20%C3%A4.bin"),
		"Windows":     "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"with points": edit(t, `"mesh": 0`, `"mesh": 0.0`, `: 48`, `: 4.8e1`),
		"two files":   edit(t, `60}]`, `49}, {"uri": "my ä.bin", "byteLength": 60}]`, `0, "byteOffset"`, `1, "byteOffset"`),
		"as a strip":  edit(t, `"indices": 1`, `"mode": 5`),
		"matrix":      edit(t, `"scale": [10, 1, 10]`, `"matrix": [10,0,0,0, 0,1,0,0, 0,0,10,0, 0,0,0,1]`),
		"a child":     edit(t, `[0, 1, 2, 3]`, `[4, 1, 2, 3]`, `[10, 1, 10]`, `[5, 1, 5]`, `[5, 5, 5]}`, `[5, 5, 5]}, {"children": [0], "scale": [2, 1, 2]}, {"name": "Ring.003"}`),
		"sparse": edit(t, `{"bufferView": 0, "componentType": 5126,`, `{"componentType": 5126, "sparse": {"count": 4, "values": {"bufferView": 0}, "indices": {"bufferView": 2, "componentType": 5121}},`,
			`12}]`, `12}, {"buffer": 1, "byteLength": 4}]`, `60}]`, `60}, {"uri": "data:;base64,AAECAw==", "byteLength": 4}]`),
	} {
		got := read(t, text)
		if !reflect.DeepEqual(got.Course, want.Course) || floorAt(got, 9, 9) != 0 || floorAt(got, -9, -9) != 0 || floorAt(got, 11, 0) != -1 {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestWhatNodesStandFor(t *testing.T) {
	with := func(nodes string) *gltf.Scene {
		return read(t, edit(t, `[0, 1, 2, 3]`, `[0, 1, 2, 3, 4]`, `[5, 5, 5]}`, `[5, 5, 5]}, `+nodes))
	}
	const roof, quarter = `"mesh": 0, "translation": [5, 7, 5]`, `0.7071068`
	for nodes, want := range map[string]float64{
		`{"name": "Water", ` + roof + `}`:                                                                                      7,
		`{"extras": {"scenery": 0}, ` + roof + `}`:                                                                             7,
		`{"extras": "a note", ` + roof + `}`:                                                                                   7,
		`{"extras": {"Scenery": 1}, ` + roof + `}`:                                                                             0,
		`{"name": "Cloud.scenery.004", ` + roof + `}`:                                                                          0,
		`{"name": "Scenery", "children": [5]}, {` + roof + `}`:                                                                 0,
		`{"rotation": [0, 1, 0, 0], "children": [5]}, {` + roof + `}`:                                                          0,
		`{"rotation": [0, 1, 0, 0], "children": [5], "scale": [-1, 2, -1]}, {` + roof + `}`:                                    14,
		`{"mesh": 0, "translation": [4, 3, 4], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}`: 3,
	} {
		if got := floorAt(with(nodes), 5.5, 5.5); got != want {
			t.Errorf("with %s, the floor is at %v, want %v", nodes, got, want)
		}
	}
	for _, nodes := range []string{`{"extras": {"water": true}, ` + roof + `}`, `{"name": "Scenery.Water", ` + roof + `}`} {
		if got := with(nodes).World.Water; !slices.Equal(got, []flight.Box{{Min: flight.V(4, -1, 4), Max: flight.V(6, 7, 6)}}) {
			t.Errorf("with %s, the water is %v", nodes, got)
		}
	}
	tipped := `"rotation": [0, 0, -` + quarter + `, ` + quarter + `]`
	for nodes, want := range map[string]flight.Vec{
		`{"name": "Ring.001", "translation": [1, 9, -9], ` + tipped + `}`:            {Z: 1},
		`{"name": "Ring.001", "translation": [1, 9, -9], "mesh": 0, ` + tipped + `}`: {X: 1},
	} {
		if got := with(nodes).Course.Rings[0].Normal; got.Sub(want).Len() > 1e-6 {
			t.Errorf("%s faces %v, want %v", nodes, got, want)
		}
	}
	if got := with(`{"name": "Wind", "scale": [4, 4, 4], ` + tipped + `}`).World.Wind; got.Sub(flight.V(4, 0, 0)).Len() > 1e-6 {
		t.Errorf("the wind is %v", got)
	}
	if got := with(`{"name": "Thermal.001", "scale": [40, 40, 40]}`).World.Thermals; len(got) != 1 || got[0].Radius != 40 {
		t.Errorf("the thermals are %v", got)
	}
	for nodes, want := range map[string]string{
		`{"name": "Ring"}`: "has no number",
		`{"name": "Ring.001", "translation": [1, 9, -9], "mesh": 0, ` + tipped + `}`:                              "its own mesh",
		`{"name": "Ring.001", "translation": [1, 9, -9], "mesh": 0, "extras": {"scenery": true}, ` + tipped + `}`: "",
	} {
		if got := strings.Join(with(nodes).Warnings, "\n"); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("of %s it says %q, want %q", nodes, got, want)
		}
	}
}

func TestTheFlyerIsPerchedWhereverStartIs(t *testing.T) {
	for text, height := range map[string]float64{
		edit(t, "[1, 0, 2]", "[1, 0.8, 2]"): 0, edit(t, "[1, 0, 2]", "[1, -0.8, 2]"): 0, edit(t, "[1, 0, 2]", "[1, 30, 2]"): 30,
		edit(t, "[1, 0, 2]", "[500, -40, 2]"): -40, edit(t, `"Start"`, `"Other"`): 0,
		edit(t, "[1, 0, 2]", "[0, 0, 0]", `"mesh": 0,`, `"mesh": 0, "rotation": [0.5, 0, 0, 0.8660254],`): 1.04,
	} {
		g := testkit.Must(fly.New(read(t, text).Place, flight.Default()))
		if s := g.Advance(&fly.Frame{Seconds: 0.2}); s.Mode != flight.Perched || math.Abs(s.Position.Y-0.15-height) > 0.01 {
			t.Errorf("%v at %v, want a height of %v in %s", s.Mode, s.Position, height, text)
		}
	}
}

func TestAPackedSceneRefersToNothing(t *testing.T) {
	_, packed, err := load(t, edit(t, `"scenes"`, `"images": [{"uri": "a.png"}], "scenes"`))
	if text := string(packed); err != nil || strings.Contains(text, "uri") || !strings.Contains(text, `{"bufferView":2,"mimeType":"image/png"}`) || !strings.Contains(text, "PNG and so on") {
		t.Errorf("%q, %v", packed, err)
	}
}

func TestABadSceneIsNamedWithItsCause(t *testing.T) {
	whole := string(glb(edit(t, `"uri": "square.bin",`, ""), squareData))
	extra := func(text string) string { return edit(t, `"scenes"`, text+`, "scenes"`) }
	for want, text := range map[string]string{
		"the file is empty": "", "it is not glTF": "solid cube", "gzip": "\x1f\x8b\x08", "Git LFS": "version https://git-lfs.github.com/spec/v1",
		"it is cut short or damaged": whole[:len(whole)-9], "glTF version 1": whole[:4] + "\x01" + whole[5:],
		"broken on line 4":                                     edit(t, `"Floor",`, `"Floor"`),
		"nodes.mesh cannot be a string":                        edit(t, `"mesh": 0`, `"mesh": "0"`),
		"it is not glTF 2":                                     `{"layers": []}`,
		"compressed with Draco":                                extra(`"extensionsRequired": ["KHR_draco_mesh_compression"]`),
		"meshes are compressed with Draco":                     extra(`"extensionsUsed": ["KHR_draco_mesh_compression"]`),
		"compressed with meshopt":                              extra(`"extensionsRequired": ["EXT_meshopt_compression"]`),
		`requires the extension "ACME_warp"`:                   extra(`"extensionsRequired": ["ACME_warp"]`),
		`buffer 0: "http://localhost/a.bin" is on the network`: edit(t, "square.bin", "http://localhost/a.bin"),
		`image 0: "//localhost/a.png" is on the network`:       extra(`"images": [{"uri": "//localhost/a.png"}]`),
		"is not a PNG":                                         extra(`"images": [{"uri": "square.bin"}]`),
		"absent.png: ":                                         extra(`"images": [{"uri": "absent.png"}]`),
		"outside the scene's folder":                           edit(t, "square.bin", "a/../../square.bin"),
		"not a path from the scene's folder":                   edit(t, "square.bin", `C:\\square.bin`),
		"buffer 0: it is cut short":                            edit(t, `: 60`, `: 61`),
		"buffer view 1 runs past":                              edit(t, `: 12}`, `: 13}`),
		"accessor 0: its 5 elements":                           edit(t, `"count": 4`, `"count": 5`),
		"not within the limit":                                 edit(t, `"count": 4`, `"count": 4000000000`),
		"the scene is too large":                               edit(t, `{"bufferView": 1, "componentType": 5123, "count": 6`, `{"componentType": 5123, "count": 9000000`, `"indices": 1`, `"indices": 1, "mode": 6`),
		`"Floor": triangle 1 has an index`:                     edit(t, `"count": 4`, `"count": 3`),
		"there is no mesh 7":                                   edit(t, `"mesh": 0`, `"mesh": 7`),
		"it has two parents, or is its own":                    edit(t, `"mesh": 0`, `"children": [0]`),
		"beyond 1,000 km":                                      edit(t, `[1, 0, 2]`, `[1e30, 0, 2]`),
		"its translation has 2 numbers":                        edit(t, "[1, 0, 2]", "[1, 0]"),
		"have the same number":                                 edit(t, "Ring.010", "ring_2"),
		"another node has that name":                           edit(t, "Ring.010", "Start"),
		"its scale is its radius":                              edit(t, "[3, 3, 3]", "[0, 0, 0]"),
	} {
		if _, _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "scene.gltf: ") {
			t.Errorf("got %v, want the file's name and %q", err, want)
		}
	}
	huge := testkit.File(t, "huge.glb", "glTF")
	testkit.Must(0, os.Truncate(huge, gltf.MaxSize+1))
	if _, _, err := Load(huge, nil); err == nil || !strings.Contains(err.Error(), "limit of 256 MiB") {
		t.Errorf("a huge file: %v", err)
	}
}

func TestADamagedSceneIsRefusedOrCanBeFlown(t *testing.T) {
	whole, opened := testkit.Must(os.ReadFile("../cli/testdata/canyon.glb")), 0
	for seed := range uint64(300) {
		r, data := rand.New(rand.NewPCG(seed, 1)), slices.Clone(whole)
		for changed := 0; changed < 2; {
			// A changed digit leaves the JSON whole, and so gets furthest.
			if i := r.IntN(len(data)); seed%4 == 0 {
				data[i], changed = byte(r.IntN(256)), changed+1
			} else if data[i] >= '0' && data[i] <= '9' {
				data[i], changed = "0123456789-"[r.IntN(11)], changed+1
			}
		}
		packed, err := gltf.Pack(data, func(string) ([]byte, error) { return nil, os.ErrNotExist })
		if err != nil {
			continue
		}
		if scene, err := gltf.Read(packed); err == nil && opened < 20 {
			opened++
			if _, err := fly.New(scene.Place, flight.Default()); err != nil {
				t.Errorf("seed %d: it was read, and then: %v", seed, err)
			}
		}
	}
	if opened < 20 {
		t.Errorf("only %d were opened", opened)
	}
}

// BenchmarkLoad reads a million triangles that share no vertex, as flat shading leaves them, and builds their world.
// MiB/op is all that it allocates, and so more than it ever holds.
func BenchmarkLoad(b *testing.B) {
	const side = 708
	var points []float32
	for i := range side * side {
		for _, corner := range [][2]int{{0, 0}, {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}} {
			x, z := float64(2*(i%side+corner[0])-side), float64(2*(i/side+corner[1])-side)
			points = append(points, float32(x), float32(9*math.Sin(x/40)*math.Sin(z/30)), float32(z))
		}
	}
	count, indices := len(points)/3, []uint32{}
	for i := range count {
		indices = append(indices, uint32(i))
	}
	// The second copy of the points takes the room of their normals.
	text := strings.NewReplacer(`[10, 1, 10]`, `[1, 1, 1]`, `"count": 4`, fmt.Sprint(`"count": `, count), `5123, "count": 6`, fmt.Sprint(`5125, "count": `, count),
		`"byteLength": 48`, fmt.Sprint(`"byteLength": `, 12*count), `48, "byteLength": 12`, fmt.Sprint(24*count, `, "byteLength": `, 4*count),
		`"uri": "square.bin", "byteLength": 60`, fmt.Sprint(`"byteLength": `, 28*count)).Replace(plain)
	file := testkit.File(b, "million.glb", string(glb(text, bytesOf(points, points, indices))))

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for b.Loop() {
		scene, _, err := Load(file, nil)
		if err != nil || len(scene.World.Meshes[0].Triangles) < 1e6 {
			b.Fatal(err)
		}
		testkit.Must(fly.New(scene.Place, flight.Default()))
	}
	runtime.ReadMemStats(&after)
	b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/float64(b.N)/(1<<20), "MiB/op")
}
