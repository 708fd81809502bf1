package backfill

import (
	"cmp"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

var epoch = time.Unix(1e9, 0)

// pool is a cluster of free GPUs. An owner is the number of GPUs that it uses.
type pool struct{ free int }

func (p *pool) SimulateRemoval(gpus ...int) { p.free += gpus[0] }
func (p *pool) Restore(gpus ...int)         { p.free -= gpus[0] }

func TestASearchFindsTheFirstMomentWithRoom(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, cluster := NewWithT(t), &pool{}
		uses := make([]Use[int], rapid.IntRange(0, 20).Draw(t, "uses"))
		for i := range uses {
			end := epoch.Add(time.Duration(rapid.IntRange(1, 9).Draw(t, "hours")) * time.Hour)
			uses[i] = Use[int]{Interval{epoch, end}, rapid.IntRange(1, 8).Draw(t, "gpus")}
		}
		freeAt := func(instant time.Time) (free int) {
			for _, use := range uses {
				if !use.End.After(instant) {
					free += use.Owner
				}
			}
			return free
		}
		timeline := NewTimeline[int](cluster, epoch, slices.Clone(uses), cmp.Compare)
		for _, needed := range rapid.SliceOfN(rapid.IntRange(1, 90), 1, 5).Draw(t, "needed") {
			found := timeline.Search(func() bool { return cluster.free >= needed })
			if g.Expect(found).To(Equal(freeAt(gangs.Never) >= needed)); !found {
				continue
			}
			g.Expect(freeAt(timeline.Time())).To(BeNumerically(">=", needed))
			g.Expect(freeAt(timeline.Time().Add(-1))).To(BeNumerically("<", needed))
			var ended int
			for _, gpus := range timeline.Ended() {
				ended += gpus
			}
			g.Expect(ended).To(Equal(freeAt(timeline.Time())))
		}
	})
}

func TestTerms(t *testing.T) {
	soon := epoch.Add(time.Minute)
	for name, c := range map[string]struct {
		start time.Time
		lends bool
		gang  Applicant
		want  Terms
	}{
		"a gang that ends in time":                  {soon, false, Applicant{HasDeadline: true, Harmless: true}, UntilDeadline},
		"one that ends too late, though evictable":  {soon, false, Applicant{HasDeadline: true, Evictable: true}, Denied},
		"the same, where the start is not known":    {gangs.Never, false, Applicant{HasDeadline: true, Evictable: true}, UntilEvicted},
		"one with no deadline":                      {soon, false, Applicant{}, Denied},
		"the same, on other nodes":                  {soon, false, Applicant{Harmless: true}, Unconditional},
		"the same, if it is evictable":              {soon, false, Applicant{Evictable: true}, UntilEvicted},
		"the same, just as the owner gets its room": {epoch, false, Applicant{Evictable: true}, Denied},
		"a loan to a gang with a deadline":          {gangs.Never, true, Applicant{HasDeadline: true}, UntilDeadline},
		"a loan to a gang with none":                {gangs.Never, true, Applicant{}, Unconditional},
	} {
		booking := &Booking{Interval: Interval{Start: c.start}, hold: hold{lends: c.lends}}
		NewWithT(t).Expect(booking.TermsFor(c.gang, epoch)).To(Equal(c.want), name)
	}
}
