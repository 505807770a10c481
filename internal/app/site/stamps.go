package site

import (
	"fmt"
	"os"
)

// Stamps remembers how files were, so that a server can tell when one has been saved.
type Stamps map[string]string

func stamp(file string) string {
	info, err := os.Stat(file)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.ModTime().UnixNano(), info.Size())
}

// Add notes a file. Do that before reading it, so that a save in between is seen.
func (s Stamps) Add(file string) { s[file] = stamp(file) }

// Changed reports whether any file has been saved, made or removed since it was noted.
func (s Stamps) Changed() bool {
	for file, was := range s {
		if stamp(file) != was {
			return true
		}
	}
	return false
}
