package simulate

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/accounting"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// Bind creates the pods of an attempt that may be bound, and has them run on their assigned nodes.
func (w *World) Bind(name string) {
	j := w.jobs[name]
	if len(j.pods) == 0 {
		j.created = 0
	}
	if !j.mayBind || gangs.AwaitsNodes(j.gang) || (len(j.pods) > 0 && gangs.ElasticSet(j.gang.Spec.PodSets) == nil) {
		return
	}
	taken := map[gangs.Assignment]int{}
	for _, pod := range j.pods {
		if !gangs.IsShed(j.gang, pod.UID) {
			taken[gangs.Assignment{PodSet: pod.Labels[v1.PodSetLabel], Node: pod.Spec.NodeName}]++
		}
	}
	for _, assignment := range gangs.Unfilled(j.gang.Spec.PodSets, gangs.Assignments(j.gang.Status.Placement), taken) {
		pod := newPod(j.gang, j.created, assignment, w.Now)
		j.created++
		if w.PreBind != nil {
			w.PreBind(j.gang, pod)
		}
		j.pods = append(j.pods, pod)
		w.History.Start(accountOf(j.gang), chargeOf(pod), w.Now)
		w.Planner.SetPod(pod)
	}
	w.Reconcile(name)
}

// Crash has a gang's first pod on a node exit with an error.
func (w *World) Crash(name, node string) {
	j := w.jobs[name]
	at := slices.IndexFunc(j.pods, func(pod *corev1.Pod) bool { return pod.Spec.NodeName == node })
	crashed := j.pods[at].DeepCopy()
	exit := &corev1.ContainerStateTerminated{ExitCode: 1, StartedAt: crashed.CreationTimestamp, FinishedAt: metav1.NewTime(w.Now)}
	crashed.Status = corev1.PodStatus{Phase: corev1.PodFailed, ContainerStatuses: []corev1.ContainerStatus{{Name: "main", State: corev1.ContainerState{Terminated: exit}}}}
	j.pods[at] = crashed
	w.Reconcile(name)
	w.removePods(j, func(pod *corev1.Pod) bool { return pod == crashed })
	w.Reconcile(name)
}

// Terminate ends the pods of a gang that were deleted.
func (w *World) Terminate(name string) {
	w.removePods(w.jobs[name], func(pod *corev1.Pod) bool { return pod.DeletionTimestamp != nil })
	w.Reconcile(name)
}

func newPod(gang *v1.Gang, index int, assignment gangs.Assignment, now time.Time) *corev1.Pod {
	set := gang.Spec.PodSets[slices.IndexFunc(gang.Spec.PodSets, func(set v1.PodSet) bool { return set.Name == assignment.PodSet })]
	name := fmt.Sprintf("%s-%d-%d", gang.Name, gang.Status.Attempts, index)
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: gang.Namespace, Name: name, UID: types.UID(name), CreationTimestamp: metav1.NewTime(now),
			Labels:      labels.Merge(set.Labels, labels.Set{v1.GangLabel: gang.Name, v1.PodSetLabel: set.Name}),
			Annotations: map[string]string{v1.AttemptAnnotation: strconv.Itoa(int(gang.Status.Attempts))},
		},
		Spec:   corev1.PodSpec{NodeName: assignment.Node, Affinity: set.Constraints.Affinity, Containers: []corev1.Container{{Resources: corev1.ResourceRequirements{Requests: set.Requests}}}},
		Status: corev1.PodStatus{Phase: corev1.PodRunning},
	}
}

// deletePods begins the pods' grace period, which is as long as the gang's limits allow.
func (w *World) deletePods(j *job, uids []types.UID) {
	grace := int64(lifecycle.MaxGraceSeconds(j.gang.Status.Limits))
	for i, pod := range j.pods {
		if slices.Contains(uids, pod.UID) {
			pod = pod.DeepCopy()
			pod.DeletionTimestamp, pod.DeletionGracePeriodSeconds = new(metav1.NewTime(w.Now.Add(time.Duration(grace)*time.Second))), &grace
			j.pods[i] = pod
			w.Planner.SetPod(pod)
		}
	}
}

func (w *World) removePods(j *job, matches func(*corev1.Pod) bool) {
	j.pods = slices.DeleteFunc(j.pods, func(pod *corev1.Pod) bool {
		if !matches(pod) {
			return false
		}
		w.History.Stop(accountOf(j.gang), chargeOf(pod), w.Now)
		w.Planner.RemovePod(pod)
		return true
	})
}

func accountOf(gang *v1.Gang) accounting.Account {
	return accounting.Account{Queue: gang.Spec.Queue, Namespace: gang.Namespace, User: gang.Spec.Submitter}
}

func chargeOf(pod *corev1.Pod) accounting.Amounts {
	charge := accounting.AmountsOf(pod.Spec.Containers[0].Resources.Requests)
	charge[corev1.ResourcePods] = 1
	return charge
}
