package metrics

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

func TestWhatIsStuckAndWhatWaits(t *testing.T) {
	now := time.Unix(1e9, 0)
	for name, c := range map[string]struct {
		phase   v1.GangPhase
		reason  v1.Reason
		stopped time.Duration
		stuck   int
		waited  time.Duration
	}{
		"a stop within its time":        {phase: v1.GangStopping, stopped: 11 * time.Minute},
		"a stop past it":                {phase: v1.GangStopping, stopped: 11*time.Minute + time.Second, stuck: 1},
		"a finalizer":                   {phase: v1.GangStopping, reason: v1.ReasonPodsRemain, stuck: 1},
		"a gang that has ended":         {phase: v1.GangFailed, stopped: time.Hour},
		"a victim waits since its stop": {phase: v1.GangQueued, stopped: time.Hour, waited: time.Hour},
		"a paused gang doesn't wait":    {phase: v1.GangPaused, stopped: time.Hour},
	} {
		t.Run(name, func(t *testing.T) {
			at, sum := metav1.NewMicroTime(now.Add(-c.stopped)), newTally()
			sum.add(&v1.Gang{Status: v1.GangStatus{
				Phase: c.phase, Reason: c.reason, History: []v1.Attempt{{StoppedAt: &at}},
				Limits: v1.Limits{ForceDeleteAfterSeconds: v1.Limit{Value: 600}}, Memory: v1.Memory{Stop: &v1.Stop{At: at}},
			}}, now)
			NewWithT(t).Expect(sum.stuck).To(Equal(c.stuck))
			NewWithT(t).Expect(sum.oldestWait).To(Equal(c.waited))
		})
	}
}
