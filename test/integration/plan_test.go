package integration

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gexec"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

func (u user) plan(m *manifest) string {
	GinkgoHelper()
	return succeeded(u.start(m.text(), "plan", "-f", "-"))
}

func (w *world) planRequests() []v1.PlanRequest {
	GinkgoHelper()
	var list v1.PlanRequestList
	Expect(cluster.List(w.ctx, &list, client.InNamespace(w.name))).To(Succeed())
	return list.Items
}

var _ = Describe("kubectl batch plan", func() {
	forEach(forms, func(newJob kind) {
		It("answers, and leaves nothing behind", func() {
			w := newWorld(2)
			m := newJob(w, "supposed", 2, 8)
			switch m.form {
			case groupForm:
				Expect(w.admin().plan(m)).To(ContainSubstring("would wait (WaitingForPods)"))
			case trainJobForm:
				Expect(w.admin().plan(m)).To(ContainSubstring("its pods are not known until its operator has rendered them"))
			default:
				Expect(w.admin().plan(m)).To(hasLines(".*/supposed would start now", "Place: . pods on 2 nodes"))
			}
			Expect(w.kubectl("", "get", m.form.kind+",gangs,pods,planrequests", "--output=name")).To(BeEmpty())
		})
	})

	It("says when a job would start and whom it would evict, naming only those that the user may see", func() {
		w, other := newWorld(2), newWorld(0)
		editor := w.userWith("edit")
		foreign := other.job("secret", 1, 8).set("activeDeadlineSeconds", 7200)
		foreign.meta.Labels[v1.QueueLabel] = w.name
		victims := []*job{w.job("mine", 1, 8).set("activeDeadlineSeconds", 3600).start(), foreign.start()}

		Expect(editor.plan(w.job("mine", 1, 8))).To(hasLines(`job/mine would wait \(NoRoom\)`, "Position: 1", "Start: in 5.m"))
		Expect(editor.plan(w.job("huge", 3, 8))).To(ContainSubstring("would wait (NeverFits)"))
		urgent := w.job("urgent", 2, 8).priority("high")
		Expect(editor.plan(urgent)).To(And(ContainSubstring("would evict 2 jobs"), ContainSubstring("job/mine in namespace"), ContainSubstring("a job that you can't see")))
		Expect(succeeded(editor.start(urgent.text(), "plan", "-f", "-", "-o", "yaml"))).To(And(ContainSubstring("reason: Preempting"), Not(ContainSubstring("secret"))))
		Expect(w.admin().plan(urgent)).To(ContainSubstring("job/secret in namespace " + other.name))

		w.job("later", 1, 0).start() // The planner has had its turn since.
		for _, victim := range victims {
			Expect(victim.status()).To(And(be(v1.GangRunning, v1.ReasonRunning), HaveField("Attempts", int32(1))))
		}
		urgent.start()
		for _, victim := range victims {
			Expect(victim.status().Preemptions).To(BeEquivalentTo(1))
		}
	})

	It("says what is wrong with a manifest", func() {
		w := newWorld(1)
		editor := w.userWith("edit")
		plan := func(text string) *gexec.Session { return editor.start(text, "plan", "-f", "-") }
		refused(plan(w.job("plain", 1, 1).unmanaged().text()), "give it the label "+v1.QueueLabel)
		both := plan(w.job("plain", 1, 1).unmanaged().text() + "\n---\n" + w.job("sound", 1, 1).text())
		Eventually(both).Should(gexec.Exit(2))
		Expect(string(both.Out.Contents())).To(HavePrefix("job/sound would start now"))
		refused(plan(w.job("typo", 1, 1).setInSpec("paralelism", 2).text()), `unknown field "spec.paralelism"`)
		refused(plan("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}"), "holds no kind of job")
		refused(w.userWith("view").start(w.job("mine", 1, 1).text(), "plan", "-f", "-"), "cannot create")
		Expect(editor.plan(w.job("classless", 1, 1).priority("absent"))).To(ContainSubstring("no PriorityClass with name absent"))
	})

	It("answers a request of any content, and deletes one that is abandoned", func() {
		w := newWorld(0)
		for i, job := range []string{`{}`, `{"kind": 1}`, `{"apiVersion": "batch/v1", "kind": "Job", "spec": {"parallelism": "many"}}`} {
			w.create(&v1.PlanRequest{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: fmt.Sprint("abandoned-", i)}, Spec: v1.PlanRequestSpec{Job: runtime.RawExtension{Raw: []byte(job)}}})
		}
		Eventually(w.planRequests).Should(And(HaveLen(3), HaveEach(HaveField("Status.Reason", v1.ReasonInvalidJob))))
		Eventually(w.planRequests, "2m", "1s").Should(BeEmpty())
	})

	It("cleans up after Ctrl-C, with no manager to do so", Serial, func() {
		w := newWorld(1)
		withoutManager(func() {
			asking := w.admin().start(w.job("supposed", 1, 1).text(), "plan", "-f", "-")
			Eventually(w.planRequests).Should(HaveLen(1))
			Eventually(asking.Interrupt()).Should(gexec.Exit(130))
			Expect(w.planRequests()).To(BeEmpty())
		})
	})
})
