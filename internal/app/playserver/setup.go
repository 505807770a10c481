// Package playserver gives the playground its levels and its preset. It reads them
// again when their files change, and saves the preset and the legend.
package playserver

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/app/play"
	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/internal/format/presettext"
	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/load"
	"github.com/loikka/loikka/levels"
	"github.com/loikka/loikka/platformer"
)

// Source is what the command line named, and how to read it.
type Source struct {
	Levels      []string // with none, the page gets Loikka's own
	Preset      string   // a name or a file
	PresetFile  string   // the preset that may be written, if any
	Sets        []string // changes to the preset, as KEY=VALUE
	Legend      string   // a name or a file
	ProjectFile string
	Teach       bool // unclear levels open too, and the page may add to the legend
	ShowArt     bool

	ReadLevels func(path string, opts level.ReadOptions) ([]*level.Level, error)
	ReadParams func(sets []string) (platformer.Params, error)
}

func (s *Source) feel() string {
	path, err := filepath.Abs(s.PresetFile)
	if s.PresetFile == "" || err != nil {
		return s.Preset
	}
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(path)))
}

// Setup is setup.json.
type Setup struct {
	Revision   int64             `json:"revision"` // counts the changes on disk; 0 in a static site
	Levels     []SetupLevel      `json:"levels"`
	Params     presettext.Values `json:"params"`
	Feel       string            `json:"feel"`                 // tells the preset from others, whatever its values
	PresetFile string            `json:"presetFile,omitempty"` // the one that the server may write
	Errors     []string          `json:"errors"`               // of the files as they are now; the rest is their last good content
	Lesson     Lesson            `json:"lesson"`
	ShowArt    bool              `json:"showArt"`
}

// SetupLevel is a level in the page's list.
type SetupLevel struct {
	Name     string       `json:"name"`
	Level    *level.Level `json:"level"`
	Course   string       `json:"course,omitempty"` // the preset that it is the test course of
	Warnings []string     `json:"warnings"`

	// These are for a level that an editor saved, which has art to fetch.
	Teachable bool     `json:"teachable,omitempty"`
	Question  string   `json:"question,omitempty"` // what stands in the way of a verdict
	Guesses   []string `json:"guesses,omitempty"`
	Notes     []string `json:"notes,omitempty"`

	art func() *artist
}

// entries reads the levels of a file, and checks that they can be played. One of them
// must have a start, or that is asked for; the other rooms of a project are given one.
func (s *Source) entries(file string, legend *level.Legend, p platformer.Params) (entries []SetupLevel, err error) {
	read, err := s.ReadLevels(file, level.ReadOptions{Legend: legend, Draft: s.Teach, Data: s.Teach})
	if err != nil && s.Teach { // it may only have too much to draw
		read, err = s.ReadLevels(file, level.ReadOptions{Legend: legend})
	}
	if err != nil {
		return nil, err
	}
	// The room that the game starts in comes first.
	first := slices.IndexFunc(read, func(lv *level.Level) bool { return lv.Start != nil })
	noStart := ""
	if first < 0 && len(read) > 0 && read[0].Data != nil {
		first, noStart = 0, "it is unclear where the player starts"
	}
	if first < 0 {
		return nil, textfile.Errorf(file, 1, "%w; mark one (S in a text level), or give --start COL,ROW", level.ErrNoStart)
	}
	for _, lv := range slices.Concat(read[first:first+1], read[:first], read[first+1:]) {
		if err := play.EnsureStart(lv); err != nil {
			return nil, err
		}
		if _, err := game.New(lv, p); err != nil {
			return nil, err
		}
		entry := SetupLevel{Name: lv.Name, Level: lv, Warnings: lv.Warnings, Question: strings.TrimSuffix(cmp.Or(lv.Question, noStart, lv.Misplaced), ".")}
		if lv.Data != nil {
			entry.Teachable, entry.Guesses, entry.Notes = true, lv.Guesses, lv.Notes
			entry.art = sync.OnceValue(func() *artist { return newArtist(lv.Data) })
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// own returns Loikka's levels that match a pattern: those with things that change first, and then the plainest.
func own(pattern string) (entries []SetupLevel, err error) {
	names, err := fs.Glob(levels.FS(), pattern)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		read, err := load.FS(levels.FS(), name, nil)
		if err != nil {
			return nil, err
		}
		for _, lv := range read {
			entry := SetupLevel{Name: "loikka/" + lv.Name, Level: lv}
			if path.Dir(name) != "." {
				entry.Course = strings.TrimSuffix(path.Base(name), path.Ext(name))
			}
			entries = append(entries, entry)
		}
	}
	slices.SortStableFunc(entries, func(a, b SetupLevel) int {
		presets := platformer.PresetNames()
		return cmp.Or(slices.Index(presets, a.Course)-slices.Index(presets, b.Course), rules(a.Level)-rules(b.Level))
	})
	return entries, nil
}

// rules counts the things in a level that a newcomer has to learn. A level with bricks or crumbles counts for less than any, to show them off.
func rules(lv *level.Level) (n int) {
	for i := range lv.Things {
		if meaning.Of(lv.Things[i].Is).Bound == meaning.Fleeting {
			return -1
		}
		if t := &lv.Things[i]; t.Changes() || meaning.Of(t.Is).Bound == meaning.Opener {
			n++
		}
	}
	return n
}
