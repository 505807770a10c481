//go:build engines

package main

import (
	"io"
	"regexp"
	"strings"
	"testing"
)

// The run itself fails unless the bodies end in each host where they do in Go.
func TestHostsAreTimedAndGodotIsJudged(t *testing.T) {
	var out strings.Builder
	if err := run(options{rounds: 1, runs: 1, peerBodies: 40, scenes: 2, engines: true}, &out, io.Discard); err != nil {
		t.Fatal(err)
	}
	for _, row := range []string{
		`C, batched \| [1-9]\d* `, `Node, batched \| [1-9].* Rapier \| [1-9]`, `LoikkaBody2D \| [1-9].*slide. \| [1-9]`,
		`Godot, by its guide`, `Losing a lift( \| \d){5} `,
	} {
		if !regexp.MustCompile(row).MatchString(out.String()) {
			t.Errorf("no row matches %q in\n%s", row, &out)
		}
	}
}
