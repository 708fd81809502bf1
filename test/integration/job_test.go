package integration

import (
	"context"
	"fmt"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	apitypes "k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	coscheduling "sigs.k8s.io/scheduler-plugins/apis/scheduling/v1alpha1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// job is a job that has been submitted.
type job struct {
	*world
	form   *form
	object *unstructured.Unstructured
	// last is the status of an endless job when it was deleted.
	last v1.GangStatus
}

func (m *manifest) submit() *job {
	GinkgoHelper()
	j := &job{world: m.world, form: m.form, object: m.object()}
	j.create(j.object)
	if m.form == groupForm {
		go j.supplyPods(cluster, m)
	}
	return j
}

// supplyPods creates the plain pods that a PodGroup lacks, as a workflow engine would. The namespace stands in for that as their owner.
func (j *job) supplyPods(c client.Client, m *manifest) {
	owner := &corev1.Namespace{}
	lacking := func(ctx context.Context) int {
		var pods corev1.PodList
		if (owner.UID == "" && c.Get(ctx, client.ObjectKey{Name: j.name}, owner) != nil) ||
			c.List(ctx, &pods, client.InNamespace(j.name), client.MatchingLabels{jobLabel: m.meta.Name}) != nil {
			return 0
		}
		short := len(slices.DeleteFunc(slices.Clone(pods.Items), func(pod corev1.Pod) bool { return pod.Status.Phase == corev1.PodFailed }))
		live := len(slices.DeleteFunc(pods.Items, func(pod corev1.Pod) bool { return !isLive(&pod) }))
		switch reason := j.groupReason(ctx, c); {
		case reason == v1.ReasonWaitingForPods:
			return int(m.size) - live
		case (reason == v1.ReasonShortOfMembers || reason == v1.ReasonStartBlocked) && live > 0:
			return int(m.size) - short
		default:
			return 0
		}
	}
	wait.UntilWithContext(j.ctx, func(ctx context.Context) {
		for range lacking(ctx) {
			template := m.members.DeepCopy()
			template.Namespace, template.GenerateName, template.Labels[coscheduling.PodGroupLabel] = j.name, m.meta.Name+"-", m.meta.Name
			if !m.bare {
				template.OwnerReferences = []metav1.OwnerReference{{APIVersion: "v1", Kind: "Namespace", Name: owner.Name, UID: owner.UID, Controller: new(true)}}
			}
			_ = c.Create(ctx, &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}) // The next round makes up for it.
		}
	}, max(200*time.Millisecond, pollInterval))
}

// groupReason returns the reason of a PodGroup's Gang, or "" if it can't be read.
func (j *job) groupReason(ctx context.Context, c client.Client) v1.Reason {
	var gangs v1.GangList
	if c.List(ctx, &gangs, client.InNamespace(j.name), client.MatchingFields{"spec.job.name": j.object.GetName()}) != nil || len(gangs.Items) == 0 {
		return ""
	}
	return gangs.Items[0].Status.Reason
}

// finish has the job's leader, or else all its pods, exit with success. The owner of an endless job deletes it instead.
func (j *job) finish() {
	GinkgoHelper()
	if j.form.endless {
		j.last = j.status()
		j.remove(j.object)
		return
	}
	pods := j.livePods()
	leader := slices.IndexFunc(pods, func(pod corev1.Pod) bool { return pod.Labels[leaderLabel] == "true" })
	if leader >= 0 {
		pods = pods[leader : leader+1]
	}
	for _, pod := range pods {
		j.exit(pod, 0)
	}
}

// start submits the job and waits until it runs.
func (m *manifest) start() *job {
	GinkgoHelper()
	return m.submit().awaitAttempt(1)
}

// gang returns the job's Gang, or an empty one.
func (j *job) gang() v1.Gang {
	GinkgoHelper()
	var gangs v1.GangList
	Expect(cluster.List(j.ctx, &gangs, client.InNamespace(j.name), client.MatchingFields{"spec.job.name": j.object.GetName()})).To(Succeed())
	for _, gang := range gangs.Items {
		if gang.Spec.Job.UID == j.object.GetUID() {
			return gang
		}
	}
	return v1.Gang{}
}

func (j *job) status() v1.GangStatus {
	GinkgoHelper()
	return j.gang().Status
}

func be(phase v1.GangPhase, reason v1.Reason) types.GomegaMatcher {
	return WithTransform(func(status v1.GangStatus) string {
		return fmt.Sprintf("%s/%s: %s", status.Phase, status.Reason, status.Message)
	}, HavePrefix("%s/%s:", phase, reason))
}

func (j *job) await(phase v1.GangPhase, reason v1.Reason) v1.GangStatus {
	GinkgoHelper()
	var status v1.GangStatus
	Eventually(func() v1.GangStatus { status = j.status(); return status }).Should(be(phase, reason))
	return status
}

func (j *job) awaitAttempt(number int32) *job {
	GinkgoHelper()
	Eventually(j.status).Should(And(be(v1.GangRunning, v1.ReasonRunning), HaveField("Attempts", number)))
	return j
}

func (j *job) read() *unstructured.Unstructured {
	GinkgoHelper()
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(j.object.GroupVersionKind())
	Expect(cluster.Get(j.ctx, j.key(j.object.GetName()), object)).To(Succeed())
	Expect(object.GetUID()).To(Equal(j.object.GetUID()))
	return object
}

func (j *job) ownStatus() fields {
	GinkgoHelper()
	status, _ := j.read().Object["status"].(fields)
	return status
}

// conditions maps the true conditions in the job's own status to their reasons.
func (j *job) conditions() map[string]string {
	GinkgoHelper()
	conditions, _, _ := unstructured.NestedSlice(j.read().Object, "status", "conditions")
	reasons := map[string]string{}
	if j.form == rayJobForm {
		status := j.ownStatus()
		state, _ := status["jobDeploymentStatus"].(string)
		reasons[state], _ = status["reason"].(string)
	}
	for _, condition := range conditions {
		if written := condition.(fields); written["status"] == "True" {
			reasons[written["type"].(string)], _ = written["reason"].(string)
		}
	}
	return reasons
}

// awaitFailure waits until the Gang and the job's own status both give the reason.
func (j *job) awaitFailure(reason v1.Reason) v1.GangStatus {
	GinkgoHelper()
	status := j.await(v1.GangFailed, reason)
	if j.form == groupForm {
		Eventually(j.ownStatus).Should(HaveKeyWithValue("phase", "Failed"))
	} else {
		Eventually(j.conditions).Should(HaveKeyWithValue("Failed", string(reason)))
	}
	return status
}

func (j *job) awaitSuccess() v1.GangStatus {
	GinkgoHelper()
	if j.form.endless {
		Eventually(j.gang).Should(HaveField("Name", ""))
		return j.last
	}
	status := j.await(v1.GangSucceeded, v1.ReasonCompleted)
	if j.form == groupForm {
		Eventually(j.ownStatus).Should(HaveKeyWithValue("phase", "Finished"))
	} else {
		Eventually(j.conditions).Should(Or(HaveKey("Complete"), HaveKey("Completed"), HaveKey("Succeeded")))
	}
	return status
}

func (j *job) patch(format string, values ...any) error {
	return cluster.Patch(j.ctx, j.object.DeepCopy(), client.RawPatch(apitypes.MergePatchType, fmt.Appendf(nil, format, values...)))
}

// setField sets a field of a Job's spec or an MPIJob's runPolicy.
func (j *job) setField(field, value string) error {
	if j.object.GetKind() == "MPIJob" {
		return j.patch(`{"spec": {"runPolicy": {%q: %s}}}`, field, value)
	}
	return j.patch(`{"spec": {%q: %s}}`, field, value)
}

func (j *job) setPaused(paused bool) {
	GinkgoHelper()
	Expect(j.patch(`{"metadata": {"annotations": {%q: "%t"}}}`, v1.PausedAnnotation, paused)).To(Succeed())
}

func (j *job) owns(pod *corev1.Pod) bool {
	return pod.Labels[jobLabel] == j.object.GetName()
}

// allPods returns the job's pods in every phase, by name.
func (j *job) allPods() []corev1.Pod {
	GinkgoHelper()
	var pods corev1.PodList
	Expect(cluster.List(j.ctx, &pods, client.InNamespace(j.name))).To(Succeed())
	return slices.DeleteFunc(pods.Items, func(pod corev1.Pod) bool { return !j.owns(&pod) })
}

func (j *job) livePods() []corev1.Pod {
	GinkgoHelper()
	return slices.DeleteFunc(j.allPods(), func(pod corev1.Pod) bool { return !isLive(&pod) })
}

// expectNothingRuns is for a job that a crash has ended. Its operator may have been making a replacement, which never gets a node.
func (j *job) expectNothingRuns() {
	GinkgoHelper()
	Expect(j.livePods()).NotTo(ContainElement(HaveField("Spec.NodeName", Not(BeEmpty()))))
	Eventually(j.livePods).Should(BeEmpty())
}

// workers returns the live pods that have GPUs.
func (j *job) workers() []corev1.Pod {
	GinkgoHelper()
	return slices.DeleteFunc(j.livePods(), func(pod corev1.Pod) bool { return pod.Labels[leaderLabel] != "" })
}

// crash fails a pod without which the job can't go on.
func (j *job) crash() {
	GinkgoHelper()
	pods := j.workers()
	if j.form == rayJobForm {
		pods = slices.DeleteFunc(j.livePods(), func(pod corev1.Pod) bool { return pod.Labels[leaderLabel] != "true" })
	}
	j.exit(pods[0], 1)
}

func (j *job) workerNodes() []string {
	GinkgoHelper()
	var nodes []string
	for _, pod := range j.workers() {
		nodes = append(nodes, pod.Spec.NodeName)
	}
	return nodes
}

func (j *job) podsEverSeen() []*corev1.Pod {
	return slices.DeleteFunc(j.witness.everSeen(), func(pod *corev1.Pod) bool { return !j.owns(pod) })
}

// events returns our Events on the job, each as "Reason: note".
func (j *job) events() []string {
	GinkgoHelper()
	var events eventsv1.EventList
	Expect(cluster.List(j.ctx, &events, client.InNamespace(j.name),
		client.MatchingFields{"regarding.uid": string(j.object.GetUID()), "reportingController": v1.SchedulerName})).To(Succeed())
	var lines []string
	for _, event := range events.Items {
		lines = append(lines, event.Reason+": "+event.Note)
	}
	return lines
}

func (j *job) awaitEvent(reason v1.Reason, text string) {
	GinkgoHelper()
	Eventually(j.events).Should(ContainElement(And(HavePrefix("%s:", reason), ContainSubstring(text))))
}
