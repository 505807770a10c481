package meaning_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/internal/core/collide"
	"github.com/loikka/loikka/internal/core/meaning"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/platformer"
)

func TestEveryMeaningHasWhatItsReadersNeed(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/levels.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range meaning.All() {
		if m.Form == meaning.Mark {
			if !strings.Contains(string(manual), "`"+m.Name) {
				t.Errorf("%s is not in docs/levels.md", m.Name)
			}
			continue
		}
		for need, met := range map[string]bool{
			"a form":                              m.Form != 0,
			"a kind, for the world and nav":       m.Kind != collide.Empty,
			"a relaxation, for the bound and nav": m.Bound != 0,
			"words, for the readers":              m.Words != meaning.Words{} || m.Bare == "tag",
			"a colour and a sign, for pictures":   m.Look.Color != 0 && m.Look.Sign != "",
			"a character, for sketches":           m.Look.Char != 0,
			"a brush, for the editor":             strings.HasPrefix(m.Look.Brush, m.Name),
			"a row in docs/levels.md":             strings.Contains(string(manual), "\n| `"+m.Name+"` |"),
		} {
			if !met {
				t.Errorf("%s lacks %s", m.Name, need)
			}
		}
		for option := range strings.FieldsSeq(m.Options) {
			if !strings.Contains(string(manual), option+"=") {
				t.Errorf("%s= of %s has no example in docs/levels.md", option, m.Name)
			}
		}
	}
}

func TestEveryBrushMakesALevelThatPlays(t *testing.T) {
	for _, m := range meaning.All() {
		if m.Form == meaning.Mark {
			continue
		}
		lv, err := text.Parse(m.Name, []byte("S.x.x.G\n#######\n[legend]\nchar x: "+m.Look.Brush), nil)
		if err == nil {
			_, err = game.New(lv, platformer.Default())
		}
		if err != nil {
			t.Errorf("%s: %v", m.Name, err)
		} else if lv.Holds(2, 0, level.Meaning(m.Name)) && m.Form != meaning.Terrain {
			t.Errorf("%s became a tile", m.Name)
		}
	}
}

func TestNoWordHasTwoMeanings(t *testing.T) {
	owners := map[string]string{}
	for _, m := range meaning.All() {
		for word := range strings.FieldsSeq(m.Words.Firm + " " + m.Words.Usual + " " + m.Words.Loose) {
			if other := owners[word]; other != "" {
				t.Errorf("%q is a word of both %s and %s", word, other, m.Name)
			}
			owners[word] = m.Name
		}
	}
}

func TestTheTableAndTheConstantsOfPackageLevelAgree(t *testing.T) {
	constants := map[string]bool{}
	files, _ := filepath.Glob("../../../level/*.go")
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.ValueSpec); ok && len(spec.Values) == 1 {
				if kind, ok := spec.Type.(*ast.Ident); ok && kind.Name == "Meaning" {
					value, _ := strconv.Unquote(spec.Values[0].(*ast.BasicLit).Value)
					constants[value] = true
				}
			}
		}
	}
	for _, m := range meaning.All() {
		if !constants[m.Name] {
			t.Errorf("%s has no constant in package level", m.Name)
		}
		delete(constants, m.Name)
	}
	for name := range constants {
		t.Errorf("%s has no row", name)
	}
}
