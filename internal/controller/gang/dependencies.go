package gang

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/dependency"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

const (
	// outcomeMemory is how long the outcome of a job is kept for its dependents, in case the job is deleted before they read it.
	outcomeMemory = 10 * time.Minute
	// dependentPoll is how often a job that is due for deletion checks whether its dependents have recorded its end.
	dependentPoll = 500 * time.Millisecond
)

// followsDependencies reports whether a gang has yet to start. Once it has, it no longer depends on other jobs.
func followsDependencies(gang *v1.Gang) bool {
	return gangs.Waiting(gang) && len(gang.Status.History) == 0
}

// readDependencies records what has become of the jobs that a job runs after. It keeps the job out of line, or fails it, accordingly.
func (r *Reconciler) readDependencies(ctx context.Context, v *view) error {
	state, gang := &v.seen.Job, v.gang
	if !followsDependencies(gang) || state.Deleted || state.Outcome != nil || state.Inherited {
		return nil
	}
	gang.Status.Dependencies = dependency.Parse(v.job.Object().GetAnnotations(), gang.Status.Dependencies)
	var causes []*lifecycle.Cause
	for i := range gang.Status.Dependencies {
		d := &gang.Status.Dependencies[i]
		namesakes, err := r.namesakes(ctx, gang, d)
		if err != nil {
			return err
		}
		if d.Job != nil && d.Outcome == "" {
			if ended, seen := r.outcomes.Get(d.Job.UID); seen {
				d.Outcome, d.Reason = ended.(dependency.Job).Outcome, ended.(dependency.Job).Reason
			}
		}
		causes = append(causes, dependency.Follow(d, namesakes))
	}
	switch cause := dependency.Combine(causes); {
	case cause == nil:
	case cause.Reason == v1.ReasonDependencyFailed && state.SinglePod && state.RunsOnce == "":
		state.Inadmissible = cause // Its controller would replace a failed pod at once, and for ever.
	case cause.Reason == v1.ReasonDependencyFailed:
		state.Outcome = &lifecycle.Outcome{Cause: *cause}
	// A pod that the API server refuses now may need what an earlier job creates. A job that is invalid must be told at once.
	case state.Inadmissible == nil || state.Inadmissible.Reason != v1.ReasonInvalidJob:
		state.Inadmissible = cmp.Or(dependency.Cycle(gang.Spec.Job, func(job v1.JobReference) []v1.Dependency {
			if job.UID == gang.Spec.Job.UID {
				return gang.Status.Dependencies
			}
			return r.recordOf(gang.Namespace, job).Status.Dependencies
		}), cause)
	}
	return nil
}

// recordOf returns a job's cached Gang, or an empty one. The caller must not change it.
func (r *Reconciler) recordOf(namespace string, job v1.JobReference) *v1.Gang {
	if gang, found, _ := r.storedGangs.GetByKey(namespace + "/" + gangs.Name(job)); found { // A cache can't fail.
		return gang.(*v1.Gang)
	}
	return &v1.Gang{}
}

// namesakes returns the jobs that a dependency could mean. The gang's own job is one only if there is no other.
func (r *Reconciler) namesakes(ctx context.Context, gang *v1.Gang, d *v1.Dependency) (found []dependency.Job, _ error) {
	qualifier, name := dependency.Split(d.Name)
	qualifier, _, _ = strings.Cut(qualifier, ".")
	for _, kind := range r.Kinds.List() {
		if qualifier != "" && qualifier != strings.ToLower(kind.Kind) && qualifier != kind.Resource() {
			continue
		}
		job, err := r.readNamesake(ctx, kind, types.NamespacedName{Namespace: gang.Namespace, Name: name}, d.Job)
		if err != nil {
			return nil, err
		} else if job != nil {
			found = append(found, *job)
		}
	}
	// The jobs of a JobKind are not listed until it is ready, and must not look deleted meanwhile.
	if d.Job != nil && d.Outcome == "" {
		if _, known := r.Kinds.Of(*d.Job); !known && !errors.Is(r.whyUnknown(ctx, *d.Job), errKindDeleted) {
			found = append(found, dependency.Job{JobReference: *d.Job})
		}
	}
	slices.SortFunc(found, func(a, b dependency.Job) int { return cmp.Compare(a.Kind, b.Kind) })
	others := slices.DeleteFunc(slices.Clone(found), func(job dependency.Job) bool { return job.UID == gang.Spec.Job.UID })
	if len(others) > 0 || (d.Job != nil && d.Job.UID != gang.Spec.Job.UID) {
		return others, nil
	}
	return found, nil
}

// readNamesake returns the job of a kind that has a name, or nil. known is the job that the dependency has recorded, if any.
func (r *Reconciler) readNamesake(ctx context.Context, kind adapter.Kind, key types.NamespacedName, known *v1.JobReference) (*dependency.Job, error) {
	object := kind.NewObject()
	if err := r.Client.Get(ctx, key, object); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	// The cache may still show yesterday's job of the same name. It also drops most of a job that has no queue.
	if known == nil || known.UID != object.GetUID() || !kind.Manages(object) {
		object = kind.NewObject()
		if err := r.Live.Get(ctx, key, object); err != nil {
			return nil, client.IgnoreNotFound(err)
		}
	}
	if object.GetDeletionTimestamp() != nil || (kind.WrittenIn != nil && !kind.WrittenIn(object)) ||
		(!kind.Manages(object) && (kind.IsPod() || adapter.IsChild(object))) {
		return nil, nil
	}
	if gang := r.recordOf(key.Namespace, kind.Reference(object)); gang.Name != "" {
		return new(outcomeOf(gang)), nil
	}
	return new(ownOutcomeOf(ctx, kind, object)), nil
}

// ownOutcomeOf returns a job with the outcome in its own status. A job that can't be read has not ended.
func ownOutcomeOf(ctx context.Context, kind adapter.Kind, object client.Object) dependency.Job {
	job := dependency.Job{JobReference: kind.Reference(object)}
	adapted, err := kind.Adapt(ctx, object, adapter.Related{})
	if err != nil {
		return job
	}
	if outcome := adapted.State().Outcome; outcome != nil && outcome.Succeeded {
		job.Outcome, job.Reason = v1.GangSucceeded, v1.ReasonCompleted
	} else if outcome != nil {
		job.Outcome, job.Reason = v1.GangFailed, outcome.Reason
	}
	return job
}

// outcomeOf returns a Gang's job with its outcome. The deletion of a job is no outcome.
func outcomeOf(gang *v1.Gang) dependency.Job {
	job := dependency.Job{JobReference: gang.Spec.Job}
	if gangs.Ended(gang) && gang.Status.Reason != v1.ReasonDeleted {
		job.Outcome, job.Reason = gang.Status.Phase, gang.Status.Reason
	}
	return job
}

// dependentsOf maps a job or a Gang to the Gangs that run after it.
func (r *Reconciler) dependentsOf(ctx context.Context, object client.Object) []reconcile.Request {
	key := client.ObjectKeyFromObject(object)
	gang, isGang := object.(*v1.Gang)
	if isGang {
		if key.Name = gang.Spec.Job.Name; !gangs.Ended(gang) && gang.Status.Dependencies == nil {
			return nil
		}
	}
	requests, err := r.Kinds.Dependents(ctx, key)
	if err != nil {
		log.FromContext(ctx).Error(err, "Listing a job's dependents")
	}
	if isGang && len(requests) > 0 && outcomeOf(gang).Outcome != "" {
		r.outcomes.Set(gang.Spec.Job.UID, outcomeOf(gang), outcomeMemory)
	}
	return requests
}

// dependentsOfJob also notes the end of a job that has no queue, because nothing makes that job's TTL wait.
func (r *Reconciler) dependentsOfJob(ctx context.Context, kind adapter.Kind, object client.Object) []reconcile.Request {
	requests := r.dependentsOf(ctx, object)
	if len(requests) > 0 && !kind.Manages(object) {
		if job := ownOutcomeOf(ctx, kind, object); job.Outcome != "" {
			r.outcomes.Set(job.UID, job, outcomeMemory)
		}
	}
	return requests
}

// awaitsDependents reports whether a job has a dependent that has yet to record the job's end. The job's TTL waits for that.
func (r *Reconciler) awaitsDependents(ctx context.Context, ended *v1.Gang) (bool, error) {
	job := ended.Spec.Job
	requests, err := r.Kinds.Dependents(ctx, types.NamespacedName{Namespace: ended.Namespace, Name: job.Name})
	for _, request := range requests {
		cached, found, _ := r.storedGangs.GetByKey(request.String())
		if !found {
			// A dependent gets its Gang in a moment, unless it has ended and that Gang was deleted.
			if r.Clock.Since(r.started()) < outcomeMemory || r.Clock.Since(ended.Status.FinishedAt.Time) < outcomeMemory {
				return true, nil
			}
			continue
		}
		dependent := cached.(*v1.Gang)
		if followsDependencies(dependent) && slices.ContainsFunc(dependent.Status.Dependencies, func(d v1.Dependency) bool {
			qualifier, name := dependency.Split(d.Name)
			meant := strings.HasPrefix(qualifier, strings.ToLower(job.Kind)) || qualifier == ""
			return name == job.Name && meant && (d.Job == nil || (d.Job.Kind == job.Kind && (d.Job.UID != job.UID || d.Outcome == "")))
		}) {
			return true, nil
		}
	}
	return false, err
}
