package lifecycle

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

func TestUnderOperator(t *testing.T) {
	playAll(t, v1.FollowOperator, map[string]scenario{
		"a restart in place stops nothing, and counts": {backoffLimit(2), func(r *run) {
			for failures := range int32(2) {
				r.restart("a")
				r.expect(v1.GangRunning, v1.ReasonRunning, failures+1)
			}
			r.restart("a")
			r.expect(v1.GangFailed, v1.ReasonBackoffLimitExceeded, 3)
			r.Expect(r.status().Attempts).To(BeEquivalentTo(1))
		}},
		"ranks that restart together are one failure": {nil, func(r *run) {
			r.restart("a")
			r.pass(incidentWindow - time.Second)
			r.restart("b")
			r.expect(v1.GangRunning, v1.ReasonRunning, 1)
		}},
		"ranks that restart far apart are two": {nil, func(r *run) {
			r.restart("a")
			r.pass(incidentWindow)
			r.restart("b")
			r.expect(v1.GangRunning, v1.ReasonRunning, 2)
		}},
		"a replacement may take a day, and prefers another node": {nil, func(r *run) {
			r.crash(1, "b")
			r.Expect(r.status().Memory).To(And(HaveField("Replan", true), HaveField("AvoidNodes", ConsistOf("b"))))
			r.addMember("b", corev1.PodPending)
			r.settle()
			r.pass(24 * time.Hour)
			r.becomeReady("b")
			r.expect(v1.GangRunning, v1.ReasonRunning, 1)
			r.Expect(r.status().Attempts).To(BeEquivalentTo(1))
		}},
		"one that never comes gives the room back, at no cost": {backoffLimit(0), func(r *run) {
			r.evict("b")
			r.pass(10*time.Minute - time.Second)
			r.expect(v1.GangRunning, v1.ReasonShortOfMembers, 0)
			r.pass(time.Second)
			r.expect(v1.GangBackoff, v1.ReasonRecoveryTimeout, 0)
		}},
		"a pod that its operator would not replace requeues the gang": {nil, func(r *run) {
			r.on("b").Replaceable = false
			r.crash(1, "b")
			r.expect(v1.GangBackoff, v1.ReasonMemberFailed, 1)
		}},
		"a failure under a part's own limit is not ours to count": {backoffLimit(0), func(r *run) {
			r.on("b").FailureAction = RetryInPart
			r.crash(1, "b")
			r.expect(v1.GangRunning, v1.ReasonShortOfMembers, 0)
		}},
	})
}
