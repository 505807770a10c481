// Package levels holds Loikka's own levels. They are under the project's licence,
// so a game may start from them.
package levels

import (
	"embed"
	"io/fs"
)

//go:embed *.txt *.tmx *.ldtk *.world belfry courses
var files embed.FS

// FS returns the levels, for load.FS. The folder courses has a test course for each
// built-in preset, under its name, and the folder belfry has the rooms of belfry.world.
func FS() fs.FS { return files }
