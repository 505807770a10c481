package flight_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/testing/testkit"
)

func TestTheDocsListEveryParameter(t *testing.T) {
	docs := string(testkit.Must(os.ReadFile("../docs/flight.md")))
	for _, info := range flight.Describe() {
		row := fmt.Sprintf("| `%s` | %s |", info.Key, info.Unit)
		for _, name := range flight.PresetNames() {
			if p := preset(name); info.Model == "" || info.Model == p.Model {
				value, _ := p.Get(info.Key)
				row += fmt.Sprintf(" %.4g |", value)
			} else {
				row += "  |"
			}
		}
		row += " " + info.Help + " |"
		if !strings.Contains(docs, row) {
			t.Errorf("docs/flight.md lacks this row:\n%s", row)
		}
	}
}
