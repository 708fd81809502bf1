package lifecycle

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

func TestUnderAJobsOwnRules(t *testing.T) {
	playAll(t, v1.RequeueGang, map[string]scenario{
		"a quorum absorbs failures until it is lost": {nil, func(r *run) {
			r.Job.Quorum = new(int32(1))
			r.crash(1, "a")
			r.pass(time.Hour)
			r.expect(v1.GangRunning, v1.ReasonRunning, 0)
			r.crash(1, "b")
			r.expect(v1.GangBackoff, v1.ReasonMemberFailed, 1)
		}},
		"but not a terminal exit code": {map[string]string{v1.TerminalExitCodesAnnotation: "2"}, func(r *run) {
			r.Job.Quorum = new(int32(1))
			r.crash(2, "a")
			r.expect(v1.GangFailed, v1.ReasonTerminalExitCode, 1)
		}},
		"a patient job is charged once its grace has run out": {map[string]string{v1.RecoveryTimeoutAnnotation: "60"}, func(r *run) {
			r.Job.ToleratesFailures = true
			r.crash(1, "a")
			r.pass(59 * time.Second)
			r.expect(v1.GangRunning, v1.ReasonShortOfMembers, 0)
			r.pass(time.Second)
			r.expect(v1.GangBackoff, v1.ReasonMemberFailed, 1)
		}},
		"an operator that gives up costs one retry": {nil, func(r *run) {
			r.Job.OperatorFailure = "it gave up"
			r.settle()
			r.pass(operatorPatience)
			r.expect(v1.GangBackoff, v1.ReasonMemberFailed, 1)
		}},
		"and none if a drain turns out to be why": {backoffLimit(0), func(r *run) {
			r.Job.OperatorFailure = "it gave up"
			r.settle()
			r.pass(time.Second)
			r.on("b").Disruption = "EvictionByEvictionAPI"
			r.delete(r.on("b"), time.Minute)
			r.settle()
			r.expect(v1.GangQueued, v1.ReasonDisrupted, 0)
		}},
		"nor if the drain was one that a quorum had absorbed": {backoffLimit(0), func(r *run) {
			r.Job.Quorum, r.on("b").Disruption = new(int32(1)), "EvictionByEvictionAPI"
			r.delete(r.on("b"), time.Minute)
			r.settle()
			r.expect(v1.GangRunning, v1.ReasonRunning, 0)
			r.Job.OperatorFailure = "it gave up"
			r.settle()
			r.pass(operatorPatience)
			r.expect(v1.GangQueued, v1.ReasonDisrupted, 0)
		}},
		"the pods of a part that has finished may go": {backoffLimit(0), func(r *run) {
			r.on("b").FailureAction, r.gang.Spec.PodSets[0].Count = PartFinished, 1
			r.delete(r.on("b"), time.Minute)
			r.settle()
			r.expect(v1.GangRunning, v1.ReasonRunning, 0)
		}},
		"the deadline waits for the report of work that is done": {map[string]string{v1.ActiveDeadlineAnnotation: "10"}, func(r *run) {
			r.on("a").Phase, r.on("b").Phase = corev1.PodSucceeded, corev1.PodSucceeded
			r.settle()
			r.pass(time.Minute)
			r.expect(v1.GangRunning, v1.ReasonRunning, 0)
			r.pass(10 * time.Second)
			r.expect(v1.GangFailed, v1.ReasonDeadlineExceeded, 0)
		}},
	})
}

func TestAStartUnderAJobsOwnRules(t *testing.T) {
	for name, c := range map[string]struct {
		job      Job
		after    time.Duration
		phase    v1.GangPhase
		reason   v1.Reason
		failures int32
	}{
		"a quorum is enough at the timeout": {Job{Traits: Traits{Quorum: new(int32(1))}}, 10 * time.Minute, v1.GangRunning, v1.ReasonRunning, 0},
		"all pods must exist in time":       {Job{Traits: Traits{CreateWithin: 30}}, 30 * time.Second, v1.GangBackoff, v1.ReasonStartTimeout, 1},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRun(NewWithT(t), v1.RequeueGang, nil)
			r.Job.Quorum, r.Job.CreateWithin, r.Job.FailsIfPodsMissing = c.job.Quorum, c.job.CreateWithin, true
			r.decide(gangs.Admit)
			r.addMember("a", corev1.PodRunning)
			r.settle()
			r.pass(c.after - time.Second)
			r.expect(v1.GangStarting, v1.ReasonAdmitted, 0)
			r.pass(time.Second)
			r.expect(c.phase, c.reason, c.failures)
		})
	}
}

func TestSeniorityChangesSeldomAndTrailsByATenthAtMost(t *testing.T) {
	g, terms, changes := NewWithT(t), JobLimits{Slope: 1}, 0
	for age := time.Duration(0); age < 7*24*time.Hour; changes++ {
		seniority, next := terms.Seniority(age)
		g.Expect(seniority).To(BeEquivalentTo(age / time.Second))
		g.Expect(next - age).To(BeNumerically("<=", max(10*time.Second, age/10)))
		age = next
	}
	g.Expect(changes).To(BeNumerically("<", 120))
}
