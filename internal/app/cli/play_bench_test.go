package cli

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/loikka/loikka/internal/testing/browsertest"
)

// frameScript keeps the longest time that a frame has taken.
const frameScript = `{
	const request = requestAnimationFrame;
	window.longest = 0;
	window.requestAnimationFrame = (f) => request((now) => {
		const start = performance.now();
		f(now);
		longest = Math.max(longest, performance.now() - start);
	});
}`

// BenchmarkWarmStart times the command and then the page, once the page has been built and
// the browser is running. It also finds the longest frame while the workers search.
func BenchmarkWarmStart(b *testing.B) {
	p := browsertest.Open(b, serving(b, "play"), 1440, 900, frameScript)
	var command, page, frame float64
	for b.Loop() {
		p.Do(chromedp.Navigate("about:blank"))
		start := time.Now()
		url := serving(b, "play")
		command += float64(time.Since(start).Milliseconds())
		p.Do(chromedp.Navigate(url))
		p.Wait(`performance.getEntriesByName("playable").length`)
		page += browsertest.Eval[float64](p, `performance.getEntriesByName("playable")[0].startTime`)
		p.Run(`document.querySelector("#crowd").value = 50`)
		p.Wait(`!document.querySelector(".pending")`)
		frame = max(frame, browsertest.Eval[float64](p, "longest"))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(command/float64(b.N), "command-ms")
	b.ReportMetric(page/float64(b.N), "page-ms")
	b.ReportMetric(frame, "longest-frame-ms")
}
