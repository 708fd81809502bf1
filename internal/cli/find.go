package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/cli/overview"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
)

const (
	// managerPatience is how long to wait for the manager to do something that is normally immediate.
	managerPatience = 10 * time.Second
	pollInterval    = 200 * time.Millisecond
)

var (
	errNoJob       = errors.New("there is no job")
	errNoGangYet   = errors.New("has no Gang yet; check that the manager runs")
	errGangDeleted = errors.New("has ended, and its Gang was deleted; see its own status")
	errMayBeHidden = errors.New("unless it has no Gang and is of a kind that you may not read")
)

// find returns the Gang of a job, named as "mpijob/train" or "train". It retries for a while, because a job that was submitted a
// moment ago has no Gang yet.
func (c *commands) find(ctx context.Context, job string) (gang *v1.Gang, err error) {
	kinds, name, err := c.parseJob(ctx, job)
	if err != nil {
		return nil, err
	}
	_ = wait.PollUntilContextTimeout(ctx, pollInterval, managerPatience, true, func(context.Context) (bool, error) {
		gang, err = c.findOnce(ctx, kinds, name)
		return !errors.Is(err, errNoGangYet) && !errors.Is(err, errMayBeHidden), nil
	})
	return gang, err
}

func (c *commands) parseJob(ctx context.Context, job string) (kinds []schema.GroupKind, name string, err error) {
	resource, name, qualified := strings.Cut(job, "/")
	if !qualified {
		name = job
	}
	if len(validation.IsDNS1123Subdomain(name)) > 0 {
		return nil, "", fmt.Errorf("%q is no job's name; write it as mpijob/train or train", job)
	}
	if kinds, err = c.queuedKinds(ctx); err != nil || !qualified {
		return kinds, name, err
	}
	mapper, err := c.flags.ToRESTMapper() // The mapper knows plurals and short names.
	if err != nil {
		return nil, "", err
	}
	meant, _ := mapper.KindsFor(schema.ParseGroupResource(strings.ToLower(resource)).WithVersion(""))
	for _, kind := range meant {
		if slices.Contains(kinds, kind.GroupKind()) {
			return []schema.GroupKind{kind.GroupKind()}, name, nil
		}
	}
	return nil, "", fmt.Errorf("%q is no kind of job that this cluster queues", resource)
}

// queuedKinds returns the kinds of job that the cluster queues.
func (c *commands) queuedKinds(ctx context.Context) ([]schema.GroupKind, error) {
	all, err := jobkind.Installed(ctx, c.client)
	return jobkind.GroupKinds(all), err
}

// findOnce looks the job up and then matches its Gang by UID, because the Gang of a deleted job may outlast the job. If the user may
// not read a kind of job, the Gang is matched by kind and name alone.
func (c *commands) findOnce(ctx context.Context, kinds []schema.GroupKind, name string) (*v1.Gang, error) {
	// Read the jobs before the Gangs. A job that had ended by then will get no new Gang, so a missing Gang is really gone.
	jobs, err := c.readNamesakes(ctx, kinds, name)
	if err != nil {
		return nil, err
	}
	var list v1.GangList
	if err := c.client.List(ctx, &list, client.InNamespace(c.namespace), client.MatchingFields{"spec.job.name": name}); err != nil {
		return nil, err
	}
	slices.SortFunc(list.Items, func(a, b v1.Gang) int { return b.Spec.QueuedAt.Compare(a.Spec.QueuedAt.Time) })
	var found []*v1.Gang
	missing := fmt.Errorf("%w named %s in namespace %s", errNoJob, name, c.namespace)
	if slices.ContainsFunc(jobs, func(job namesake) bool { return job.object == nil }) {
		missing = fmt.Errorf("%w, %w", missing, errMayBeHidden)
	}
	for _, job := range jobs {
		at := slices.IndexFunc(list.Items, func(gang v1.Gang) bool {
			return gang.Spec.Job.Kind == job.kind.Kind && (job.object == nil || gang.Spec.Job.UID == job.object.GetUID())
		})
		if at >= 0 {
			found = append(found, &list.Items[at])
		} else if job.object != nil && !errors.Is(missing, errNoGangYet) {
			missing = whyNoGang(job.kind, job.object)
		}
	}
	switch len(found) {
	case 0:
		return nil, missing
	case 1:
		return found[0], nil
	default:
		return nil, fmt.Errorf("%s could be %s or %s; name its kind", name, overview.JobName(found[0]), overview.JobName(found[1]))
	}
}

// namesake is a job that has the requested name. object is nil if the user may not read the kind, and such a job may not exist.
type namesake struct {
	kind   schema.GroupKind
	object *unstructured.Unstructured
}

func (c *commands) readNamesakes(ctx context.Context, kinds []schema.GroupKind, name string) ([]namesake, error) {
	var jobs []namesake
	for _, kind := range kinds {
		switch job, err := c.readJob(ctx, kind, name); {
		case err == nil:
			jobs = append(jobs, namesake{kind, job})
		case apierrors.IsForbidden(err):
			jobs = append(jobs, namesake{kind: kind})
		case !apierrors.IsNotFound(err) && !meta.IsNoMatchError(err):
			return nil, err
		}
	}
	return jobs, nil
}

func (c *commands) readJob(ctx context.Context, kind schema.GroupKind, name string) (*unstructured.Unstructured, error) {
	mapping, err := c.client.RESTMapper().RESTMapping(kind)
	if err != nil {
		return nil, err
	}
	job := &unstructured.Unstructured{}
	job.SetGroupVersionKind(mapping.GroupVersionKind)
	return job, c.client.Get(ctx, client.ObjectKey{Namespace: c.namespace, Name: name}, job)
}

func whyNoGang(kind schema.GroupKind, job *unstructured.Unstructured) error {
	name := strings.ToLower(kind.Kind) + "/" + job.GetName()
	_, held := job.GetAnnotations()[v1.OwnBackoffLimitAnnotation]
	queued := held && job.GetLabels()[v1.QueueLabel] != ""
	switch owner := metav1.GetControllerOfNoCopy(job); {
	case queued && jobkind.ReportsEnd(job):
		return fmt.Errorf("%s %w", name, errGangDeleted)
	case queued:
		return fmt.Errorf("%s %w", name, errNoGangYet)
	case owner != nil && slices.ContainsFunc(jobkind.GroupKinds(jobkind.All), func(kind schema.GroupKind) bool { return kind.Kind == owner.Kind }):
		return fmt.Errorf("%s is part of %s/%s; ask about that", name, strings.ToLower(owner.Kind), owner.Name)
	default:
		return fmt.Errorf("%s was submitted without a queue, so batch-lifecycle knows nothing of it", name)
	}
}
