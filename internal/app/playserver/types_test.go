package playserver

import (
	"testing"

	"github.com/loikka/loikka/internal/app/play"
	"github.com/loikka/loikka/internal/testing/tstypes"
)

func TestTypeScriptHasTheTypes(t *testing.T) {
	tstypes.Check(t, "play", play.Methods(), Setup{}, Art{})
}
