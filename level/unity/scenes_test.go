package unity_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"strings"

	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/leveltest"
	"github.com/loikka/loikka/level/unity"
)

// This file writes the scenes that the tests read.

const header = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"

// doc returns an object. The reader goes by its kind, so the number of its class is left at 1.
func doc(id any, kind string, fields ...string) string {
	return fmt.Sprintf("--- !u!1 &%v\n%s:\n  %s\n", id, kind, strings.ReplaceAll(strings.Join(fields, "\n"), "\n", "\n  "))
}

// thing returns a game object with its transform, whose id is one more, and components. A component is its kind, and then
// its fields, with a | between them. The first may be of kind GameObject or Transform, to add to those.
func thing(id, father int, name string, x, y float64, components ...string) string {
	fields := map[string][]string{
		"GameObject": {"m_Name: " + name},
		"Transform":  {fmt.Sprintf("m_GameObject: {fileID: %d}\nm_Father: {fileID: %d}\nm_LocalPosition: {x: %g, y: %g, z: 0}", id, father, x, y)},
	}
	text := ""
	for i, c := range components {
		parts := strings.Split(c, "|")
		if fields[parts[0]] != nil {
			fields[parts[0]] = append(fields[parts[0]], parts[1:]...)
			continue
		}
		text += doc(id+2+i, parts[0], append([]string{fmt.Sprintf("m_GameObject: {fileID: %d}", id)}, parts[1:]...)...)
	}
	return doc(id, "GameObject", fields["GameObject"]...) + doc(id+1, "Transform", fields["Transform"]...) + text
}

// tilemap returns that component for rows of digits, each the index of a tile, of its sprite and of its matrix. The bottom left cell is 0,0.
func tilemap(rows string, tiles, sprites, matrices []string) string {
	text, lines := "Tilemap|m_Tiles:", strings.Fields(rows)
	for row, line := range lines {
		for x, c := range line {
			if c != '.' {
				text += fmt.Sprintf("\n- first: {x: %d, y: %d, z: 0}\n  second:\n    m_TileIndex: %c\n    m_TileSpriteIndex: %[3]c\n    m_TileMatrixIndex: %[3]c", x, len(lines)-1-row, c)
			}
		}
	}
	for i, list := range [][]string{tiles, sprites, matrices} {
		text += "|m_Tile" + []string{"Asset", "Sprite", "Matrix"}[i] + "Array:"
		for _, data := range list {
			text += "\n- m_RefCount: 1\n  m_Data: " + data
		}
	}
	return text
}

func ref(id int, guid string) string { return fmt.Sprintf("{fileID: %d, guid: %s, type: 2}", id, guid) }

// instance returns a prefab instance. Each change is a target's id, a property and a value, with spaces between them.
func instance(id int, guid string, father int, changes ...string) string {
	text := fmt.Sprintf("m_Modification:\n  m_TransformParent: {fileID: %d}\n  m_Modifications:", father)
	for _, change := range changes {
		f := strings.Fields(change)
		text += fmt.Sprintf("\n  - target: {fileID: %s, guid: %s,\n      type: 3}\n    propertyPath: %s\n    value: %s\n    objectReference: {fileID: 0}", f[0], guid, f[1], f[2])
	}
	return doc(id, "PrefabInstance", "m_SourcePrefab: "+ref(100100000, guid), text)
}

// asset returns the names and contents of a file and its .meta.
func asset(name, guid, content, meta string) []string {
	return []string{"game/Assets/" + name, content, "game/Assets/" + name + ".meta", "fileFormatVersion: 2\nguid: " + guid + "\n" + meta}
}

// picture returns a PNG with a pixel for each #.
func picture(rows string) string {
	lines := strings.Fields(rows)
	m := image.NewNRGBA(image.Rect(0, 0, len(lines[0]), len(lines)))
	for y, line := range lines {
		for x, c := range line {
			if c == '#' {
				m.Set(x, y, color.Black)
			}
		}
	}
	var data bytes.Buffer
	testkit.Must(0, png.Encode(&data, m))
	return data.String()
}

// The tiles of the project, by collider type; and its sprites.
var (
	none, bySprite, whole, byRule = ref(1, "a0"), ref(1, "a1"), ref(1, "a2"), ref(1, "a3")
	drawn, generated, lost        = ref(-7, "b1"), ref(21300000, "b2"), ref(21300000, "b3")
)

// project has the player on layer 8, which passes through layer 9.
func project() (files []string) {
	matrix := strings.Repeat("ffffffff", 8) + "fffdffff" + "fffeffff" + strings.Repeat("ffffffff", 22)
	files = []string{
		"game/ProjectSettings/TagManager.asset", header + doc(1, "TagManager", "layers:"+strings.Repeat("\n- ", 8)+"\n- Cats\n- Cameras\n- Hazards"),
		"game/ProjectSettings/Physics2DSettings.asset", header + doc(1, "Physics2DSettings", "m_LayerCollisionMatrix: "+matrix),
	}
	for _, a := range [][]string{
		asset("Grass.asset", "a0", header+doc(1, "MonoBehaviour", "m_ColliderType: 0"), ""),
		asset("Slab.asset", "a1", header+doc(1, "MonoBehaviour", "m_ColliderType: 1"), ""),
		asset("Rock.asset", "a2", header+doc(1, "MonoBehaviour", "m_ColliderType: 2"), ""),
		asset("Rules.asset", "a3", header+doc(1, "MonoBehaviour", "m_DefaultColliderType: 2\nm_TilingRules:\n- m_Sprites:\n  - "+lost+"\n  m_ColliderType: 0"), ""),
		asset("sheet.png", "b1", "", `TextureImporter:
  spriteMode: 2
  spritePixelsToUnits: 16
  spriteSheet:
    sprites:
    - name: ramp
      rect: {x: 32, y: 0, width: 16, height: 16}
      internalID: -7
      physicsShape:
      - - {x: -8, y: -8}
        - {x: 8, y: 8}
        - {x: 8, y: -8}
`),
		asset("slab.png", "b2", picture(".... .... #### ####"), "TextureImporter:\n  spriteMode: 1\n  spritePixelsToUnits: 4\n"),
		asset("PlayerController.cs", "c1", "", ""),
		asset("LoadNextLevel.cs", "c2", "", ""),
	} {
		files = append(files, a...)
	}
	return files
}

func parse(scene string, more ...string) (*level.Level, error) { return parseWith(nil, scene, more...) }

func parseWith(legend *level.Legend, scene string, more ...string) (*level.Level, error) {
	files := leveltest.Files(append(append(project(), more...), "game/Assets/a.unity", scene)...)
	return unity.Parse("game/Assets/a.unity", []byte(scene), level.ReadOptions{FS: files, Legend: legend})
}
