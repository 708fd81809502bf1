package lifecycle

import (
	"maps"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

func TestASilentNodeIsNotADeadOne(t *testing.T) {
	impatient := map[string]string{v1.RecoveryTimeoutAnnotation: "60"}
	maps.Copy(impatient, backoffLimit(0))
	for _, action := range []v1.PodFailureAction{v1.RequeueGang, v1.ReplacePod, v1.FollowOperator} {
		t.Run(string(action), func(t *testing.T) {
			playAll(t, action, map[string]scenario{
				"its member is left alone for as long as Kubernetes leaves it": {backoffLimit(0), func(r *run) {
					r.setNode("b", NodeNotReady)
					r.pass(24 * time.Hour)
					r.expect(v1.GangRunning, v1.ReasonShortOfMembers, 0)
					r.setNode("b", NodeHealthy)
					r.expect(v1.GangRunning, v1.ReasonRunning, 0)
					r.Expect(r.Members).To(HaveEach(HaveField("DeletedAt", BeZero())))
				}},
				"an evicted member is forced out only after forceDeleteAfterSeconds": {backoffLimit(0), func(r *run) {
					r.setNode("b", NodeNotReady)
					r.pass(5 * time.Minute)
					r.evict("b")
					r.pass(10*time.Minute + gangs.KillMargin - time.Millisecond)
					r.Expect(r.on("b")).NotTo(BeNil())
					r.pass(time.Millisecond)
					r.Expect(r.on("b")).To(BeNil())
					r.Expect(r.status()).To(And(HaveField("Failures", BeZero()), HaveField("Message", ContainSubstring("may live on"))))
				}},
				"a node that is gone loses its member at once": {backoffLimit(0), func(r *run) {
					r.setNode("b", NodeGone)
					r.pass(time.Minute)
					r.Expect(r.on("b")).To(BeNil())
					r.Expect(r.status()).To(And(HaveField("Failures", BeZero()), HaveField("Message", Not(ContainSubstring("may live on")))))
				}},
				"a timeout that someone set is exact": {impatient, func(r *run) {
					r.setNode("b", NodeNotReady)
					r.pass(time.Minute - time.Millisecond)
					r.expect(v1.GangRunning, v1.ReasonShortOfMembers, 0)
					r.pass(time.Millisecond)
					r.expect(v1.GangStopping, v1.ReasonNodeLost, 0)
				}},
				"but stops nothing while most nodes are silent": {impatient, func(r *run) {
					r.outage = true
					r.setNode("b", NodeNotReady)
					r.pass(time.Hour)
					r.Expect(r.Members).To(HaveEach(HaveField("DeletedAt", BeZero())))
					r.outage = false
					r.pass(time.Minute + outagePoll)
					r.expect(v1.GangStopping, v1.ReasonNodeLost, 0)
				}},
			})
		})
	}
}
