package trace

import (
	"slices"
	"strings"
	"testing"

	"github.com/loikka/loikka/geom"
	"github.com/loikka/loikka/platformer"
)

const clean = "tick,right,jump,x,y\n1,1,0,0.5,0\n2,1,1,1.25,-4.5\n3,0,1,,\n"

var cleanRows = []Row{
	{Input: platformer.Input{Right: true}, Position: geom.V(0.5, 0), Tracked: true},
	{Input: platformer.Input{Right: true, Jump: true}, Position: geom.V(1.25, -4.5), Tracked: true},
	{Input: platformer.Input{Jump: true}},
}

func TestUntidyTracesReadAsTheCleanOne(t *testing.T) {
	replaced := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, text := range map[string]string{
		"clean":                clean,
		"semicolons":           replaced(",", ";"),
		"tabs":                 replaced(",", "\t"),
		"decimal commas":       replaced(",", ";", ".", ","),
		"quoted decimal comma": replaced("0.5", `"0,5"`, "1.25", `"1,25"`),
		"upper case":           strings.ToUpper(clean),
		"a title":              "Jump, \"take\" 2\n\n" + clean,
		"blank rows":           replaced("\n", "\n\n,,,,\n"),
		"windows":              "\ufeff" + replaced("\n", "\r\n"),
		"spaces":               replaced(",", " , "),
		"a minus sign":         replaced("-", "\u2212"),
		"words for buttons":    replaced(",1,1,", ",TRUE,yes,"),
		"other columns":        "note,y,x,jump,right\nNaN,0,0.5,,1\n,-4.5,1.25,1,1\nlost,,,1,0\n",
		"all at once":          "Title;;;;\n" + strings.ToUpper(replaced(",", ";", ".", ",", "\n", "\r\n;;;;\r\n")),
	} {
		rows, warnings, err := Parse("t.csv", []byte(text), WithPositions)
		if !slices.Equal(rows, cleanRows) || len(warnings) > 0 || err != nil {
			t.Errorf("%s: %+v, %q, %v", name, rows, warnings, err)
		}
	}
}

func TestBadTraceNamesTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"\n\n":                     "t.csv:1: the trace is empty",
		"\nrihgt\n1\n":             `t.csv:2: no header found: unknown column "rihgt"; the nearest is "right"`,
		"jump,x\n":                 `t.csv:1: there is no column "y"`,
		"x,y,X\n":                  `t.csv:1: there are two columns named "x"`,
		"Title\nx,y\n\n0,NaN\n":    `t.csv:4: column y: "NaN" is not a number`,
		"x,y\n0,1e999\n":           "t.csv:2: column y:",
		"x,y,jump\n0,0,2\n":        "t.csv:2: column jump: 2 is neither 0 nor 1",
		"x,y,axis\n0,0,-1.5\n":     "t.csv:2: column axis: -1.5 is not from -1 to 1",
		"x,y,extra\n0,0,256\n":     "t.csv:2: column extra:",
		"tick,x,y\n-1,0,0\n":       "t.csv:2: column tick: a tick cannot be negative",
		"tick,x,y\n1,0,0\n3,0,0\n": "t.csv:3: column tick: tick 3 follows tick 1",
		"x,y\n0,5,0\n":             "t.csv:2: the row has 3 cells",
		"x,y\n0\n":                 `t.csv:2: the row ends before column "y"`,
		"x,y\n0,0\n\"0,0\n":        "t.csv:3: extraneous or missing",
		"x;y\n1.234,5;0\n":         `t.csv:2: column x: "1.234,5" is not a number`,
		"x,y\n0,yes\n":             `t.csv:2: column y: "yes" is not a number`,
		"x,y\n0,1e12\n":            "t.csv:2: column y: 1e12 is not within",
	} {
		if _, _, err := Parse("t.csv", []byte(text), WithPositions); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func TestInputIgnoresOtherColumnsButWarnsOfATypo(t *testing.T) {
	rows, warnings, err := Parse("t.csv", []byte("left,jmup,axis,x\n1,1,0.5,junk\n1,1,,\n1,0,0,\n"), ButtonsOnly)
	want := []platformer.Input{{Right: true, Axis: 50}, {Left: true}, {}}
	if !slices.Equal(Inputs(rows), want) || !slices.Equal(warnings, []string{`t.csv:1: column "jmup" is ignored; did you mean "jump"?`}) {
		t.Errorf("%+v, %q, %v", rows, warnings, err)
	}
}

func TestWrittenTraceReadsBack(t *testing.T) {
	rows := []Row{
		{Input: platformer.Input{Left: true, Grab: true}, Position: geom.V(-1.5, 0), Tracked: true},
		{Input: platformer.Input{Right: true, Axis: 33, Extra: 200}, Position: geom.V(1e6, 0.00000006), Tracked: true},
	}
	var text strings.Builder
	if err := Write(&text, rows[:1]); err != nil || text.String() != "tick,left,right,up,down,jump,run,dash,grab,x,y,vx,vy,grounded\n1,1,0,0,0,0,0,0,1,-1.5,0,0,0,0\n" {
		t.Errorf("wrote %q, %v", text.String(), err)
	}
	text.Reset()
	if err := Write(&text, rows); err != nil {
		t.Fatal(err)
	}
	rows[0].Input.Axis = -100 // one analogue row gives every row an axis
	if again, _, err := Parse("t.csv", []byte(text.String()), WithPositions); !slices.Equal(again, rows) {
		t.Errorf("read %+v, %v", again, err)
	}
}
