package integration

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// clientOf returns the client of a user who may do anything to jobs and workloads in the world's namespace, and nothing elsewhere.
func (w *world) clientOf(name string, groups ...string) client.Client {
	GinkgoHelper()
	w.apply(fmt.Sprintf(`
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: %q}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
subjects: [{apiGroup: rbac.authorization.k8s.io, kind: User, name: %q}]`, strings.ReplaceAll(name, "/", "-"), name))
	config := rest.CopyConfig(cluster.Config)
	config.Impersonate = rest.ImpersonationConfig{UserName: name, Groups: groups}
	c, err := client.New(config, client.Options{Scheme: cluster.Scheme(), Mapper: cluster.RESTMapper()})
	Expect(err).NotTo(HaveOccurred())
	Eventually(func() error { return c.List(w.ctx, &corev1.PodList{}, client.InNamespace(w.name)) }).Should(Succeed())
	return c
}

func (m *manifest) submitBy(c client.Client) *job {
	GinkgoHelper()
	j := &job{world: m.world, form: m.form, object: m.object()}
	Expect(c.Create(j.ctx, j.object)).To(Succeed())
	return j
}

func (w *world) submitters() (names []string) {
	GinkgoHelper()
	for _, gang := range w.gangs() {
		names = append(names, gang.Spec.Submitter)
	}
	return names
}

const forged = `{"username":"second","groups":["staff"]}`

var _ = Describe("A job's submitter", func() {
	forEach([]*form{jobForm, mpiJobForm, podForm, wrapperForm, groupForm}, func(newJob kind) {
		It("is whoever created it, and can't be forged, edited or removed", func() {
			w := newWorld(0)
			first, second := w.clientOf("first"), w.clientOf("second")
			j := newJob(w, "train", 1, 8).annotate(v1.SubmittedByAnnotation, forged).annotate(v1.OwnBackoffLimitAnnotation, "").submitBy(first)
			Eventually(w.submitters).Should(ConsistOf("first"))
			for _, value := range []string{fmt.Sprintf("%q", forged), "null"} {
				patch := fmt.Sprintf(`{"metadata": {"annotations": {%q: %s}}}`, v1.SubmittedByAnnotation, value)
				Expect(second.Patch(w.ctx, j.read(), client.RawPatch("application/merge-patch+json", []byte(patch)))).To(Or(Succeed(), MatchError(ContainSubstring("admission policy alone"))))
				Expect(j.read().GetAnnotations()[v1.SubmittedByAnnotation]).To(HavePrefix(`{"username":"first",`))
			}
		})
	})

	It("is not taken from a job that looks held already, or that claims an owner", func() {
		w := newWorld(0)
		first := w.clientOf("first")
		copied := w.job("original", 1, 8).submitBy(w.clientOf("second")).read()
		copied.SetName("copy")
		copied.SetResourceVersion("")
		copied.SetOwnerReferences([]metav1.OwnerReference{{APIVersion: "batch/v1", Kind: "CronJob", Name: "nightly", UID: "any", Controller: new(true)}})
		delete(copied.Object["spec"].(fields), "selector")
		delete(copied.Object["spec"].(fields)["template"].(fields), "metadata")
		Expect(first.Create(w.ctx, copied, client.DryRunAll)).To(Succeed())
		Expect(copied.GetAnnotations()[v1.SubmittedByAnnotation]).To(HavePrefix(`{"username":"first",`))

		part := w.job("part", 1, 8).annotate(v1.SubmittedByAnnotation, forged).annotate(v1.OwnBackoffLimitAnnotation, "")
		part.meta.OwnerReferences, part.members.Labels[v1.GangLabel], part.members.Labels[v1.PodSetLabel] = copied.GetOwnerReferences(), "any", "any"
		Expect(first.Create(w.ctx, part.object())).To(MatchError(ContainSubstring("admission policy alone")))

		group := groupForm.of(w, "group", 1, 8).annotate(v1.SubmittedByAnnotation, forged).annotate(v1.OwnBackoffLimitAnnotation, "")
		group.meta.OwnerReferences = []metav1.OwnerReference{{APIVersion: "kubeflow.org", Kind: "MPIJob", Name: "any", UID: "any", Controller: new(true)}}
		Expect(group.submitBy(first).object.GetAnnotations()[v1.SubmittedByAnnotation]).To(HavePrefix(`{"username":"first",`))
	})

	It("is unknown for a job from before submitters, until the job is moved to another queue", func() {
		w := newWorld(1, func(queue *v1.QueueSpec) { queue.Submitters.Users = []string{"nobody"} })
		j := w.job("old", 1, 8).annotate(v1.PausedAnnotation, "true").submit()
		Expect(w.kubectl("", "annotate", "job", "old", v1.SubmittedByAnnotation+"-", "--as=system:serviceaccount:batch-lifecycle:batch-lifecycle")).Error().NotTo(HaveOccurred())
		j.setPaused(false)
		Expect(j.awaitAttempt(1).gang().Spec.Submitter).To(BeEmpty())
		j.setPaused(true)
		j.await(v1.GangPaused, v1.ReasonPaused)
		Expect(w.kubectl("", "label", "job", "old", v1.QueueLabel+"=other", "--overwrite")).Error().NotTo(HaveOccurred())
		Eventually(w.submitters).Should(ConsistOf("admin"))
	})

	DescribeTable("is whoever last wrote the template of", func(f *form) {
		w := newWorld(1)
		first, second := w.clientOf("first"), w.clientOf("second")
		workload := f.of(w, "serve", 1, 1).script(v1.SubmittedByAnnotation, forged).annotate(v1.SubmittedByAnnotation, forged).submitBy(first)
		patch := func(text string) {
			Expect(second.Patch(w.ctx, workload.read(), client.RawPatch("application/merge-patch+json", []byte(text)))).To(Succeed())
		}
		Eventually(w.submitters).Should(ConsistOf("first"))
		patch(fmt.Sprintf(`{"spec": {"replicas": 2, "template": {"metadata": {"annotations": {%q: %q}}}}}`, v1.SubmittedByAnnotation, forged))
		Eventually(w.submitters).Should(ConsistOf("first", "first"))
		patch(`{"spec": {"template": {"metadata": {"annotations": {"version": "2"}}}}}`)
		Eventually(w.submitters).Should(ConsistOf("second", "second"))
	}, Entry("a Deployment", deploymentForm), Entry("a StatefulSet", statefulSetForm))

	It("is whoever last wrote the template of a CronJob", Label("long"), func() {
		w := newWorld(1)
		w.clientOf("first")
		Expect(w.kubectl("", "label", "namespace", w.name, v1.DefaultQueueLabel+"="+w.name)).Error().NotTo(HaveOccurred())
		create := []string{"create", "cronjob", "nightly", "--image=simulated", "--schedule=* * * * *", "--as=first"}
		Eventually(func() (string, error) { return w.kubectl("", append(create, "--dry-run=server", "--output=json")...) }).Should(ContainSubstring(v1.SubmittedByAnnotation))
		Expect(w.kubectl("", create...)).Error().NotTo(HaveOccurred())
		Expect(w.kubectl("", "patch", "cronjob", "nightly", `--patch={"spec": {"concurrencyPolicy": "Forbid"}}`)).Error().NotTo(HaveOccurred())
		Eventually(w.submitters, "90s").Should(ConsistOf("first"))
		Expect(w.kubectl("", "create", "job", "by-hand", "--from=cronjob/nightly")).Error().NotTo(HaveOccurred())
		Eventually(w.submitters).Should(ContainElement("admin"))
	})

	It("is not written into a workload that has no queue", func() {
		m := deploymentForm.of(newWorld(0), "plain", 0, 0).script(v1.SubmittedByAnnotation, forged)
		m.meta.Labels = nil
		Expect(m.submit().read().MarshalJSON()).NotTo(ContainSubstring(`"` + v1.SubmittedByAnnotation))
	})
})

var _ = Describe("A Queue", func() {
	It("takes jobs only from its submitters, and none if it accepts none", func() {
		w := newWorld(1, func(queue *v1.QueueSpec) {
			queue.Submitters = v1.Submitters{Users: []string{"first"}, Groups: []string{"staff"}}
		})
		w.job("by-name", 1, 1).submitBy(w.clientOf("first")).awaitAttempt(1)
		w.job("by-group", 1, 1).submitBy(w.clientOf("second", "staff")).awaitAttempt(1)
		outsider := w.job("outsider", 1, 1).annotate(v1.SubmittedByAnnotation, forged).submitBy(w.clientOf("third"))
		Expect(outsider.await(v1.GangQueued, v1.ReasonSubmitterNotAllowed).Message).To(ContainSubstring("neither third"))

		w.editQueue(func(queue *v1.QueueSpec) { queue.AcceptsJobs = new(false) })
		w.job("late", 1, 1).submitBy(w.clientOf("first")).await(v1.GangQueued, v1.ReasonJobsNotAccepted)
		w.editQueue(func(queue *v1.QueueSpec) { queue.Submitters, queue.AcceptsJobs = v1.Submitters{}, nil })
		outsider.awaitAttempt(1)
	})

	It("limits each user, and doesn't let one user's jobs bury another's", func() {
		w := newWorld(1, func(queue *v1.QueueSpec) { queue.LimitPerUser = corev1.ResourceList{"gangs": resource.MustParse("2")} })
		busy, rare := w.clientOf("busy"), w.clientOf("rare")
		running := w.job("busy-0", 1, 4).submitBy(busy).awaitAttempt(1)
		w.job("busy-1", 1, 2).submitBy(busy).awaitAttempt(1)
		next := w.job("busy-2", 1, 2).submitBy(busy)
		Expect(next.await(v1.GangQueued, v1.ReasonUserLimitReached).Message).To(HavePrefix("needs 1 gangs; its submitter uses 2 of the 2"))
		late := w.job("rare", 1, 6).submitBy(rare)
		late.await(v1.GangQueued, v1.ReasonNoRoom)
		running.finish()
		late.awaitAttempt(1)
		next.await(v1.GangQueued, v1.ReasonNoRoom)
		Expect(w.admin().batch("why", "rare")).To(hasLines("Submitter: rare"))
	})

	It("admits nothing once its budget is spent, stops nothing, and says so", func() {
		budget := func(hours string) func(*v1.QueueSpec) {
			return func(queue *v1.QueueSpec) {
				queue.Budget = &v1.Budget{Period: v1.BudgetMonth, ResourceHours: corev1.ResourceList{sandbox.GPU: resource.MustParse(hours)}}
			}
		}
		w := newWorld(2, budget("0.005"))
		spender := w.job("spender", 1, 8).start()
		Eventually(w.queue).Should(HaveField("Status", And(HaveField("Budget.SpentPercent", BeNumerically(">=", 100)),
			HaveField("Conditions", ContainElement(And(HaveField("Status", metav1.ConditionFalse), HaveField("Reason", "BudgetSpent")))))))
		next := w.job("next", 1, 8).submit()
		Expect(next.await(v1.GangQueued, v1.ReasonBudgetSpent).Message).To(MatchRegexp(`budget of 0.005 hours of nvidia.com/gpu, and admits nothing until \d+-\d+-01 00:00:00 UTC`))
		Expect(spender.status()).To(be(v1.GangRunning, v1.ReasonRunning))
		w.editQueue(budget("100"))
		next.awaitAttempt(1)
	})

	It("learns how long jobs run, and so tells and backfills those with no deadline", func() {
		w := newWorld(3)
		for i := range 2 {
			w.job(fmt.Sprint("quick-", i), 1, 8).succeedsAfter("100ms").submit().awaitSuccess()
		}
		w.job("long", 2, 8).set("activeDeadlineSeconds", 7200).start()
		wide := w.job("wide", 3, 8).submit()
		wide.await(v1.GangQueued, v1.ReasonNoRoom)
		overrunning := w.job("quick-2", 1, 8).start()
		Eventually(wide.status).Should(HaveField("Outlook", And(HaveField("GuessOutlived", true), HaveField("LikelyStart", Not(BeNil())))))
		Expect(overrunning.status()).To(be(v1.GangRunning, v1.ReasonRunning))
		overrunning.finish()
		overrunning.awaitSuccess()
		w.job("quick-3", 1, 8).submit().await(v1.GangQueued, v1.ReasonRoomBooked)
	})
})
