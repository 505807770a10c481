// Package textfile reads text as people's editors and spreadsheets save it.
package textfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// MaxSize is the size of the largest file that is read, in bytes.
const MaxSize = 64 << 20

// Error is a fault at a place in a file. Line and Column count from 1, and are 0 if unknown.
type Error struct {
	File         string
	Line, Column int
	Err          error
}

// Errorf returns an Error for a whole line.
func Errorf(file string, line int, format string, args ...any) error {
	return &Error{File: file, Line: line, Err: fmt.Errorf(format, args...)}
}

func (e *Error) Error() string {
	switch {
	case e.Column > 0:
		return fmt.Sprintf("%s:%d:%d: %v", e.File, e.Line, e.Column, e.Err)
	case e.Line > 0:
		return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err)
	}
	return fmt.Sprintf("%s: %v", e.File, e.Err)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Read reads a file by its path, up to MaxSize.
func Read(path string) ([]byte, error) {
	f, err := os.Open(path)
	return readAll(path, f, err)
}

// ReadFS reads a file from a file system, up to MaxSize.
func ReadFS(fsys fs.FS, name string) ([]byte, error) {
	f, err := fsys.Open(name)
	return readAll(name, f, err)
}

func readAll(name string, f fs.File, err error) ([]byte, error) {
	var data []byte
	if err == nil {
		data, err = readLimited(f)
		err = errors.Join(err, f.Close())
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, &Error{File: name, Err: err}
	}
	return data, nil
}

func readLimited(f fs.File) ([]byte, error) {
	var data bytes.Buffer
	var size int64 // 0 for a pipe, which has to be read to be measured
	if info, err := f.Stat(); err == nil {
		size = max(info.Size(), 0)
	}
	if size <= MaxSize {
		data.Grow(int(size) + bytes.MinRead + 1)
		var err error
		if size, err = data.ReadFrom(io.LimitReader(f, MaxSize+1)); err != nil {
			return nil, err
		}
	}
	if size > MaxSize {
		return nil, fmt.Errorf("the file is larger than the limit of %d MiB", MaxSize>>20)
	}
	return data.Bytes(), nil
}

// Decode returns data as UTF-8 with \n for each line end. It takes UTF-8 and
// UTF-16, with or without a byte-order mark, and anything else as Latin-1.
func Decode(data []byte) string {
	var text string
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), len(data) > 1 && data[0] != 0 && data[1] == 0:
		text = decode16(data, binary.LittleEndian)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), len(data) > 1 && data[0] == 0 && data[1] != 0:
		text = decode16(data, binary.BigEndian)
	case utf8.Valid(data):
		text = string(data)
	default:
		var b strings.Builder
		for _, c := range data {
			b.WriteRune(rune(c))
		}
		text = b.String()
	}
	text = strings.TrimSuffix(strings.TrimPrefix(text, "\ufeff"), "\x1a")
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

func decode16(data []byte, order binary.ByteOrder) string {
	var b strings.Builder
	b.Grow(len(data) / 2)
	for ; len(data) >= 2; data = data[2:] {
		r := rune(order.Uint16(data))
		if utf16.IsSurrogate(r) && len(data) >= 4 {
			r, data = utf16.DecodeRune(r, rune(order.Uint16(data[2:]))), data[2:]
		}
		b.WriteRune(r)
	}
	return b.String()
}

// LineAt returns the line, from 1, that holds a byte offset of text.
func LineAt(text string, offset int64) int {
	return 1 + strings.Count(text[:min(max(offset, 0), int64(len(text)))], "\n")
}
