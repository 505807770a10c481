package flat

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/testing/testkit"
)

// constants returns the names of a type's exported constants in a folder, in order and less the type's own name.
func constants(dir, typ string) (names []string) {
	for _, path := range testkit.Must(filepath.Glob(filepath.Join(dir, "*.go"))) {
		for _, decl := range testkit.Must(parser.ParseFile(token.NewFileSet(), path, nil, 0)).Decls {
			group, ok := decl.(*ast.GenDecl)
			if !ok || group.Tok != token.CONST || types.ExprString(group.Specs[0].(*ast.ValueSpec).Type) != typ {
				continue
			}
			for _, spec := range group.Specs {
				if name := spec.(*ast.ValueSpec).Names[0]; name.IsExported() {
					names = append(names, strings.TrimPrefix(name.Name, typ))
				}
			}
		}
	}
	return names
}

// The library's constants cross as numbers. One that is added there must be added here.
func TestConstantsAreTheLibrarys(t *testing.T) {
	library := func(pkg, typ string) []string { return constants(filepath.Join(testkit.Root(t), pkg), typ) }
	var ofGame []string
	for field := range reflect.TypeFor[game.Events]().Fields() {
		if !field.Anonymous && field.IsExported() {
			var e game.Events
			reflect.ValueOf(&e).Elem().FieldByName(field.Name).SetBool(true)
			if got, want := eventsOf(&e), TookKey<<len(ofGame); got != want {
				t.Errorf("%s crosses as %#x, want %#x", field.Name, got, want)
			}
			ofGame = append(ofGame, field.Name)
		}
	}
	for typ, want := range map[string][]string{
		"Event":   slices.Concat(library("platformer", "Event"), []string{"Touched"}, ofGame),
		"Outcome": library("game", "Outcome"), "Happening": library("game", "Happening"), "Pose": library("platformer", "Pose"),
		"Trip": library("nav", "Status"), "Verdict": library("solve", "Verdict"),
		"Mode": library("flight", "Mode"), "Wing": library("flight", "Event"),
	} {
		if got := constants(".", typ); len(got) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s has %v, and the library %v", typ, got, want)
		}
	}
	if len(poses) != len(constants(".", "Pose")) || len(happenings) != len(constants(".", "Happening")) {
		t.Error("a pose or a happening is missing from its list")
	}
}
