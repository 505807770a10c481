package playserver

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/loikka/loikka/internal/format/presettext"
	"github.com/loikka/loikka/internal/format/project"
	"github.com/loikka/loikka/internal/format/safefile"
	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/load"
)

// This file takes the lines of legend that the user gives in the page. They hold at once, and are written only on Save.

const (
	maxTaught      = 1000
	maxLessonBytes = 16 << 10
)

// Lesson is what the page has been taught, and where Save would put it.
type Lesson struct {
	Lines []string `json:"lines"`
	File  string   `json:"file"`
	// Project is the project's file in which Save can name the legend, if that is not done yet.
	Project string `json:"project,omitempty"`
}

func (s *Source) hasLegendFile() bool {
	return s.Legend != "" && !slices.Contains(level.LegendNames(), s.Legend)
}

// folder returns the project's folder, or else the one that holds all the levels.
func (s *Source) folder() string {
	dir := filepath.Dir(cmp.Or(s.ProjectFile, s.Levels[0]))
	for _, file := range s.Levels {
		if within, err := filepath.Rel(dir, filepath.Dir(file)); s.ProjectFile == "" && err == nil {
			for ; strings.HasPrefix(within+string(filepath.Separator), ".."+string(filepath.Separator)); within = within[min(3, len(within)):] {
				dir = filepath.Join(dir, "..")
			}
		}
	}
	return dir
}

func isMissing(file string) bool {
	_, err := os.Lstat(file)
	return errors.Is(err, fs.ErrNotExist)
}

func (s *Server) lesson() Lesson {
	src := &s.source
	l := Lesson{Lines: slices.Clone(s.taught), File: src.Legend}
	if len(src.Levels) == 0 || src.hasLegendFile() {
		return l
	}
	l.File = filepath.Join(src.folder(), "loikka.legend")
	for n := 2; !isMissing(l.File) && n < 100; n++ { // one that has not been read is left alone
		l.File = filepath.Join(src.folder(), fmt.Sprintf("loikka-%d.legend", n))
	}
	if file := filepath.Join(src.folder(), project.FileName); src.Legend == "" && (src.ProjectFile != "" || isMissing(file)) {
		l.Project = cmp.Or(src.ProjectFile, file)
	}
	return l
}

// legendText returns the legend's file as it would be with more lines.
func (s *Server) legendText(lines []string) (string, error) {
	text := ""
	if s.source.hasLegendFile() {
		data, err := textfile.Read(s.source.Legend)
		if err != nil {
			return "", err
		}
		if text = string(data); !utf8.Valid(data) || strings.ContainsRune(text, 0) {
			text = textfile.Decode(data)
		}
	} else if s.source.Legend != "" {
		text = "use " + s.source.Legend + "\n"
	}
	newline := "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += newline
	}
	return text + strings.Join(lines, newline) + newline, nil
}

func (s *Server) readLegend(lines []string) (*level.Legend, error) {
	if len(lines) == 0 && s.source.Legend == "" {
		return nil, nil
	}
	if len(lines) == 0 {
		return load.Legend(s.source.Legend)
	}
	text, err := s.legendText(lines)
	if err != nil {
		return nil, err
	}
	return level.ParseLegend(s.lesson().File, []byte(text))
}

// patchLegend adds a line, in place of any for the same mark, or takes one back.
func (s *Server) patchLegend(w http.ResponseWriter, r *http.Request) {
	var change struct{ Add, Remove string }
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxLessonBytes)).Decode(&change)
	if err == nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		err = s.teach(strings.TrimSpace(change.Add), change.Remove)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
	}
}

func (s *Server) teach(add, remove string) error {
	if strings.ContainsAny(add, "\r\n") || len(s.taught) >= maxTaught || len(s.source.Levels) == 0 {
		return fmt.Errorf("a legend takes one line at a time, at most %d, and needs a level", maxTaught)
	}
	lines := slices.DeleteFunc(slices.Clone(s.taught), func(line string) bool { return line == remove || markOf(line) == markOf(add) })
	if add != "" {
		lines = append(lines, add)
	}
	legend, err := s.readLegend(lines)
	if err != nil {
		return err
	}
	for _, file := range s.source.Levels {
		if _, err := s.source.entries(file, legend, s.params); err != nil && s.failed[file] == "" {
			return err
		}
	}
	s.taught = lines
	s.read()
	return nil
}

// markOf returns what a line of a legend is about. There is one start, wherever it is placed.
func markOf(line string) string {
	legend, err := level.ParseLegend("", []byte(line))
	if err != nil || len(legend.Rules) != 1 {
		return line
	}
	rule := legend.Rules[0]
	if rule.By == level.ByPlace && rule.Means[0].Is == level.Start {
		return string(level.Start)
	}
	return string(rule.By) + " " + rule.Match
}

// putLegend saves the lines. The request names the files that the user has agreed to.
func (s *Server) putLegend(w http.ResponseWriter, r *http.Request) {
	var agreed Lesson
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxLessonBytes)).Decode(&agreed); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	said, err := s.saveLegend(r, agreed)
	if err != nil {
		http.Error(w, err.Error(), http.StatusConflict)
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = fmt.Fprint(w, said) // only a page that has gone can make it fail
}

func (s *Server) saveLegend(r *http.Request, agreed Lesson) (said string, err error) {
	defer s.read()
	l := s.lesson()
	switch {
	case len(l.Lines) == 0:
		return "", errors.New("there is nothing new to save")
	case agreed.File != l.File || agreed.Project != "" && agreed.Project != l.Project || !s.source.hasLegendFile() && !isMissing(l.File):
		return "", errUnseen
	}
	text, err := s.legendText(l.Lines)
	if err == nil {
		_, err = level.ParseLegend(l.File, []byte(text))
	}
	if err == nil {
		err = safefile.Write(l.File, []byte(text))
	}
	if err != nil {
		return "", fmt.Errorf("nothing was saved: %w", err)
	}
	said = fmt.Sprintf("Added %s to %s.", words.Count(len(l.Lines), "line"), l.File)
	s.source.Legend, s.taught = l.File, nil
	if agreed.Project != "" {
		if err := s.nameInProject(r, l); err != nil {
			return "", fmt.Errorf("%s But %s was not written: %w", said, l.Project, err)
		}
		return said + " The commands find it through " + l.Project + ".", nil
	}
	if s.source.ProjectFile == "" || l.Project != "" {
		said += " Give it to the commands with --legend."
	}
	return said, nil
}

// nameInProject makes the project's file name the legend. A new one is as loikka init writes it.
func (s *Server) nameInProject(r *http.Request, l Lesson) error {
	if s.source.ProjectFile == "" {
		survey, err := project.Survey(r.Context(), filepath.Dir(l.Project), l.File, s.source.Preset)
		if err != nil {
			return err
		}
		s.source.ProjectFile = l.Project
		return safefile.Write(l.Project, survey.Marshal())
	}
	data, err := textfile.Read(l.Project)
	if err != nil {
		return err
	}
	doc, name := document(textfile.Decode(data)), filepath.Base(l.File)
	if _, stated := doc.find("legend"); stated {
		return fmt.Errorf("it names a legend already; to use this one, write there: legend = %s", presettext.Literal(name))
	}
	return safefile.Write(l.Project, []byte(doc.with("legend", name)))
}
