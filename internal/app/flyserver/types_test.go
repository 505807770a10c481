package flyserver

import (
	"testing"

	"github.com/loikka/loikka/internal/app/fly"
	"github.com/loikka/loikka/internal/testing/tstypes"
)

func TestTypeScriptHasTheTypes(t *testing.T) {
	tstypes.Check(t, "fly", new(fly.Page).Methods(), Setup{}, fly.Frame{}, fly.Scene{})
}
