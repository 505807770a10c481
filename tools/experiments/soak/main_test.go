package main

import (
	"errors"
	"io"
	"strings"
	"testing"
)

func TestShortSoak(t *testing.T) {
	var out strings.Builder
	s := soak{want: 200_000, out: &out, progress: io.Discard}
	if s.run(2); s.ticks < s.want || s.failures != 0 {
		t.Error(out.String())
	}
}

func TestFailuresAreCountedAndPrinted(t *testing.T) {
	var out strings.Builder
	s := soak{out: &out, progress: io.Discard}
	if s.add(7, []error{errors.New("one"), errors.New("two")}); s.failures != 2 || out.String() != "one\ntwo\n" {
		t.Errorf("%v, after %q", &s, out.String())
	}
}
