package lifecycle

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

func TestOnlyTheDeletionOfOnePodTooManyIsFree(t *testing.T) {
	// story has a third pod wait for some time, before the pod on node b meets its end.
	story := func(waits time.Duration, end func(*run), failures int) scenario {
		return scenario{backoffLimit(5), func(r *run) {
			r.pass(time.Second)
			r.addMember("", corev1.PodPending)
			r.pass(waits)
			end(r)
			r.Expect(r.status().Failures).To(BeEquivalentTo(failures))
		}}
	}
	deleted := func(r *run) {
		r.delete(r.on("b"), 30*time.Second)
		r.settle()
	}
	for _, action := range []v1.PodFailureAction{v1.RequeueGang, v1.FollowOperator, v1.ReplacePod} {
		playAll(t, action, map[string]scenario{
			"the third pod is older than the deletion": story(time.Second, deleted, 0),
			"the third pod may be a replacement":       story(0, deleted, 1),
			"the pod has crashed":                      story(time.Second, func(r *run) { r.crash(1, "b") }, 1),
		})
	}
}
