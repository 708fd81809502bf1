// Package dashboard serves a read-only page of queues, nodes and jobs on loopback.
//
// The server filters, pages and words everything, with the code and the clock that the other commands use. The page only draws.
package dashboard

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

//go:embed page
var files embed.FS

// Serve serves the page on 127.0.0.1 until the context ends. Port 0 picks a free port.
func (b *Board) Serve(ctx context.Context, port uint16, listening func(url string)) error {
	listener, err := net.Listen("tcp", netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), port).String())
	if err != nil {
		return err
	}
	secret, err := secretPath(port)
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	page, err := fs.Sub(files, "page")
	if err != nil {
		return err
	}
	routes := http.NewServeMux()
	routes.Handle("GET "+secret+"/", http.StripPrefix(secret, http.FileServerFS(page)))
	routes.HandleFunc("GET "+secret+"/state", b.serveState)
	routes.HandleFunc("GET "+secret+"/usage", b.serveUsage)
	server := &http.Server{Handler: guard(routes), ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()

	b.pulse.answeredAt = b.Now()
	go wait.UntilWithContext(ctx, b.takePulse, pulseInterval)
	listening(fmt.Sprintf("http://%s%s/", listener.Addr(), secret))
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return ctx.Err()
}

// guard refuses a request whose Host is not loopback, because another site's page could reach the server by DNS rebinding. Any port is
// accepted, so that SSH tunnels work.
func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(out http.ResponseWriter, request *http.Request) {
		if !slices.Contains([]string{"127.0.0.1", "localhost", "::1"}, (&url.URL{Host: request.Host}).Hostname()) {
			http.Error(out, "the dashboard answers only to localhost", http.StatusForbidden)
			return
		}
		header := out.Header()
		header.Set("Content-Security-Policy", "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("Cache-Control", "no-store")
		next.ServeHTTP(out, request)
	})
}

func (b *Board) serveState(out http.ResponseWriter, request *http.Request) {
	reply(out, b.state(viewOf(request.URL.Query())))
}

func (b *Board) serveUsage(out http.ResponseWriter, request *http.Request) {
	records, err := b.Usage(request.Context())
	chart := chartUsage(records, b.Now())
	if err != nil {
		chart.Problem = err.Error()
	}
	reply(out, chart)
}

func reply[T any](out http.ResponseWriter, value T) {
	out.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(out).Encode(value) // Encoding fails only if the browser has disconnected.
}
