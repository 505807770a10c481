// Loikka is character movement for games. This command plays, solves, measures
// and inspects levels and presets; run it with --help.
//
// A game imports the packages below it. Start with platformer.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/loikka/loikka/internal/app/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once
	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdout, os.Stderr, sources))
}
