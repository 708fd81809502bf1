package preemption

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

func TestWhoMayBeEvicted(t *testing.T) {
	now := time.Unix(1e9, 0)
	admitted := now.Add(-time.Hour)
	type edit func(*Preemptor, *Candidate)
	var (
		lower       edit = func(_ *Preemptor, c *Candidate) { c.Priority = 4 }
		unresumable edit = func(_ *Preemptor, c *Candidate) { c.Gang.Spec.Unresumable = true }
		never       edit = func(p *Preemptor, _ *Candidate) { p.PreemptionPolicy = corev1.PreemptNever }
		young       edit = func(_ *Preemptor, c *Candidate) { c.MinRuntime = 2 * time.Hour }
		borrower    edit = func(_ *Preemptor, c *Candidate) { c.Gang.Spec.Queue, c.SharesRoom, c.Claimed = "other", true, true }
		backfilled  edit = func(_ *Preemptor, c *Candidate) {
			c.Gang.Spec.Evictable, c.Gang.Status.Memory.Passed = true, []v1.Passing{{UID: "blocked"}}
		}
	)
	extendedFrom := func(seconds int32) edit {
		return func(_ *Preemptor, c *Candidate) {
			c.Gang.Status.Memory.Passed = []v1.Passing{{UID: "blocked", DeadlineSeconds: &seconds}}
		}
	}
	tolerating := func(minimum int64, duration time.Duration) edit {
		return func(_ *Preemptor, c *Candidate) { c.Toleration = Toleration{minimum, duration} }
	}
	byRule := func(reason Reason) Eligibility { return Eligibility{Reason: reason} }
	protected := func(reason Reason, until time.Time, by Protection) Eligibility {
		return Eligibility{Reason: reason, ProtectedUntil: until, Protection: by}
	}
	spared := func(by Protection) Eligibility { return Eligibility{Protection: by} }

	// Unless an edit says otherwise, both gangs are in one queue and have priority 5.
	for name, c := range map[string]struct {
		edits []edit
		want  Eligibility
	}{
		"not an equal":                        {want: spared(ByPriority)},
		"a lower priority":                    {[]edit{lower}, protected(LowerPriority, admitted, ByMinRuntime)},
		"not under preemptionPolicy: Never":   {[]edit{lower, never}, spared(ByPreemptionPolicy)},
		"not under withinQueue: Never":        {[]edit{lower, func(p *Preemptor, _ *Candidate) { p.WithinQueue = v1.PreemptNever }}, spared(ByWithinQueue)},
		"not after a failed start":            {edits: []edit{lower, func(p *Preemptor, _ *Candidate) { p.FailedToStart = true }}},
		"not before its minimum run time":     {[]edit{lower, young}, protected(LowerPriority, now.Add(time.Hour), ByMinRuntime)},
		"not while it tolerates":              {[]edit{lower, tolerating(6, 3*time.Hour)}, protected(LowerPriority, now.Add(2*time.Hour), ByToleration)},
		"not if it tolerates for ever":        {[]edit{lower, tolerating(6, -1)}, protected(LowerPriority, gangs.Never, ByToleration)},
		"whatever it tolerates below":         {[]edit{lower, tolerating(5, -1)}, protected(LowerPriority, admitted, ByMinRuntime)},
		"not unresumable work, by priority":   {[]edit{lower, unresumable}, protected(LowerPriority, gangs.Never, ByRunningOnce)},
		"a borrower":                          {[]edit{borrower}, protected(Reclaim, admitted, ByMinRuntime)},
		"unresumable work, for a guarantee":   {[]edit{borrower, unresumable}, protected(Reclaim, admitted, ByMinRuntime)},
		"not a borrower in another pool":      {edits: []edit{borrower, func(_ *Preemptor, c *Candidate) { c.SharesRoom = false }}},
		"not another queue's, by priority":    {[]edit{borrower, lower, func(_ *Preemptor, c *Candidate) { c.Claimed = false }}, spared(ByLackOfGuarantee)},
		"not within its own guarantee":        {[]edit{borrower, func(_ *Preemptor, c *Candidate) { c.Borrows = false }}, spared(ByGuarantee)},
		"not an equal, if reclaim says so":    {[]edit{borrower, func(p *Preemptor, _ *Candidate) { p.Reclaim = v1.PreemptLowerPriority }}, spared(ByReclaim)},
		"not what another controller started": {[]edit{borrower, func(_ *Preemptor, c *Candidate) { c.Gang.Status.Memory.Inherited = true }}, protected(Reclaim, gangs.Never, ByOtherController)},
		"a backfilled gang, however young":    {[]edit{backfilled, young}, byRule(Backfilled)},
		"not once the preemptor has started":  {[]edit{backfilled, func(p *Preemptor, _ *Candidate) { p.Attempts = 1 }}, spared(ByPriority)},
		"a gang in overtime, by any policy":   {[]edit{extendedFrom(3600), never, young}, byRule(Overtime)},
		"not before its old deadline":         {[]edit{extendedFrom(3601)}, Eligibility{Protection: ByPriority, OvertimeAt: now.Add(time.Second)}},
		"a finished gang, by any policy":      {[]edit{never, func(_ *Preemptor, c *Candidate) { c.Gang.Status.Phase = v1.GangSucceeded }}, byRule(Finished)},
	} {
		t.Run(name, func(t *testing.T) {
			preemptor := Preemptor{Queue: "q", Priority: 5, WithinQueue: v1.PreemptLowerPriority, Reclaim: v1.PreemptAny, Job: "blocked"}
			candidate := Candidate{Priority: 5, Borrows: true, Gang: &v1.Gang{
				Spec:   v1.GangSpec{Queue: "q"},
				Status: v1.GangStatus{Phase: v1.GangRunning, History: []v1.Attempt{{AdmittedAt: metav1.NewMicroTime(admitted)}}},
			}}
			for _, edit := range c.edits {
				edit(&preemptor, &candidate)
			}
			NewWithT(t).Expect(preemptor.Evaluate(candidate, now)).To(Equal(c.want))
		})
	}
}

func TestACheckpointMakesNoGangTheCheaperVictim(t *testing.T) {
	g, now := NewWithT(t), time.Unix(1e9, 0)
	c := Candidate{Gang: &v1.Gang{Status: v1.GangStatus{Phase: v1.GangRunning, History: []v1.Attempt{{AdmittedAt: metav1.NewMicroTime(now.Add(-time.Hour))}}}}}
	g.Expect(c.Cost(2, now).WorkLost).To(BeEquivalentTo(7200))
	c.Gang.Status.LastCheckpointAt = &metav1.Time{Time: now.Add(-time.Minute)}
	g.Expect(c.Cost(2, now).WorkLost).To(BeEquivalentTo(7200))
}
