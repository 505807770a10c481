package site

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// policy lets a page use only what the server itself gives it.
const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; " +
	"img-src 'self' data: blob:; connect-src 'self' blob:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'"

// Server is an address that is listened on.
type Server struct {
	listener net.Listener
	scheme   string
	name     string // the host that it was asked to listen on
	addr     netip.AddrPort
}

// Listen opens HOST:PORT. An empty host means every interface.
// With secure, it speaks HTTPS under a new self-signed certificate.
func Listen(ctx context.Context, addr string, secure bool) (*Server, error) {
	host, _, err := net.SplitHostPort(addr)
	if err != nil {
		return nil, fmt.Errorf("%q is no address; write it as HOST:PORT, such as 127.0.0.1:8080", addr)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if err != nil {
		return nil, err
	}
	s := &Server{listener: listener, scheme: "http", name: host}
	s.addr, err = netip.ParseAddrPort(listener.Addr().String())
	if err == nil && secure {
		var certificate tls.Certificate
		certificate, err = selfSigned(s.hosts())
		s.scheme, s.listener = "https", tls.NewListener(listener, &tls.Config{Certificates: []tls.Certificate{certificate}})
	}
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return s, nil
}

// IsLocal reports whether only this machine can reach the server.
func (s *Server) IsLocal() bool { return s.addr.Addr().IsLoopback() }

// hosts lists the addresses at which the server can be reached, this machine's own first.
func (s *Server) hosts() []netip.Addr {
	if !s.addr.Addr().IsUnspecified() {
		return []netip.Addr{s.addr.Addr()}
	}
	hosts := []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1})}
	interfaces, _ := net.InterfaceAddrs() // without them there is still loopback
	for _, a := range interfaces {
		if prefix, err := netip.ParsePrefix(a.String()); err == nil && prefix.Addr().Is4() && prefix.Addr().IsGlobalUnicast() {
			hosts = append(hosts, prefix.Addr())
		}
	}
	return hosts
}

// URLs returns where the page is: first for this machine, and then for any others.
func (s *Server) URLs() (urls []string) {
	for _, host := range s.hosts() {
		urls = append(urls, s.scheme+"://"+net.JoinHostPort(host.String(), strconv.Itoa(int(s.addr.Port())))+"/")
	}
	return urls
}

// Close stops listening.
func (s *Server) Close() { _ = s.listener.Close() } // Serve may have closed it already

// Serve answers requests from its own pages until ctx ends.
func (s *Server) Serve(ctx context.Context, handler http.Handler) error {
	server := &http.Server{
		Handler: s.guard(handler), ReadHeaderTimeout: 10 * time.Second,
		BaseContext: func(net.Listener) context.Context { return ctx },
		ErrorLog:    log.New(io.Discard, "", 0), // each browser first refuses a self-signed certificate
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(s.listener); ctx.Err() == nil {
		return err
	}
	return nil
}

// guard turns away other sites: those that point a name of theirs at this
// machine, and those that send requests from their own pages.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		origin, from := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
		follows := r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Mode") == "navigate"
		switch {
		case !s.answersTo((&url.URL{Host: r.Host}).Hostname()):
			http.Error(w, "this server does not answer to that host name", http.StatusForbidden)
		case origin != "" && origin != s.scheme+"://"+r.Host, strings.HasSuffix(from, "-site") && !follows:
			http.Error(w, "this server answers only its own pages", http.StatusForbidden)
		default:
			w.Header().Set("Content-Security-Policy", policy)
			w.Header().Set("X-Content-Type-Options", "nosniff")
			w.Header().Set("Cache-Control", "no-store")
			next.ServeHTTP(w, r)
		}
	})
}

func (s *Server) answersTo(host string) bool {
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.IsLoopback() || !s.IsLocal()
	}
	return strings.EqualFold(host, "localhost") || host != "" && strings.EqualFold(host, s.name)
}
