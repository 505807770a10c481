// Command release builds loikka with the finished pages inside it, into the folder release.
// Run it at the root of the checkout, for this machine or for some others:
//
//	go run ./tools/release
//	go run ./tools/release linux/arm64 darwin/arm64 windows/amd64
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/loikka/loikka/internal/app/site"
)

func main() {
	log.SetFlags(0)
	targets := os.Args[1:]
	if len(targets) == 0 {
		targets = []string{runtime.GOOS + "/" + runtime.GOARCH}
	}
	if _, err := os.Stat("sources_release.go"); err != nil {
		log.Fatal("run this at the root of Loikka's checkout")
	}
	// Left behind, the finished pages would stand in for the sources in tests.
	if err := errors.Join(os.RemoveAll(site.Prebuilt), release(targets), os.RemoveAll(site.Prebuilt)); err != nil {
		log.Fatal(err)
	}
}

func release(targets []string) error {
	for _, page := range []string{"play", "fly"} {
		files, err := site.Build(context.Background(), os.DirFS("."), page, log.Printf)
		if err != nil {
			return err
		}
		if err := files.Write(filepath.Join(site.Prebuilt, page)); err != nil {
			return err
		}
	}
	for _, target := range targets {
		system, arch, _ := strings.Cut(target, "/")
		// Given a folder, go names the file, with .exe where that is needed.
		dir := filepath.Join("release", system+"-"+arch) + string(filepath.Separator)
		cmd := exec.Command("go", "build", "-tags=release", "-trimpath", "-ldflags=-s -w", "-o", dir, ".")
		cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH="+arch, "CGO_ENABLED=0"), os.Stderr
		if err := cmd.Run(); err != nil {
			return fmt.Errorf("building for %s: %w", target, err)
		}
		fmt.Println(dir)
	}
	return nil
}
