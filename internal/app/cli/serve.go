package cli

import (
	"cmp"
	"io"
	"net"
	"net/http"
	"strconv"

	"github.com/pkg/browser"

	"github.com/loikka/loikka/internal/app/site"
)

// serveFlags say where a page is served. Embed them in a command.
type serveFlags struct {
	Addr   string `placeholder:"HOST:PORT" help:"Where to listen; on loopback unless this says otherwise."`
	NoOpen bool   `help:"Do not open a browser."`
}

// page is what a command serves.
type page struct {
	name string
	// port is tried first. A browser keeps unsaved work by port, so each page has its own.
	port int
	// tls serves over HTTPS, and on every interface unless the flags name one.
	tls bool
	// handler, if set, adds routes to the page's files.
	handler func(site.Files) http.Handler
}

// serve prints a page's URL, builds it, and serves it until Ctrl-C.
func (a *app) serve(flags serveFlags, p page) error {
	host := "127.0.0.1"
	if p.tls {
		host = ""
	}
	server, err := site.Listen(a.ctx, cmp.Or(flags.Addr, net.JoinHostPort(host, strconv.Itoa(p.port))), p.tls)
	if err != nil && flags.Addr == "" {
		server, err = site.Listen(a.ctx, net.JoinHostPort(host, "0"), p.tls)
	}
	if err != nil {
		return err
	}
	defer server.Close()
	for _, url := range server.URLs() {
		a.printf("%s\n", url)
	}
	if !server.IsLocal() {
		a.warnf("other machines on your network can open this page")
	}
	files, err := site.Build(a.ctx, a.sources, p.name, a.sayf)
	if err != nil {
		return err
	}
	var handler http.Handler = files
	if p.handler != nil {
		handler = p.handler(files)
	}
	a.sayf("Ready. Ctrl-C stops it.")
	if !flags.NoOpen {
		go a.openBrowser(server.URLs()[0])
	}
	return server.Serve(a.ctx, handler)
}

func (a *app) openBrowser(url string) {
	browser.Stdout, browser.Stderr = io.Discard, io.Discard
	if browser.OpenURL(url) != nil {
		a.sayf("Open %s in a browser.", url)
	}
}
