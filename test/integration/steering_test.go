package integration

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

var _ = Describe("kubectl batch run", func() {
	It("submits a job with the rights of edit, and lists it among that user's own", func() {
		w := newWorld(2, func(queue *v1.QueueSpec) { queue.Lifecycle.MaxActiveDeadlineSeconds = new(int32(3600)) })
		editor := w.userWith("edit")
		w.job("theirs", 1, 1).start()
		Expect(editor.batch("run", "mine", "-q", w.name, "--image=simulated", "--pods=2", "--gpus=4", "--", "echo", "$(HOME)")).To(Equal("job/mine submitted to queue " + w.name + "\n"))
		Eventually(editor.batch).WithArguments("list", "--mine").Should(And(hasLines("job/mine .* Running 2 8 nvidia.com/gpu"), Not(ContainSubstring("theirs"))))

		refused(editor.start("", "run", "mine", "-q", w.name, "--image=simulated"), "has a Job named mine already")
		refused(editor.start("", "run", "loose", "--image=simulated"), "name a queue with --queue")
		Expect(editor.batch("run", "asked", "-q", w.name, "--image=simulated", "--dry-run=server", "-o", "yaml")).To(ContainSubstring("suspend: true"))
		Expect(w.kubectl("", "get", "jobs", "--output=name")).To(Equal("job.batch/mine\njob.batch/theirs\n"))
	})

	It("cancels a session on Ctrl-C while it waits", func() {
		w := newWorld(1)
		w.job("first", 1, 8).set("activeDeadlineSeconds", 3600).start()
		session := w.userWith("edit").start("", "run", "shell", "-q", w.name, "--image=simulated", "--gpus=8", "-it", "--", "sh")
		Eventually(session.Err).Should(gbytes.Say(`Queued \(NoRoom\).*position 1; likely starts in 5\dm`))
		Eventually(session.Interrupt()).Should(gexec.Exit(130))
		Eventually(w.admin().batch).WithArguments("why", "shell").Should(hasLines(`State: Failed \(Cancelled\)`))
	})

	It("has a session cancelled ten minutes after its plugin was killed, and keeps one whose plugin lives", Label("long"), func() {
		w := newWorld(1)
		w.job("first", 1, 8).start()
		editor := w.userWith("edit")
		session := func(name string) *gexec.Session {
			session := editor.start("", "run", name, "-q", w.name, "--image=simulated", "--gpus=8", "-i", "--", "sh")
			Eventually(session.Err).Should(gbytes.Say(`Queued \(NoRoom\)`))
			return session
		}
		session("kept")
		session("lost").Kill()
		Eventually(editor.batch, 11*time.Minute, 10*time.Second).WithArguments("why", "lost").Should(hasLines(`State: Failed \(Cancelled\)`, "Why: .*not renewed"))
		Expect(editor.batch("why", "kept")).To(hasLines(`State: Queued`))
	})
})

var _ = Describe("A cancelled job", func() {
	forEach([]*form{jobForm, mpiJobForm, jobSetForm, groupForm, wrapperForm}, func(newJob kind) {
		It("fails in its own status, keeps its record and frees its room, whether it runs or waits", func() {
			w := newWorld(1)
			runs := newJob(w, "runs", 2, 4).start()
			waits := newJob(w, "waits", 2, 4).submit()
			waits.await(v1.GangQueued, v1.ReasonNoRoom)
			Expect(w.admin().batch("cancel", "waits", "runs")).To(hasLines(".*/waits cancelled", ".*/runs cancelled"))
			Expect(waits.awaitFailure(v1.ReasonCancelled).Attempts).To(BeZero())
			Expect(runs.awaitFailure(v1.ReasonCancelled)).To(And(HaveField("Failures", BeZero()), HaveField("History", ConsistOf(HaveField("Members", Not(BeEmpty()))))))
			Eventually(w.gpusInUse).Should(BeZero())
		})
	})
})

var _ = Describe("A steering command", func() {
	It("takes several jobs or a selector, and reports each", func() {
		w := newWorld(1)
		editor := w.userWith("edit")
		first, second, third := w.job("first", 1, 4).set("activeDeadlineSeconds", 3600).start(), w.mpiJob("second", 1, 4).start(), w.job("third", 1, 4).submit()
		Expect(w.kubectl("", "label", "job/first", "mpijob/second", "project=x")).Error().NotTo(HaveOccurred())

		session := w.admin().start("", "extend", "second", "first", "1h")
		Eventually(session).Should(gexec.Exit(2))
		Expect(string(session.Out.Contents())).To(HavePrefix("job/first extended"))
		Expect(string(session.Err.Contents())).To(Equal("error: mpijob/second has no deadline\n"))

		Expect(strings.Fields(w.admin().batch("pause", "-l", "project=x"))).To(ConsistOf("job/first", "paused", "mpijob/second", "paused"))
		first.await(v1.GangPaused, v1.ReasonPaused)
		second.await(v1.GangPaused, v1.ReasonPaused)
		third.awaitAttempt(1)
		Expect(editor.batch("cancel", "-l", "project!=x")).To(Equal("job/third cancelled\n"))
		third.awaitFailure(v1.ReasonCancelled)
		refused(editor.start("", "cancel", "-l", "project!=x"), "no job in namespace")
		refused(editor.start("", "cancel", "-l", " "), "names no label")
	})
})

const scarceClass = `{apiVersion: v1, kind: ResourceQuota, metadata: {name: scarce}, spec: {hard: {requests.nvidia.com/gpu: "6"},
	scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}]}}}`

var _ = Describe("kubectl batch priority", func() {
	forEach([]*form{jobForm, mpiJobForm, groupForm, wrapperForm, podForm}, func(newJob kind) {
		It("changes the priority of a running job, and restarts nothing", func() {
			w := newWorld(1)
			j := newJob(w, "raised", 1, 8).start()
			Expect(w.admin().batch("priority", j.gang().Spec.Job.Name, "high")).To(MatchRegexp(`has priority 1000\n$`))
			Expect(w.admin().batch("priority", j.gang().Spec.Job.Name, "")).To(HaveSuffix("has priority 0\n"))
			Expect(j.status()).To(And(be(v1.GangRunning, v1.ReasonRunning), HaveField("Attempts", int32(1)), HaveField("PriorityChange", BeNil())))
		})
	})

	It("lets a waiting job preempt, within its Queue's maxPriority", func() {
		w := newWorld(1, func(queue *v1.QueueSpec) { queue.MaxPriority = new(int32(5)) })
		victim := w.job("victim", 1, 8).start()
		raised := w.job("raised", 1, 8).submit()
		raised.await(v1.GangQueued, v1.ReasonNoRoom)
		Expect(w.userWith("edit").batch("priority", "raised", "high")).To(HavePrefix("job/raised has priority 5, to which the queue's maxPriority cuts"))
		raised.awaitAttempt(1)
		Expect(victim.status().Preemptions).To(BeEquivalentTo(1))
	})

	It("gives only a class that the namespace's ResourceQuotas would allow the pods, however it is asked for", func() {
		w := newWorld(2)
		w.apply(scarceClass)
		first, second := w.job("first", 2, 2).start(), w.job("second", 2, 2).start()
		editor := w.userWith("edit")
		editor.batch("priority", "first", "high")
		refused(editor.start("", "priority", "second", "high"), "scarce")
		Expect(second.read().GetAnnotations()).NotTo(HaveKey(v1.PriorityClassAnnotation))
		refused(editor.start("", "priority", "second", "absent"), "there is no PriorityClass named absent")
		refused(editor.start("", "priority", "second", "system-node-critical"), "reserved for the system")

		sly := w.job("sly", 2, 2).annotate(v1.PriorityClassAnnotation, "high").start()
		sly.awaitEvent(v1.ReasonPriorityIgnored, "scarce")
		Expect(sly.gang().Spec.Priority).To(BeZero())
		Expect(editor.batch("why", "sly")).To(hasLines("Priority: unchanged: .*scarce"))

		By("keeping a class through a mistyped one, and counting it against a job whose pods have that class")
		Expect(first.patch(`{"metadata": {"annotations": {%q: "hihg"}}}`, v1.PriorityClassAnnotation)).To(Succeed())
		first.awaitEvent(v1.ReasonPriorityIgnored, "hihg")
		Expect(first.gang().Spec.Priority).To(BeEquivalentTo(1000))
		native := w.job("native", 2, 2).priority("high").submit()
		native.await(v1.GangQueued, v1.ReasonNamespaceQuotaFull)
		editor.batch("priority", "first", "")
		native.awaitAttempt(1)
	})

	It("gives a quota's last room to one of the jobs that ask at once", func() {
		w := newWorld(1)
		w.apply(scarceClass)
		var jobs []*job
		for _, name := range []string{"a", "b", "c", "d"} {
			jobs = append(jobs, w.job(name, 1, 2).start())
		}
		Expect(w.kubectl("", "annotate", "jobs", "--all", v1.PriorityClassAnnotation+"=high")).Error().NotTo(HaveOccurred())
		for _, j := range jobs {
			Eventually(j.status).Should(HaveField("PriorityChange", Not(BeNil())))
		}
		raised := HaveField("Spec.Priority", int32(1000))
		Expect(w.gangs()).To(ConsistOf(raised, raised, raised, Not(raised)))
	})
})

var _ = Describe("A user with edit in one namespace", func() {
	It("sees the queues that take their jobs, with their room", func() {
		w := newWorld(1, gpuLimit(6))
		w.apply(`{apiVersion: batchlifecycle.dev/v1, kind: Queue, metadata: {name: open-WORLD}, spec: {parent: WORLD, submitters: {users: [edit]}}}`)
		w.apply(`{apiVersion: batchlifecycle.dev/v1, kind: Queue, metadata: {name: closed-WORLD}, spec: {parent: WORLD, submitters: {users: [other]}}}`)
		w.apply(`{apiVersion: batchlifecycle.dev/v1, kind: Queue, metadata: {name: foreign-WORLD}, spec: {parent: WORLD, namespaceSelector: {matchLabels: {team: other}}}}`)
		w.job("runs", 1, 4).start()
		editor := w.userWith("edit")
		Eventually(editor.batch).WithArguments("queues").Should(hasLines(w.name+" Open 1 0 nvidia.com/gpu 4 - 6", " open-"+w.name))
		Expect(editor.batch("queues")).NotTo(MatchRegexp("(closed|foreign)-" + w.name))
		Expect(editor.batch("queues", "-o", "yaml")).To(ContainSubstring("name: open-" + w.name))
		refused(w.userWith("view").start("", "queues"), "with the role edit")
	})
})
