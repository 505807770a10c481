// Package testkit holds what the tests of several packages share.
package testkit

import (
	"os"
	"path/filepath"
	"testing"
)

// startDir is where the tests began. One of them may have left it.
var startDir, _ = os.Getwd()

// Root returns the folder that holds the module's go.mod.
func Root(t testing.TB) string {
	t.Helper()
	for dir := startDir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "LICENSE")); err == nil {
			return dir
		}
	}
	t.Fatal("the tests are not running inside the module")
	return ""
}

// Missing skips a test that lacks something, except in CI, where that is a failure.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("%s is missing", what)
	}
	t.Skipf("%s is missing", what)
}

// Shared returns a path in the folder of other people's levels and traces,
// which sits beside the project and is no part of it.
func Shared(t testing.TB, path string) string {
	t.Helper()
	dir := filepath.Join(Root(t), "..", "shared")
	if _, err := os.Stat(filepath.Join(dir, "levels")); err != nil {
		Missing(t, "the folder ../shared")
	}
	return filepath.Join(dir, filepath.FromSlash(path))
}

// Glob returns the shared files that match a pattern, and fails unless there are that many.
func Glob(t testing.TB, pattern string, want int) []string {
	t.Helper()
	files := Must(filepath.Glob(Shared(t, pattern)))
	if len(files) < want {
		t.Fatalf("%s matches %d files, want %d", pattern, len(files), want)
	}
	return files
}

// Must returns v, for set-up that is not what a test is about.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// File writes a file into a new temporary folder and returns its path.
func File(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
