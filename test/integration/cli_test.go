package integration

import (
	"debug/buildinfo"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"
	"github.com/onsi/gomega/types"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// user runs the plugin, through kubectl, in a world's namespace.
type user struct {
	*world
	flags []string
}

func (w *world) admin() user { return user{world: w} }

// userWith returns a user who has a ClusterRole in the world's namespace, and nothing else.
func (w *world) userWith(role string) user {
	GinkgoHelper()
	Expect(w.kubectl("", "create", "rolebinding", role, "--clusterrole="+role, "--user="+role)).Error().NotTo(HaveOccurred())
	Eventually(func() (string, error) { return w.kubectl("", "auth", "can-i", "list", "gangs", "--as="+role) }).Should(HavePrefix("yes"))
	return user{w, []string{"--as=" + role}}
}

func (u user) start(stdin string, args ...string) *gexec.Session {
	GinkgoHelper()
	command := cluster.Command(u.ctx, "kubectl", append(append([]string{"batch", args[0], "--namespace=" + u.name}, u.flags...), args[1:]...)...)
	command.Stdin = strings.NewReader(stdin)
	session, err := gexec.Start(command, GinkgoWriter, GinkgoWriter)
	Expect(err).NotTo(HaveOccurred())
	return session
}

// batch runs a command that must succeed, and returns what it printed.
func (u user) batch(args ...string) string {
	GinkgoHelper()
	return succeeded(u.start("", args...))
}

func succeeded(session *gexec.Session) string {
	GinkgoHelper()
	Eventually(session).Should(gexec.Exit(0))
	return string(session.Out.Contents())
}

// refused checks that a command ends with one plain line.
func refused(session *gexec.Session, cause string) {
	GinkgoHelper()
	Eventually(session).Should(gexec.Exit(2))
	Expect(session.Out.Contents()).To(BeEmpty())
	Expect(string(session.Err.Contents())).To(And(MatchRegexp(`^error: .*\n$`), ContainSubstring(cause)))
}

// hasLines matches text with lines that start with each pattern in turn. In a pattern, a space stands for any number.
func hasLines(patterns ...string) types.GomegaMatcher {
	return MatchRegexp(`(?m)^` + strings.ReplaceAll(strings.Join(patterns, `(?s:.*?)^`), " ", " +"))
}

var _ = Describe("kubectl batch", func() {
	It("lists the line, and says why a job waits and when it starts", func() {
		w := newWorld(2)
		viewer := w.userWith("view")
		Expect(viewer.batch("list")).To(BeEmpty())
		w.job("runs", 2, 8).set("activeDeadlineSeconds", 7200).start()
		waits := w.mpiJob("waits", 1, 8).set("backoffLimit", 3).submit()
		Eventually(waits.status).Should(HaveField("Outlook.LikelyStart", Not(BeNil())))

		Expect(viewer.batch("list")).To(hasLines("JOB QUEUE PHASE", "job/runs "+w.name+" Running Running 2 16 nvidia.com/gpu - -",
			"mpijob/waits "+w.name+" Queued NoRoom 2 8 nvidia.com/gpu 1 in 11.m in 11.m"))
		Expect(w.admin().batch("list", "-A", "-q", w.name, "-o", "wide")).To(hasLines("NAMESPACE JOB .* MESSAGE\n", w.name+" job/runs", w.name+" mpijob/waits .* there is room for 0.*\n\\z"))
		var list v1.GangList
		Expect(yaml.UnmarshalStrict([]byte(viewer.batch("list", "-o", "yaml")), &list)).To(Succeed())
		Expect(list.Items).To(And(HaveLen(2), HaveEach(HaveField("Kind", "Gang"))))

		for _, name := range []string{"waits", "mpijob/waits", "MPIJobs.kubeflow.org/waits"} {
			Expect(viewer.batch("why", name)).To(hasLines(`State: Queued \(NoRoom\)`, "Why: needs 1 worker pod with 8 nvidia.com/gpu.*when Job runs reaches its deadline",
				"Position: 1 ", "Likely start: in 11.m, at 20", "Start: in 11.m, at 20", "Failures: 0 of 3 allowed by the job; 3 left"))
		}
		Expect(viewer.batch("why", "runs")).To(hasLines("Runs on: 2 nodes", "Run time: .*s of 2h0m0s allowed by the job; 1h5.* left", "Attempt 1: "))
		Expect(viewer.batch("why", "runs", "-o", "json")).To(ContainSubstring(`"kind": "Gang"`))
	})

	It("prints each change under --watch", func() {
		w := newWorld(1)
		first := w.job("first", 1, 8).start()
		watch := w.userWith("view").start("", "list", "--watch")
		Eventually(watch).Should(gbytes.Say(`job/first .* Running`))
		w.job("second", 1, 8).submit()
		Eventually(watch).Should(gbytes.Say(`job/second .* NoRoom`))
		first.finish()
		Eventually(watch).Should(gbytes.Say(`job/second .* Running`))
		Eventually(watch.Interrupt()).Should(gexec.Exit(130))
	})

	It("draws the tree of queues", func() {
		w := newWorld(2, gpuLimit(20))
		w.apply("{apiVersion: batchlifecycle.dev/v1, kind: Queue, metadata: {name: a-WORLD}, spec: {parent: WORLD, guaranteed: {nvidia.com/gpu: 5}, limit: {nvidia.com/gpu: 10}}}")
		borrower := w.job("borrower", 1, 8)
		borrower.meta.Labels[v1.QueueLabel] = "a-" + w.name
		borrower.start()
		Eventually(func() string { return w.admin().batch("queues") }).Should(hasLines(
			w.name + " Open 1 0 nvidia.com/gpu 8 - 20 ▒{8}·{12}\n" + " a-" + w.name + " Open 1 0 nvidia.com/gpu 8 5 10 █{10}▒{6}·{4}\n"))
	})

	It("tells of a crash, with its log as text, once the pods are gone", func() {
		w := newWorld(1)
		w.serveLogs(func(out http.ResponseWriter, request *http.Request) {
			_, _ = fmt.Fprintf(out, "\x1b[2J\x1b]0;title\x07from %s\nthe last words", request.URL.Path)
		})
		viewer, j := w.userWith("view"), w.mpiJob("crashes", 1, 8).start()
		Expect(viewer.batch("logs", "crashes")).To(hasLines(`\[crashes-launcher-.*\] .*from /containerLogs/`, `\[crashes-worker-0\] the last words\n`))
		w.exit(j.workers()[0], 139)
		j.awaitAttempt(2)
		w.serveLogs(func(out http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprintln(out, "anew") })

		why, saved := viewer.batch("why", "crashes"), viewer.batch("logs", "crashes", "--attempt=1", "--pod=worker")
		Expect(why).To(hasLines("Attempt 1: ", " MemberFailed: ", " crashes-worker-0 on .*, exit code 139", ` \| the last words`, "Attempt 2: "))
		Expect(saved).To(hasLines(`\[crashes-worker-0\] .*from /containerLogs/.*/crashes-worker-0/main\n`, `\[crashes-worker-0\] the last words\n\z`))
		Expect(why + saved).NotTo(MatchRegexp("[\x1b\x07]"))
		Expect(viewer.batch("logs", "crashes", "--pod=worker", "--follow")).To(Equal("[crashes-worker-0] anew\n"))
		refused(viewer.start("", "logs", "crashes", "--attempt=3"), "mpijob/crashes has had 2 attempts")
	})

	It("waits through a retry, and exits with the job's outcome", func() {
		w := newWorld(1)
		viewer, j := w.userWith("view"), w.mpiJob("retries", 1, 8).set("ttlSecondsAfterFinished", 0).submit()
		waiting := viewer.start("", "wait", "retries")
		Eventually(waiting).Should(gbytes.Say(`Running \(Running\)`))
		refused(viewer.start("", "wait", "job/nothing"), "there is no job named nothing")
		Eventually(viewer.start("", "wait", "retries", "--timeout=1s")).Should(gexec.Exit(2))
		w.exit(j.workers()[0], 1)
		Eventually(waiting).Should(gbytes.Say(`MemberFailed`))
		j.awaitAttempt(2).finish()
		Expect(succeeded(waiting)).To(ContainSubstring("Succeeded (Completed)"))

		w.job("fails", 1, 8).set("backoffLimit", 0).crashes(1).submit()
		Eventually(viewer.start("", "wait", "fails")).Should(And(gexec.Exit(1), gbytes.Say(`Failed \(BackoffLimitExceeded\)`)))
	})

	It("stops waiting for a job that is deleted in line, or that ended and lost its Gang", func() {
		w := newWorld(1)
		viewer, ended := w.userWith("view"), w.job("ended", 1, 8).start()
		queued := w.job("queued", 1, 8).submit()
		waiting := viewer.start("", "wait", "queued")
		Eventually(waiting).Should(gbytes.Say("NoRoom"))
		w.remove(queued.object)
		Eventually(waiting).Should(gexec.Exit(1))

		ended.finish()
		ended.awaitSuccess()
		Expect(w.kubectl("", "delete", "gang", ended.gang().Name)).Error().NotTo(HaveOccurred())
		refused(viewer.start("", "wait", "ended"), "job/ended has ended, and its Gang was deleted")
	})

	It("follows the log of a pod that starts later", func() {
		w := newWorld(1)
		w.serveLogs(func(out http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprintln(out, "at last") })
		j := w.job("slow", 1, 8).script(sandbox.NeverStart, "true").submit()
		Eventually(j.livePods).Should(ConsistOf(HaveField("Spec.NodeName", w.nodes[0])))
		refused(w.admin().start("", "logs", "slow"), "has no started pod")
		following := w.admin().start("", "logs", "slow", "--follow")
		Consistently(following, "2s").ShouldNot(gexec.Exit())
		w.setStatus(j.livePods()[0], func(status *corev1.PodStatus) { status.Phase = corev1.PodRunning })
		Expect(succeeded(following)).To(HaveSuffix("] at last\n"))
	})

	forEach([]*form{jobForm, pyTorchForm, jobSetForm, mcadForm}, func(newJob kind) {
		It("pauses, resumes, requeues and extends a job at no cost", func() {
			w := newWorld(1)
			j, admin := newJob(w, "steered", 1, 8).set("activeDeadlineSeconds", 3600).start(), w.admin()
			admin.batch("extend", "steered", "30m")
			Expect(admin.batch("extend", "steered", "30m")).To(ContainSubstring("its deadline is 2h0m0s"))
			admin.batch("pause", "steered")
			j.await(v1.GangPaused, v1.ReasonPaused)
			refused(admin.start("", "requeue", "steered"), "has no attempt to stop: it is Paused")
			admin.batch("resume", "steered")
			j.awaitAttempt(2)
			admin.batch("requeue", "steered")
			Expect(j.awaitAttempt(3).status()).To(And(HaveField("Failures", BeZero()), HaveField("Limits.ActiveDeadlineSeconds.Value", int32(7200))))
			Expect(j.status().History[1].Reason).To(Equal(v1.ReasonRequeued))
		})
	})

	It("steers only under the user's own rights, and within the queue's cap", func() {
		w := newWorld(1, func(queue *v1.QueueSpec) {
			queue.Lifecycle.ActiveDeadlineSeconds, queue.Lifecycle.MaxActiveDeadlineSeconds = inAnHour, new(int32(7200))
		})
		j, editor := w.job("mine", 1, 1).start(), w.userWith("edit")
		refused(w.userWith("view").start("", "pause", "mine"), `User "view" cannot patch resource "jobs"`)
		refused(editor.start("", "extend", "mine", "61m"), "allows at most 2h0m0s")
		refused(editor.start("", "extend", "mine", "soon"), "write a second or more")
		editor.batch("extend", "mine", "1h")
		Eventually(j.status).Should(HaveField("Limits.ActiveDeadlineSeconds.Value", int32(7200)))
	})

	It("says in one line what is missing", func() {
		w := newWorld(1)
		w.job("plain", 1, 1).unmanaged().submit()
		w.job("twin", 1, 1).start()
		w.mpiJob("twin", 1, 1).start()
		viewer, stranger := w.userWith("view"), user{w, []string{"--as=stranger"}}
		refused(viewer.start("", "why", "job/absent"), "there is no job named absent in namespace "+w.name)
		refused(viewer.start("", "why", "plain"), "job/plain was submitted without a queue")
		refused(viewer.start("", "why", "twin"), "twin could be job/twin or mpijob/twin")
		refused(viewer.start("", "why", "twin-launcher"), "is part of mpijob/twin")
		refused(viewer.start("", "why", "secret/twin"), `"secret" is no kind of job`)
		refused(viewer.start("", "why", "a,b=\x1b[2J"), "is no job's name")
		refused(viewer.start("", "queues"), `User "view" cannot list resource "queues"`)
		for _, args := range [][]string{{"list"}, {"list", "-w"}, {"wait", "twin"}, {"dashboard"}} {
			refused(stranger.start("", args...), `User "stranger" cannot list resource "gangs"`)
		}
	})

	It("says so on a cluster without batch-lifecycle, and goes by --context", Serial, func(ctx SpecContext) {
		w := newWorld(0)
		ownSandbox(ctx, sandbox.Options{Bare: true})
		refused(w.admin().start("", "list"), "batch-lifecycle is not installed in the cluster at "+cluster.Config.Host)
		refused(w.admin().start("", "list", "--context=other"), `context "other" does not exist`)
	})

	It("completes jobs and flags", func() {
		w := newWorld(1)
		w.job("train", 1, 1).start()
		complete := func(args ...string) (string, error) {
			return cluster.Kubectl(w.ctx, "", append([]string{"__complete", "batch"}, args...)...)
		}
		Expect(complete("why", "-n", w.name, "tr")).To(hasLines("train\n"))
		Expect(complete("why", "-n", w.name, "job/")).To(hasLines("job/train\n"))
		Expect(complete("list", "-n", w.name)).To(hasLines(w.name + "\n"))
	})

	It("links no scheduler in", func() {
		Expect(buildinfo.ReadFile(filepath.Join(cluster.Root, "bin", "kubectl-batch"))).To(HaveField("Deps", And(
			ContainElement(HaveField("Path", "k8s.io/client-go")),
			Not(ContainElement(HaveField("Path", BeElementOf("k8s.io/kubernetes", "k8s.io/kube-scheduler")))))))
	})
})
