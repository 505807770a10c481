package unity_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/leveltest"
	"github.com/loikka/loikka/level/unity"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/world"
)

const (
	box, trigger = "BoxCollider2D", "BoxCollider2D|m_IsTrigger: 1"
	collider     = "TilemapCollider2D"
	oneWay       = "BoxCollider2D|m_UsedByEffector: 1"
	mirrored     = "{e00: -1}"
)

var (
	cat   = thing(900, 0, "Cat", 0, 5, "GameObject|m_Layer: 8", box, "Rigidbody2D", "MonoBehaviour|m_Script: "+ref(1, "c1")+"|m_Name: |notes: @ no YAML")
	floor = thing(800, 0, "Floor", 0, -5, box)
)

func TestCollidersAndMarks(t *testing.T) {
	at := func(name string, components ...string) string { return thing(10, 0, name, 3, 1, components...) }
	const quarter = "Transform|m_LocalRotation: {x: 0, y: 0, z: 0.7071068, w: 0.7071068}"
	for name, c := range map[string]struct {
		scene   string
		things  []string
		warning string
	}{
		"a box under a turned and scaled parent": {scene: at("A", quarter+"|m_LocalScale: {x: 2, y: 1}") + thing(20, 11, "B", 1, 0, box+"|m_Offset: {x: 0, y: 1}"), things: []string{"solid 1.5,-4 1×2"}},
		"a turn about y mirrors":                 {scene: at("A", "Transform|m_LocalRotation: {x: 0, y: 1, z: 0, w: 0}", box+"|m_Offset: {x: 1, y: 0}"), things: []string{"solid 1.5,-1.5 1×1"}},
		"an edge radius":                         {scene: at("A", box+"|m_EdgeRadius: 0.25"), things: []string{"solid 2.25,-1.75 1.5×1.5"}},
		"a circle stays round":                   {scene: at("A", "Transform|m_LocalScale: {x: 1, y: 3}", "CircleCollider2D"), things: []string{"solid 1.5,-2.5 3×3"}},
		"a lying capsule":                        {scene: at("A", "CapsuleCollider2D|m_Size: {x: 4, y: 2}|m_Direction: 1"), things: []string{"solid 1,-2 4×2"}},
		"an edge":                                {scene: at("A", "EdgeCollider2D|m_Points: [{x: 0, y: 0}, {x: 2, y: 1}]"), things: []string{"solid 3,-2 2×1"}},
		"a polygon with a hole":                  {scene: at("A", "PolygonCollider2D|m_Points: {m_Paths: "+pathsOf(square(0, 4), square(1, 3))+"}"), things: []string{"solid 3,-5 4×4", "solid 4,-5 2×1"}},
		"an effector":                            {scene: at("A", oneWay, "PlatformEffector2D"), things: []string{"one-way 2.5,-1.5 1×1"}},
		"an effector turned over":                {scene: at("A", oneWay, "PlatformEffector2D|m_RotationalOffset: 180"), things: []string{"underside 2.5,-1.5 1×1"}},
		"an effector on its side":                {scene: at("A", quarter, oneWay, "PlatformEffector2D"), things: []string{"solid 2.5,-1.5 1×1"}, warning: "from one side only"},
		"an effector not in use":                 {scene: at("A", box, "PlatformEffector2D"), things: []string{"solid 2.5,-1.5 1×1"}},
		"an effector's mask":                     {scene: at("A", oneWay, "PlatformEffector2D|m_ColliderMask: {m_Bits: 1}")},
		"the layer matrix":                       {scene: at("A", "GameObject|m_Layer: 9", box)},
		"a collider's own layers":                {scene: at("A", box+"|m_ExcludeLayers: {m_Bits: 256}")},
		"a layer's name":                         {scene: at("A", "GameObject|m_Layer: 10", trigger), things: []string{"hazard 2.5,-1.5 1×1"}},
		"a tag":                                  {scene: at("A", "GameObject|m_TagString: Finish", trigger), things: []string{"goal 2.5,-1.5 1×1"}},
		"a script's name":                        {scene: at("A", trigger, "MonoBehaviour|m_Script: "+ref(1, "c2")), things: []string{"goal 2.5,-1.5 1×1"}},
		"the composite's trigger":                {scene: at("Lava", "CompositeCollider2D|m_IsTrigger: 1") + thing(20, 11, "B", 0, 0, box+"|m_CompositeOperation: 1"), things: []string{"hazard 2.5,-1.5 1×1"}},
		"an inactive parent":                     {scene: at("A", "GameObject|m_IsActive: 0") + thing(20, 11, "B", 0, 0, box), warning: "switched off"},
		"a blade on an animated wheel":           {scene: at("Wheel", "Animator") + thing(20, 11, "KillPlane", 0, 0, trigger), things: []string{"hazard 2.5,-1.5 1×1"}, warning: "may move or change them"},
		"a component that is gone":               {scene: at("A", "GameObject|m_Component:|- component: {fileID: 11}|- component: {fileID: 77}"), warning: "cut short or badly merged: A"},
		"a 3D collider":                          {scene: at("A", "BoxCollider"), warning: "3D: A"},
		"an unknown trigger":                     {scene: at("Music (2)", trigger), warning: "class Music"},
		"a coin with two colliders":              {scene: at("Coin", trigger, "CircleCollider2D|m_IsTrigger: 1"), things: []string{"bonus 2.5,-1.5 1×1"}},
	} {
		t.Run(name, func(t *testing.T) {
			lv := testkit.Must(parse(header + cat + floor + c.scene))
			leveltest.Has(t, lv, append(c.things, "start 0,-4.5", "solid -0.5,4.5 1×1")...)
			leveltest.Says(t, lv.Warnings, c.warning)
			if c.warning == "" && len(lv.Warnings) > 0 {
				t.Errorf("warnings: %q", lv.Warnings)
			}
		})
	}
}

func TestTheNotesAsALegendChangeNothing(t *testing.T) {
	const tagged = "GameObject|m_TagString: Enemy"
	scene := header + cat + floor + thing(10, 0, "Raft", 3, 1, box, trigger+"|m_Offset: {x: 0, y: 1}") +
		thing(20, 0, "Spikes", 6, 1, tagged, trigger) + thing(30, 0, "Crab", 9, 1, tagged, trigger)
	lv := testkit.Must(parse(scene))
	again := testkit.Must(parseWith(leveltest.NotesAsLegend(t, lv), scene))
	if difference := leveltest.Differ(lv, again); difference != "" {
		t.Errorf("%s, with the notes %q", difference, lv.Notes)
	}
}

func square(from, to float64) []geom.Vec {
	return []geom.Vec{geom.V(from, from), geom.V(to, from), geom.V(to, to), geom.V(from, to)}
}

func pathsOf(paths ...[]geom.Vec) string {
	var all []string
	for _, path := range paths {
		var points []string
		for _, p := range path {
			points = append(points, fmt.Sprintf("{x: %g, y: %g}", p.X, p.Y))
		}
		all = append(all, "["+strings.Join(points, ", ")+"]")
	}
	return "[" + strings.Join(all, ", ") + "]"
}

func grid(size float64, components ...string) string {
	return header + thing(10, 0, "Grid", 0, 0, fmt.Sprintf("Grid|m_CellSize: {x: %g, y: %[1]g}", size)) + thing(20, 11, "Map", 0, 0, components...)
}

func wantShapes(t *testing.T, lv *level.Level, row int, want ...world.Shape) {
	t.Helper()
	for col, shape := range want {
		if got := lv.At(col, row); len(got) != 1 || got[0] != (level.Part{Is: level.Solid, Shape: shape}) {
			t.Errorf("cell %d,%d holds %v, want %v", col, row, got, shape)
		}
	}
}

var everyTile = grid(1, tilemap("0123456", []string{whole, bySprite, bySprite, bySprite, bySprite, none, byRule},
	[]string{lost, drawn, drawn, generated, lost, drawn, lost}, []string{"{}", "{}", mirrored}), collider)

func TestTilesHaveTheirColliderTypes(t *testing.T) {
	lv := testkit.Must(parse(everyTile))
	wantShapes(t, lv, 0, world.Shape{}, world.Ramp(0, 1), world.Ramp(1, 0), world.Box(geom.R(0, 0.5, 1, 0.5)), world.Shape{})
	if len(lv.At(5, 0))+len(lv.At(6, 0)) > 0 {
		t.Errorf("tiles with no collider are %v and %v", lv.At(5, 0), lv.At(6, 0))
	}
	leveltest.Says(t, lv.Warnings, "opaque pixels: 1 cell in Grid/Map", "fill their cells: 1 cell in Grid/Map")
	leveltest.Says(t, lv.Files, "sheet.png.meta", "Rock.asset", "Physics2DSettings.asset")
}

func TestATileThatIsALittleTooLargeIsStillATile(t *testing.T) {
	lv := testkit.Must(parse(grid(0.98, tilemap("0", []string{bySprite}, []string{drawn}, nil), collider)))
	wantShapes(t, lv, 0, world.Ramp(0, 1))
}

func TestSmallCellsStayOnTheGrid(t *testing.T) {
	lv := testkit.Must(parse(grid(0.16, "Transform|m_LocalScale: {x: 3, y: 2.9999998}", tilemap("0.0 000", []string{whole}, nil, nil), collider)))
	wantShapes(t, lv, 1, world.Shape{}, world.Shape{}, world.Shape{})
	if cols, rows := lv.Size(); cols != 3 || rows != 2 || lv.Cell != geom.V(0.48, 0.48) {
		t.Errorf("%d×%d cells of %v", cols, rows, lv.Cell)
	}
	testkit.Must(0, lv.SetStart(1, 0))
	testkit.Must(game.New(lv, platformer.Default()))
}

func composite(rows string, paths ...[]geom.Vec) string {
	return grid(1, tilemap(rows, []string{bySprite}, []string{lost}, nil), collider+"|m_UsedByComposite: 1", "CompositeCollider2D|m_CompositePaths: {m_Paths: "+pathsOf(paths...)+"}")
}

func TestASavedOutlineIsCutIntoTiles(t *testing.T) {
	outer := []geom.Vec{geom.V(-0.016, -0.016), geom.V(3.016, -0.016), geom.V(3.016, 2), geom.V(2, 3.016), geom.V(-0.016, 3.016)}
	lv := testkit.Must(parse(composite("000 0.0 000", outer, square(1.016, 1.984))))
	wantShapes(t, lv, 0, world.Shape{}, world.Shape{}, world.Ramp(1, 0))
	if len(lv.At(1, 1))+len(lv.Things)+len(lv.Warnings) > 0 {
		t.Errorf("the hole holds %v, with things %v and warnings %q", lv.At(1, 1), lv.Things, lv.Warnings)
	}
	for _, stale := range [][]geom.Vec{square(5, 6), square(0, 9)} {
		leveltest.Says(t, testkit.Must(parse(composite("0", stale))).Warnings, "does not fit the cells", "fill their cells")
	}
}

// The oracle is the count of edges that a ray from the point crosses.
func TestCutOutlinesFillWhatTheyDid(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	inside := func(paths [][]geom.Vec, p geom.Vec) (in bool) {
		for _, path := range paths {
			for i, a := range path {
				b := path[(i+1)%len(path)]
				in = in != (a.Y > p.Y != (b.Y > p.Y) && p.X < a.Lerp(b, (p.Y-a.Y)/(b.Y-a.Y)).X)
			}
		}
		return in
	}
	for range 30 {
		paths := make([][]geom.Vec, 2) // a star over the edges of the cells, and a hole in it
		for i, radius := range []float64{2.2, 0.15} {
			for _, way := range []geom.Vec{{X: 1}, {X: 1, Y: 1}, {Y: 1}, {X: -1, Y: 1}, {X: -1}, {X: -1, Y: -1}, {Y: -1}, {X: 1, Y: -1}} {
				p := way.Scale(radius * (1 + random.Float64()) / way.Len()).Add(geom.V(2, 2))
				paths[i] = append(paths[i], geom.V(float64(int(p.X*16))/16, float64(int(p.Y*16))/16))
			}
		}
		lv := testkit.Must(parse(composite("0000 0000 0000 0000", paths...)))
		lv.Start = &lv.Origin
		w := testkit.Must(game.New(lv, platformer.Default())).World()
		for range 500 {
			p := geom.V(random.Float64()*9-2.5, random.Float64()*9-2.5)
			if got := len(w.AppendOverlaps(nil, world.Moment{}, geom.R(p.X, -p.Y, 1e-6, 1e-6), world.Filter{})) > 0; got != inside(paths, p) {
				t.Fatalf("%v is solid: %v, in %v\n%q", p, got, paths, lv.Warnings)
			}
		}
	}
}

// prefabs has a room with a tilemap and an instance of a ledge.
var prefabs = slices.Concat(
	asset("Ledge.prefab", "d1", header+thing(10, 0, "Ledge", 0, 0, box), ""),
	asset("Room.prefab", "d2", grid(1, tilemap("00", []string{whole}, nil, nil))+instance(64, "d1", 11, "11 m_LocalPosition.y 3"), ""),
)

var overridden = header + instance(1000, "d2", 0,
	"22 m_Tiles.Array.data[2].first.x 3", "22 m_Tiles.Array.size 4", "22 m_Tiles.Array.data[3].first.y 1", "22 m_Tiles.Array.data[4].first.x 9",
	fmt.Sprint(64^12, " m_Size.x 2")) +
	doc("7 stripped", "GameObject", "m_CorrespondingSourceObject: "+ref(20, "d2"), "m_PrefabInstance: {fileID: 1000}") + doc(8, collider, "m_GameObject: {fileID: 7}") +
	instance(2000, "d2", 0, "11 m_LocalPosition.x 2") + instance(3000, "d1", 0) + "    m_RemovedComponents:\n    - " + ref(12, "d1") + "\n"

func TestOverridesReachNestedPrefabsAndTiles(t *testing.T) {
	lv := testkit.Must(parse(overridden, prefabs...))
	leveltest.Has(t, lv, "solid -1,-3.5 2×1", "solid 1.5,-3.5 1×1")
	var solid []string
	for cols, rows := lv.Size(); rows > 0; rows-- {
		for col := range cols {
			if lv.IsSolid(col, rows-1) {
				solid = append(solid, fmt.Sprint(lv.CellBox(col, rows-1).Min))
			}
		}
	}
	if got, want := strings.Join(solid, " "), "{0 -1} {1 -1} {3 -1} {1 -2}"; got != want {
		t.Errorf("the solid cells are at %s, want %s", got, want)
	}
}

func TestALongListIsReadWhole(t *testing.T) {
	scene := grid(1, tilemap(strings.Repeat(strings.Repeat("0", 100)+" ", 20), []string{whole}, nil, nil), collider)
	leveltest.Says(t, testkit.Must(parse(scene)).Notes, "solid  # 2000 cells")
	cut := strings.LastIndex(scene, "m_TileIndex: 0")
	_, err := parse(scene[:cut] + "m_TileIndex: x" + scene[cut+len("m_TileIndex: 0"):])
	leveltest.Refuses(t, err, fmt.Sprintf("a.unity:%d: m_TileIndex", 1+strings.Count(scene[:cut], "\n")))
}

func TestBadScenesGetAPlaceAndACause(t *testing.T) {
	var doubling []string
	for i := range 30 {
		next := fmt.Sprint("e", i+1)
		doubling = append(doubling, asset(fmt.Sprint(i, ".prefab"), fmt.Sprint("e", i), header+thing(10, 0, "A", 0, 0)+instance(1<<(i+8), next, 11)+instance(3<<(i+8), next, 11), "")...)
	}
	doubling = append(doubling, asset("30.prefab", "e30", header+floor, "")...)
	for _, c := range []struct {
		scene string
		files []string
		want  []string
	}{
		{"\x00\x00\x01\x00\x00\x00\x00\x00\x00\x00", nil, []string{"a.unity", "binary", "Force Text"}},
		{"version https://git-lfs.github.com/spec/v1", nil, []string{"git lfs pull"}},
		{"", nil, []string{"no file of Unity"}},
		{header + cat, nil, []string{"nothing in the scene blocks"}},
		{header + doc("99999999999999999999", "GameObject"), nil, []string{":3:1", "64 bits"}},
		{header + doc(1, "GameObject", "m_Name: A", "a: b: c"), nil, []string{"a.unity:6:", "not YAML"}},
		{header + doc(1, "GameObject", "a: &x [1]", "b: *x"), nil, []string{"a.unity:6:", "alias"}},
		{header + doc(1, "GameObject", "m_Name: A"), nil, []string{"no Transform"}},
		{header + thing(10, 0, "A", 0, 0, box+"|m_Size: {x: NaN}"), nil, []string{"a.unity:14:", `"NaN"`}},
		{header + thing(10, 21, "A", 0, 0) + thing(20, 11, "B", 0, 0), nil, []string{"inside itself"}},
		{header + instance(1, "ff", 0, "1 m_Name Bridge"), nil, []string{":3:1", `"Bridge" is missing`, "guid ff"}},
		{header + instance(1, "f1", 0), asset("b.prefab", "f1", header+instance(1, "f1", 0), ""), []string{"b.prefab:3:1", "instance of itself"}},
		{header + instance(1, "e0", 0), doubling, []string{"which is the limit"}},
		{header + instance(1, "d2", 0, "22 m_Tiles.Array.size 2000000000"), prefabs, []string{"which is the limit"}},
		{grid(1, tilemap("0", []string{ref(1, "ff")}, nil, nil), collider), nil, []string{"tile", "missing", "guid ff"}},
		{strings.Replace(everyTile, "m_CellSize", "m_CellLayout: 1\n  m_CellSize", 1), nil, []string{"hexagonal"}},
	} {
		_, err := parse(c.scene, c.files...)
		leveltest.Refuses(t, err, c.want...)
	}
}

func TestASceneOutsideAProjectSaysWhatItLacks(t *testing.T) {
	lv := testkit.Must(unity.Parse("a.unity", []byte(header+floor), level.ReadOptions{FS: leveltest.Files()}))
	leveltest.Says(t, lv.Warnings, "every layer collides with every other")
	_, err := unity.Parse("a.unity", []byte(overridden), level.ReadOptions{FS: leveltest.Files()})
	leveltest.Refuses(t, err, "no folder above the scene holds Assets")
}

func FuzzParse(f *testing.F) {
	shapes := thing(30, 0, "Enemy", 1, 1, "CapsuleCollider2D", oneWay, "PlatformEffector2D", "PolygonCollider2D|m_Points: {m_Paths: "+pathsOf(square(0, 4), square(1, 3))+"}")
	for _, seed := range []string{everyTile + cat, overridden, header + shapes + floor, header + points + thing(10, 0, "Raft", 0, 0, box, follower(twoWaypoints)), composite("00", square(0, 1.5))} {
		f.Add(seed, prefabs[5], "guid: b1\nTextureImporter:\n  spriteMode: 1\n  alignment: 7\n  spriteSheet: {physicsShape: "+pathsOf(square(0, 9))+"}")
	}
	f.Fuzz(func(t *testing.T, scene, prefab, meta string) {
		lv, err := parse(scene, append(slices.Clone(prefabs), "game/Assets/Room.prefab", prefab, "game/Assets/sheet.png.meta", meta)...)
		if err != nil && !strings.HasPrefix(err.Error(), "game/") {
			t.Errorf("the error names no file: %v", err)
		}
		if err == nil {
			leveltest.TryToPlay(lv)
		}
	})
}
