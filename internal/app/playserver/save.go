package playserver

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/loikka/loikka/internal/format/presettext"
	"github.com/loikka/loikka/internal/format/safefile"
	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/platformer"
	"github.com/loikka/loikka/preset"
)

// maxPreset bounds the body of a request to save.
const maxPreset = 256 << 10

var errUnseen = errors.New("a file has just changed on disk, so nothing was saved; look at it, and save again")

// putPreset saves the parameters in a request, and answers with what it did. If-Match names the revision that they were tuned from.
func (s *Server) putPreset(w http.ResponseWriter, r *http.Request) {
	tuned, err := readValues(http.MaxBytesReader(w, r.Body, maxPreset))
	if err != nil {
		http.Error(w, strings.TrimSpace(err.Error()), http.StatusBadRequest)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	served := presettext.ValuesOf(s.params)
	s.refresh()
	said := ""
	if seen := r.Header.Get("If-Match"); seen != "" && seen != strconv.FormatInt(s.revision, 10) {
		err = errUnseen
	} else {
		said, err = s.savePreset(served, tuned)
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusConflict)
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = fmt.Fprint(w, said) // only a page that has gone can make it fail
}

func readValues(body io.Reader) (presettext.Values, error) {
	var values presettext.Values
	if err := json.NewDecoder(body).Decode(&values); err != nil {
		return nil, fmt.Errorf("the parameters are not JSON: %w", err)
	}
	p, err := values.Params()
	if err == nil {
		_, err = platformer.New(p)
	}
	return presettext.ValuesOf(p), err
}

// savePreset makes the changes from the served values to the tuned ones in the file, as that is now.
func (s *Server) savePreset(served, tuned presettext.Values) (said string, err error) {
	file := s.source.PresetFile
	data, err := textfile.Read(file)
	if err != nil {
		return "", fmt.Errorf("nothing was saved: %w", err)
	}
	onDisk, err := preset.Parse(file, data)
	if err != nil {
		return "", fmt.Errorf("nothing was saved, for the file has edits that cannot be read: %w", err)
	}
	had, want := presettext.ValuesOf(onDisk), presettext.ValuesOf(onDisk)
	maps.DeleteFunc(want, func(key string, _ any) bool { return served[key] != nil && tuned[key] == nil })
	changed := len(had) - len(want)
	for key, value := range tuned {
		if value != served[key] && value != had[key] {
			want[key] = value
			changed++
		}
	}
	if changed > 0 {
		if data, err = editPreset(file, data, want); err == nil {
			err = safefile.Write(file, data)
		}
		if err != nil {
			return "", err
		}
	}
	// A value of the command line that has been tuned must not be laid over the file again.
	s.source.Sets = slices.DeleteFunc(slices.Clone(s.source.Sets), func(set string) bool {
		key, _, _ := strings.Cut(set, "=")
		return tuned[strings.TrimSpace(key)] != served[strings.TrimSpace(key)]
	})
	s.read()
	said = fmt.Sprintf("Saved %s: %s changed.", file, words.Count(changed, "value"))
	if len(s.source.Sets) > 0 {
		said += " What --set gave is not written: " + strings.Join(s.source.Sets, ", ") + "."
	}
	return said, nil
}
