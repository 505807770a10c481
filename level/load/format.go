package load

import (
	"bytes"
	"errors"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/loikka/loikka/internal/format/textfile"
)

type format int

const (
	textGrid format = iota
	tiledMap
	tiledWorld
	ldtkProject
	godotScene
	unityScene
)

// A row of a text level can start with < or {, so these look for more than that.
var (
	xmlStart   = regexp.MustCompile(`^\s*<(\?xml|!--.*-->|!--\s|!DOCTYPE|(map|tileset|template)[\s>])`)
	jsonStart  = regexp.MustCompile(`^\s*\{\s*("[^"\n]*"\s*:|\}\s*$)`)
	worldType  = regexp.MustCompile(`"type"\s*:\s*"world"\s*\}\s*$`)
	godotStart = regexp.MustCompile(`^(\s*\[gd_(scene|resource)\s|RS[RC]C[^\n]{0,8}\x00)`)
	unityStart = regexp.MustCompile(`^\s*(%YAML.*\s+)?(%TAG !u!|--- !u!\d+ &)`)
)

// formatOf tells a file's format. Its name settles only what its content leaves open.
func formatOf(name string, data []byte) (format, error) {
	const enough = 1 << 12
	head := textfile.Decode(data[:min(len(data), enough)])
	head = strings.TrimPrefix(head, "ï»¿") // the cut may have split a character, so that it was taken as Latin-1
	switch extension := strings.ToLower(filepath.Ext(name)); {
	case godotStart.MatchString(head) || extension == ".tscn" || extension == ".scn":
		return godotScene, nil
	case unityStart.MatchString(head) || extension == ".unity":
		return unityScene, nil
	case strings.ContainsRune(head, 0):
		return 0, errors.New("this is not a text file; Loikka reads Tiled maps, LDtk projects, scenes of Godot and Unity, and grids of characters")
	case extension == ".world":
		return tiledWorld, nil
	case xmlStart.MatchString(head):
		return tiledMap, nil
	case extension == ".ldtk" || extension == ".ldtkl":
		return ldtkProject, nil
	case extension == ".tmx" || extension == ".tmj":
		return tiledMap, nil
	case extension == ".csv" && filepath.Base(filepath.Dir(filepath.Dir(name))) == "simplified":
		return 0, errors.New("this is LDtk's simplified export, which lacks the names of values; open the project's .ldtk file")
	case !jsonStart.MatchString(head) && extension != ".json":
		return textGrid, nil
	}
	if bytes.IndexByte(data, 0) >= 0 { // UTF-16
		data = []byte(textfile.Decode(data))
	}
	if bytes.Contains(data, []byte(`"layerInstances"`)) || bytes.Contains(data, []byte(`"jsonVersion"`)) || bytes.Contains(data, []byte(`"neighbourLevels"`)) {
		return ldtkProject, nil
	}
	if worldType.Match(data) {
		return tiledWorld, nil
	}
	return tiledMap, nil
}
