package site

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

func (f Files) names() []string { return slices.Sorted(maps.Keys(f)) }

// Write puts the files under a folder. It replaces only those of an earlier export.
func (f Files) Write(dir string) error {
	if index, _ := os.ReadFile(filepath.Join(dir, "index.html")); !bytes.Contains(index, []byte("<title>Loikka")) {
		for _, name := range f.names() {
			if _, err := os.Lstat(filepath.Join(dir, filepath.FromSlash(name))); err == nil {
				return fmt.Errorf("%s holds another site's %s; export into a folder of its own", dir, name)
			}
		}
	}
	for _, name := range f.names() {
		file := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(file, f[name], 0o644); err != nil {
			return err
		}
	}
	return nil
}

// ServeHTTP serves the files, and nothing else.
func (f Files) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
	data, ok := f[name]
	switch {
	case !ok:
		http.NotFound(w, r)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		http.Error(w, "this file can only be read", http.StatusMethodNotAllowed)
	default:
		// The system's own table of types can be wrong about these.
		if kind, ok := map[string]string{".js": "text/javascript", ".wasm": "application/wasm", ".css": "text/css", ".glb": "model/gltf-binary"}[path.Ext(name)]; ok {
			w.Header().Set("Content-Type", kind)
		}
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
	}
}
