package admission_test

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

func gpuQuota(gpus int64) *corev1.ResourceQuota {
	return &corev1.ResourceQuota{
		ObjectMeta: metav1.ObjectMeta{Namespace: "team", Name: "gpus"},
		Spec:       corev1.ResourceQuotaSpec{Hard: corev1.ResourceList{"requests." + fixture.GPU: *resource.NewQuantity(gpus, resource.DecimalSI)}},
	}
}

// ofTeam puts a gang in the namespace that has the ResourceQuota.
func ofTeam(gang *v1.Gang) { gang.Namespace, gang.Spec.PodSets[0].Quota = "team", &v1.QuotaTraits{} }

func TestAGangOverItsResourceQuotaEvictsNobody(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 3, v1.QueueSpec{})
	w.Planner.SetResourceQuota(gpuQuota(8))
	w.start("other", 0, 2, 8)
	w.start("urgent", 1, 2, 8, ofTeam)
	g.Expect(w.Gang("urgent").Status.Message).To(Equal("needs 16 requests.nvidia.com/gpu; ResourceQuota gpus allows its namespace 8"))

	plain := fixture.Pod("plain", "", 1)
	plain.Namespace = "team"
	w.Planner.SetPod(plain)
	w.Planner.SetResourceQuota(gpuQuota(16))
	g.Expect(w.states()).To(Equal(map[string]string{"other": "Running", "urgent": "NamespaceQuotaFull"}))
	w.Planner.RemovePod(plain)
	g.Expect(w.stopVictims()).To(Equal(map[string]string{"other": "NoRoom", "urgent": "Running"}))
}

func TestAResourceQuotaCountsAGangThatWasJustAdmitted(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 4, v1.QueueSpec{})
	w.Planner.SetResourceQuota(gpuQuota(16))
	w.submit("first", 0, 1, 8, ofTeam)
	w.submit("second", 0, 2, 8, ofTeam)
	w.submit("behind", 0, 1, 8, ofTeam)
	w.submit("foreign", 0, 2, 8)
	w.Decide()
	g.Expect(w.Decision("first").Action).To(Equal(gangs.Admit))
	g.Expect(w.Decision("second").Message).To(HavePrefix("needs 16 requests.nvidia.com/gpu; its namespace uses 8 of the 16 that ResourceQuota gpus allows"))
	g.Expect(w.states()).To(And(HaveKeyWithValue("behind", "RoomBooked"), HaveKeyWithValue("foreign", "Running")), "a booking for quota binds only its namespace")
	w.Complete("first")
	g.Expect(w.states()).To(HaveKeyWithValue("second", "Running"))
}

func TestAVictimFreesItsResourceQuota(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 4, v1.QueueSpec{})
	w.Planner.SetResourceQuota(gpuQuota(16))
	w.start("foreign", 0, 1, 8)
	w.start("lesser", 0, 1, 8, ofTeam)
	w.start("urgent", 1, 2, 8, ofTeam)
	g.Expect(w.stopVictims()).To(Equal(map[string]string{"foreign": "Running", "lesser": "NamespaceQuotaFull", "urgent": "Running"}))
}

func TestAResourceQuotaAppliesOnlyWithinItsScopes(t *testing.T) {
	g, w, quota := NewWithT(t), newWorld(t.Context(), 2, v1.QueueSpec{}), gpuQuota(0)
	quota.Spec.ScopeSelector = &corev1.ScopeSelector{MatchExpressions: []corev1.ScopedResourceSelectorRequirement{{
		ScopeName: corev1.ResourceQuotaScopePriorityClass, Operator: corev1.ScopeSelectorOpIn, Values: []string{"high"},
	}}}
	w.Planner.SetResourceQuota(quota)
	w.start("high", 0, 1, 8, ofTeam, members(func(set *v1.PodSet) { set.Quota.PriorityClassName = "high" }))
	w.start("plain", 0, 1, 8, ofTeam)
	g.Expect(w.states()).To(Equal(map[string]string{"high": "NeverFits", "plain": "Running"}))
}

func TestANominatedPodsRoomIsItsOwn(t *testing.T) {
	g, w, pod := NewWithT(t), newWorld(t.Context(), 1, v1.QueueSpec{}), fixture.Pod("plain", "", 8)
	pod.Status.NominatedNodeName = "0"
	w.Planner.SetPod(pod)
	w.start("job", 0, 1, 4)
	g.Expect(w.states()).To(HaveKeyWithValue("job", "NoRoom"))
	w.Planner.SetPod(fixture.Pod("plain", "", 8))
	g.Expect(w.states()).To(HaveKeyWithValue("job", "Running"), "the nomination was cleared")
}

func TestVictimsAreChosenAroundDisruptionBudgets(t *testing.T) {
	for name, c := range map[string]struct {
		allowed, needed int
		want            []string
	}{
		"a budget that allows nothing":         {0, 1, []string{"unguarded"}},
		"a budget that allows it":              {1, 1, []string{"young"}},
		"a budget that allows one but not two": {1, 2, []string{"young", "unguarded"}},
		"no other victim will do":              {0, 3, []string{"young", "old", "unguarded"}},
	} {
		t.Run(name, func(t *testing.T) {
			w, guarded := newWorld(t.Context(), 3, v1.QueueSpec{}), map[string]string{"app": "guarded"}
			w.start("unguarded", 1, 1, 8)
			for _, name := range []string{"old", "young"} {
				w.start(name, 0, 1, 8, members(func(set *v1.PodSet) { set.Labels = guarded }))
				w.Advance(time.Minute)
			}
			w.Planner.SetDisruptionBudget(&policyv1.PodDisruptionBudget{
				ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: "budget"},
				Spec:       policyv1.PodDisruptionBudgetSpec{Selector: &metav1.LabelSelector{MatchLabels: guarded}},
				Status:     policyv1.PodDisruptionBudgetStatus{DisruptionsAllowed: int32(c.allowed)},
			})
			w.start("urgent", 2, c.needed, 8)
			NewWithT(t).Expect(w.stopping()).To(ConsistOf(c.want))
		})
	}
}
