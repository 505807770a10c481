package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/evanw/esbuild/pkg/api"
)

// job is peers/job.ts's Job.
type job struct {
	Peer     string
	Rules    rules
	SetUp    setUp
	Packages string    // the folder of Loikka's own
	Workload *workload `json:",omitempty"`
	Scenes   []scene   `json:",omitempty"`
}

// setUp is peers/job.ts's SetUp. The zero setUp is that of Rapier's guide.
type setUp struct {
	Capsule, Rest bool
	Nudge         float64
}

// node is the path of the bundle that runs the peers.
type node string

// setUpNode installs the peers if they are not there, and bundles their side of the benchmark.
func setUpNode() (node, error) {
	entry := filepath.Join("peers", "main.ts")
	if _, err := os.Stat(entry); err != nil {
		return "", fmt.Errorf("run this in the folder bench: %w", err)
	}
	if _, err := exec.LookPath("node"); err != nil {
		return "", fmt.Errorf("the peers need Node.js; -peers=false leaves them out: %w", err)
	}
	if _, err := os.Stat(filepath.Join("node_modules", ".package-lock.json")); err != nil {
		if out, err := exec.Command("npm", "ci").CombinedOutput(); err != nil {
			return "", fmt.Errorf("npm ci: %w\n%s", err, out)
		}
	}
	dir := filepath.Join("node_modules", ".cache", "peers")
	built := api.Build(api.BuildOptions{
		EntryPoints: []string{entry}, Outdir: dir, OutExtension: map[string]string{".js": ".mjs"}, Write: true,
		Bundle: true, Splitting: true, Packages: api.PackagesExternal, Platform: api.PlatformNode, Format: api.FormatESModule,
	})
	var errs []error
	for _, message := range api.FormatMessages(built.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage}) {
		errs = append(errs, errors.New(message))
	}
	return node(filepath.Join(dir, "main.mjs")), errors.Join(errs...)
}

// run does a job in a new process, and reads its result.
func (n node) run(j job, result any) error {
	input, err := json.Marshal(j)
	if err != nil {
		return err
	}
	output, err := outputOf(exec.Command("node", string(n)), input)
	if err != nil {
		return fmt.Errorf("%s: %w", j.Peer, err)
	}
	return json.Unmarshal(output, result)
}

// outputOf runs a command on an input. An error has what it complained of.
func outputOf(cmd *exec.Cmd, input []byte) ([]byte, error) {
	var complaints bytes.Buffer
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &complaints
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", cmd.Args[0], err, &complaints)
	}
	return output, nil
}
