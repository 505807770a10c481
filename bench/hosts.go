package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/loikka/loikka/internal/testing/floor"
)

// hosts runs jobs through Loikka's packages, and in Godot.
type hosts struct {
	node     node
	dir      string // a Godot project, which also holds the program in C
	packages string
}

const installHosts = `[ -d "$1/c" ] || go run -C .. ./tools/engines -only js,c,godot "$1"
cp -r hosts/. "$1/godot/addons" "$0" && cd "$0"
cc -O2 crowd.c -I"$1/c" -L"$1/c" -lloikka -Wl,-rpath,"$1/c" -o crowd
echo config_version=5 >project.godot
mkdir .godot && echo res://addons/loikka/loikka.gdextension >.godot/extension_list.cfg
godot --headless --import`

// setUpHosts builds the packages, unless LOIKKA names their folder, and the programs that use them.
func setUpHosts(n node) (*hosts, error) {
	dir, err := os.MkdirTemp("", "loikka-bench-")
	if err != nil {
		return nil, err
	}
	h := &hosts{node: n, dir: dir, packages: cmp.Or(os.Getenv("LOIKKA"), filepath.Join(dir, ".packages"))}
	if _, err := outputOf(exec.Command("bash", "-euc", installHosts, h.dir, h.packages), nil); err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return h, nil
}

func (h *hosts) js(j job, result any) error {
	j.Packages = h.packages
	return h.node.run(j, result)
}

func (h *hosts) c(j job, result any) error {
	w := j.Workload
	input := fmt.Appendln(nil, j.Rules.Size.X, j.Rules.Size.Y, floor.Width, floor.Height, len(w.Boxes))
	for _, b := range w.Boxes {
		input = fmt.Appendln(input, b.Min.X, b.Min.Y, b.Max.X, b.Max.Y)
	}
	input = fmt.Appendln(input, len(w.Starts))
	for _, start := range w.Starts {
		input = fmt.Appendln(input, start.X, start.Y)
	}
	input = fmt.Appendln(input, len(w.Keys), strings.Join(w.Keys, ""))
	output, err := outputOf(exec.Command(filepath.Join(h.dir, "crowd"), j.Peer), input)
	if err != nil {
		return err
	}
	return json.Unmarshal(output, result)
}

func (h *hosts) godot(j job, result any) error {
	input, err := json.Marshal(j)
	if err == nil {
		err = os.WriteFile(filepath.Join(h.dir, "job.json"), input, 0o600)
	}
	if err != nil {
		return err
	}
	// A script's error does not end Godot.
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Minute)
	defer cancel()
	said, err := exec.CommandContext(ctx, "godot", "--headless", "--path", h.dir, "--fixed-fps", "60", "--script", "main.gd").CombinedOutput()
	if err != nil || bytes.Contains(said, []byte("ERROR")) {
		return errors.Join(err, fmt.Errorf("godot, on %s: %.2000s", j.Peer, said))
	}
	output, err := os.ReadFile(filepath.Join(h.dir, "result.json"))
	if err != nil {
		return err
	}
	return json.Unmarshal(output, result)
}
