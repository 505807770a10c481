//go:build !release

package main

import "embed"

// sources is what the pages are built from on first use: the packages that their wasm
// imports, and the TypeScript. A test checks that nothing is missing, and nothing else is here.
//
//go:embed internal/core/*/*.go
//go:embed internal/format/words/*.go internal/format/textfile/*.go internal/format/presettext/*.go internal/format/trace/*.go
//go:embed geom/*.go world/*.go platformer/*.go camera/*.go gridpath/*.go feel/*.go nav/*.go
//go:embed level/*.go level/text/*.go game/*.go
//go:embed solve/*.go solve/mend/*.go solve/internal/bound/*.go solve/internal/heuristic/*.go solve/internal/rooms/*.go solve/internal/search/*.go
//go:embed internal/app/cells/*.go internal/app/play/*.go internal/app/rpc/*.go internal/app/wasm
//go:embed web/shared/*.ts web/play
//go:embed flight/*.go internal/app/fly
//go:embed web/fly/*.ts web/fly/*.html web/fly/*.json web/fly/scenery/*.ts
var sources embed.FS
