package flyserver

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"sync"

	"github.com/loikka/loikka/internal/app/fly"
	"github.com/loikka/loikka/internal/app/site"
)

// Setup is what the page starts from. It is served as setup.json, and the scene as scene.glb.
type Setup struct {
	Scene string // its file's name, or empty
	Hash  string // of the last good reading
	Live  bool   // it may change, so the page is to keep asking
	Error string // why the last save could not be read
	// Bird is a flyer from a file.
	Bird *fly.Preset `json:",omitempty"`
}

// Server holds the last good reading of a scene. It looks at the files only when the page asks.
type Server struct {
	path string
	warn func(format string, args ...any)

	mu     sync.Mutex
	setup  Setup
	glb    []byte
	stamps site.Stamps
}

// New reads a scene, unless path is empty. warn is told of its warnings, and of each later save that cannot be read.
func New(path string, bird *fly.Preset, warn func(format string, args ...any)) (*Server, error) {
	s := &Server{path: path, warn: warn, setup: Setup{Bird: bird}}
	if path == "" {
		return s, nil
	}
	s.setup.Scene, s.setup.Live = filepath.Base(path), true
	return s, s.read()
}

func (s *Server) read() error {
	s.stamps = site.Stamps{}
	scene, glb, err := Load(s.path, s.stamps.Add)
	if err != nil {
		s.setup.Error = err.Error()
		return err
	}
	for _, warning := range scene.Warnings {
		s.warn("%s: %s", s.path, warning)
	}
	s.glb, s.setup.Hash, s.setup.Error = glb, fmt.Sprintf("%.8x", sha256.Sum256(glb)), ""
	return nil
}

func (s *Server) files(live bool) site.Files {
	s.mu.Lock()
	defer s.mu.Unlock()
	if live && s.stamps.Changed() {
		if err := s.read(); err != nil {
			s.warn("%v", err)
		}
	}
	setup := s.setup
	setup.Live = setup.Live && live
	files := site.Files{}
	files["setup.json"], _ = json.Marshal(setup) // parameters are checked to be numbers
	if s.glb != nil {
		files["scene.glb"] = s.glb
	}
	return files
}

// Files returns what a static copy of the page needs beside it.
func (s *Server) Files() site.Files { return s.files(false) }

// Handler serves the setup and the scene as they are now. All else goes to page.
func (s *Server) Handler(page http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", page)
	for _, route := range []string{"/setup.json", "/scene.glb"} {
		mux.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) { s.files(true).ServeHTTP(w, r) })
	}
	return mux
}
