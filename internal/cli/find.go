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
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/overview"
)

const (
	// managerPatience is how long the manager may take over what it normally does at once.
	managerPatience = 10 * time.Second
	pollInterval    = 200 * time.Millisecond
)

var errNoGangYet = errors.New("has no Gang yet; check that the manager runs")

// find returns the Gang of the job that is named as "mpijob/train" or "train". The job may have been submitted a moment ago.
func (c *commands) find(ctx context.Context, job string) (gang *v1.Gang, err error) {
	kinds, name, err := c.parseJob(job)
	if err != nil {
		return nil, err
	}
	_ = wait.PollUntilContextTimeout(ctx, pollInterval, managerPatience, true, func(context.Context) (bool, error) {
		gang, err = c.findOnce(ctx, kinds, name)
		return !errors.Is(err, errNoGangYet), nil
	})
	return gang, err
}

func (c *commands) parseJob(job string) (kinds []schema.GroupKind, name string, err error) {
	resource, name, qualified := strings.Cut(job, "/")
	if !qualified {
		name = job
	}
	if len(validation.IsDNS1123Subdomain(name)) > 0 {
		return nil, "", fmt.Errorf("%q is no job's name; write it as mpijob/train or train", job)
	}
	if !qualified {
		return gangs.JobKinds, name, nil
	}
	mapper, err := c.flags.ToRESTMapper() // It knows plurals and short names.
	if err != nil {
		return nil, "", err
	}
	meant, _ := mapper.KindsFor(schema.ParseGroupResource(strings.ToLower(resource)).WithVersion(""))
	for _, kind := range meant {
		if slices.Contains(gangs.JobKinds, kind.GroupKind()) {
			return []schema.GroupKind{kind.GroupKind()}, name, nil
		}
	}
	return nil, "", fmt.Errorf("%q is no kind of job that this cluster queues", resource)
}

// findOnce goes by the jobs, as the Gang of a deleted one may outlast it. Where the user can't read them, it goes by the Gangs.
func (c *commands) findOnce(ctx context.Context, kinds []schema.GroupKind, name string) (*v1.Gang, error) {
	var list v1.GangList
	if err := c.client.List(ctx, &list, client.InNamespace(c.namespace), client.MatchingFields{"spec.job.name": name}); err != nil {
		return nil, err
	}
	slices.SortFunc(list.Items, func(a, b v1.Gang) int { return b.Spec.QueuedAt.Compare(a.Spec.QueuedAt.Time) })
	var found []*v1.Gang
	missing := fmt.Errorf("there is no job named %s in namespace %s", name, c.namespace)
	for _, kind := range kinds {
		job, err := c.readJob(ctx, kind, name)
		if apierrors.IsNotFound(err) || meta.IsNoMatchError(err) {
			continue
		} else if err != nil && !apierrors.IsForbidden(err) {
			return nil, err
		}
		at := slices.IndexFunc(list.Items, func(gang v1.Gang) bool {
			return gang.Spec.Job.Kind == kind.Kind && (err != nil || gang.Spec.Job.UID == job.UID)
		})
		if at >= 0 {
			found = append(found, &list.Items[at])
		} else if err == nil && !errors.Is(missing, errNoGangYet) {
			missing = whyNoGang(kind, job)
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

func (c *commands) readJob(ctx context.Context, kind schema.GroupKind, name string) (*metav1.PartialObjectMetadata, error) {
	mapping, err := c.client.RESTMapper().RESTMapping(kind)
	if err != nil {
		return nil, err
	}
	job := &metav1.PartialObjectMetadata{}
	job.SetGroupVersionKind(mapping.GroupVersionKind)
	return job, c.client.Get(ctx, client.ObjectKey{Namespace: c.namespace, Name: name}, job)
}

func whyNoGang(kind schema.GroupKind, job *metav1.PartialObjectMetadata) error {
	name := strings.ToLower(kind.Kind) + "/" + job.Name
	_, held := job.Annotations[v1.OwnBackoffLimitAnnotation]
	switch owner := metav1.GetControllerOfNoCopy(job); {
	case held && job.Labels[v1.QueueLabel] != "":
		return fmt.Errorf("%s %w", name, errNoGangYet)
	case owner != nil && slices.ContainsFunc(gangs.JobKinds, func(kind schema.GroupKind) bool { return kind.Kind == owner.Kind }):
		return fmt.Errorf("%s is part of %s/%s; ask about that", name, strings.ToLower(owner.Kind), owner.Name)
	default:
		return fmt.Errorf("%s was submitted without a queue, so batch-lifecycle knows nothing of it", name)
	}
}
