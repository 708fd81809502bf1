package lifecycle

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// pulling binds both members, and leaves them to pull their image.
func (r *run) pulling() {
	r.addMember("a", corev1.PodPending)
	r.addMember("b", corev1.PodPending)
	r.settle()
}

// givesUpAfter expects the room to be given back at no cost, exactly then, with the cause on record.
func (r *run) givesUpAfter(d time.Duration, reason v1.Reason, quote string) {
	r.settle()
	r.pass(d - time.Millisecond)
	r.Expect(r.status().Phase).WithOffset(1).To(Equal(v1.GangStarting))
	r.pass(time.Millisecond)
	r.expect(v1.GangBackoff, reason, 0)
	r.Expect(r.status()).WithOffset(1).To(And(HaveField("Message", ContainSubstring(quote)), HaveField("Memory.StartFailure.Message", ContainSubstring(quote))))
}

func TestStarting(t *testing.T) {
	for name, s := range map[string]scenario{
		"a pull may take a day": {backoffLimit(0), func(r *run) {
			r.pulling()
			r.pass(24 * time.Hour)
			r.becomeReady("a")
			r.becomeReady("b")
			r.expect(v1.GangRunning, v1.ReasonRunning, 0)
		}},
		"pods that keep coming are progress": {nil, func(r *run) {
			r.gang.Spec.PodSets[0].Count = 20
			for range 19 {
				r.pass(9 * time.Minute)
				r.addMember("", corev1.PodPending)
				r.settle()
			}
			r.givesUpAfter(10*time.Minute, v1.ReasonNotBound, "1 of 20 pods could not be created")
		}},
		"pods that stay unbound quote the scheduler": {backoffLimit(0), func(r *run) {
			r.addMember("", corev1.PodPending)
			r.addMember("", corev1.PodPending)
			r.Members[1].Unschedulable = "no volume"
			r.givesUpAfter(10*time.Minute, v1.ReasonNotBound, "no volume")
		}},
		"a pull error quotes the kubelet": {backoffLimit(0), func(r *run) {
			r.pulling()
			r.pass(time.Hour)
			r.on("b").Stuck = "ImagePullBackOff"
			r.settle()
			r.expect(v1.GangStarting, v1.ReasonStartBlocked, 0)
			r.givesUpAfter(10*time.Minute, v1.ReasonNotStarted, "ImagePullBackOff")
		}},
		"a pull error that passes is forgotten": {nil, func(r *run) {
			r.pulling()
			r.on("b").Stuck = "ErrImagePull"
			r.settle()
			r.pass(9 * time.Minute)
			r.on("b").Stuck = ""
			r.settle()
			r.pass(time.Hour)
			r.expect(v1.GangStarting, v1.ReasonAdmitted, 0)
		}},
		"a name that no registry could serve is definite": {nil, func(r *run) {
			r.pulling()
			r.on("b").Stuck, r.on("b").Permanent = "InvalidImageName", true
			r.givesUpAfter(RefusalPatience, v1.ReasonNotStarted, "InvalidImageName")
		}},
		"a preemption does not wipe that out": {nil, func(r *run) {
			r.pulling()
			r.on("b").Stuck, r.on("b").Permanent = "InvalidImageName", true
			r.Decision = gangs.Decision{Action: gangs.Evict}
			r.settle()
			r.Expect(r.status()).To(And(HaveField("Preemptions", int32(1)), HaveField("Memory.StartFailure.Message", ContainSubstring("InvalidImageName"))))
		}},
		"the API server's refusal is definite too": {nil, func(r *run) {
			r.PendingCause = PendingCause{Message: "exceeded quota", Definite: true}
			r.givesUpAfter(RefusalPatience, v1.ReasonNotBound, "exceeded quota")
		}},
		"a timeout that someone set is exact, and is the job's failure": {map[string]string{v1.StartTimeoutAnnotation: "900"}, func(r *run) {
			r.pulling()
			r.pass(15*time.Minute - time.Millisecond)
			r.expect(v1.GangStarting, v1.ReasonAdmitted, 0)
			r.pass(time.Millisecond)
			r.expect(v1.GangBackoff, v1.ReasonStartTimeout, 1)
		}},
		"an attempt in which no container started counts against no deadline": {map[string]string{v1.ActiveDeadlineAnnotation: "30"}, func(r *run) {
			r.givesUpAfter(10*time.Minute, v1.ReasonNotBound, "could not be created")
			r.pass(time.Hour)
			r.decide(gangs.Admit)
			r.pulling()
			r.pass(time.Hour)
			r.Expect(gangs.RunTime(r.gang, r.Now)).To(BeZero())
			r.becomeReady("a")
			r.pass(30*time.Second - time.Millisecond)
			r.expect(v1.GangStarting, v1.ReasonAdmitted, 0)
			r.pass(time.Millisecond)
			r.expect(v1.GangFailed, v1.ReasonDeadlineExceeded, 0)
		}},
		"a kubelet's rejection costs nothing, and its node is avoided": {backoffLimit(0), func(r *run) {
			r.pulling()
			r.on("b").Rejected = true
			r.crash(0, "b")
			r.expect(v1.GangStarting, v1.ReasonAdmitted, 0)
			r.Expect(r.status().Memory).To(And(HaveField("Replan", true), HaveField("AvoidNodes", ConsistOf("b"))))
		}},
		"restarts are free while another member is starting": {backoffLimit(0), func(r *run) {
			r.pulling()
			r.becomeReady("a")
			for range 10 {
				r.restart("a")
				r.pass(time.Hour)
			}
			r.becomeReady("b")
			r.expect(v1.GangRunning, v1.ReasonRunning, 0)
			r.Expect(r.status().Attempts).To(BeEquivalentTo(1))
		}},
		"members that all crash don't excuse each other": {backoffLimit(2), func(r *run) {
			r.pulling()
			for range 4 {
				for _, node := range []string{"a", "b"} {
					if r.on(node) != nil {
						r.restart(node)
					}
				}
			}
			r.expect(v1.GangFailed, v1.ReasonBackoffLimitExceeded, 3)
		}},
		"nor does one that runs, and waits for the other, for ever": {backoffLimit(0), func(r *run) {
			r.pulling()
			r.on("b").RanAt = r.Now
			r.pass(longestWarmUp)
			r.restart("a")
			r.expect(v1.GangFailed, v1.ReasonBackoffLimitExceeded, 1)
		}},
		"under Requeue an early restart ends the attempt": {map[string]string{v1.OnPodFailureAnnotation: string(v1.RequeueGang)}, func(r *run) {
			r.pulling()
			r.restart("a")
			r.expect(v1.GangBackoff, v1.ReasonMemberFailed, 1)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRun(NewWithT(t), v1.FollowOperator, s.annotations)
			r.decide(gangs.Admit)
			s.play(r)
		})
	}
}
