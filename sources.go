//go:build !release

package main

import "embed"

// sources is what the pages are built from on first use: the simulation packages,
// the wasm entry points and the TypeScript. A test checks that nothing is missing.
//
//go:embed geom/*.go world/*.go platformer/*.go flight/*.go camera/*.go gridpath/*.go feel/*.go
//go:embed level/*.go level/text/*.go game/*.go nav/*.go solve/*.go solve/internal internal/core internal/format internal/app
//go:embed web/shared/*.ts web/play
//go:embed web/fly/*.ts web/fly/*.html web/fly/*.json web/fly/scenery/*.ts
var sources embed.FS
