package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

func TestTheReadmeProgramRuns(t *testing.T) {
	found := regexp.MustCompile("(?s)```go\n(package main.*?)```").FindSubmatch(testkit.Must(os.ReadFile("README.md")))
	if found == nil {
		t.Fatal("the README holds no program")
	}
	_, want, _ := strings.Cut(string(found[1]), "// prints: ")
	want, _, _ = strings.Cut(want, "\n")
	output := goOutput(t, nil, "run", testkit.File(t, "main.go", string(found[1])))
	if got := strings.TrimSpace(output); got != want {
		t.Errorf("it prints %q, and says that it prints %q", got, want)
	}
}

func TestLinksInTheDocsLeadSomewhere(t *testing.T) {
	links := 0
	for _, page := range append(testkit.Must(filepath.Glob("docs/*.md")), "README.md") {
		for _, link := range regexp.MustCompile(`\]\(([^)#:]+)(#[^)]*)?\)`).FindAllSubmatch(testkit.Must(os.ReadFile(page)), -1) {
			links++
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), string(link[1]))); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
	if links == 0 {
		t.Error("no link was found")
	}
}
