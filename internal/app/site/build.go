// Package site builds the pages from their sources, and serves or exports them.
//
// A page named X is made of web/X (TypeScript, HTML and CSS) and internal/app/wasm/X
// (its simulation). It is built on first use, and kept in the user's cache.
package site

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

const (
	// Prebuilt is where a release build's sources hold the finished pages.
	Prebuilt = "dist"
	// keepFor is how long a page that nobody opens stays in the cache.
	keepFor = 14 * 24 * time.Hour
)

// Files is a page's content, by path.
type Files map[string][]byte

// Build returns the files of a page. say is told of each slow step.
func Build(ctx context.Context, sources fs.FS, page string, say func(format string, args ...any)) (Files, error) {
	if _, err := fs.Stat(sources, path.Join(Prebuilt, page, "index.html")); err == nil {
		return readFiles(sources, path.Join(Prebuilt, page))
	}
	tree, err := readFiles(sources, ".")
	if err != nil {
		return nil, err
	}
	cache := cacheDir()
	kept := filepath.Join(cache, page+"-"+tree.hash())
	if files, err := readFiles(os.DirFS(kept), "."); err == nil && files["index.html"] != nil && files["sim.wasm"] != nil {
		_ = os.Chtimes(kept, time.Now(), time.Now()) // at worst it is pruned early
		return files, nil
	}

	work, err := os.MkdirTemp("", "loikka-build-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(work) }()
	if err := tree.Write(work); err != nil {
		return nil, err
	}
	b := builder{ctx, work, page, say}
	files, err := b.build(tree)
	if err != nil {
		return nil, errors.Join(ctx.Err(), err)
	}
	if err := files.keep(kept); err != nil {
		say("The page could not be cached, and will be built again next time: %v", err)
	}
	return files, nil
}

func cacheDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		dir = filepath.Join(os.TempDir(), fmt.Sprint("cache-", os.Getuid()))
	}
	return filepath.Join(dir, "loikka")
}

// readFiles reads all under a folder that a page can be made of.
func readFiles(fsys fs.FS, root string) (Files, error) {
	files := Files{}
	err := fs.WalkDir(fsys, root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != root && isNoSource(entry.Name()):
			return fs.SkipDir
		case !entry.IsDir() && !strings.HasSuffix(name, "_test.go"):
			files[strings.TrimPrefix(name, root+"/")], err = fs.ReadFile(fsys, name)
		}
		return err
	})
	return files, err
}

func isNoSource(folder string) bool {
	return folder[0] == '.' || slices.Contains([]string{"node_modules", "testdata", "docs", "release"}, folder)
}

func (f Files) hash() string {
	sum := sha256.New()
	_, _ = fmt.Fprintln(sum, runtime.Version()) // a hash takes all that it is given
	for _, name := range f.names() {
		_, _ = fmt.Fprintf(sum, "%s %d %s", name, len(f[name]), f[name])
	}
	return fmt.Sprintf("%.10x", sum.Sum(nil))
}

// keep puts the files into the cache in one step, and clears out old builds.
func (f Files) keep(dir string) error {
	cache := filepath.Dir(dir)
	if err := os.MkdirAll(cache, 0o700); err != nil {
		return err
	}
	entries, _ := os.ReadDir(cache) // pruning is a courtesy
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keepFor {
			_ = os.RemoveAll(filepath.Join(cache, entry.Name()))
		}
	}
	fresh, err := os.MkdirTemp(cache, "new-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(fresh) }()
	if err := f.Write(fresh); err != nil {
		return err
	}
	return errors.Join(os.RemoveAll(dir), os.Rename(fresh, dir))
}
