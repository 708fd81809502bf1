package lifecycle

import (
	"strconv"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"pgregory.net/rapid"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

type scenario struct {
	annotations map[string]string
	play        func(r *run)
}

func backoffLimit(n int) map[string]string {
	return map[string]string{v1.BackoffLimitAnnotation: strconv.Itoa(n)}
}

// playAll starts a gang for each scenario, and plays it.
func playAll(t *testing.T, action v1.PodFailureAction, scenarios map[string]scenario) {
	t.Helper()
	for name, s := range scenarios {
		t.Run(name, func(t *testing.T) {
			r := newRun(NewWithT(t), action, s.annotations)
			r.start()
			r.expect(v1.GangRunning, v1.ReasonRunning, 0)
			s.play(r)
		})
	}
}

func TestUnderRequeue(t *testing.T) {
	playAll(t, v1.RequeueGang, map[string]scenario{
		"one incident is one failure": {nil, func(r *run) {
			r.crash(1, "a", "b")
			r.expect(v1.GangBackoff, v1.ReasonMemberFailed, 1)
		}},
		"the delay doubles, with jitter, up to its cap": {backoffLimit(99), func(r *run) {
			for _, want := range []time.Duration{10, 20, 40, 80, 160, 320, 600, 600} {
				r.crash(1, "a")
				delay := r.status().NotBefore.Sub(r.Now)
				r.Expect(delay).To(And(BeNumerically(">=", want*time.Second), BeNumerically("<=", min(want*1100*time.Millisecond, 10*time.Minute))))
				r.pass(delay - time.Millisecond)
				r.Expect(r.status().Memory.InLine).To(BeFalse())
				r.pass(time.Millisecond)
				r.start()
			}
			r.Expect(r.status().History).To(HaveLen(historyLength))
		}},
		"a drain is free, and so are the crashes that it causes": {backoffLimit(0), func(r *run) {
			r.on("b").Disruption = "EvictionByEvictionAPI"
			r.delete(r.on("b"), time.Minute)
			r.crash(1, "a")
			r.expect(v1.GangQueued, v1.ReasonDisrupted, 0)
		}},
		"an eviction that was never carried out is nothing": {nil, func(r *run) {
			r.on("b").Disruption = "EvictionByEvictionAPI"
			r.settle()
			r.expect(v1.GangRunning, v1.ReasonRunning, 0)
		}},
		"a plain deletion is free on a cordoned node": {backoffLimit(0), func(r *run) {
			r.setNode("b", NodeRetiring)
			r.delete(r.on("b"), time.Minute)
			r.settle()
			r.expect(v1.GangQueued, v1.ReasonDisrupted, 0)
		}},
		"a crash is not": {nil, func(r *run) {
			r.setNode("b", NodeRetiring)
			r.crash(1, "b")
			r.expect(v1.GangBackoff, v1.ReasonMemberFailed, 1)
		}},
		"a pod that vanished unseen is a failure": {nil, func(r *run) {
			r.Members = r.Members[:1]
			r.settle()
			r.expect(v1.GangBackoff, v1.ReasonMemberFailed, 1)
		}},
		"a member that succeeded is never missing": {nil, func(r *run) {
			m := r.on("a")
			m.Phase, m.Ready = corev1.PodSucceeded, false
			r.settle()
			r.pass(time.Hour)
			r.expect(v1.GangRunning, v1.ReasonRunning, 0)
		}},
		"a member that turns unready is left alone": {nil, func(r *run) {
			r.on("a").Ready = false
			r.settle()
			r.pass(time.Hour)
			r.expect(v1.GangRunning, v1.ReasonRunning, 0)
		}},
		"clean-up after the decider's success is no incident": {backoffLimit(0), func(r *run) {
			r.Job.Leader, r.on("a").Phase = "main", corev1.PodSucceeded
			r.delete(r.on("b"), time.Minute)
			r.settle()
			r.expect(v1.GangRunning, v1.ReasonRunning, 0)
		}},
		"a node lost within two minutes refunds the failure": {nil, func(r *run) {
			r.crash(1, "a")
			r.pass(refundWindow - time.Second)
			r.setNode("b", NodeNotReady)
			r.Expect(r.status().Failures).To(BeZero())
			r.Expect(r.status().History[0].Reason).To(Equal(v1.ReasonNodeLost))
		}},
		"even if no manager ran at the time": {nil, func(r *run) {
			r.crash(1, "a")
			r.Now = r.Now.Add(time.Hour)
			r.setNode("b", NodeNotReady)
			r.Expect(r.status().Failures).To(BeZero())
		}},
		"a reboot is free, though the node is back before its pod is reported": {backoffLimit(0), func(r *run) {
			r.setNode("b", NodeNotReady)
			r.pass(30 * time.Second)
			r.setNode("b", NodeHealthy)
			r.crash(255, "b")
			r.expect(v1.GangQueued, v1.ReasonNodeLost, 0)
		}},
		"a node lost later refunds nothing": {nil, func(r *run) {
			r.crash(1, "a")
			r.pass(refundWindow)
			r.setNode("b", NodeNotReady)
			r.Expect(r.status().Failures).To(BeEquivalentTo(1))
		}},
		"nor one that an autoscaler retires": {nil, func(r *run) {
			r.crash(1, "a")
			r.setNode("b", NodeRetiring)
			r.setNode("b", NodeGone)
			r.Expect(r.status().Failures).To(BeEquivalentTo(1))
		}},
		"the last retry waits for every node's heartbeat": {backoffLimit(0), func(r *run) {
			r.Heartbeats = map[string]time.Time{"a": epoch.Add(-time.Second), "b": epoch.Add(-time.Second)}
			r.crash(1, "a")
			r.pass(time.Minute)
			r.expect(v1.GangRunning, v1.ReasonCheckingNodes, 1)
			r.Heartbeats["b"] = r.Now
			r.pass(heartbeatPoll)
			r.expect(v1.GangFailed, v1.ReasonBackoffLimitExceeded, 1)
		}},
		"but not for ever": {backoffLimit(0), func(r *run) {
			r.Heartbeats = map[string]time.Time{"b": epoch.Add(-time.Second)}
			r.crash(1, "a")
			r.pass(refundWindow)
			r.expect(v1.GangFailed, v1.ReasonBackoffLimitExceeded, 1)
		}},
		"the code of a pod that was deleted in the second that it failed is terminal": {map[string]string{v1.TerminalExitCodesAnnotation: "2"}, func(r *run) {
			r.on("a").EndedBeforeDelete = true
			r.on("a").DeletedAt = r.Now
			r.crash(2, "a")
			r.expect(v1.GangFailed, v1.ReasonTerminalExitCode, 1)
		}},
		"the code of a pod that was killed is not terminal": {map[string]string{v1.TerminalExitCodesAnnotation: "137"}, func(r *run) {
			r.on("a").ExitCodes = []int32{137}
			r.delete(r.on("a"), time.Minute)
			r.settle()
			r.expect(v1.GangBackoff, v1.ReasonMemberFailed, 1)
		}},
	})
}

func TestUnderReplace(t *testing.T) {
	playAll(t, v1.ReplacePod, map[string]scenario{
		"failed pods must pass the limit": {backoffLimit(2), func(r *run) {
			r.crash(1, "a", "b")
			r.expect(v1.GangRunning, v1.ReasonShortOfMembers, 2)
			r.addMember("a", corev1.PodRunning)
			r.crash(1, "a")
			r.expect(v1.GangFailed, v1.ReasonBackoffLimitExceeded, 3)
		}},
		"a node that was lost before refunds no later failure": {nil, func(r *run) {
			r.nodes["b"] = NodeNotReady
			r.crash(137, "b")
			r.pass(failureGap)
			r.crash(1, "a")
			r.Expect(r.status().Failures).To(BeEquivalentTo(1))
		}},
		"a failed pod is counted once, whatever the Job controller has yet to do": {nil, func(r *run) {
			r.crash(1, "a")
			for _, failAttemptAtCost := range []FailureAction{AwaitJobStatus, CountFailure} {
				r.Members[0].FailureAction = failAttemptAtCost
				r.settle()
			}
			r.Expect(r.status().Failures).To(BeEquivalentTo(1))
		}},
		"a job whose next pods never come gives its room back": {nil, func(r *run) {
			r.Job.SequentialPods, r.Members = true, nil
			r.settle()
			r.pass(10*time.Minute - time.Millisecond)
			r.expect(v1.GangRunning, v1.ReasonRunning, 0)
			r.pass(time.Millisecond)
			r.expect(v1.GangBackoff, v1.ReasonRecoveryTimeout, 0)
		}},
		"a job that can't resume loses only the pod on a lost node": {backoffLimit(0), func(r *run) {
			r.gang.Spec.Unresumable = true
			r.setNode("b", NodeGone)
			r.Expect(r.Members).To(ConsistOf(HaveField("Node", "a")))
			r.Expect(r.status().Phase).To(Equal(v1.GangRunning))
		}},
		"restarts need only reach it, and outlive their pod": {backoffLimit(3), func(r *run) {
			r.on("a").Restarts = 2
			r.settle()
			r.decide(gangs.Evict)
			r.start()
			r.expect(v1.GangRunning, v1.ReasonRunning, 2)
			r.on("b").Restarts = 1
			r.settle()
			r.expect(v1.GangFailed, v1.ReasonBackoffLimitExceeded, 3)
		}},
		"the recovery clock leaves out the Job controller's back-off": {map[string]string{v1.RecoveryTimeoutAnnotation: "60"}, func(r *run) {
			r.Job.FailedPods = 2
			r.crash(1, "a", "b")
			r.pass(20*time.Second + time.Minute - time.Millisecond)
			r.expect(v1.GangRunning, v1.ReasonShortOfMembers, 2)
			r.pass(time.Millisecond)
			r.expect(v1.GangBackoff, v1.ReasonRecoveryTimeout, 2)
		}},
		"and the time that a drained pod takes to checkpoint": {map[string]string{v1.RecoveryTimeoutAnnotation: "60", v1.BackoffLimitAnnotation: "0"}, func(r *run) {
			r.hangs, r.on("a").Disruption = true, "EvictionByEvictionAPI"
			r.delete(r.on("a"), 5*time.Minute)
			r.settle()
			r.pass(4 * time.Minute)
			r.on("a").Gone = true
			r.settle()
			r.pass(59 * time.Second)
			r.expect(v1.GangRunning, v1.ReasonShortOfMembers, 0)
			r.pass(time.Second)
			r.expect(v1.GangStopping, v1.ReasonRecoveryTimeout, 0)
		}},
	})
}

// TestAnyHistory holds the promises over random histories. Only a crash costs a retry.
func TestAnyHistory(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		limit := rapid.IntRange(0, 3).Draw(t, "backoffLimit")
		annotations := backoffLimit(limit)
		annotations[v1.ActiveDeadlineAnnotation] = "3000"
		r := newRun(NewWithT(t), rapid.SampledFrom([]v1.PodFailureAction{v1.ReplacePod, v1.RequeueGang, v1.FollowOperator}).Draw(t, "action"), annotations)
		var crashes int32
		withMember := func(act func(node string)) func(*rapid.T) {
			return func(t *rapid.T) {
				if node := rapid.SampledFrom([]string{"a", "b"}).Draw(t, "node"); r.on(node) != nil && !r.on(node).deleted() {
					act(node)
				}
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"admit": func(*rapid.T) {
				if r.status().Memory.InLine {
					r.Expect(r.Members).NotTo(ContainElement(Satisfy(func(m Member) bool { return m.live() })), "the slate is clean")
					clear(r.nodes)
					r.start()
				}
			},
			"crash":       withMember(func(node string) { crashes++; r.crash(1, node) }),
			"drain":       withMember(r.evict),
			"lose a node": withMember(func(node string) { r.setNode(node, NodeNotReady) }),
			"preempt":     func(*rapid.T) { r.decide(gangs.Evict) },
			"pause":       func(t *rapid.T) { r.Job.Paused = rapid.Bool().Draw(t, "paused"); r.settle() },
			"hang":        func(t *rapid.T) { r.hangs = rapid.Bool().Draw(t, "hangs") },
			"wait":        func(t *rapid.T) { r.pass(time.Duration(rapid.IntRange(1, 400).Draw(t, "seconds")) * time.Second) },
			"": func(*rapid.T) {
				r.Expect(r.step()).To(BeFalse(), "a repeated step, as after a crash, changes nothing")
				status := r.status()
				r.Expect(status.Failures).To(And(BeNumerically(">=", 0), BeNumerically("<=", crashes)))
				r.Expect(status.ActiveSeconds).To(BeNumerically("<=", 3000))
				r.Expect(status.Reason == v1.ReasonBackoffLimitExceeded && int(status.Failures) <= limit).To(BeFalse())
				r.Expect(status.Message).NotTo(BeEmpty())
				if live := r.on("a") != nil || r.on("b") != nil; live || !gangs.Active(r.gang) {
					r.Expect(gangs.HoldsRoom(r.gang)).To(Equal(live), "room is held for as long as a pod lives, and no longer")
				}
			},
		})

		r.Job.Deleted = true
		r.settle()
		r.pass(11 * time.Minute) // A pod on a silent node has that long.
		r.Expect(r.last.DeleteGang).To(BeTrue(), "every gang can be deleted")
	})
}
