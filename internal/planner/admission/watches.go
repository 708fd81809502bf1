package admission

import (
	"context"
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// Sources are the watches that feed a Loop.
type Sources struct {
	// BuiltIn are the scheduler's informers. Custom are those for this product's kinds.
	BuiltIn informers.SharedInformerFactory
	Custom  cache.Informers
	// Slices has the ResourceSlices, with the taints of the DeviceTaintRules.
	Slices Informer
}

// Informer is a source of events.
type Informer interface {
	AddEventHandler(toolscache.ResourceEventHandler) (toolscache.ResourceEventHandlerRegistration, error)
}

func (l *Loop) watch(ctx context.Context) ([]toolscache.InformerSynced, error) {
	gangInformer, gangErr := l.sources.Custom.GetInformer(ctx, &v1.Gang{})
	queueInformer, queueErr := l.sources.Custom.GetInformer(ctx, &v1.Queue{})
	flavorInformer, flavorErr := l.sources.Custom.GetInformer(ctx, &v1.Flavor{})
	reservationInformer, reservationErr := l.sources.Custom.GetInformer(ctx, &v1.NodeReservation{})
	recordInformer, recordErr := l.sources.Custom.GetInformer(ctx, &v1.NodeRecord{})
	if err := errors.Join(gangErr, queueErr, flavorErr, reservationErr, recordErr); err != nil {
		return nil, err
	}
	p, builtIn := l.planner, l.sources.BuiltIn
	core, storage, resource := builtIn.Core().V1(), builtIn.Storage().V1(), builtIn.Resource().V1()
	stored := forward(l, func(metav1.Object) { p.StorageChanged() }, func(metav1.Object) { p.StorageChanged() })
	var synced []toolscache.InformerSynced
	for informer, handler := range map[Informer]toolscache.ResourceEventHandler{
		gangInformer:                 forward(l, p.SetGang, p.RemoveGang),
		queueInformer:                forward(l, p.SetQueue, p.RemoveQueue),
		flavorInformer:               forward(l, p.SetFlavor, p.RemoveFlavor),
		reservationInformer:          forward(l, p.SetNodeReservation, p.RemoveNodeReservation),
		recordInformer:               forward(l, p.SetNodeRecord, p.RemoveNodeRecord),
		core.Pods().Informer():       forward(l, p.SetPod, p.RemovePod),
		core.Nodes().Informer():      forward(l, p.SetNode, p.RemoveNode),
		core.Namespaces().Informer(): forward(l, p.SetNamespace, p.RemoveNamespace),
		builtIn.Scheduling().V1().PriorityClasses().Informer():  forward(l, p.SetPriorityClass, p.RemovePriorityClass),
		core.PersistentVolumeClaims().Informer():                stored,
		core.PersistentVolumes().Informer():                     stored,
		storage.StorageClasses().Informer():                     stored,
		storage.CSIDrivers().Informer():                         stored,
		storage.CSINodes().Informer():                           stored,
		storage.CSIStorageCapacities().Informer():               stored,
		storage.VolumeAttachments().Informer():                  stored,
		resource.DeviceClasses().Informer():                     forward(l, p.SetDeviceClass, p.RemoveDeviceClass),
		resource.ResourceClaims().Informer():                    forward(l, p.SetResourceClaim, p.RemoveResourceClaim),
		l.sources.Slices:                                        forward(l, p.SetResourceSlice, p.RemoveResourceSlice),
		core.ResourceQuotas().Informer():                        forward(l, p.SetResourceQuota, p.RemoveResourceQuota),
		builtIn.Policy().V1().PodDisruptionBudgets().Informer(): forward(l, p.SetDisruptionBudget, p.RemoveDisruptionBudget),
	} {
		registration, err := informer.AddEventHandler(handler)
		if err != nil {
			return nil, err
		}
		synced = append(synced, registration.HasSynced)
	}
	return synced, nil
}

// forward passes an informer's events to the loop's goroutine.
func forward[T metav1.Object](l *Loop, set, remove func(T)) toolscache.ResourceEventHandler {
	return toolscache.ResourceEventHandlerFuncs{
		AddFunc:    func(object any) { l.submit(&l.changes, func() { set(object.(T)) }) },
		UpdateFunc: func(_, after any) { l.submit(&l.changes, func() { set(after.(T)) }) },
		DeleteFunc: func(object any) {
			if tombstone, missed := object.(toolscache.DeletedFinalStateUnknown); missed {
				object = tombstone.Obj
			}
			l.submit(&l.changes, func() { remove(object.(T)) })
		},
	}
}
