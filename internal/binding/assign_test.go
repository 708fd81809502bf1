package binding

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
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
		"assigns ranks in order":               {v1.GangStarting, 0, "l w10 w9", "w9@a w10@b l@a"},
		"assigns no pod beyond the plan":       {v1.GangStarting, 0, "l w1 w2 w3 x", "w1@a w2@b l@a"},
		"completes a partial bind":             {v1.GangStarting, 0, "l w1 w2@a", "w1@b l@a"},
		"binds the first wave alone":           {v1.GangStarting, 1, "l w1 w2", "w1@a w2@b"},
		"holds a wave until the last is ready": {v1.GangStarting, 1, "l w1@a+ w2@b", ""},
		"then binds it":                        {v1.GangStarting, 1, "l w1@a+ w2@b+", "l@a"},
		"binds replacements one by one":        {v1.GangRunning, 0, "l@a+ w3", "w3@a"},
	} {
		t.Run(name, func(t *testing.T) {
			NewWithT(t).Expect(assignment(c.phase, v1.PodSet{Wave: c.launcherWave}, v1.PodSet{}, c.pods)).To(Equal(c.want))
		})
	}
}

func TestNextWaveFollowsHowMembersArrive(t *testing.T) {
	for name, c := range map[string]struct {
		phase      v1.GangPhase
		arrival    v1.Arrival
		pods, want string
	}{
		"starts without a later set":           {v1.GangStarting, v1.ArriveLater, "l w1", "l@a"},
		"keeps that whole in a running gang":   {v1.GangRunning, v1.ArriveLater, "l@a+ w1", ""},
		"and binds it together":                {v1.GangRunning, v1.ArriveLater, "l@a+ w1 w2", "w1@a w2@b"},
		"binds others as they come":            {v1.GangStarting, v1.ArriveOneByOne, "l w1", "w1@a l@a"},
		"but none before the rest of the gang": {v1.GangStarting, v1.ArriveOneByOne, "w1", ""},
	} {
		t.Run(name, func(t *testing.T) {
			NewWithT(t).Expect(assignment(c.phase, v1.PodSet{}, v1.PodSet{Arrival: c.arrival}, c.pods)).To(Equal(c.want))
		})
	}
}

// assignment returns the next wave of a gang with one launcher and two workers.
func assignment(phase v1.GangPhase, launcher, workers v1.PodSet, existing string) string {
	launcher.Name, launcher.Count, workers.Name, workers.Count = "l", 1, "w", 2
	gang := &v1.Gang{
		Spec: v1.GangSpec{PodSets: []v1.PodSet{launcher, workers}},
		Status: v1.GangStatus{Phase: phase, Placement: gangs.Placement([]gangs.Assignment{
			{PodSet: "w", Node: "a"}, {PodSet: "w", Node: "b"}, {PodSet: "l", Node: "a"},
		})},
	}
	var assigned []string
	for _, member := range NextWave(gang, pods(existing), nil) {
		assigned = append(assigned, member.Pod.Name+"@"+member.Assignment.Node)
	}
	return strings.Join(assigned, " ")
}
