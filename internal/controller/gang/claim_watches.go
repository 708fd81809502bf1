package gang

import (
	"slices"

	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	resourceinformers "k8s.io/client-go/informers/resource/v1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// watchClaims has a gang read its claims again when a template, a claim that pods can share, or a DeviceClass comes or goes.
func (r *Reconciler) watchClaims(b *builder.Builder, informers resourceinformers.Interface) *builder.Builder {
	comesOrGoes := predicate.Funcs{
		CreateFunc: func(e event.CreateEvent) bool { return !e.IsInInitialList },
		UpdateFunc: func(e event.UpdateEvent) bool {
			return e.ObjectOld.GetGeneration() != e.ObjectNew.GetGeneration() || !e.ObjectOld.GetDeletionTimestamp().Equal(e.ObjectNew.GetDeletionTimestamp())
		},
	}
	// Most claims are made for one pod, and no job names them.
	notOfAPod := predicate.NewPredicateFuncs(func(object client.Object) bool {
		owner := metav1.GetControllerOfNoCopy(object)
		return owner == nil || owner.Kind != "Pod"
	})
	for _, informer := range []cache.Informer{informers.ResourceClaimTemplates().Informer(), informers.ResourceClaims().Informer(), informers.DeviceClasses().Informer()} {
		b = b.WatchesRawSource(&source.Informer{Informer: informer, Handler: r.everyGang(mayClaim), Predicates: []predicate.Predicate{comesOrGoes, notOfAPod}})
	}
	return b
}

func mayClaim(object client.Object, gang *v1.Gang) bool {
	names := func(set v1.PodSet) bool {
		return slices.ContainsFunc(set.Claims, func(claim v1.DeviceClaim) bool { return claim.Name == object.GetName() })
	}
	if _, isClass := object.(*resourcev1.DeviceClass); isClass {
		return gangs.Waiting(gang)
	}
	// A gang that lacks a claim may show another reason, as when it has yet to store this one.
	return !gangs.Ended(gang) && (len(gang.Spec.PodSets) == 0 || slices.ContainsFunc(gang.Spec.PodSets, names))
}
