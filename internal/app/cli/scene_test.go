package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

// quarry returns the scene of a copy of the Godot reader's project.
func quarry(t *testing.T) string {
	t.Helper()
	project := t.TempDir()
	testkit.Must(0, os.CopyFS(project, os.DirFS(filepath.Join(testkit.Root(t), "level/godot/testdata/game"))))
	return filepath.Join(project, "quarry.tscn")
}

func TestASceneIsSolvedWithItsOwnPlayer(t *testing.T) {
	scene, settings := quarry(t), "--set body.width=10 --set body.height=20"
	loikka(t, "inspect", scene).exits(0, "the player's collider is 10×20", settings)
	t.Chdir(filepath.Join(filepath.Dir(scene), "parts"))
	loikka(t, append([]string{"solve", "../quarry.tscn"}, strings.Fields(settings)...)...).exits(0, "solved")
}

func TestASceneReloadsWhenAnInstanceIsSaved(t *testing.T) {
	scene := quarry(t)
	url, crate := serving(t, "play", scene), filepath.Join(filepath.Dir(scene), "parts", "crate.tscn")
	saved := strings.Replace(string(testkit.Must(os.ReadFile(crate))), "collision_layer", "metadata/tag = \"reloaded\"\ncollision_layer", 1)
	testkit.Must(0, os.WriteFile(crate, []byte(saved), 0o600))
	if _, setup := ask(t, "GET", url+"setup.json", ""); !strings.Contains(setup, `"tag":"reloaded"`) {
		t.Error("the scene was not read again")
	}
}
