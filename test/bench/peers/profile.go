package main

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
	"k8s.io/client-go/rest"
)

// profileSeconds is about as long as the quickest burst.
const profileSeconds = "20"

// profile has the API server and our manager profile their CPU, if that was asked for. The function that it returns saves the
// profiles, the API server's metrics and the manager's heap.
func (t *trial) profile(ctx context.Context, scenario string) (save func() error) {
	if t.profiles == "" {
		return func() error { return nil }
	}
	admin, err := rest.HTTPClientFor(t.box.Config)
	if err != nil {
		return func() error { return err }
	}
	file := func(suffix string) string { return filepath.Join(t.profiles, scenario+"."+t.name+"."+suffix) }
	fromManager := func(path, suffix string) error {
		if t.box.Profiles == "" {
			return nil
		}
		return download(ctx, http.DefaultClient, t.box.Profiles+path, file(suffix))
	}
	var running errgroup.Group
	running.Go(func() error {
		return download(ctx, admin, t.box.Config.Host+"/debug/pprof/profile?seconds="+profileSeconds, file("server.pprof"))
	})
	running.Go(func() error { return fromManager("profile?seconds="+profileSeconds, "manager.pprof") })
	return func() error {
		return errors.Join(running.Wait(), download(ctx, admin, t.box.Config.Host+"/metrics", file("metrics")), fromManager("heap", "heap.pprof"))
	}
}

func download(ctx context.Context, from *http.Client, url, file string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := from.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	content, err := io.ReadAll(response.Body)
	return errors.Join(err, os.WriteFile(file, content, 0o644))
}
