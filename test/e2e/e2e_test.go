package e2e

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

const (
	// census prints the process list of the pod's node.
	census = `ps -o args; echo end of list; `
	// stubborn ignores SIGTERM, and shows in that list as oldRank during its first attempt.
	stubborn, oldRank = census + `trap '' TERM; while :; do sleep 1; done # rank-of-attempt-$(ATTEMPT)`, "rank-of-attempt-1"
)

func expectCensus(j job, ranks OmegaMatcher) {
	GinkgoHelper()
	Expect(nodesOf(j.pods(""))).To(ConsistOf(nodes))
	for _, pod := range j.pods("") {
		Eventually(logOf(pod)).Should(MatchRegexp(`(?m)^end of list$`))
		Expect(logOf(pod)()).To(And(ContainSubstring("kubelet"), ranks))
	}
}

var _ = Describe("On kind", func() {
	DescribeTable("runs mpirun across two nodes, and cleans its workers up", func(wrapper string) {
		mpi := job{
			Name: "hello", Pods: 2, Image: mpiImage, Wrapper: wrapper,
			// A worker's name may take a moment to resolve.
			Launcher: `until mpirun --allow-run-as-root -n 2 sh -c 'echo rank $OMPI_COMM_WORLD_RANK on $(hostname)'; do sleep 1; done`,
		}.submit()
		mpi.await("Succeeded")
		Expect(logOf(mpi.pods("launcher")[0])()).To(And(MatchRegexp(`rank 0 on hello-worker-0`), MatchRegexp(`rank 1 on hello-worker-1`)))
		Eventually(mpi.status).Should(HaveField("Phase", v1.GangSucceeded))
		Expect(mpi.status().History).To(ConsistOf(HaveField("Nodes", HaveLen(2))))
		Eventually(mpi.pods).WithArguments("worker").Should(BeEmpty())
	}, Entry("in an MPIJob", ""), Entry("in a wrapped MPIJob", "v1beta2"))

	It("lets a launcher that is up before its workers restart until they are", func() {
		mpi := job{Name: "early", Pods: 2, Image: mpiImage, Untuned: true, Init: "sleep 60", Launcher: "mpirun --allow-run-as-root -n 2 hostname"}.submit()
		Eventually(mpi.pods).WithArguments("worker").Should(HaveLen(2))
		first := mpi.pods("worker")
		Eventually(mpi.pods).WithArguments("launcher").Should(ConsistOf(HaveField("Status.ContainerStatuses", ConsistOf(HaveField("RestartCount", Not(BeZero()))))))
		Expect(mpi.pods("worker")).To(HaveExactElements(HaveField("UID", first[0].UID), HaveField("UID", first[1].UID)))
		mpi.await("Succeeded")
		Expect(mpi.status().Attempts).To(BeEquivalentTo(1))
		Expect(kubectl("events", "--namespace="+namespace, "--for=pod/early-worker-0", "--output=jsonpath={.items[*].involvedObject.uid}")).
			To(MatchRegexp(`^(%s ?)+$`, first[0].UID), "no other pod has had that name")
	})

	It("leaves a job alone whose node is cut off for two minutes", func() {
		mpi := job{Name: "islander", Pods: 3, Untuned: true, Script: sleeper, Launcher: sleeper}.submit().awaitAttempt(1)
		before := incarnations(pods())
		// A kubelet that loses one family of addresses tries the other.
		addresses := strings.Fields(run("docker", "inspect", controlPlane, "--format={{range .NetworkSettings.Networks}}{{.IPAddress}} {{.GlobalIPv6Address}}{{end}}"))
		blackhole := func(verb string) {
			for _, address := range addresses {
				run("docker", "exec", firstWorker, "ip", "route", verb, "blackhole", address)
			}
		}
		blackhole("add")
		func() {
			defer blackhole("del")
			Consistently(mpi.status, 2*time.Minute, time.Second).Should(HaveField("Phase", v1.GangRunning))
			Expect(mpi.status().Message).To(HavePrefix("node %s is not ready", firstWorker))
		}()
		Expect(mpi.awaitAttempt(1).status().Failures).To(BeZero())
		Expect(incarnations(pods())).To(Equal(before))
		Expect(pods()).To(HaveEach(HaveField("DeletionTimestamp", BeNil())))
		awaitRollout()
	})

	It("kills ranks that ignore SIGTERM before the preemptor and the next attempt start", func() {
		victim := job{Name: "stubborn", Pods: 3, SeesNode: true, Script: stubborn}.submit().awaitAttempt(1)
		expectCensus(victim, ContainSubstring(oldRank))

		urgent := job{Name: "urgent", Pods: 3, Priority: "urgent", SeesNode: true, Script: census}.submit()
		urgent.await("Complete")
		expectCensus(urgent, Not(ContainSubstring(oldRank)))
		expectCensus(victim.awaitAttempt(2), Not(ContainSubstring(oldRank)))
		Expect(victim.status()).To(And(HaveField("Preemptions", int32(1)), HaveField("Failures", int32(0))))
	})

	It("requeues a whole gang that loses a member to kubectl delete, if asked to", func() {
		mpi := job{Name: "robbed", Pods: 2, Retries: 1, Script: sleeper, Launcher: sleeper}.submit().awaitAttempt(1).strict()
		kubectl("delete", "pod", "--namespace="+namespace, "robbed-worker-1", "--wait=false")
		Expect(mpi.awaitAttempt(2).pods("")).To(And(HaveLen(3), ofSecondAttempt()))
		Expect(mpi.status().Failures).To(BeEquivalentTo(1))
	})

	It("leaves nothing of a wrapper's attempt that fell below minAvailable, despite an hour's grace", func() {
		wrapper := job{Name: "wrapped", Pods: 3, Retries: 6, SeesNode: true, Script: stubborn, Wrapper: "v1beta1"}.submit().awaitAttempt(1)
		expectCensus(wrapper, ContainSubstring(oldRank))
		kubectl("delete", "pod", "--namespace="+namespace, wrapper.pods("")[0].Name, "--wait=false")
		Expect(wrapper.awaitAttempt(2).pods("")).To(ofSecondAttempt())
		expectCensus(wrapper, Not(ContainSubstring(oldRank)))
		Expect(wrapper.status().Failures).To(BeEquivalentTo(1))
	})

	It("resumes a preempted job from the checkpoint that it wrote on SIGTERM", func() {
		saver := job{Name: "saver", Pods: 1, Node: firstWorker, Script: `step=0; [ -f /disk/step ] && read step </disk/step; echo "resumed at $step"
			trap 'sleep 2; echo $step >/disk/step; exit 0' TERM
			while :; do sleep 1; step=$(expr $step + 1); echo "step $step"; done`}.submit().awaitAttempt(1)
		Eventually(logOf(saver.pods("")[0])).Should(And(HavePrefix("resumed at 0\n"), ContainSubstring("step 3\n")))

		job{Name: "urgent", Pods: 1, Node: firstWorker, Priority: "urgent", Script: "true"}.submit().await("Complete")
		Expect(saver.awaitAttempt(2).pods("")).To(ofSecondAttempt())
		Eventually(logOf(saver.pods("")[0])).Should(MatchRegexp(`^resumed at ([3-9]|\d\d+)\n`))
	})

	It("moves a gang off a frozen node, and off a drained one, at no cost", func() {
		mpi := job{Name: "nomad", Pods: 2, Script: sleeper, Launcher: sleeper}.submit().awaitAttempt(1).strict()
		// Two pods on three nodes use at least one worker, but it may be either.
		frozen, drained := firstWorker, secondWorker
		if !slices.Contains(nodesOf(mpi.pods("worker")), frozen) {
			frozen, drained = drained, frozen
		}

		By("freezing a node")
		run("docker", "pause", frozen)
		func() {
			defer run("docker", "unpause", frozen)
			Expect(mpi.awaitAttempt(2).pods("")).To(ofSecondAttempt())
		}()
		Expect(nodesOf(mpi.pods("worker"))).To(ConsistOf(controlPlane, drained))
		Expect(kubectl("events", "--namespace="+namespace, "--for=mpijob/nomad")).To(MatchRegexp("ForceDeleted.* on node " + frozen + `\s`))

		By("draining another")
		kubectl("wait", "--for=condition=Ready", "--timeout=4m", "node", frozen)
		awaitRollout()
		DeferCleanup(func() { kubectl("uncordon", drained) })
		kubectl("drain", drained, "--ignore-daemonsets", "--timeout=4m")
		Expect(nodesOf(mpi.awaitAttempt(3).pods("worker"))).To(ConsistOf(controlPlane, frozen))
		Expect(mpi.status()).To(And(HaveField("Failures", int32(0)), HaveField("History", HaveExactElements(
			HaveField("Reason", v1.ReasonNodeLost), HaveField("Reason", v1.ReasonDisrupted), HaveField("Reason", v1.Reason(""))))))
	})

	It("spends retries on real crashes, and ends a sleeper at its deadline", func() {
		mpi := job{Name: "mpi", Pods: 1, Retries: 2, Script: "sleep 1; exit 7", Launcher: sleeper}.submit()
		batch := job{Name: "batch", Pods: 1, Retries: 1, Script: "exit 7"}.submit()
		slow := job{Name: "slow", Pods: 1, Deadline: 15, Script: sleeper}.submit()

		Expect(mpi.await("Failed")).To(BeEquivalentTo(v1.ReasonBackoffLimitExceeded))
		Expect(mpi.status()).To(And(HaveField("Attempts", int32(3)), HaveField("Message", ContainSubstring("code 7"))))
		Expect(batch.await("Failed")).To(BeEquivalentTo(v1.ReasonBackoffLimitExceeded))
		Expect(batch.pods("")).To(HaveLen(2))
		Expect(slow.await("Failed")).To(BeEquivalentTo(v1.ReasonDeadlineExceeded))
		Expect(slow.status().ActiveSeconds).To(BeNumerically(">=", 15))
		Eventually(pods).ShouldNot(ContainElement(HaveField("Status.Phase", corev1.PodRunning)))
	})

	It("keeps the error of a rank that crashed, once its pods are gone", func() {
		mpi := job{Name: "crash", Pods: 1, Script: "echo warming up; sleep 5; echo 'NCCL error: no route' >&2; exit 9", Launcher: sleeper, CleanPods: "All"}.submit()
		mpi.await("Failed")
		Eventually(pods).Should(BeEmpty())
		Expect(mpi.status().History[0].Members[0]).To(And(HaveField("Pod", "crash-worker-0"), HaveField("ExitCode", HaveValue(BeEquivalentTo(9)))))
		Expect(kubectl("get", "gangs", "--namespace="+namespace, "--output=jsonpath={.items[0].status.history[-1].members[0].log}")).To(ContainSubstring("warming up\nNCCL error: no route"))
	})

	It("finds that a job hangs once a rank is frozen, and runs it again", func() {
		// The launcher logs a step once both ranks have taken it.
		mpi := job{Name: "frozen", Pods: 2, Retries: 1, Image: mpiImage, Launcher: `until mpirun --allow-run-as-root -n 2 true; do sleep 1; done
			for step in $(seq 15); do mpirun --allow-run-as-root -n 2 sleep 1.01 && echo "step $step"; done`}.submit().awaitAttempt(1)
		kubectl("annotate", "--namespace="+namespace, "mpijob", mpi.Name, v1.ProgressTimeoutAnnotation+"=20")
		Eventually(logOf(mpi.pods("launcher")[0])).Should(ContainSubstring("step 2\n"))
		const freeze = `while :; do for p in /proc/[0-9]*; do
			[ "$(tr '\0' ' ' <$p/cmdline)" = "sleep 1.01 " ] && kill -STOP ${p#/proc/} && grep -q '^State:.T' $p/status && exit 0; done; done 2>/dev/null`
		kubectl("exec", "--namespace="+namespace, "frozen-worker-1", "--", "sh", "-c", freeze)

		mpi.await("Succeeded")
		Eventually(mpi.status).Should(And(HaveField("Phase", v1.GangSucceeded), HaveField("Failures", int32(1)), HaveField("History", HaveExactElements(
			And(HaveField("Reason", v1.ReasonProgressTimeout), HaveField("Members", ContainElement(HaveField("Log", ContainSubstring("step 2\n"))))),
			HaveField("Reason", v1.ReasonCompleted)))))
	})

	It("restarts no job and changes no count when the leader is killed and the Deployment is rolled", func() {
		awaitRollout()
		bystander := job{Name: "bystander", Pods: 1, Priority: "urgent", Script: sleeper}.submit().awaitAttempt(1)
		victim := job{Name: "victim", Pods: 2, Script: "sleep 9999"}.submit().awaitAttempt(1)
		before := incarnations(bystander.pods(""))

		By("killing the leader during a preemption")
		kill := leaderKiller()
		urgent := job{Name: "urgent", Pods: 2, Priority: "urgent", Script: sleeper, Launcher: sleeper}.submit()
		Eventually(victim.status).Should(HaveField("Phase", v1.GangStopping))
		kill()
		Expect(urgent.status().Attempts).To(BeZero(), "the preemption was still under way")
		urgent.awaitAttempt(1)
		Expect(incarnations(bystander.pods(""))).To(Equal(before))

		By("rolling the Deployment")
		before = incarnations(pods())
		awaitRollout()
		kubectl("rollout", "restart", "--namespace=batch-lifecycle", "deployment/batch-lifecycle")
		awaitRollout()
		probe := job{Name: "probe", Pods: 1, Script: "true"}.submit()
		Eventually(probe.status).Should(HaveField("Reason", v1.ReasonNoRoom), "a new leader is at work")

		Expect(incarnations(pods())).To(Equal(before))
		for j, preemptions := range map[job]int32{bystander: 0, urgent: 0, victim: 1} {
			Expect(j.status()).To(And(HaveField("Attempts", int32(1)), HaveField("Failures", int32(0)), HaveField("Preemptions", preemptions)), j.Name)
		}
	})
})

// leaderKiller returns a function that kills the leader's container with no warning, so that it can't give up its lease.
func leaderKiller() func() {
	GinkgoHelper()
	holder := kubectl("get", "lease", "--namespace=batch-lifecycle", "batch-lifecycle", "--output=jsonpath={.spec.holderIdentity}")
	name, _, _ := strings.Cut(holder, "_")
	var leader corev1.Pod
	Expect(cluster.Get(context.Background(), types.NamespacedName{Namespace: "batch-lifecycle", Name: name}, &leader)).To(Succeed())
	container := regexp.MustCompile(`\w+$`).FindString(leader.Status.ContainerStatuses[0].ContainerID)
	return func() { run("docker", "exec", leader.Spec.NodeName, "crictl", "stop", "--timeout=0", container) }
}
