package playserver

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"os"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/loikka/loikka/internal/app/rpc"
	"github.com/loikka/loikka/internal/format/presettext"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
)

// Server holds the last good reading of each file.
//
// The page asks a few times a second whether anything has changed, and only then are
// the files looked at. Unlike a watch, that also follows an editor that saves by
// renaming, a file that is gone for a while, and a network drive.
type Server struct {
	source  Source
	builtIn []SetupLevel

	mu       sync.Mutex
	params   platformer.Params
	legend   *level.Legend
	taught   []string                // lines of legend that are not saved yet
	levels   map[string][]SetupLevel // by what the command line said
	stamps   map[string]string       // of each file that was read
	errors   []error
	failed   map[string]string // the error of each level that could not be read
	revision int64
}

// New reads the files. An error holds one for each that is bad.
func New(source Source) (*Server, error) {
	s := &Server{source: source, params: platformer.Default(), levels: map[string][]SetupLevel{}, revision: time.Now().UnixMilli()}
	patterns := []string{"*.*", "courses/*"}
	for _, pattern := range patterns[min(len(source.Levels), 1):] {
		entries, err := own(pattern)
		if err != nil {
			return nil, err
		}
		s.builtIn = append(s.builtIn, entries...)
	}
	s.read()
	return s, errors.Join(s.errors...)
}

func stamp(file string) string {
	info, err := os.Stat(file)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.ModTime().UnixNano(), info.Size())
}

func (s *Server) read() {
	// A file is stamped before it is read, so that a save in between is seen next time.
	before := map[string]string{}
	for _, file := range slices.Concat(slices.Collect(maps.Keys(s.stamps)), s.source.Levels, []string{s.source.PresetFile, s.source.Legend}) {
		before[file] = stamp(file)
	}
	s.stamps, s.errors, s.failed = before, nil, map[string]string{}
	s.revision++
	if p, err := s.source.ReadParams(s.source.Sets); err != nil {
		s.errors = append(s.errors, err)
	} else {
		s.params = p
	}
	legend, err := s.readLegend(s.taught)
	if err != nil {
		s.errors = append(s.errors, err)
		return
	}
	s.legend = legend
	for _, file := range s.source.Levels {
		entries, err := s.source.entries(file, s.legend, s.params)
		if err != nil {
			s.errors, s.failed[file] = append(s.errors, err), err.Error()
			continue
		}
		s.levels[file] = entries
		for _, entry := range entries {
			for _, used := range entry.Level.Files {
				if _, known := s.stamps[used]; !known {
					s.stamps[used] = stamp(used)
				}
			}
		}
	}
}

// refresh reads the files again if one has changed. It is not known which files a level that failed would use, so that is tried again.
func (s *Server) refresh() {
	stale := false
	for file, was := range s.stamps {
		stale = stale || stamp(file) != was
	}
	for file, was := range s.failed {
		if !stale {
			_, err := s.source.entries(file, s.legend, s.params)
			stale = err == nil || err.Error() != was
		}
	}
	if stale {
		s.read()
	}
}

// Setup returns what the page starts from, as the files are now.
func (s *Server) Setup() Setup {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refresh()
	setup := Setup{Revision: s.revision, Params: presettext.ValuesOf(s.params), PresetFile: s.source.PresetFile, Feel: s.source.feel()}
	setup.Lesson, setup.ShowArt = s.lesson(), s.source.ShowArt
	named := map[string]bool{}
	for _, file := range s.source.Levels {
		for _, entry := range s.levels[file] {
			if !named[entry.Name] {
				setup.Levels, named[entry.Name] = append(setup.Levels, entry), true
			}
		}
	}
	setup.Levels = append(setup.Levels, s.builtIn...)
	for _, err := range s.errors {
		setup.Errors = append(setup.Errors, err.Error())
	}
	rpc.FillNils(&setup)
	return setup
}

// Handler serves the setup and the art, and takes the preset and the legend. All else goes to page.
func (s *Server) Handler(page http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", page)
	mux.HandleFunc("GET /setup.json", func(w http.ResponseWriter, r *http.Request) {
		setup := s.Setup()
		if r.URL.Query().Get("since") == strconv.FormatInt(setup.Revision, 10) {
			w.WriteHeader(http.StatusNoContent)
			return
		}
		sendJSON(w, setup)
	})
	if s.source.Teach {
		mux.HandleFunc("GET /art.json", s.getArt)
		mux.HandleFunc("GET /image", s.getImage)
		mux.HandleFunc("PATCH /legend", s.patchLegend)
		mux.HandleFunc("PUT /legend", s.putLegend)
	}
	if s.source.PresetFile != "" {
		mux.HandleFunc("PUT /preset", s.putPreset)
	}
	return mux
}

func sendJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // only a page that has gone can make it fail
}
