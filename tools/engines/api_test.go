package main

import (
	"go/format"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

// engines/conformance compiles and runs what is written. This needs only Go.
func TestEveryCallIsWrittenForEachLanguage(t *testing.T) {
	a := testkit.Must(readAPI(filepath.Join(testkit.Root(t), "engines", "internal", "flat")))
	exports := a.goExports(nativeHead, "export", func(*call) bool { return true })
	if _, err := format.Source([]byte(exports)); err != nil || len(a.calls) < 80 {
		t.Fatalf("there are %d calls: %v", len(a.calls), err)
	}
	for language, text := range map[string]string{"Go": exports, "C": a.header(), "Godot": a.godotTable(), "C#": a.csharp(), "TypeScript": a.tsCalls()} {
		for _, c := range a.calls {
			if want := language != "TypeScript" || c.only != "native"; strings.Contains(text, c.symbol()+"(") != want {
				t.Errorf("%s has %s: %v", language, c.symbol(), !want)
			}
		}
	}
}

func TestWhatCannotCrossIsRefused(t *testing.T) {
	for source, want := range map[string]string{
		"func Count(of map[string]int32) {}":              "Count: a map[string]int32 cannot cross",
		"func Names() []string { return nil }":            "Names: a []string cannot cross",
		"type Pair struct{ N int32; X float64 }":          "floats must come before integers",
		"type Padded struct{ X float64; N int32 }":        "an even number of integers",
		"type Way int32\nconst (A Way = iota; B Way = 7)": "one formula",
	} {
		_, err := readAPI(filepath.Dir(testkit.File(t, "flat.go", "package flat\n"+source)))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", source, err, want)
		}
	}
}
