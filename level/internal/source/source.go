// Package source opens the files that a level is made of, within the limits that the readers share.
package source

import (
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/world"
)

const (
	// MaxDepth is how deep the elements of a file may be nested.
	MaxDepth = 100
	// maxBytes bounds the files of one reading together.
	maxBytes = 2 * textfile.MaxSize
)

// Files opens the files that a level refers to.
type Files struct {
	FS     fs.FS    // nil for the operating system's files
	Opened []string // in order, found or not
	bytes  int
}

// Resolve returns the name of the file that ref means in the file from.
func (f *Files) Resolve(from, ref string) string {
	ref = strings.ReplaceAll(ref, `\`, "/")
	switch {
	case path.IsAbs(ref) || filepath.IsAbs(ref):
		return ref
	case f.FS == nil:
		return filepath.Join(filepath.Dir(from), filepath.FromSlash(ref))
	}
	return path.Join(path.Dir(from), ref)
}

// Folder returns the folder of a file, with slashes, and by its own name even if it is the current one.
func (f *Files) Folder(name string) string {
	if whole, err := filepath.Abs(name); err == nil && f.FS == nil {
		name = filepath.ToSlash(whole)
	}
	return path.Dir(name)
}

// Open reads a file by its resolved name.
func (f *Files) Open(name string) (*File, error) {
	data, err := f.read(name)
	if err != nil {
		f.Opened = append(f.Opened, name)
		return nil, err
	}
	return f.Add(name, data)
}

func (f *Files) read(name string) ([]byte, error) {
	if f.FS != nil && !fs.ValidPath(name) {
		return nil, textfile.Errorf(name, 0, "it lies outside the file system that the level is read from")
	}
	if f.FS != nil {
		return textfile.ReadFS(f.FS, name)
	}
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() { // a pipe would never end
		return nil, textfile.Errorf(name, 0, "it is not an ordinary file")
	}
	return textfile.Read(name)
}

// Add takes a file that has been read already.
func (f *Files) Add(name string, data []byte) (*File, error) {
	f.Opened = append(f.Opened, name)
	if len(data) > textfile.MaxSize {
		return nil, textfile.Errorf(name, 0, "the file is larger than the limit of %d MiB", textfile.MaxSize>>20)
	}
	f.bytes += len(data)
	if f.bytes > maxBytes {
		return nil, textfile.Errorf(name, 0, "the level's files together are larger than the limit of %d MiB", maxBytes>>20)
	}
	return &File{Name: name, Text: textfile.Decode(data)}, nil
}

// File is the text of one file.
type File struct{ Name, Text string }

// At returns a place in f.
func (f *File) At(offset int) Place { return Place{f, offset} }

// Place is a byte of a file.
type Place struct {
	File   *File
	Offset int
}

// Errorf returns an error that names the place.
func (p Place) Errorf(format string, args ...any) error {
	before := p.File.Text[:min(max(p.Offset, 0), len(p.File.Text))]
	return &textfile.Error{
		File: p.File.Name, Line: 1 + strings.Count(before, "\n"), Column: len(before) - strings.LastIndexByte(before, '\n'),
		Err: fmt.Errorf(format, args...),
	}
}

// Number reads a number, and reports whether it is one that a world can hold.
func Number(text string) (float64, bool) {
	v, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return v, err == nil && math.Abs(v) <= world.MaxCoord
}

// Faults keeps the first error of a reading, so that values can be read without a check after each.
type Faults struct{ Err error }

// Fail records an error, unless there is one.
func (f *Faults) Fail(at Place, format string, args ...any) {
	if f.Err == nil {
		f.Err = at.Errorf(format, args...)
	}
}

// Within fails if a count is over its limit. what has a %d for the limit. It reports whether there is no fault so far.
func (f *Faults) Within(at Place, count, limit int, what string) bool {
	if count > limit {
		f.Fail(at, what+", which is the limit", limit)
	}
	return f.Err == nil
}
