package sandbox

import (
	"cmp"
	"context"
	"path"

	"batchlifecycle.dev/batch-lifecycle/internal/install"
)

// manager returns the path of the manager below bin/.
func (s *Sandbox) manager() string {
	if s.options.Released {
		return path.Join("last-release", install.Name)
	}
	return cmp.Or(s.options.Manager, install.Name)
}

// shipped returns the flag of kubectl's that names a directory of the manifests.
func (s *Sandbox) shipped(directory string) string {
	if s.options.Released {
		return "--kustomize=" + path.Join("bin", "last-release", "manifests", directory)
	}
	return "--kustomize=" + path.Join("manifests", directory)
}

// Upgrade applies today's manifests over those of the last release. The managers that run are left running, as in a rollout.
func (s *Sandbox) Upgrade(ctx context.Context) error {
	s.options.Released = false
	return s.installManifests(ctx)
}
