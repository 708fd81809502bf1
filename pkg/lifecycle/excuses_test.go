package lifecycle

import (
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// The pod on node b goes while no manager runs. Whatever the next one finds, the state of b decides who pays.
func TestAPodThatWentUnseenIsFreeOnlyIfItsNodeIsInTrouble(t *testing.T) {
	for name, found := range map[string]struct {
		starting  bool
		meanwhile func(*run)
	}{
		"nothing else has happened": {false, func(*run) {}},
		"its peer has crashed":      {false, func(r *run) { r.on("a").Phase = corev1.PodFailed }},
		"a patient job stays short": {false, func(r *run) { r.Job.ToleratesFailures = true }},
		"its peer crashed at start": {true, func(r *run) { r.on("a").Phase = corev1.PodFailed }},
		"its peer never gets ready": {true, func(r *run) { r.on("a").Ready = false }},
		"its operator has given up": {true, func(r *run) { r.Job.OperatorFailure = "it gave up" }},
		"it was a plain pod":        {true, func(r *run) { r.Job.PodsExist = true }},
		"nothing creates it again":  {true, func(r *run) { r.Job.FailsIfPodsMissing = true }},
	} {
		for state, failures := range map[NodeState]int32{NodeHealthy: 1, NodeRetiring: 0, NodeNotReady: 0, NodeGone: 0} {
			t.Run(fmt.Sprint(name, ", node state ", state), func(t *testing.T) {
				r := newRun(NewWithT(t), v1.RequeueGang, map[string]string{v1.StartTimeoutAnnotation: "600", v1.RecoveryTimeoutAnnotation: "60"})
				if found.starting {
					r.decide(gangs.Admit)
					r.addMember("a", corev1.PodRunning)
				} else {
					r.start()
					r.Members = r.Members[:1]
				}
				found.meanwhile(r)
				r.Now = r.Now.Add(time.Second)
				r.ManagerStart = r.Now
				r.setNode("b", state)
				r.pass(time.Hour)
				r.Expect(gangs.Waiting(r.gang)).To(BeTrue(), r.status().Message)
				r.Expect(r.status().Failures).To(Equal(failures), r.status().Message)
			})
		}
	}
}

func TestAnUnseenDrainIsRememberedWhenThePodHasBeenReplaced(t *testing.T) {
	givesUp, nothing := func(r *run) { r.Job.OperatorFailure = "it gave up" }, func(*run) {}
	for name, c := range map[string]struct {
		starting      bool
		before, after func(*run)
	}{
		"its operator had given up":          {false, givesUp, nothing},
		"its operator had given up at start": {true, givesUp, nothing},
		"its operator gives up a bit later":  {false, nothing, func(r *run) { givesUp(r); r.settle() }},
		"its peer crashes a bit later":       {false, nothing, func(r *run) { r.crash(1, "a") }},
	} {
		for state, failures := range map[NodeState]int32{NodeHealthy: 1, NodeRetiring: 0, NodeGone: 0} {
			t.Run(fmt.Sprint(name, ", node state ", state), func(t *testing.T) {
				r := newRun(NewWithT(t), v1.FollowOperator, nil)
				r.decide(gangs.Admit)
				r.addMember("a", corev1.PodRunning)
				r.addMember("b", corev1.PodRunning)
				r.on("a").Ready = !c.starting
				r.settle()
				r.Members, r.Now = r.Members[:1], r.Now.Add(time.Second)
				r.ManagerStart = r.Now
				c.before(r)
				r.setNode("b", state)
				r.pass(time.Second)
				if gangs.Active(r.gang) {
					r.addMember("c", corev1.PodRunning)
					r.settle()
					c.after(r)
				}
				r.pass(time.Minute)
				r.Expect(r.status().Failures).To(Equal(failures), r.status().Message)
			})
		}
	}
}

func TestAGapThatStaysExcusesNoLaterCrash(t *testing.T) {
	r := newRun(NewWithT(t), v1.ReplacePod, nil)
	r.start()
	r.Members, r.ManagerStart = r.Members[:1], r.Now
	r.setNode("b", NodeRetiring)
	r.pass(time.Minute)
	r.crash(1, "a")
	r.Expect(r.status().Failures).To(BeEquivalentTo(1))
}

func TestAnAssignmentThatIsEmptyByDesignExcusesNothing(t *testing.T) {
	crashBesideIt := func(r *run) {
		r.Members = r.Members[:1]
		r.setNode("b", NodeRetiring)
		r.crash(1, "a")
		r.expect(v1.GangBackoff, v1.ReasonMemberFailed, 1)
	}
	playAll(t, v1.RequeueGang, map[string]scenario{
		"between two pods of a job with many": {nil, func(r *run) { r.Job.SequentialPods = true; crashBesideIt(r) }},
		"for a part that starts later":        {nil, func(r *run) { r.Job.Deferred = []string{"main"}; crashBesideIt(r) }},
	})

	t.Run("for a pod that this manager has not seen yet", func(t *testing.T) {
		r := newRun(NewWithT(t), v1.RequeueGang, nil)
		r.decide(gangs.Admit)
		r.addMember("a", corev1.PodRunning)
		crashBesideIt(r)
	})
}
