package integration

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

var _ = Describe("Wrapping, as a user with few rights", func() {
	const posingAsAdmin = `{"username": "admin", "groups": ["system:masters"]}`
	var w *world
	asUser := func(stdin string, args ...string) error {
		_, err := w.kubectl(stdin, append(args, "--as=researcher", `--as-group=the "lab"`)...)
		return err
	}
	submit := func(m *manifest) *job {
		GinkgoHelper()
		Eventually(func() error { return asUser(m.text(), "create", "--filename=-") }).Should(Succeed())
		return w.existing(m.form, m.meta.Name)
	}
	grant := func(role, verbs, resources string) {
		GinkgoHelper()
		Expect(w.kubectl("", "create", "role", role, "--verb="+verbs, "--resource="+resources)).Error().NotTo(HaveOccurred())
		Expect(w.kubectl("", "create", "rolebinding", role, "--role="+role, `--group=the "lab"`)).Error().NotTo(HaveOccurred())
	}

	BeforeEach(func() {
		w = newWorld(1)
		grant("jobs", "create", "jobs")
		grant("wrappers", "get,create,patch,update", "appwrappers")
	})

	forEach([]*form{mcadForm, wrapperForm}, func(newJob kind) {
		It("creates what the user may, and nothing of a wrapper that holds more", func() {
			submit(newJob(w, "allowed", 1, 1)).awaitAttempt(1)
			j := submit(newJob(w, "greedy", 1, 0).annotate(v1.SubmitterAnnotation, posingAsAdmin).wrap(w.job("greedy", 1, 1), settingsMap))
			Expect(j.awaitFailure(v1.ReasonInvalidJob).Message).To(Equal("ConfigMap settings: its submitter, researcher, may not create configmaps in namespace " + w.name))
			Expect(j.podsEverSeen()).To(BeEmpty())
		})

		It("keeps the submitter and the templates of another's wrapper as they are", func() {
			w.editQueue(func(queue *v1.QueueSpec) { queue.Paused = true })
			m := newJob(w, "target", 1, 1)
			j := m.submit()
			recorded := j.read().GetAnnotations()[v1.SubmitterAnnotation]
			Expect(recorded).To(ContainSubstring(`"username":"admin"`))
			for _, forged := range []string{v1.SubmitterAnnotation + "=me", v1.SubmitterAnnotation + "-", v1.AttemptAnnotation + "=1"} {
				Eventually(func() error { return asUser("", "annotate", "--overwrite", "appwrapper", "target", forged) }).Should(Succeed())
			}
			Expect(j.read().GetAnnotations()).To(And(HaveKeyWithValue(v1.SubmitterAnnotation, recorded), Not(HaveKey(v1.AttemptAnnotation))))
			Expect(asUser(m.wrap(settingsMap).text(), "apply", "--filename=-")).To(MatchError(ContainSubstring("objects in a queued AppWrapper")))
		})
	})

	It("records the user who adds the queue, whatever the wrapper claimed before", func() {
		m := wrapperForm.of(w, "sleeper", 1, 0).wrap(barePod("lone", "sleeper")).annotate(v1.SubmitterAnnotation, posingAsAdmin).annotate(v1.OwnBackoffLimitAnnotation, "")
		m.meta.Labels = nil
		j := submit(m)
		Expect(asUser("", "label", "appwrapper", "sleeper", v1.QueueLabel+"="+w.name)).To(Succeed())
		Expect(j.awaitFailure(v1.ReasonInvalidJob).Message).To(ContainSubstring("researcher, may not create pods"))
	})

	It("checks the rights again when the wrapper starts", func() {
		w.editQueue(func(queue *v1.QueueSpec) { queue.Paused = true })
		j := submit(wrapperForm.of(w, "lapsed", 1, 1))
		j.await(v1.GangQueued, v1.ReasonQueuePaused)
		Expect(w.kubectl("", "delete", "rolebinding", "jobs")).Error().NotTo(HaveOccurred())
		Eventually(func() error { return asUser("", "auth", "can-i", "create", "jobs") }).ShouldNot(Succeed())
		w.editQueue(func(queue *v1.QueueSpec) { queue.Paused = false })
		j.awaitFailure(v1.ReasonInvalidJob)
		Expect(j.podsEverSeen()).To(BeEmpty())
	})

	It("takes a new kind once an admin allows it, with the Job that its operator makes", Label("field"), func() {
		group := w.name + ".example.com"
		w.apply(fmt.Sprintf(`---
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: trials.%s}, spec: {
  group: %[1]s, scope: Namespaced, names: {kind: Trial, plural: trials},
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}`, group))
		Eventually(func() (string, error) { return w.kubectl("", "get", "trials."+group, "--output=name") }).Should(BeEmpty())
		grant("trials", "create", "trials."+group)
		Expect(w.kubectl("", "label", "namespace", w.name, v1.DefaultQueueLabel+"="+w.name)).Error().NotTo(HaveOccurred())

		m := wrapperForm.of(w, "novel", 1, 8)
		trial := &unstructured.Unstructured{Object: fields{"apiVersion": group + "/v1", "kind": "Trial", "metadata": fields{"name": "novel"}, "spec": fields{"run": plain(&m.members)}}}
		j := submit(m.setInSpec("components", []any{fields{"template": trial.Object, "podSets": []any{fields{"path": "template.spec.run"}}}}))
		Expect(j.await(v1.GangQueued, v1.ReasonComponentRefused).Message).To(ContainSubstring(`cannot create resource "trials"`))
		w.apply(fmt.Sprintf(`---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: WORLD, labels: {batchlifecycle.dev/aggregate-to-wrappable: "true"}},
  rules: [{apiGroups: [%s], resources: [trials], verbs: [get, list, watch, create, delete]}]}`, group))

		By("acting as the kind's operator")
		Eventually(func() error { return cluster.Get(w.ctx, w.key("novel"), trial) }).Should(Succeed())
		child := w.job("novel", 1, 8).object()
		child.SetLabels(nil)
		child.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(trial, trial.GroupVersionKind())})
		child.Object["spec"].(fields)["template"] = trial.Object["spec"].(fields)["run"]
		w.create(child)
		Expect(child.GetLabels()).NotTo(HaveKey(v1.QueueLabel))
		j.awaitAttempt(1).finish()
		j.awaitSuccess()
		Expect(w.gangs()).To(HaveLen(1))
		Expect(cluster.Get(w.ctx, w.key("novel"), &batchv1.Job{})).To(Succeed())
	})
})
