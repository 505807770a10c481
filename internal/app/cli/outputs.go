package cli

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/platformer"
)

// fileKind is a kind of file that the command writes.
type fileKind struct {
	name      string
	extension string
	is        func(path string) bool // reports whether a file that is not empty is of this kind
}

var (
	pictureFile = fileKind{"a picture", ".png", startsWith("\x89PNG")}
	replayFile  = fileKind{"a replay", ".replay", startsWith(`"loikka_replay"`)}
	levelFile   = fileKind{"a text level", ".txt", isTextLevel}
)

// startsWith tells files by what stands near the start of each.
func startsWith(signature string) func(path string) bool {
	return func(path string) bool { return bytes.Contains(headOf(path), []byte(signature)) }
}

func isTextLevel(path string) bool {
	data, err := os.ReadFile(path)
	if err == nil {
		_, err = text.Parse(path, data, nil)
	}
	return err == nil
}

// outputFlags are the flags that name a file to write, in any command.
var outputFlags = map[string]fileKind{"png": pictureFile, "save": replayFile, "out": levelFile}

// checkOutputs refuses, before any work is done, an output that would replace
// another file of the command line, or a file of another kind.
func checkOutputs(command *kong.Context) error {
	values := valuesOf(command)
	for _, output := range values {
		kind, isOutput := outputFlags[output.Name]
		if !isOutput || output.Target.String() == "" {
			continue
		}
		var others []string
		for _, other := range values {
			if other != output {
				others = append(others, textsOf(other)...)
			}
		}
		others = slices.DeleteFunc(others, isBuiltIn)
		if err := kind.mayReplace(output.Target.String(), others); err != nil {
			return fmt.Errorf("--%s %w", output.Name, err)
		}
	}
	return nil
}

func isBuiltIn(name string) bool {
	return slices.Contains(platformer.PresetNames(), name) || slices.Contains(level.LegendNames(), name)
}

// mayReplace refuses to write at a path that is one of the others, or that holds a file of another kind.
func (k fileKind) mayReplace(path string, others []string) error {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return nil
	}
	for _, other := range others {
		otherInfo, _ := os.Stat(other)
		if filepath.Clean(other) == filepath.Clean(path) || os.SameFile(info, otherInfo) {
			return fmt.Errorf("%s would replace a file that this command also uses; name another", path)
		}
	}
	if len(headOf(path)) > 0 && !k.is(path) {
		return fmt.Errorf("%s would replace a file that is not %s; name another, or delete that one", path, k.name)
	}
	return nil
}

// headOf returns the start of a file, or nothing if there is no file to read.
func headOf(path string) []byte {
	f, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer f.Close() //nolint:errcheck // it was only read
	head, _ := io.ReadAll(io.LimitReader(f, 256))
	return head
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// outputNames gives each level's files a name of their own in a folder.
type outputNames map[string]bool

// path returns where a level's file of that kind goes, if the flag's value is target.
func (used outputNames) path(target string, lv *level.Level, kind fileKind) (string, error) {
	if target == "" {
		return "", nil
	}
	if isFolder(target) {
		file, part, _ := strings.Cut(filepath.Base(lv.Name), "#")
		stem := strings.TrimSuffix(strings.TrimSuffix(file, filepath.Ext(file))+"-"+part, "-")
		name := stem + kind.extension
		for n := 2; used[strings.ToLower(name)]; n++ {
			name = fmt.Sprintf("%s-%d%s", stem, n, kind.extension)
		}
		used[strings.ToLower(name)] = true
		target = filepath.Join(target, name)
	}
	return target, kind.mayReplace(target, lv.Files)
}
