// Command moves measures what the moves that are off cost BenchmarkStep.
//
//	go run ./tools/experiments/moves
//
// It builds the benchmark twice: as it is, and with every test for a move made a
// constant false, so that the compiler leaves the move and its test out. It then
// runs the two by turns, and compares the best of each. Run it in the module's root.
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
)

// asksForAMove matches the conditions that are false while no move is on.
var asksForAMove = regexp.MustCompile(`Takeovers$|Media&|ShapedFall$|TagSet != 0$|(Dash|Crouch)\.Enabled$|Wall\.Jump$|` +
	`AirJump\.Count > 0$|Crouched$|Stunned\(\)$|(Mode|was) != Free$|Mode == (Dashing|OnLadder)$|wallLock\].* != 0$|` +
	`KeepTicks > 0$|hard > 0$|Drift\.X.* != 0$|liftMemory\] > 0$`)

func main() {
	rounds := flag.Int("rounds", 10, "runs of each build")
	flag.Parse()
	log.SetFlags(0)
	dir, err := os.MkdirTemp("", "loikka-moves")
	if err == nil {
		err = errors.Join(compare(dir, *rounds), os.RemoveAll(dir))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func compare(dir string, rounds int) error {
	overlay, err := writeOverlay(dir)
	if err != nil {
		return err
	}
	builds := [2]string{filepath.Join(dir, "off.exe"), filepath.Join(dir, "absent.exe")}
	for i, overlay := range [...]string{"", overlay} {
		if _, err := run("go", "test", "-c", "-overlay="+overlay, "-o", builds[i], "./platformer"); err != nil {
			return err
		}
	}
	best, figure := [2]float64{math.Inf(1), math.Inf(1)}, regexp.MustCompile(`([\d.]+) best-ns/op`)
	for i := range 2 * rounds {
		out, err := run(builds[i%2], "-test.run=^TestSlopes$", "-test.bench=^BenchmarkStep$", "-test.benchtime=6000000x")
		found := figure.FindStringSubmatch(out)
		if found == nil {
			return cmp.Or(err, fmt.Errorf("no figure in %q", out))
		}
		ns, _ := strconv.ParseFloat(found[1], 64) // the pattern is a number
		best[i%2] = min(best[i%2], ns)
	}
	fmt.Printf("moves off %.1f ns, moves left out %.1f ns: %+.1f%%\n", best[0], best[1], 100*(best[0]/best[1]-1))
	return nil
}

func run(name string, args ...string) (string, error) {
	out, err := exec.Command(name, args...).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", name, err, out)
	}
	return string(out), nil
}

// writeOverlay writes package move without its moves, and the file that tells go to build that instead.
func writeOverlay(dir string) (path string, err error) {
	files, _ := filepath.Glob(filepath.Join("internal", "move", "*.go")) // the pattern is good
	replace, total := map[string]string{}, 0
	for _, file := range files {
		source, count, err := withoutMoves(file)
		if err != nil {
			return "", err
		}
		replace[file], total = filepath.Join(dir, filepath.Base(file)), total+count
		if err := os.WriteFile(replace[file], []byte(source), 0o600); err != nil {
			return "", err
		}
	}
	if total == 0 {
		return "", errors.New("found no test for a move in internal/core/move; run this in the module's root")
	}
	fmt.Printf("leaving out %d tests for moves\n", total)
	data, _ := json.Marshal(map[string]any{"Replace": replace}) // strings always marshal
	path = filepath.Join(dir, "overlay.json")
	return path, os.WriteFile(path, data, 0o600)
}

// withoutMoves returns a file's source with "false &&" before each test for a move in an if.
func withoutMoves(file string) (source string, count int, err error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return "", 0, err
	}
	parsed, err := parser.ParseFile(token.NewFileSet(), file, data, 0)
	if err != nil {
		return "", 0, err
	}
	done := 0
	for node := range ast.Preorder(parsed) {
		statement, ok := node.(*ast.IfStmt)
		if !ok {
			continue
		}
		for _, test := range tests(statement.Cond) {
			if from, to := int(test.Pos()-parsed.FileStart), int(test.End()-parsed.FileStart); asksForAMove.Match(data[from:to]) {
				source += fmt.Sprintf("%s(false && %s)", data[done:from], data[from:to])
				done, count = to, count+1
			}
		}
	}
	return source + string(data[done:]), count, nil
}

// tests returns what a condition joins with && and ||.
func tests(condition ast.Expr) []ast.Expr {
	if joined, ok := ast.Unparen(condition).(*ast.BinaryExpr); ok && (joined.Op == token.LAND || joined.Op == token.LOR) {
		return append(tests(joined.X), tests(joined.Y)...)
	}
	return []ast.Expr{condition}
}
