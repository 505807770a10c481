package main

import (
	"errors"
	"strings"
	"testing"
)

func TestShortSoak(t *testing.T) {
	var out strings.Builder
	if soak(0, 200_000, &out, check) != 0 || !strings.Contains(out.String(), " 0 failures") {
		t.Error(out.String())
	}
}

func TestFailuresAreCountedAndPrinted(t *testing.T) {
	var out strings.Builder
	failing := func(uint64) result { return result{7, []error{errors.New("one"), errors.New("two")}} }
	if n := soak(5, 1, &out, failing); n != 2 || out.String() != "one\ntwo\nseeds 5 to 5: 7 ticks in 100 worlds, 2 failures\n" {
		t.Errorf("%d failures, after %q", n, out.String())
	}
}
