// Package dashboard serves a read-only page of queues and jobs on loopback.
package dashboard

import (
	"context"
	"crypto/rand"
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
	"sync/atomic"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/cli/overview"
)

//go:embed page
var files embed.FS

// Feed holds the objects of one kind, and is kept up to date.
type Feed interface {
	List() []any
	ListKeys() []string
	GetByKey(key string) (item any, exists bool, err error)
	// Trouble returns the error that keeps the feed from being up to date, or nil.
	Trouble() error
}

// Board is what the page shows.
type Board struct {
	// Namespace is the namespace whose gangs are shown. It is empty for all namespaces.
	Namespace string
	// Queues and Nodes are nil if the user may not read them.
	Gangs, Queues, Nodes Feed

	version atomic.Int64
}

// Changed records that one of the feeds has changed.
func (b *Board) Changed() { b.version.Add(1) }

// Serve serves the page on 127.0.0.1 until the context ends. Port 0 picks a free port.
func (b *Board) Serve(ctx context.Context, port uint16, listening func(url string)) error {
	listener, err := net.Listen("tcp", netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), port).String())
	if err != nil {
		return err
	}
	// Other users of a login node can reach loopback too. A secret path keeps them from reading with this user's rights.
	secret := "/" + rand.Text()
	page, err := fs.Sub(files, "page")
	if err != nil {
		return err
	}
	routes := http.NewServeMux()
	routes.Handle("GET "+secret+"/", http.StripPrefix(secret, http.FileServerFS(page)))
	routes.HandleFunc("GET "+secret+"/state", b.serveState)
	routes.HandleFunc("GET "+secret+"/gangs/{namespace}/{name}", b.serveStory)
	server := &http.Server{Handler: guard(routes), ReadHeaderTimeout: 10 * time.Second}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()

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
	if err := b.Gangs.Trouble(); err != nil {
		http.Error(out, err.Error(), http.StatusBadGateway)
		return
	}
	version := b.version.Load()
	if request.URL.Query().Get("has") == fmt.Sprint(version) {
		out.WriteHeader(http.StatusNoContent)
		return
	}
	reply(out, b.state(version))
}

func (b *Board) serveStory(out http.ResponseWriter, request *http.Request) {
	gang, exists, _ := b.Gangs.GetByKey(request.PathValue("namespace") + "/" + request.PathValue("name"))
	if !exists {
		http.Error(out, "This job is gone.", http.StatusNotFound)
		return
	}
	reply(out, overview.Tell(gang.(*v1.Gang), time.Now()))
}

func reply[T any](out http.ResponseWriter, value T) {
	out.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(out).Encode(value) // Encoding fails only if the browser has disconnected.
}
