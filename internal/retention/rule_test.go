package retention

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/registry"
)

var noon = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

func hours(n int) *time.Duration { return new(time.Duration(n) * time.Hour) }
func ago(n int) time.Time        { return noon.Add(-*hours(n)) }

func TestJudge(t *testing.T) {
	succeeded, failed := &registry.Ending{At: ago(2)}, &registry.Ending{At: ago(2), Failed: true}
	for name, c := range map[string]struct {
		rule   Rule
		ending *registry.Ending
		due    time.Time
		spared bool
	}{
		"a TTL counts from the end":                  {Rule{AfterFinished: hours(3)}, succeeded, ago(-1), false},
		"and covers failures":                        {Rule{AfterFinished: hours(1)}, failed, ago(1), false},
		"unless they have their own":                 {Rule{AfterFinished: hours(1), AfterFailed: hours(5)}, failed, ago(-3), false},
		"which covers no success":                    {Rule{AfterFailed: hours(1)}, succeeded, time.Time{}, false},
		"the earliest expiry wins":                   {Rule{AfterFailed: hours(5), MaxAge: hours(4)}, failed, ago(6), false},
		"an unfinished job is spared":                {Rule{MaxAge: hours(4)}, nil, ago(6), true},
		"unless it is included":                      {Rule{MaxAge: hours(4), IncludeUnfinished: true}, nil, ago(6), false},
		"a TTL never runs from a missing time":       {Rule{AfterFinished: hours(0)}, &registry.Ending{}, time.Time{}, false},
		"an end in the future protects from any age": {Rule{MaxAge: hours(4)}, &registry.Ending{At: ago(-1)}, ago(6), true},
	} {
		t.Run(name, func(t *testing.T) {
			v := c.rule.judge(facts{created: ago(10), ending: c.ending}, noon)
			NewWithT(t).Expect([]any{v.due, v.spared}).To(Equal([]any{c.due, c.spared}))
		})
	}
}

func TestNothingProtectedOrYoungIsDeleted(t *testing.T) {
	age := rapid.Ptr(rapid.Map(rapid.IntRange(0, 9), func(n int) time.Duration { return *hours(n) }), true)
	instant := rapid.OneOf(rapid.Just(time.Time{}), rapid.Map(rapid.IntRange(-3, 12), ago))
	rapid.Check(t, func(t *rapid.T) {
		rule := Rule{AfterFinished: age.Draw(t, "ttl"), AfterFailed: age.Draw(t, "failed"), MaxAge: age.Draw(t, "age"), IncludeUnfinished: rapid.Bool().Draw(t, "all")}
		job := facts{created: instant.Draw(t, "created"), protection: rapid.SampledFrom([]string{"", "", "kept"}).Draw(t, "protection")}
		if rapid.Bool().Draw(t, "ended") {
			job.ending = &registry.Ending{At: instant.Draw(t, "end"), Failed: rapid.Bool().Draw(t, "failure")}
		}
		if v := rule.judge(job, noon); !v.dueBy(noon) || v.spared {
			return
		}
		past := func(since time.Time, age *time.Duration) bool {
			return age != nil && !since.IsZero() && noon.Sub(since) >= *age
		}
		g := NewWithT(t)
		g.Expect(job.protection).To(BeEmpty())
		if job.ending == nil {
			g.Expect(rule.IncludeUnfinished && past(job.created, rule.MaxAge)).To(BeTrue())
			return
		}
		g.Expect(job.ending.At).NotTo(BeTemporally(">", noon))
		g.Expect(past(job.created, rule.MaxAge) || past(job.ending.At, rule.AfterFinished) || (job.ending.Failed && past(job.ending.At, rule.AfterFailed))).To(BeTrue())
	})
}
