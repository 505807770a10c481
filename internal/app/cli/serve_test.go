package cli

import (
	"bufio"
	"context"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

// serving starts play or fly on a free port, and returns the URL once the page is built.
func serving(t testing.TB, args ...string) (url string) {
	t.Helper()
	ctx, stop := context.WithCancel(context.Background()) // it has to outlast the browser
	output, sink := io.Pipe()
	done, sources := make(chan int), os.DirFS(testkit.Root(t))
	go func() {
		code := Run(ctx, append(args, "--addr", "127.0.0.1:0", "--no-open"), sink, sink, sources)
		_ = sink.Close()
		done <- code
	}()
	t.Cleanup(func() { stop(); <-done })
	var said []string
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if said = append(said, lines.Text()); url == "" && strings.HasPrefix(lines.Text(), "http") {
			url = lines.Text()
		}
		if strings.HasPrefix(lines.Text(), "Ready") {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return url
		}
	}
	t.Fatalf("the server did not start:\n%s", strings.Join(said, "\n"))
	return ""
}
