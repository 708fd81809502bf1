package integration

import (
	"context"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// A Simulation is unlike the built-in kinds: it has a list of stages, a suspend field with another name, and a phase. The spec plays
// its operator.
const (
	simulationCRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: sims.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Simulation, plural: sims}
  versions:
    - {name: v1, served: true, storage: true, subresources: {status: {}}, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
`
	simulationKind = `
apiVersion: batchlifecycle.dev/v1
kind: JobKind
metadata: {name: sims.example.com}
spec:
  version: v1
  kind: Simulation
  suspend: spec.control.run.hold
  podSets: [{each: spec.stages, nameFrom: title, template: pod, count: [rows, columns]}]
  succeeded: {field: status.phase, value: Done}
  failed: {field: status.phase, value: Broken}
`
)

var simulationForm = &form{title: "Simulation", apiVersion: "example.com/v1", kind: "Simulation", spec: func(m *manifest) fields {
	m.annotateLimit("activeDeadlineSeconds", v1.ActiveDeadlineAnnotation)
	return fields{"stages": []any{fields{"title": "Grid", "rows": m.size, "columns": 2, "pod": plain(&m.members)}}}
}}

// operate creates a Simulation's pods, once it is resumed.
func (j *job) operate(pods int) {
	GinkgoHelper()
	Eventually(j.read).Should(HaveField("Object", HaveKeyWithValue("spec", HaveKeyWithValue("control", Equal(fields{"run": fields{"hold": false}})))))
	var template podTemplate
	Expect(runtime.DefaultUnstructuredConverter.FromUnstructured(j.read().Object["spec"].(fields)["stages"].([]any)[0].(fields)["pod"].(fields), &template)).To(Succeed())
	template.Namespace, template.GenerateName = j.name, "cell-"
	template.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(j.object, j.object.GroupVersionKind())}
	for range pods {
		j.create(&corev1.Pod{ObjectMeta: *template.ObjectMeta.DeepCopy(), Spec: template.Spec})
	}
}

var _ = Describe("A JobKind", Serial, func() {
	It("says what it lacks, harms no other kind, and then has the running manager queue its jobs", func(ctx context.Context) {
		own := uncheckedSandbox(ctx, sandbox.Options{})
		manager := &managerProcess{box: own}
		manager.start(ctx)
		w := newWorld(1)
		awaitKind := func(reason, text string) {
			GinkgoHelper()
			Eventually(func() (kind v1.JobKind, err error) {
				err = own.Get(ctx, client.ObjectKey{Name: "sims.example.com"}, &kind)
				return kind, err
			}).Should(HaveField("Status.Conditions", ConsistOf(And(HaveField("Reason", reason), HaveField("Message", ContainSubstring(text))))))
		}
		apply := func(manifest string) {
			GinkgoHelper()
			Expect(w.kubectl(manifest, "apply", "--server-side", "--filename=-")).Error().NotTo(HaveOccurred())
		}

		apply(strings.Replace(simulationKind, "each: spec.", "each: status.", 1))
		awaitKind("Invalid", "spec.podSets[0].each")
		apply(simulationKind)
		awaitKind("NotServed", "install its CRD")
		apply(simulationCRD)
		awaitKind("Forbidden", "the manager may not get sims")
		w.job("unharmed", 1, 0).start()

		Expect(own.InstallJobKinds(ctx, "-", simulationKind)).To(Succeed())
		awaitKind("Ready", "its jobs are queued")
		Expect(w.refusal("auth", "can-i", "create", "sims", "--as=system:serviceaccount:batch-lifecycle:batch-lifecycle")).To(HaveOccurred())
		Eventually(func() error { return own.CheckHold(ctx, simulationForm.of(w, "probe", 1, 1).text()) }).Should(Succeed())

		simulationForm.of(w, "huge", 3, 2).submit().await(v1.GangQueued, v1.ReasonNeverFits)
		Expect(simulationForm.edited(func(spec fields) { clear(spec) }).of(w, "empty", 1, 1).submit().await(v1.GangQueued, v1.ReasonInvalidJob).Message).To(ContainSubstring("no pod template"))
		done, overdue := simulationForm.of(w, "done", 2, 1).submit(), simulationForm.of(w, "overdue", 1, 1).set("activeDeadlineSeconds", 2).submit()
		done.operate(4)
		overdue.operate(2)
		Expect(done.awaitAttempt(1).gang().Spec.PodSets).To(ConsistOf(And(HaveField("Name", "grid"), HaveField("Count", int32(4)))))
		Expect(w.admin().batch("why", "sims/done")).To(ContainSubstring("Running"))
		overdue.await(v1.GangFailed, v1.ReasonDeadlineExceeded)
		Expect(overdue.ownStatus()).To(HaveKeyWithValue("phase", "Broken"))
		Expect(overdue.livePods()).To(BeEmpty())

		By("following its running jobs through a restart, and an edit that its policies don't have")
		manager.Kill()
		manager.start(ctx)
		simulationForm.of(w, "later", 3, 2).submit().await(v1.GangQueued, v1.ReasonNeverFits)
		apply(strings.Replace(simulationKind, "run.hold", "paused", 1))
		awaitKind("PoliciesOutdated", "batch-lifecycle kind")
		Expect(w.kubectl("", "patch", "sims", "done", "--subresource=status", "--type=merge", `--patch={"status": {"phase": "Done"}}`)).Error().NotTo(HaveOccurred())
		Expect(done.await(v1.GangSucceeded, v1.ReasonCompleted)).To(unharmed)

		By("taking its waiting jobs out of line, and keeping their dependents waiting, when a new manager can't read them")
		w.job("tidy", 1, 0).annotate(v1.AfterAnyAnnotation, "later").submit().awaitDependency("waits for simulation/later")
		apply(strings.Replace(simulationKind, "each: spec.", "each: status.", 1))
		awaitKind("Invalid", "spec.podSets[0].each")
		manager.Kill()
		manager.start(ctx)
		Expect(w.existing(simulationForm, "later").await(v1.GangQueued, v1.ReasonWaitingForOperator).Message).To(ContainSubstring("is not ready"))
		tidy := w.existing(jobForm, "tidy")
		Consistently(tidy.status, time.Second).Should(be(v1.GangQueued, v1.ReasonDependency))
		w.remove(tidy.object, client.PropagationPolicy(metav1.DeletePropagationBackground))
		apply(simulationKind)
		w.existing(simulationForm, "later").await(v1.GangQueued, v1.ReasonNeverFits)

		By("dropping its Gangs once it is deleted")
		Expect(w.kubectl("", "delete", "jobkind", "sims.example.com")).Error().NotTo(HaveOccurred())
		Eventually(w.gangs).Should(ConsistOf(HaveField("Spec.Job.Name", "unharmed")))
	})
})
