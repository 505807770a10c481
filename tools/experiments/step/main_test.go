package main

import (
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

func TestOneRound(t *testing.T) {
	if _, err := releaseFiles(testkit.Root(t)); err != nil {
		t.Skip(err) // a copy with no history
	}
	var table strings.Builder
	if err := run(testkit.Root(t), 1, &table); err != nil || strings.Count(table.String(), "`StepAll`") != 2 {
		t.Errorf("%v in\n%s", err, &table)
	}
}
