package main

import (
	"strings"
	"testing"
)

func TestFewCoursesAreUndecided(t *testing.T) {
	var out strings.Builder
	if err := courses(settings{first: 1, count: 40, out: &out}); err != nil {
		t.Error(err)
	}
	// The generator's own measure of a character must agree with both halves of the solver.
	for line := range strings.Lines(out.String()) {
		cells := strings.Split(line, "|")
		if strings.Contains(line, "finished") && cells[5] != " 0 " || strings.Contains(line, "miss by") && cells[4] != " 0 " {
			t.Errorf("a course is not what it was built to be: %s", line)
		}
	}
}

func TestBrokenLevelsAreMended(t *testing.T) {
	if err := mending(settings{first: 1, count: 6, budget: 600_000, out: &strings.Builder{}}); err != nil {
		t.Error(err)
	}
}
