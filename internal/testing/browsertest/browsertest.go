// Package browsertest drives a page in headless Chromium, for tests.
package browsertest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/loikka/loikka/internal/testing/testkit"
)

// patience only ends a wait that is hopeless. It measures nothing.
const patience = 90 * time.Second

// Page is a tab in a browser of its own.
type Page struct {
	T   testing.TB
	Ctx context.Context // for chromedp

	touching bool

	mu     sync.Mutex
	errors []string
}

// Find returns the path of Chromium. Without one it skips the test, or fails it in CI.
func Find(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	testkit.Missing(t, "Chromium")
	return ""
}

// Open starts a browser, and loads a URL after running the scripts in it.
// Any error on the page's console fails the test.
func Open(t testing.TB, url string, width, height int, scripts ...string) *Page {
	t.Helper()
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(Find(t)), chromedp.DisableGPU, chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("enable-unsafe-swiftshader", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Getuid() == 0))
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(release)
	return (&Page{T: t, Ctx: allocator}).NewTab(url, width, height, scripts...)
}

// NewTab is [Open] in another tab of the same browser.
func (p *Page) NewTab(url string, width, height int, scripts ...string) *Page {
	t := p.T
	t.Helper()
	ctx, closeTab := chromedp.NewContext(p.Ctx)
	p = &Page{T: t, Ctx: ctx}
	t.Cleanup(func() {
		closeTab()
		p.mu.Lock()
		defer p.mu.Unlock()
		for _, text := range p.errors {
			t.Errorf("the console says: %s", text)
		}
	})
	console := chromedp.Console(ctx)
	go func() {
		for m, err := range console {
			if err == nil && (m.IsException() || m.Type == chromedp.ConsoleError) {
				p.mu.Lock()
				p.errors = append(p.errors, fmt.Sprint(m, " ", m.URL))
				p.mu.Unlock()
			}
		}
	}()
	for _, script := range scripts {
		_, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
		p.check(err)
	}
	p.Do(chromedp.EmulateViewport(int64(width), int64(height)), chromedp.Navigate(url))
	return p
}

func (p *Page) check(err error) {
	p.T.Helper()
	if err != nil {
		p.T.Fatal(err)
	}
}

// Do runs chromedp's actions.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.T.Helper()
	ctx, cancel := context.WithTimeout(p.Ctx, patience)
	defer cancel()
	p.check(chromedp.Do(ctx, actions...))
}

// Eval returns the value of a JavaScript expression, after awaiting it.
func Eval[T any](p *Page, expression string) T {
	p.T.Helper()
	ctx, cancel := context.WithTimeout(p.Ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		p.T.Fatalf("%.200s: %v", expression, err)
	}
	return value
}

// Run runs JavaScript statements, which may await.
func (p *Page) Run(statements string) {
	p.T.Helper()
	Eval[bool](p, "(async () => {"+statements+"\n;return true})()")
}

// Wait waits until a JavaScript expression is true.
func (p *Page) Wait(condition string) {
	p.T.Helper()
	for start := time.Now(); !Eval[bool](p, "Boolean("+condition+")"); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > patience {
			p.T.Fatalf("this never became true: %s", condition)
		}
	}
}

// Screenshot saves a picture of the page as NAME.png, if LOIKKA_SHOTS names a folder for it.
func (p *Page) Screenshot(name string) {
	p.T.Helper()
	if dir := os.Getenv("LOIKKA_SHOTS"); dir != "" {
		data, err := chromedp.Run(p.Ctx, chromedp.CaptureScreenshot())
		p.check(err)
		p.check(os.WriteFile(filepath.Join(dir, name+".png"), data, 0o600))
	}
}
