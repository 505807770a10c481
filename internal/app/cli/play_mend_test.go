package cli

import (
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

// A lower jump breaks three levels. They are got back by mending, and then by tuning.
func TestPlayMendsAndTunes(t *testing.T) {
	cliff := func(name string, height int) string {
		return testkit.File(t, name, strings.Repeat("............\n", 4-height)+"..........G.\n"+strings.Repeat("........####\n", height-1)+".S......####\n############")
	}
	p := playing(t, cliff("first.txt", 3), cliff("second.txt", 2), testkit.File(t, "third.txt", "\n\n.S............G.\n#####......#####"))
	count := func(verdict, n string) string {
		return `[...document.querySelectorAll("#levels .verdict")].slice(0, 3).filter((chip) => chip.textContent == "` + verdict + `").length == ` + n
	}
	p.until(count("solved", "3"))
	p.expect(`$("#mend").hidden`)
	p.set("[name='jump.height']", "20")
	p.set("[name='jump.apex_time']", "0.25")
	p.until(count("impossible", "3"))

	p.until(`$("#mend-list button")`)
	p.expect(says("#mend-status", "can be mended with"))
	p.expect(`written.some((text) => text.startsWith("1")) && written.some((text) => text.includes("2"))`)
	p.Screenshot("remedies")
	p.press("#mend-list button")
	p.until(count("solved", "1"))
	p.press("#mend-undo")
	p.until(count("impossible", "3"))

	p.press("#levels .level:nth-of-type(2) .name")
	p.until(says("#mend-list", "Solid at 7,4") + " && " + says("#mend-status", "1 cell"))
	p.Drag(p.cell(7, 4))
	p.until(count("solved", "1"))
	p.press("#mend-undo")

	p.until(`$("#mend-list button")`)
	p.set("#mend-key", "jump.height")
	p.press("#mend-tune")
	p.until(says("#toast", "With jump.height at"))
	p.until(count("solved", "3"))
	p.press("#mend-undo")
	p.until(count("impossible", "3"))
}
