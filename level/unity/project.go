package unity

import (
	"encoding/binary"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"

	"github.com/loikka/loikka/level/internal/source"
)

// This file finds the project, its settings, and the files that a scene refers to.

const layerCount = 32

var assetFolders = []string{"Assets", "Packages", "Library/PackageCache"}

func (r *reader) openProject(scene string) {
	folder, found := r.Files.Above(scene, assetFolders[0])
	r.guids = map[string]string{}
	if !found {
		folder = r.Files.Join(scene, "..")
	} else {
		r.project, r.unindexed = folder, assetFolders
	}
	for _, name := range r.settings(folder, "TagManager", "the layers have no names").get("layers").list() {
		r.layerNames = append(r.layerNames, name.text)
	}
	matrix := r.settings(folder, "Physics2DSettings", "every layer collides with every other").get("m_LayerCollisionMatrix")
	rows, err := hex.DecodeString(matrix.String())
	if matrix != nil && (err != nil || len(rows) != 4*layerCount) {
		r.fail(matrix.errorf("the collision matrix is not %d hexadecimal digits", 8*layerCount))
		return
	}
	for row := range slices.Chunk(rows, 4) {
		r.matrix = append(r.matrix, binary.LittleEndian.Uint32(row))
	}
}

func (r *reader) settings(folder, kind, without string) *value {
	name := r.Files.Join(folder, "ProjectSettings/"+kind+".asset")
	if !r.Files.Exists(name) {
		r.Warn(without+", as the project lacks a file", "ProjectSettings/"+kind+".asset")
		return nil
	}
	for _, d := range r.open(name).documents {
		if d.kind == kind {
			return r.fields(d)
		}
	}
	return nil
}

// open reads a file of objects.
func (r *reader) open(name string) *asset {
	if r.assets[name] == nil && r.Err == nil {
		file, err := r.Files.Open(name)
		if err != nil {
			r.fail(err)
		} else {
			r.assets[name] = r.split(file)
		}
	}
	if r.Err != nil {
		return &asset{}
	}
	return r.assets[name]
}

var metaGUID = regexp.MustCompile(`(?m)^guid:\s*"?(\w+)`)

// fileOf returns the file of a guid, or nothing. Packages are looked through only for what is not among the assets.
func (r *reader) fileOf(guid string, at source.Place) string {
	for r.guids[guid] == "" && guid != "" && len(r.unindexed) > 0 {
		r.indexNext(at)
	}
	return r.guids[guid]
}

// scriptName returns the name of one of the game's own scripts. Those of packages, such as cameras and lights, have none.
func (r *reader) scriptName(guid string, at source.Place) string {
	if len(r.unindexed) == len(assetFolders) {
		r.indexNext(at)
	}
	if name := r.guids[guid]; strings.HasPrefix(name, r.Files.Join(r.project, assetFolders[0])) {
		return source.Stem(name)
	}
	return ""
}

func (r *reader) indexNext(at source.Place) {
	err := r.Files.Walk(r.Files.Join(r.project, r.unindexed[0]), func(name string) {
		if file, ok := strings.CutSuffix(name, ".meta"); ok {
			if match := metaGUID.FindStringSubmatch(r.Files.Head(name)); match != nil {
				r.guids[strings.ToLower(match[1])] = file
			}
		}
	})
	if err != nil {
		r.Fail(at, "%w", err)
	}
	r.unindexed = r.unindexed[1:]
}
