package lifecycle

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

func (r *run) answer(check LogCheck) {
	r.Expect(r.last.CheckLogs).WithOffset(1).To(BeTrue())
	check.At = r.Now
	r.LogCheck = check
	r.settle()
}

func TestAHang(t *testing.T) {
	minute := map[string]string{v1.ProgressTimeoutAnnotation: "60"}
	playAll(t, v1.ReplacePod, map[string]scenario{
		"is not looked for unless that is asked for": {nil, func(r *run) {
			r.Expect(r.last.Wake).To(BeZero())
		}},
		"costs a retry, and the whole attempt": {minute, func(r *run) {
			r.pass(time.Minute)
			r.answer(LogCheck{})
			r.expect(v1.GangBackoff, v1.ReasonProgressTimeout, 1)
			r.Expect(r.status().KeptRoom.Placement.Nodes).To(ConsistOf("a", "b"))
		}},
		"counts from the last line": {minute, func(r *run) {
			r.pass(time.Minute)
			r.answer(LogCheck{LastLine: r.Now.Add(-20 * time.Second)})
			r.Expect(r.last).To(And(HaveField("CheckLogs", false), HaveField("Wake", r.Now.Add(40*time.Second))))
		}},
		"is not taken from a look that a longer timeout has cut short": {minute, func(r *run) {
			r.pass(time.Minute)
			r.answer(LogCheck{LastLine: r.Now.Add(-time.Minute), Partial: true})
			r.expect(v1.GangRunning, v1.ReasonRunning, 0)
			r.Expect(r.last.CheckLogs).To(BeTrue())
		}},
		"counts from the last checkpoint": {minute, func(r *run) {
			r.pass(30 * time.Second)
			NoteCheckpoint(r.gang, r.Now)
			r.pass(59 * time.Second)
			r.Expect(r.last.CheckLogs).To(BeFalse())
		}},
		"is none while a log can't be read": {minute, func(r *run) {
			r.pass(time.Minute)
			for range 10 {
				r.answer(LogCheck{Unreadable: true})
				r.Expect(r.last.CheckLogs).To(BeFalse())
				r.pass(15 * time.Second)
			}
			r.expect(v1.GangRunning, v1.ReasonRunning, 0)
		}},
		"is none while the others wait for a replacement": {minute, func(r *run) {
			r.evict("b")
			r.addMember("b", corev1.PodPending)
			r.pass(5 * time.Minute)
			r.Expect(r.last.CheckLogs).To(BeFalse())
		}},
	})
}

func TestAQueuesProgressTimeoutSparesServersAndJobsThatHaveStarted(t *testing.T) {
	g, queue := NewWithT(t), &v1.LifecyclePolicy{ProgressTimeoutSeconds: new(int32(60))}
	limits := ResolveLimits(nil, JobLimits{}, queue, v1.Limits{})
	g.Expect(limits.ProgressTimeoutSeconds).To(Equal(&v1.Limit{Value: 60, Source: v1.FromQueue}))
	g.Expect(ResolveLimits(nil, JobLimits{LongLived: true}, queue, v1.Limits{}).ProgressTimeoutSeconds).To(BeNil())
	g.Expect(ResolveLimits(map[string]string{v1.ProgressTimeoutAnnotation: "0"}, JobLimits{}, queue, v1.Limits{}).ProgressTimeoutSeconds.Value).To(BeZero())
	g.Expect(NoTighter(limits, v1.Limits{}, nil, JobLimits{}).ProgressTimeoutSeconds).To(BeNil())
}

func (r *run) retry() {
	r.pass(r.status().NotBefore.Sub(r.Now))
	r.start()
}

func TestKeptRoom(t *testing.T) {
	playAll(t, v1.RequeueGang, map[string]scenario{
		"leaves out a node that is lost": {nil, func(r *run) {
			r.setNode("b", NodeGone)
			r.Expect(r.status().KeptRoom.Placement.Nodes).To(ConsistOf("a"))
		}},
		"is for two crashes in a row, and again after a steady run": {nil, func(r *run) {
			for _, keeps := range []bool{true, true, false, false} {
				r.crash(1, "b")
				r.Expect(r.status().KeptRoom != nil).To(Equal(keeps))
				r.retry()
			}
			r.pass(time.Hour)
			r.crash(1, "b")
			r.Expect(r.status().KeptRoom).To(HaveField("FailedNode", "b"))
		}},
		"is for two crashes that the job's policy ignores, too": {nil, func(r *run) {
			for _, keeps := range []bool{true, true, false} {
				r.on("b").FailureAction = IgnoreFailure
				r.crash(1, "b")
				r.Expect(r.status().KeptRoom != nil).To(Equal(keeps))
				r.pass(10 * time.Minute)
				r.start()
			}
		}},
		"is not for a victim": {nil, func(r *run) {
			r.decide(gangs.Evict)
			r.Expect(r.status().KeptRoom).To(BeNil())
		}},
		"is given up to a preemptor, which counts as no preemption": {nil, func(r *run) {
			r.crash(1, "b")
			r.decide(gangs.Evict)
			r.Expect(r.status()).To(And(HaveField("KeptRoom", BeNil()), HaveField("Preemptions", BeZero())))
		}},
		"is given up after a turn that found no room, though the gang leaves the line": {nil, func(r *run) {
			r.crash(1, "b")
			r.pass(r.status().NotBefore.Sub(r.Now))
			r.Expect(r.status()).To(And(HaveField("Memory.InLine", true), HaveField("KeptRoom", Not(BeNil()))))
			r.Job.Leftover, r.Decision = "something must go", gangs.Decision{Action: gangs.Wait, Reason: v1.ReasonNoRoom}
			r.step()
			r.Expect(r.status()).To(And(HaveField("Memory.InLine", false), HaveField("KeptRoom", BeNil())))
		}},
		"is given up by a pause": {nil, func(r *run) {
			r.crash(1, "b")
			r.Job.Paused = true
			r.settle()
			r.Expect(r.status().KeptRoom).To(BeNil())
		}},
		"lapses if the job's operator never answers": {nil, func(r *run) {
			r.operatorDown = true
			r.crash(1, "b")
			r.pass(25 * time.Minute)
			r.Expect(r.status().KeptRoom).To(BeNil())
		}},
	})
}

func (r *run) startOn(nodes ...string) {
	r.pass(r.status().NotBefore.Sub(r.Now))
	r.Decision = gangs.Decision{Action: gangs.Admit, Placement: gangs.Placement([]gangs.Assignment{{PodSet: "main", Node: nodes[0]}, {PodSet: "main", Node: nodes[1]}})}
	r.settle()
	r.addMember(nodes[0], corev1.PodRunning)
	r.addMember(nodes[1], corev1.PodRunning)
	r.settle()
}

func (r *run) blames() map[string]v1.Blame {
	blames := map[string]v1.Blame{}
	for _, failure := range r.status().Memory.NodeFailures {
		blames[failure.Node] = failure.Blame
	}
	return blames
}

func TestBlame(t *testing.T) {
	type blames = map[string]v1.Blame
	playAll(t, v1.RequeueGang, map[string]scenario{
		"goes to the node once the job succeeds elsewhere": {nil, func(r *run) {
			r.crash(1, "b")
			r.startOn("a", "c")
			r.Expect(r.blames()).To(Equal(blames{"b": ""}))
			r.Job.Outcome = &Outcome{Succeeded: true}
			r.settle()
			r.Expect(r.blames()).To(Equal(blames{"b": v1.BlameNode}))
		}},
		"or has run there for longer than before": {nil, func(r *run) {
			r.pass(time.Hour)
			r.crash(1, "b")
			r.startOn("a", "c")
			r.pass(69 * time.Minute)
			r.Expect(r.blames()).To(Equal(blames{"b": ""}))
			r.pass(time.Minute)
			r.Expect(r.blames()).To(Equal(blames{"b": v1.BlameNode}))
		}},
		"goes to a second node too, if the job ran well in an attempt between": {nil, func(r *run) {
			r.crash(1, "b")
			r.startOn("a", "c")
			r.pass(time.Hour)
			r.decide(gangs.Evict)
			r.status().NotBefore = stamp(r.Now)
			r.startOn("a", "d")
			r.crash(1, "d")
			r.startOn("a", "c")
			r.pass(time.Hour)
			r.Expect(r.blames()).To(Equal(blames{"b": v1.BlameNode, "d": v1.BlameNode}))
		}},
		"goes to no node if the job fails elsewhere too": {nil, func(r *run) {
			r.crash(1, "b")
			r.startOn("a", "c")
			r.crash(1, "c")
			r.startOn("a", "d")
			r.pass(time.Hour)
			r.Expect(r.blames()).To(Equal(blames{"b": v1.BlameOther, "c": v1.BlameOther}))
		}},
		"or runs well on the same node": {nil, func(r *run) {
			r.crash(1, "b")
			r.startOn("a", "b")
			r.pass(time.Hour)
			r.Expect(r.blames()).To(Equal(blames{"b": v1.BlameOther}))
		}},
		"or if a lost peer explains it": {nil, func(r *run) {
			r.crash(1, "b")
			r.setNode("a", NodeNotReady)
			r.Expect(r.blames()).To(Equal(blames{"b": v1.BlameOther}))
		}},
		"is not sought for members that fail at once": {nil, func(r *run) {
			r.crash(1, "a", "b")
			r.Expect(r.blames()).To(BeEmpty())
		}},
		"or for a lack of memory": {nil, func(r *run) {
			r.on("b").Exit.OOMKilled = true
			r.crash(137, "b")
			r.Expect(r.blames()).To(BeEmpty())
		}},
		"refunds what a node has cost once it is set aside, and only once": {nil, func(r *run) {
			r.crash(1, "b")
			r.SetAside = func(node string) bool { return node == "b" }
			r.settle()
			r.expect(v1.GangBackoff, v1.ReasonMemberFailed, 0)
			r.startOn("a", "b")
			r.crash(1, "b")
			r.expect(v1.GangBackoff, v1.ReasonMemberFailed, 1)
		}},
	})
}

func TestAReservationStopsAGangOneGracePeriodAhead(t *testing.T) {
	playAll(t, v1.RequeueGang, map[string]scenario{
		"at no cost": {backoffLimit(0), func(r *run) {
			r.Reservation = &Reservation{Name: "firmware", Start: r.Now.Add(time.Hour), Nodes: sets.New("b")}
			r.step()
			r.Expect(r.last.Events).To(ConsistOf(HaveField("Reason", v1.ReasonStopAhead)))
			r.step()
			r.Expect(r.last.Events).To(BeEmpty())
			r.Expect(gangs.StopsAt(r.gang)).To(BeTemporally("==", r.Reservation.Start.Add(-33*time.Second)))
			r.pass(time.Hour - 34*time.Second)
			r.expect(v1.GangRunning, v1.ReasonRunning, 0)
			r.pass(time.Second)
			r.expect(v1.GangQueued, v1.ReasonNodeReserved, 0)
		}},
		"and tells none that ends before": {map[string]string{v1.ActiveDeadlineAnnotation: "60"}, func(r *run) {
			r.Reservation = &Reservation{Name: "firmware", Start: r.Now.Add(time.Hour), Nodes: sets.New("b")}
			r.settle()
			r.Expect(r.status().NodeReservation).To(BeNil())
		}},
	})
}

func TestAReservationLeavesAGangThatHasLostItsMemberThere(t *testing.T) {
	r := newRun(NewWithT(t), v1.ReplacePod, nil)
	r.start()
	r.setNode("b", NodeNotReady)
	r.evict("b")
	r.Reservation = &Reservation{Name: "repair", Start: r.Now, Nodes: sets.New("b")}
	r.settle()
	r.Expect(r.status()).To(And(HaveField("Phase", v1.GangRunning), HaveField("NodeReservation", BeNil())))
}

func TestAnEvictionWaitsForACheckpointThatIsDue(t *testing.T) {
	// keepEvicting stands for the planner, whose decision stands until it is carried out.
	keepEvicting := func(r *run) v1.GangPhase {
		r.Decision = gangs.Decision{Action: gangs.Evict}
		r.step()
		return r.status().Phase
	}
	saved := func(r *run, ago time.Duration) {
		r.pass(30 * time.Minute)
		NoteCheckpoint(r.gang, r.Now)
		r.pass(ago)
	}
	playAll(t, v1.RequeueGang, map[string]scenario{
		"until it comes": {nil, func(r *run) {
			saved(r, 25*time.Minute)
			r.Expect(keepEvicting(r)).To(Equal(v1.GangRunning))
			r.Expect(gangs.StopsAt(r.gang)).To(BeTemporally("==", r.Now.Add(6*time.Minute)))
			r.Now = r.Now.Add(2 * time.Minute)
			for range 2 { // Each member reports for itself.
				NoteCheckpoint(r.gang, r.Now)
				r.Expect(keepEvicting(r)).To(Equal(v1.GangRunning))
				r.Now = r.Now.Add(20 * time.Second)
			}
			r.Now = r.last.Wake
			r.Expect(keepEvicting(r)).To(Equal(v1.GangStopping))
			r.Expect(r.status().Goodput).To(Equal(v1.Goodput{RunningSeconds: 57*60 + 50, PreemptionSeconds: 30}))
		}},
		"but no longer than it said": {nil, func(r *run) {
			saved(r, 25*time.Minute)
			keepEvicting(r)
			r.Now = r.last.Wake
			r.Expect(keepEvicting(r)).To(Equal(v1.GangStopping))
			r.Expect(r.status().Goodput.PreemptionSeconds).To(BeEquivalentTo(31 * 60))
		}},
		"and not for one that is further off than a stop may take": {nil, func(r *run) {
			saved(r, 15*time.Minute)
			r.Expect(keepEvicting(r)).To(Equal(v1.GangStopping))
		}},
	})
}

func TestGoodputAddsUpOverAttempts(t *testing.T) {
	r := newRun(NewWithT(t), v1.ReplacePod, nil)
	r.decide(gangs.Admit)
	r.pass(time.Minute)
	r.addMember("a", corev1.PodRunning)
	r.addMember("b", corev1.PodRunning)
	r.settle()
	r.pass(10 * time.Minute)
	r.evict("b")
	r.addMember("b", corev1.PodRunning)
	r.Expect(r.status().Goodput).To(Equal(v1.Goodput{FaultSeconds: 300}), "one pod of two has lost its work")
	r.pass(10 * time.Minute)
	NoteCheckpoint(r.gang, r.Now)
	r.pass(2 * time.Minute)
	r.decide(gangs.Evict)
	r.start()
	r.Expect(gangs.GoodputAt(r.gang, r.Now.Add(time.Minute))).To(Equal(v1.Goodput{StartupSeconds: 60, RunningSeconds: 23 * 60, PreemptionSeconds: 120, FaultSeconds: 300}))
}

func TestGoodputCountsAReplacedMembersLossOnce(t *testing.T) {
	r := newRun(NewWithT(t), v1.ReplacePod, nil)
	r.start()
	r.pass(4 * time.Hour)
	NoteCheckpoint(r.gang, r.Now)
	r.pass(time.Hour)
	r.evict("b")
	r.addMember("b", corev1.PodRunning)
	r.pass(30 * time.Minute)
	r.decide(gangs.Evict)
	r.Expect(r.status().Goodput).To(And(HaveField("FaultSeconds", BeEquivalentTo(30*60)), HaveField("PreemptionSeconds", BeEquivalentTo(60*60))))
}
