package integration

import (
	"fmt"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// incident is something that happens to jobs every day. play brings it on a job, and returns the pod that it has cost, if any.
type incident struct {
	prepare func(*manifest)
	play    func(*job) (lost *corev1.Pod)
	// fatal are the kinds that don't get over it on plain Kubernetes.
	fatal []*form
}

// elasticJobSetForm has one Job, which replaces its own pods.
var elasticJobSetForm = &form{title: "JobSet of one Job", apiVersion: jobSetForm.apiVersion, kind: jobSetForm.kind, spec: func(m *manifest) fields {
	return fields{"replicatedJobs": []any{fields{"name": "workers", "template": fields{"spec": jobSpec(m, nil)}}}}
}}

func restartsInPlace(m *manifest) {
	m.members.Spec.RestartPolicy, m.leader.Spec.RestartPolicy = corev1.RestartPolicyOnFailure, corev1.RestartPolicyOnFailure
}

// restartOnSignal has training-operator replace a pod that was killed. Under any other policy it gives up, if it sees the pod go.
func restartOnSignal(m *manifest) {
	if m.form == pyTorchForm || m.form == tfForm || m.form == xgboostForm {
		m.members.Spec.RestartPolicy = "ExitCode"
	}
}

func stillPulling(m *manifest) { m.script(sandbox.NeverStart, "true") }

func withInit(policy *corev1.ContainerRestartPolicy) func(*manifest) {
	return func(m *manifest) {
		restartsInPlace(m)
		stillPulling(m)
		m.members.Spec.InitContainers = []corev1.Container{{Name: "setup", Image: "simulated", RestartPolicy: policy}}
	}
}

func isRunning(pod corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodRunning && pod.DeletionTimestamp == nil
}

// workers returns how many GPU pods a job has here.
func (f *form) workers() int {
	if f == podForm {
		return 1
	}
	return 2
}

// runsWhole reports whether all the job's pods run, and a lost one has gone or ended. It lets pulls finish.
func (j *job) runsWhole(lost *corev1.Pod) bool {
	pods, size := j.livePods(), j.form.workers()
	if j.form.led {
		size++
	}
	if j.form.headed {
		size++
	}
	j.pulled(slices.DeleteFunc(slices.Clone(pods), func(pod corev1.Pod) bool { return pod.Annotations[sandbox.NeverStart] == "" })...)
	return len(pods) == size && !slices.ContainsFunc(pods, func(pod corev1.Pod) bool { return !isRunning(pod) || (lost != nil && pod.UID == lost.UID) })
}

func (j *job) whole() []corev1.Pod {
	GinkgoHelper()
	Eventually(j.runsWhole).WithArguments((*corev1.Pod)(nil)).Should(BeTrue())
	return j.workers()
}

func (j *job) bound() []corev1.Pod {
	GinkgoHelper()
	Eventually(j.workerNodes).Should(And(HaveLen(j.form.workers()), Not(ContainElement(""))))
	return j.workers()
}

// firstUp has one pod run while another still pulls: the leader, if there is one.
func (j *job) firstUp() (first corev1.Pod) {
	GinkgoHelper()
	if workers := j.bound(); !j.form.led && !j.form.headed {
		j.pulled(workers[0])
	}
	Eventually(j.livePods).Should(ContainElement(Satisfy(isRunning), &first))
	return first
}

var incidents = map[string]incident{
	"a container restarts in place": {restartsInPlace, func(j *job) *corev1.Pod {
		j.restart(j.whole()[0])
		return nil
	}, nil},
	"the first pod to be up restarts while the others pull": {func(m *manifest) { restartsInPlace(m); stillPulling(m) }, func(j *job) *corev1.Pod {
		j.restart(j.firstUp())
		return nil
	}, nil},
	"an init container restarts": {withInit(nil), func(j *job) *corev1.Pod {
		j.restartInit(j.bound()[0])
		return nil
	}, nil},
	"a sidecar restarts": {withInit(new(corev1.ContainerRestartPolicyAlways)), func(j *job) *corev1.Pod {
		j.restartInit(j.whole()[0])
		return nil
	}, nil},
	"a node is drained": {func(*manifest) {}, func(j *job) *corev1.Pod {
		lost := j.whole()[j.form.workers()-1]
		Expect(j.kubectl("", "drain", "--force", "--delete-emptydir-data", "--pod-selector=!"+leaderLabel, lost.Spec.NodeName)).Error().NotTo(HaveOccurred())
		return &lost
	}, []*form{mpiV1Form, pyTorchForm, tfForm, xgboostForm, podForm}},
	"a pod is deleted": {restartOnSignal, func(j *job) *corev1.Pod {
		lost := j.whole()[j.form.workers()-1]
		j.remove(&lost, client.GracePeriodSeconds(0))
		return &lost
	}, []*form{podForm}},
	"a pod is killed by a signal": {restartOnSignal, func(j *job) *corev1.Pod {
		lost := j.whole()[j.form.workers()-1]
		j.exit(lost, 137)
		return &lost
	}, []*form{mpiJobForm, mpiV1Form, podForm}},
	"a kubelet rejects a pod": {stillPulling, func(j *job) *corev1.Pod {
		lost := j.bound()[j.form.workers()-1]
		j.reject(lost)
		return &lost
	}, []*form{mpiJobForm, mpiV1Form, pyTorchForm, tfForm, xgboostForm, podForm}},
	"a node is silent, and comes back": {func(*manifest) {}, func(j *job) *corev1.Pod {
		node := j.whole()[j.form.workers()-1].Spec.NodeName
		Expect(cluster.FreezeNode(j.ctx, node)).To(Succeed())
		Eventually(j.taintsOf).WithArguments(node).Should(ContainSubstring(corev1.TaintNodeUnreachable))
		Expect(cluster.ThawNode(j.ctx, node)).To(Succeed())
		Eventually(j.taintsOf).WithArguments(node).Should(BeEmpty())
		return nil
	}, nil},
}

func (w *world) taintsOf(node string) (string, error) {
	return w.kubectl("", "get", "node", node, "--output=jsonpath={.spec.taints}")
}

// suffer plays an incident on a job, and lets the job finish if it gets over that. It returns how many of the job's pods had a node.
func (m *manifest) suffer(what incident, fatal bool) (pods int) {
	GinkgoHelper()
	if m.form == jobSetForm {
		m.set("backoffLimit", 3)
	}
	if m.form == statefulSetForm {
		m.setInSpec("podManagementPolicy", "Parallel") // Some incidents need both pods before either is ready.
	}
	what.prepare(m)
	j := m.submit()
	lost := what.play(j)
	whole := func() bool { return j.runsWhole(lost) && !sets.KeySet(j.conditions()).Has("Failed") }
	if fatal {
		Consistently(whole, 15*time.Second, time.Second).Should(BeFalse())
		return 0
	}
	// An operator may take a moment to act on a restart.
	Eventually(whole).MustPassRepeatedly(5).WithPolling(500 * time.Millisecond).Should(BeTrue())
	j.finish()
	switch {
	case m.form == podForm:
		Eventually(j.ownStatus).Should(HaveKeyWithValue("phase", "Succeeded"))
	case m.meta.Labels[v1.QueueLabel] != "" || m.form.endless:
		j.awaitSuccess()
	default:
		Eventually(j.conditions).Should(Or(HaveKey("Complete"), HaveKey("Completed"), HaveKey("Succeeded")))
	}
	return len(slices.DeleteFunc(j.podsEverSeen(), func(pod *corev1.Pod) bool { return pod.Spec.NodeName == "" }))
}

var _ = Describe("With a queue as without one", Label("long"), func() {
	for _, f := range slices.Concat(forms, podForms, []*form{elasticJobSetForm}) {
		for name, what := range incidents {
			It(fmt.Sprintf("%s gets over it when %s", f.title, name), func() {
				if f.legacy {
					use(legacy)
				}
				// Nothing else runs wrappers and PodGroups here. They are set against the Job that does their work.
				bare := f
				if f.kind == "AppWrapper" || f == groupForm {
					bare = jobForm
				}
				fatal := slices.Contains(what.fatal, bare)
				with := f.of(newWorld(3, untuned), "queued", 2, 8).suffer(what, fatal && f == podForm) // Nothing creates a bare pod again.
				if name == "a pod is deleted" && f == tfForm {
					return // With no queue, its fate depends on whether its operator sees the pod terminate.
				}
				without := bare.of(newWorld(3), "bare", 2, 8).unmanaged().suffer(what, fatal)
				// A wrapper's own rule is to requeue for a lost pod.
				if !fatal && (f.kind != "AppWrapper" || without == 2) {
					Expect(with).To(BeNumerically("<=", without), "it has lost a healthy pod")
				}
			})
		}
	}
})
