package tiled_test

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/level/tiled"
)

var public = flag.Bool("public", false, "have Tiled export every public map too")

// summary is all that is read from a map, as text.
func summary(file string) (string, error) {
	lv, err := tiled.ParseWith(file, testkit.Must(os.ReadFile(file)), level.ReadOptions{Data: true, Draft: true})
	if err != nil {
		return "", err
	}
	var all strings.Builder
	all.Write(text.Marshal(lv))
	for _, l := range lv.Data.Layers {
		fmt.Fprintf(&all, "%s %v %.2f %.2f\n", l.Name, l.Hidden, l.Opacity, l.Parallax)
		var tiles []string // an infinite map's chunks may be cut anew
		for _, t := range l.Tiles {
			tiles = append(tiles, fmt.Sprintln(t.ID, t.Class, filepath.Base(t.Image), t.From, len(t.Frames), t.Box.Min, t.Flip))
		}
		slices.Sort(tiles)
		all.WriteString(strings.Join(tiles, ""))
		for _, o := range l.Objects {
			fmt.Fprintf(&all, "%s %s %.1f %d\n", o.Name, o.Class, o.Anchor, len(o.Fields))
		}
	}
	return all.String(), nil
}

func TestTiledsOwnJSONReadsAsItsXML(t *testing.T) {
	program, err := exec.LookPath("tiled")
	if err != nil {
		testkit.Missing(t, "Tiled")
	}
	source := filepath.Join(testkit.Root(t), "levels")
	if *public {
		source = testkit.Shared(t, "levels/tiled")
	}
	dir, same := t.TempDir(), 0
	testkit.Must(0, os.CopyFS(dir, os.DirFS(source)))
	testkit.Must(0, filepath.WalkDir(dir, func(file string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(file) != ".tmx" {
			return err
		}
		want, err := summary(file)
		export := exec.CommandContext(t.Context(), program, "--export-map", "json", file, file+".tmj")
		export.Env = append(os.Environ(), "QT_QPA_PLATFORM=offscreen", "HOME="+dir)
		if refusal := errors.Join(err, export.Run()); refusal != nil {
			t.Logf("%s is refused by one or the other: %v", file, refusal)
			return nil
		}
		if got, err := summary(file + ".tmj"); got != want {
			a, b := strings.Split(got, "\n"), strings.Split(want, "\n")
			for len(a) > 1 && len(b) > 1 && a[0] == b[0] {
				a, b = a[1:], b[1:]
			}
			t.Errorf("%s: the JSON has %q and the XML %q; %v", file, a[0], b[0], err)
		} else {
			same++
		}
		return nil
	}))
	if t.Logf("%d maps read the same", same); same == 0 {
		t.Error("no map was compared")
	}
}
