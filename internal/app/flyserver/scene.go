// Package flyserver gives the flight page what the command line named: a scene, read again on each save, and a flyer.
package flyserver

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/loikka/loikka/internal/app/fly/gltf"
)

// IsScene reports whether a path names a glTF file.
func IsScene(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".glb" || extension == ".gltf"
}

// Load reads a scene, and returns it also as one .glb. opening, if set, is told of each file before that is read.
func Load(path string, opening func(file string)) (*gltf.Scene, []byte, error) {
	read := func(file string) ([]byte, error) {
		if opening != nil {
			opening(file)
		}
		return readFile(file)
	}
	data, err := read(path)
	if err != nil {
		return nil, nil, err
	}
	glb, err := gltf.Pack(data, func(name string) ([]byte, error) {
		return read(filepath.Join(filepath.Dir(path), filepath.FromSlash(name)))
	})
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	scene, err := gltf.Read(glb)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return scene, glb, nil
}

func readFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if bad, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%s: %w", path, bad.Err)
	}
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s: it is a folder or a device, and not a file", path)
	case info.Size() > gltf.MaxSize:
		return nil, fmt.Errorf("%s: the file is larger than the limit of %d MiB", path, gltf.MaxSize>>20)
	}
	return os.ReadFile(path)
}
