package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// Report says what a restore has done.
type Report struct {
	// Created counts the objects that were created, and Kept those that existed and were left as they are.
	Created, Kept int
	// Jobless names the jobs that don't exist, as namespace/kind/name. Their Gangs were left out.
	Jobless []string
}

// Restore creates each object of a backup that the cluster lacks. It goes on after an error, and is safe to run again.
func Restore(ctx context.Context, c client.Client, b *Backup) (report Report, failure error) {
	if b.Format != Format {
		return report, errors.New("it is no backup that this version of batch-lifecycle has written")
	}
	jobs := map[types.UID]types.UID{}
	for i := range b.Gangs.Items {
		gang := &b.Gangs.Items[i]
		job := &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: gang.Spec.Job.APIVersion, Kind: gang.Spec.Job.Kind}}
		if err := c.Get(ctx, types.NamespacedName{Namespace: gang.Namespace, Name: gang.Spec.Job.Name}, job); client.IgnoreNotFound(err) != nil && !meta.IsNoMatchError(err) {
			return report, err
		}
		jobs[gang.Spec.Job.UID] = job.UID
	}
	for _, list := range b.lists() {
		_ = meta.EachListItem(list, func(item runtime.Object) error { // The function returns no error.
			object, err := item.(client.Object), error(nil)
			switch saved := object.(type) {
			case *v1.ClusterUsageRecord:
				err = moveToNewNamespace(ctx, c, saved)
			case *v1.Gang:
				if job := saved.Spec.Job; jobs[job.UID] == "" {
					report.Jobless = append(report.Jobless, fmt.Sprintf("%s/%s/%s", saved.Namespace, job.Kind, job.Name))
					return nil
				}
				gang := b.moveToNewJob(saved, jobs)
				object, err = gang, returnClaims(ctx, c, saved.Name, gang)
			}
			if err == nil {
				err = report.create(ctx, c, object)
			}
			failure = errors.Join(failure, err)
			return nil
		})
	}
	return report, failure
}

func (r *Report) create(ctx context.Context, c client.Client, object client.Object) error {
	object.SetUID("")
	object.SetResourceVersion("")
	object.SetManagedFields(nil)
	switch err := c.Create(ctx, object); {
	case apierrors.IsAlreadyExists(err):
		r.Kept++
	case err != nil:
		return err
	default:
		r.Created++
	}
	return nil
}

// moveToNewNamespace lets the namespace of the same name have its copy of a record.
func moveToNewNamespace(ctx context.Context, c client.Reader, record *v1.ClusterUsageRecord) error {
	var namespace corev1.Namespace
	err := c.Get(ctx, types.NamespacedName{Name: record.Usage.Namespace}, &namespace)
	if record.NamespaceUID != "" {
		record.NamespaceUID = namespace.UID
	}
	return client.IgnoreNotFound(err)
}

// moveToNewJob gives a Gang to the job that has its job's name now. jobs maps each old UID to the new one.
func (b *Backup) moveToNewJob(saved *v1.Gang, jobs map[types.UID]types.UID) *v1.Gang {
	uid := jobs[saved.Spec.Job.UID]
	if uid == saved.Spec.Job.UID {
		return saved
	}
	gang := lifecycle.WithoutPods(saved, b.Time.Time)
	job := &gang.Spec.Job
	job.UID, gang.Spec.Fingerprint = uid, ""
	gang.ObjectMeta = metav1.ObjectMeta{
		Namespace: gang.Namespace, Name: gangs.Name(*job), Labels: gang.Labels,
		OwnerReferences: []metav1.OwnerReference{{APIVersion: job.APIVersion, Kind: job.Kind, Name: job.Name, UID: uid, Controller: new(true)}},
	}
	for _, dependency := range gang.Status.Dependencies {
		if dependency.Job != nil {
			dependency.Job.UID = cmp.Or(jobs[dependency.Job.UID], dependency.Job.UID)
		}
	}
	return gang
}

// returnClaims gives an AppWrapper the claims that it made under its Gang's former name. It would take them for another's otherwise.
func returnClaims(ctx context.Context, c client.Client, former string, gang *v1.Gang) error {
	if gang.Spec.Job.Kind != "AppWrapper" || gang.Name == former {
		return nil
	}
	var claims corev1.PersistentVolumeClaimList
	failure := c.List(ctx, &claims, client.InNamespace(gang.Namespace), client.MatchingLabels{v1.GangLabel: former})
	for i := range claims.Items {
		if read := &claims.Items[i]; metav1.GetControllerOf(read) == nil {
			claim := read.DeepCopy()
			claim.Labels[v1.GangLabel], claim.OwnerReferences = gang.Name, append(claim.OwnerReferences, gang.OwnerReferences...)
			failure = errors.Join(failure, c.Patch(ctx, claim, client.StrategicMergeFrom(read)))
		}
	}
	return failure
}
