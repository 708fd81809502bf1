package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"
)

// profileSeconds is about as long as the quickest burst.
const profileSeconds = "20"

// profile has the API server profile itself, if that was asked for. The function that it returns saves the profile and the metrics.
func (t *trial) profile(ctx context.Context) (save func() error) {
	if t.profiles == "" {
		return func() error { return nil }
	}
	download := func(path, suffix string) error {
		content, err := t.api.CoreV1().RESTClient().Get().AbsPath(path).Param("seconds", profileSeconds).DoRaw(ctx)
		return errors.Join(err, os.WriteFile(filepath.Join(t.profiles, t.name+suffix), content, 0o644))
	}
	var running errgroup.Group
	running.Go(func() error { return download("/debug/pprof/profile", ".pprof") })
	return func() error { return errors.Join(running.Wait(), download("/metrics", ".metrics")) }
}
