package binding

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/cache"
	corev1helpers "k8s.io/component-helpers/scheduling/corev1"
	fwk "k8s.io/kube-scheduler/framework"
	"k8s.io/kubernetes/pkg/scheduler/framework"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

const (
	byNominatedNode = Name + "/nominatedNode"
	// withNomineesKey is in the state of the filter run that has the nominated pods added.
	withNomineesKey = Name + "/withNominees"
)

// nominees are the pods for which another scheduler is making room. A scheduler honours only its own nominations. So without this, the
// replacement of a preempted member would take the room of the pod that preempted it, and be preempted in turn.
type nominees struct {
	pods    cache.Indexer
	plugins fwk.PluginsRunner
}

func watchNominees(handle fwk.Handle) (nominees, error) {
	informer := handle.SharedInformerFactory().Core().V1().Pods().Informer()
	err := informer.AddIndexers(cache.Indexers{byNominatedNode: func(object any) ([]string, error) {
		pod := object.(*corev1.Pod)
		if node := pod.Status.NominatedNodeName; node != "" && pod.Spec.NodeName == "" && pod.DeletionTimestamp == nil && pod.Spec.SchedulerName != v1.SchedulerName {
			return []string{node}, nil
		}
		return nil, nil
	}})
	return nominees{pods: informer.GetIndexer(), plugins: handle}, err
}

// filter runs the filters again, as if the node had its nominated pods. As in kube-scheduler, those of lower priority don't count.
func (n nominees) filter(ctx context.Context, state fwk.CycleState, pod *corev1.Pod, node fwk.NodeInfo) *fwk.Status {
	if _, err := state.Read(withNomineesKey); err == nil {
		return nil
	}
	nominated, err := n.pods.ByIndex(byNominatedNode, node.Node().Name)
	if err != nil || len(nominated) == 0 {
		return fwk.AsStatus(err)
	}
	state, node = state.Clone(), node.Snapshot()
	state.Write(withNomineesKey, ticketState{})
	for _, object := range nominated {
		nominee := object.(*corev1.Pod)
		if corev1helpers.PodPriority(nominee) < corev1helpers.PodPriority(pod) {
			continue
		}
		info, _ := framework.NewPodInfo(nominee) // A pod with an invalid affinity term still takes its resources.
		node.AddPodInfo(info)
		if status := n.plugins.RunPreFilterExtensionAddPod(ctx, state, pod, info, node); !status.IsSuccess() {
			return status
		}
	}
	status := n.plugins.RunFilterPlugins(ctx, state, pod, node)
	if status.IsRejected() {
		return fwk.NewStatus(fwk.Unschedulable, fmt.Sprintf("another scheduler has nominated a pod for it: %s", status.Message()))
	}
	return status
}
