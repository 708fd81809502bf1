package lifecycle

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

func TestStopping(t *testing.T) {
	playAll(t, v1.RequeueGang, map[string]scenario{
		"the deadline sums attempts, and waiting is free": {map[string]string{v1.ActiveDeadlineAnnotation: "100"}, func(r *run) {
			r.pass(70 * time.Second)
			r.decide(gangs.Evict)
			r.pass(time.Hour)
			r.start()
			r.pass(30*time.Second - time.Millisecond)
			r.expect(v1.GangRunning, v1.ReasonRunning, 0)
			r.pass(time.Millisecond)
			r.expect(v1.GangFailed, v1.ReasonDeadlineExceeded, 0)
			r.Expect(r.status().ActiveSeconds).To(BeEquivalentTo(100))
		}},
		"a job that succeeds while it is being stopped has succeeded": {nil, func(r *run) {
			r.hangs = true
			r.decide(gangs.Evict)
			r.Job.Outcome, r.Job.CreatesNoMorePods = &Outcome{Succeeded: true}, true
			r.pass(time.Minute)
			r.expect(v1.GangSucceeded, v1.ReasonCompleted, 0)
		}},
		"a pod that the Job controller tracks is left to it for as long as can be": {nil, func(r *run) {
			r.operatorDown, r.on("a").Finalizers = true, []string{batchv1.JobTrackingFinalizer}
			r.decide(gangs.Evict)
			r.pass(10*time.Minute - time.Second)
			r.Expect(r.Members).To(ConsistOf(HaveField("Node", "a")))
			r.pass(time.Second)
			r.Expect(r.Members).To(BeEmpty())
		}},
		"a longer grace is cut short, but keeps its room": {nil, func(r *run) {
			r.hangs = true
			r.delete(r.on("a"), time.Hour)
			r.settle()
			r.pass(10*time.Minute + gangs.KillMargin)
			r.Expect(r.Members).To(BeEmpty())
			r.Expect(r.status().Placement).To(BeNil())
			r.Expect(r.status().Memory.Undead.Placement.Nodes).To(ConsistOf("a"))
			r.pass(50*time.Minute - time.Second)
			r.expect(v1.GangStopping, v1.ReasonMemberFailed, 1)
			r.pass(time.Second)
			r.expect(v1.GangQueued, v1.ReasonMemberFailed, 1)
		}},
		"a Gang outlasts its job until a pod that was half forced out has gone": {nil, func(r *run) {
			ended := Member{UID: "ended", Attempt: 1, Node: "a", Phase: corev1.PodFailed, DeletedAt: r.Now, GraceEnds: r.Now.Add(time.Second)}
			seen := r.Observation
			seen.Job, seen.Members, seen.Now = Job{Deleted: true}, []Member{ended}, r.Now.Add(time.Minute)
			result := Step(r.gang, seen)
			r.Expect(result).To(And(HaveField("Force", ConsistOf(ended.UID)), HaveField("KeepFinalizer", true), HaveField("DeleteGang", false)))
			seen.Members = nil
			r.Expect(Step(result.Gang, seen)).To(And(HaveField("KeepFinalizer", false), HaveField("DeleteGang", true)))
		}},
		"a deletion that the API server left half done is finished, and holds up no attempt": {nil, func(r *run) {
			r.hangs = true
			r.decide(gangs.Evict)
			for i := range r.Members {
				m := &r.Members[i]
				m.Phase, m.DeletedAt, m.GraceEnds, m.Removed = corev1.PodFailed, r.Now, r.Now, true
			}
			r.settle()
			r.pass(gangs.KillMargin)
			r.Expect(r.Members).To(BeEmpty())
			r.expect(v1.GangQueued, v1.ReasonPreempted, 0)
		}},
		"a pod that only another's finalizer keeps is not deleted again": {nil, func(r *run) {
			r.hangs = true
			r.decide(gangs.Evict)
			for i := range r.Members {
				m := &r.Members[i]
				m.Phase, m.DeletedAt, m.GraceEnds, m.Removed, m.Finalizers = corev1.PodFailed, r.Now, r.Now, true, []string{"example.com/kept"}
			}
			r.settle()
			r.pass(time.Hour)
			r.Expect(r.Members).To(HaveLen(2))
			r.expect(v1.GangStopping, v1.ReasonPodsRemain, 0)
		}},
		"a grace of years keeps its room for a day": {nil, func(r *run) {
			r.hangs = true
			r.delete(r.on("a"), 10*365*24*time.Hour)
			r.settle()
			r.pass(10*time.Minute + gangs.KillMargin)
			r.pass(maxUndead - time.Minute)
			r.expect(v1.GangStopping, v1.ReasonMemberFailed, 1)
			r.pass(time.Minute)
			r.expect(v1.GangQueued, v1.ReasonMemberFailed, 1)
		}},
		"a manager that was down for that day forces the pod out": {nil, func(r *run) {
			r.hangs = true
			r.delete(r.on("a"), 10*365*24*time.Hour)
			r.settle()
			r.Now = r.Now.Add(2 * maxUndead)
			r.ManagerStart = r.Now
			r.settle()
			r.Expect(r.Members).To(BeEmpty())
			r.expect(v1.GangQueued, v1.ReasonMemberFailed, 1)
		}},
		"a start clock doesn't run while the manager is down": {map[string]string{v1.StartTimeoutAnnotation: "600"}, func(r *run) {
			r.decide(gangs.Evict)
			r.decide(gangs.Admit)
			r.addMember("a", corev1.PodPending)
			r.Now = r.Now.Add(time.Hour)
			r.ManagerStart = r.Now
			r.settle()
			r.expect(v1.GangStarting, v1.ReasonAdmitted, 0)
			r.pass(10 * time.Minute)
			r.expect(v1.GangBackoff, v1.ReasonStartTimeout, 1)
		}},
		"a start timeout is free if the pods were never bound": {backoffLimit(0), func(r *run) {
			r.decide(gangs.Evict)
			r.decide(gangs.Admit)
			r.addMember("", corev1.PodPending)
			r.pass(10 * time.Minute)
			r.expect(v1.GangBackoff, v1.ReasonNotBound, 0)
		}},
		"a job that was edited after it was planned is not resumed": {nil, func(r *run) {
			r.decide(gangs.Evict)
			r.Decision = gangs.Decision{Action: gangs.Admit, Placement: &v1.Placement{}}
			r.step()
			r.Job.Changed = true
			r.step()
			r.Expect(r.last.Job).To(Equal(LeaveJob))
			r.expect(v1.GangQueued, v1.ReasonJobChanged, 0)
		}},
	})
}
