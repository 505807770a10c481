package source

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loikka/loikka/internal/format/textfile"
)

// This file finds the project that an engine's scene lies in, and its files.

// MaxProjectFiles bounds the files and folders that are looked through for one that a scene refers to.
const MaxProjectFiles = 1 << 19

// Join returns the name of a file in a folder.
func (f *Files) Join(folder, name string) string {
	if f.FS == nil {
		return filepath.Join(folder, filepath.FromSlash(name))
	}
	return path.Join(folder, name)
}

// Exists reports whether there is a file or a folder of that name.
func (f *Files) Exists(name string) bool {
	_, err := f.stat(name)
	return err == nil
}

func (f *Files) stat(name string) (fs.FileInfo, error) {
	if f.FS == nil {
		return os.Stat(name)
	}
	return fs.Stat(f.FS, name)
}

// Above returns the nearest folder above a file that holds an entry of some name.
func (f *Files) Above(name, entry string) (folder string, found bool) {
	folder = f.Join(name, "..")
	for range strings.Count(f.Folder(name), "/") + 2 {
		if f.Exists(f.Join(folder, entry)) {
			return folder, true
		}
		folder = f.Join(folder, "..")
	}
	return "", false
}

// Nearest returns the files whose names end in some way, in the nearest folder above a file that has any.
// It goes up no further than the root of a repository.
func (f *Files) Nearest(name, ending string) (found []string) {
	const mostFolders = 6
	folder := f.Join(name, "..")
	for range min(strings.Count(f.Folder(name), "/")+2, mostFolders) {
		found = slices.DeleteFunc(f.in(folder), func(file string) bool { return !strings.HasSuffix(file, ending) })
		if len(found) > 0 || f.Exists(f.Join(folder, ".git")) {
			break
		}
		folder = f.Join(folder, "..")
	}
	return found
}

// Walk visits the ordinary files below a folder, but for hidden ones and those that cannot be listed.
func (f *Files) Walk(folder string, visit func(name string)) error {
	files, root := f.FS, folder
	if files == nil {
		files, root = os.DirFS(folder), "."
	}
	count := 0
	return fs.WalkDir(files, root, func(name string, entry fs.DirEntry, err error) error {
		count++
		switch {
		case count > MaxProjectFiles:
			return fmt.Errorf("the folder %s has more than %d files, which is the limit", folder, MaxProjectFiles)
		case err != nil || entry.IsDir() && name != root && entry.Name()[0] == '.':
			return fs.SkipDir
		case entry.Type().IsRegular() && f.FS == nil:
			visit(f.Join(folder, name))
		case entry.Type().IsRegular():
			visit(name)
		}
		return nil
	})
}

// Head returns the start of an ordinary file, or nothing.
func (f *Files) Head(name string) string {
	const enough = 512
	open := func(name string) (fs.File, error) { return os.Open(name) }
	if f.FS != nil {
		open = f.FS.Open
	}
	if info, err := f.stat(name); err != nil || !info.Mode().IsRegular() { // a pipe would never open
		return ""
	}
	file, err := open(name)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }() // it was only read
	data, _ := io.ReadAll(io.LimitReader(file, enough))
	return textfile.Decode(data)
}

// Bytes reads a file that is not text.
func (f *Files) Bytes(name string) ([]byte, error) {
	f.Opened = append(f.Opened, name)
	return f.read(name)
}

// Stem returns the name of a file with no folder or extension.
func Stem(name string) string {
	name = path.Base(filepath.ToSlash(name))
	return strings.TrimSuffix(name, path.Ext(name))
}

// Beside returns the files in the folder of one.
func (f *Files) Beside(name string) []string { return f.in(f.Join(name, "..")) }

func (f *Files) in(folder string) (files []string) {
	var entries []fs.DirEntry
	if f.FS == nil {
		entries, _ = os.ReadDir(folder) // one that cannot be listed holds nothing
	} else {
		entries, _ = fs.ReadDir(f.FS, folder)
	}
	for _, entry := range entries {
		if !entry.IsDir() {
			files = append(files, f.Join(folder, entry.Name()))
		}
	}
	return files
}
