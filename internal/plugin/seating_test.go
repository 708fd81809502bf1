package plugin

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

// pods reads "w1 w2@a w3@b+": pods of the set that their first letter names, on a node after @, and ready with +.
func pods(text string) []*corev1.Pod {
	var pods []*corev1.Pod
	for word := range strings.FieldsSeq(text) {
		word, ready := strings.CutSuffix(word, "+")
		name, node, _ := strings.Cut(word, "@")
		pod := fixture.Pod(name, node, 1)
		pod.Labels = map[string]string{v1.PodSetLabel: name[:1]}
		if ready {
			pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
		}
		pods = append(pods, pod)
	}
	return pods
}

func TestNextWave(t *testing.T) {
	for name, c := range map[string]struct {
		phase        v1.GangPhase
		launcherWave int32
		pods, want   string
	}{
		"waits for the whole gang":             {v1.GangStarting, 0, "w1 w2", ""},
		"seats ranks in order":                 {v1.GangStarting, 0, "l w10 w9", "w9@a w10@b l@a"},
		"seats no pod beyond the plan":         {v1.GangStarting, 0, "l w1 w2 w3 x", "w1@a w2@b l@a"},
		"completes a partial bind":             {v1.GangStarting, 0, "l w1 w2@a", "w1@b l@a"},
		"binds the first wave alone":           {v1.GangStarting, 1, "l w1 w2", "w1@a w2@b"},
		"holds a wave until the last is ready": {v1.GangStarting, 1, "l w1@a+ w2@b", ""},
		"then binds it":                        {v1.GangStarting, 1, "l w1@a+ w2@b+", "l@a"},
		"binds replacements one by one":        {v1.GangRunning, 0, "l@a+ w3", "w3@a"},
	} {
		t.Run(name, func(t *testing.T) {
			gang := &v1.Gang{
				Spec: v1.GangSpec{PodSets: []v1.PodSet{{Name: "l", Count: 1, Wave: c.launcherWave}, {Name: "w", Count: 2}}},
				Status: v1.GangStatus{Phase: c.phase, Placement: gangs.Placement([]gangs.Seat{
					{PodSet: "w", Node: "a"}, {PodSet: "w", Node: "b"}, {PodSet: "l", Node: "a"},
				})},
			}
			var seated []string
			for _, guest := range NextWave(gang, pods(c.pods)) {
				seated = append(seated, guest.Pod.Name+"@"+guest.Seat.Node)
			}
			NewWithT(t).Expect(strings.Join(seated, " ")).To(Equal(c.want))
		})
	}
}
