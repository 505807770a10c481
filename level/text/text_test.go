package text_test

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/loikka/loikka/game"
	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/leveltest"
	"github.com/loikka/loikka/level/text"
	"github.com/loikka/loikka/platformer"
)

const sample = `            G   
 a  o  LLL ==   
 S /#\ A H m  ä 
#########H###^~~
[legend]
char L: one-way move=0,-2
char m: enemy
char ä: spring height=3 + water
place 0.5,0.25,2,1: hazard shape=polygon(0,0;1,0;0.5,1) blink=1,1
`

func parse(data, legend string) (*level.Level, error) {
	if legend == "" {
		return text.Parse("t.txt", []byte(data), nil)
	}
	return text.Parse("t.txt", []byte(data), testkit.Must(level.NamedLegend(legend)))
}

func TestSample(t *testing.T) {
	lv := testkit.Must(parse(sample, ""))
	var things []string
	for _, thing := range lv.Things {
		things = append(things, string(thing.Is))
	}
	if cols, rows := lv.Size(); cols != 16 || rows != 4 || *lv.Start != geom.V(24, 48) || strings.Join(things, " ") != "goal key bonus one-way enemy hazard" ||
		lv.Things[3].Bounds() != geom.R(112, 16, 48, 16) || lv.At(7, 2)[0].Until != "a" || len(lv.At(14, 2)) != 2 || lv.IsSolid(3, 2) || !lv.IsSolid(4, 2) {
		t.Errorf("got\n%s", text.Marshal(lv))
	}
}

func TestOrdinaryWaysToSave(t *testing.T) {
	utf16In := func(order binary.ByteOrder, s string) string {
		return string(testkit.Must(binary.Append(nil, order, utf16.Encode([]rune(s)))))
	}
	want := testkit.Must(parse(sample, ""))
	for name, data := range map[string]string{
		"CRLF": strings.ReplaceAll(sample, "\n", "\r\n"), "CR": strings.ReplaceAll(sample, "\n", "\r"), "a byte-order mark": "\ufeff" + sample,
		"UTF-16": utf16In(binary.LittleEndian, "\ufeff"+sample), "big UTF-16 with no mark": utf16In(binary.BigEndian, sample),
		"Latin-1": strings.ReplaceAll(sample, "ä", "\xe4"), "no last newline": strings.TrimSuffix(sample, "\n"),
		"blank lines":  strings.Replace(sample, "[legend]", "\n \n[Legend] \n", 1) + "\n\n",
		"trimmed rows": strings.ReplaceAll(strings.ReplaceAll(sample, "   \n", "\n"), " \n", "\n"), "padded rows": strings.ReplaceAll(sample, "\n", "  \t\n"),
	} {
		if got, err := parse(data, ""); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if difference := leveltest.Differ(got, want); difference != "" {
			t.Errorf("%s: %s", name, difference)
		}
	}
}

func TestMarioStartsAndEndsWithoutMarks(t *testing.T) {
	for grid, want := range map[string]geom.Vec{
		"------\n-X----\n-X-XXX": {X: 24, Y: 16}, // the first floor of the first column that has one
		"------\n----X-\n----XX": {X: 72, Y: 16},
		"-----M\n------\nXXXXXX": {X: 88, Y: 16},
	} {
		lv := testkit.Must(parse(strings.Replace(grid, "-", "E", 1), "mario"))
		if *lv.Start != want || len(lv.Goals()) != 1 || lv.Goals()[0] != geom.R(80, 0, 16, 48) || strings.Join(lv.Warnings, "") != "enemies are left out (1)" {
			t.Errorf("%q: start %v, goals %v, warnings %q", grid, *lv.Start, lv.Goals(), lv.Warnings)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ data, legend, want string }{
		{" \n\n", "", "t.txt:1: the file holds no level"},
		{"S.\n#?", "", "t.txt:2:2: unknown character '?'"},
		{"s.", "", "the nearest is 'S'"},
		{"S.\n.S", "", "t.txt:2:2: a second start"},
		{"S\n[legend]\n\nchar x: solod", "", "t.txt:4: unknown meaning"},
		{"--\nXX", "", "--legend mario"},
		{"E.G\nBBB", "", "a door with no key; this looks like a level for --legend lode-runner"},
		{strings.Repeat("T-\n", 9), "mario", "--legend kid-icarus"},
		{strings.Repeat("#", 4097) + strings.Repeat("\n.", 4095), "", "4097×4096 cells is too large"},
	} {
		if _, err := parse(c.data, c.legend); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.20q: got %v, want %q", c.data, err, c.want)
		}
	}
}

// FuzzParse also checks that what is read can be written, and reads back the same.
func FuzzParse(f *testing.F) {
	f.Add(sample, uint8(0))
	f.Add("-E%-\nXX-X", uint8(1))
	f.Add("-T-\n#H#", uint8(2))
	f.Fuzz(func(t *testing.T, data string, legend uint8) {
		names := level.LegendNames()
		lv, err := parse(data, names[int(legend)%len(names)])
		if err != nil {
			if !strings.HasPrefix(err.Error(), "t.txt") {
				t.Errorf("the error names no file: %v", err)
			}
			return
		}
		written := text.Marshal(lv)
		if again, err := parse(string(written), ""); err != nil {
			t.Errorf("%v in\n%s", err, written)
		} else if difference := leveltest.Differ(lv, again); difference != "" {
			t.Errorf("%s in\n%s", difference, written)
		}
		leveltest.TryToPlay(lv)
	})
}

func TestASolidThatIsAHazardKillsAtATouch(t *testing.T) {
	lv := testkit.Must(parse("S\nx\n[legend]\nchar x: solid + hazard", ""))
	g := testkit.Must(game.New(lv, platformer.Default()))
	s := g.Start()
	if g.Step(&s, platformer.Input{}); s.Outcome != game.Hurt || !lv.IsSolid(0, 1) {
		t.Errorf("standing on it is %v", s.Outcome)
	}
	// A hazard that is only buried in a solid stays so when written.
	buried := testkit.Must(parse("Sx\n[legend]\nchar x: solid + hazard shape=box(0,0,1,1)", ""))
	if again := testkit.Must(parse(string(text.Marshal(buried)), "")); len(again.Things) > 0 || len(again.At(1, 0)) != 2 {
		t.Errorf("got\n%s", text.Marshal(again))
	}
}
