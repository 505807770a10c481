//go:build release

package main

import "embed"

// sources holds the finished pages, so that the command needs neither Go nor Node.
// go run ./tools/release makes such a build.
//
//go:embed dist
var sources embed.FS
