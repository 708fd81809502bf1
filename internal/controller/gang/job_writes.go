package gang

import (
	"context"

	utilcache "k8s.io/apimachinery/pkg/util/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// jobWriter is a client that notes which version of a job it has patched. The Gang's own event often comes before the job's, and a step
// on that version would send the same patch again.
type jobWriter struct {
	client.Client
	read     client.Object
	replaced *utilcache.Expiring
}

func (r *Reconciler) writerOf(job client.Object) client.Client {
	return jobWriter{r.Client, job, r.replaced}
}

func (w jobWriter) Patch(ctx context.Context, object client.Object, patch client.Patch, options ...client.PatchOption) error {
	version := w.read.GetResourceVersion()
	err := w.Client.Patch(ctx, object, patch, options...)
	if err == nil && object.GetUID() == w.read.GetUID() && object.GetResourceVersion() != version {
		// The note soon expires, so that a watch that lags holds up no deadline.
		w.replaced.Set(object.GetUID(), version, conflictRetry)
	}
	return err
}

// isReplaced reports whether a cached job is a version that was patched a moment ago.
func (r *Reconciler) isReplaced(job client.Object) bool {
	version, found := r.replaced.Get(job.GetUID())
	return found && version == job.GetResourceVersion()
}
