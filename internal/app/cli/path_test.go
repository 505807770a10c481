package cli

import (
	"bytes"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

const stepUp = "....G\n...##\nS..##\n#####\n"

func TestPathDrawsAndCounts(t *testing.T) {
	level, picture := testkit.File(t, "step.txt", stepUp), filepath.Join(t.TempDir(), "path.png")
	loikka(t, "path", level, "--png", picture).exits(0, "..**G\n..*##\nS**##\n#####\n", "6 steps; A* expanded 7 nodes, Dijkstra ")
	if _, err := png.Decode(bytes.NewReader(testkit.Must(os.ReadFile(picture)))); err != nil {
		t.Error(err)
	}
	result := loikka(t, "path", level, "--json").exits(0).objects()[0]
	if got := fmt.Sprint(result["found"], result["steps"], result["cells"]); got != "true 6 [[0 2] [1 2] [2 2] [2 1] [2 0] [3 0] [4 0]]" {
		t.Error(got)
	}
}

func TestPathSaysWhenThereIsNone(t *testing.T) {
	level := testkit.File(t, "step.txt", stepUp)
	loikka(t, "path", level, "--jump", "1").exits(1, "no path; A* expanded")
	loikka(t, "path", level, "--jump", "1", "--json").exits(1, `"found":false`, `"cells":[]`)
	loikka(t, "path", level, "--jump", "0", "--top-down").exits(0, "6 steps")
	loikka(t, "path", level, "--height", "4").exits(1, "does not fit at the start, 0,2")
	loikka(t, "path", testkit.File(t, "door.txt", "SaAG\n####\n")).exits(1, "every door is shut")
}

func TestPathRefusesBadInput(t *testing.T) {
	level := testkit.File(t, "step.txt", stepUp)
	loikka(t, "path", level, "--jump=-1").exits(2, "a jump of -1")
	loikka(t, "path", level, "--width", "0").exits(2, "--width")
	loikka(t, "path", level, "--goal", "9,9").exits(2, "--goal", "outside")
	loikka(t, "path", testkit.File(t, "a.txt", "S.\n##\n")).exits(2, "no goal")
}

func TestPathOnTheJumpExamples(t *testing.T) {
	for name, steps := range map[string]int{
		"falltest": 25, "littlejump": 12, "longjumpup": 16, "maxjump": 17, "mediumjump": 18, "notflying": 24, "straightup": 8,
	} {
		loikka(t, "path", testkit.Shared(t, "levels/text/jump-examples/"+name+".txt"), "--json").exits(0, fmt.Sprintf(`"steps":%d,`, steps))
	}
}

func TestPathThroughADigitMaze(t *testing.T) {
	maze := testkit.File(t, "maze.txt", "1111111111\n1010000311\n1010111101\n1010010001\n1001010111\n1100000001\n1111111121\n")
	legend := testkit.File(t, "digits.legend", "char 0: empty\nchar 1: solid\nchar 2: start\nchar 3: goal\n")
	loikka(t, "path", maze, "--legend", legend, "--top-down").exits(0, "14 steps")
}
