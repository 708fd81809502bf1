package accounting

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

// Spending is where a queue stands in its budget.
type Spending struct {
	queue  string
	budget *v1.Budget
	// scarcest is the resource of which the largest fraction is spent.
	scarcest corev1.ResourceName
	fraction float64
	// PeriodEnds is when the budget is whole again. ChangesAt is that time, or the earlier time at which the running pods spend it.
	PeriodEnds, ChangesAt time.Time
}

// Spending weighs the use of a queue's subtree against the queue's budget.
func (h *History) Spending(queue string, subtree []string, budget *v1.Budget, now time.Time) Spending {
	begins, ends := periodAt(budget.Period, now)
	seconds, inUse := h.since(subtree, begins, now)
	s := Spending{queue: queue, budget: budget, PeriodEnds: ends, ChangesAt: ends}
	hours := AmountsOf(budget.ResourceHours)
	for _, name := range slices.Sorted(maps.Keys(hours)) {
		allowed, fraction := hours[name]*time.Hour.Seconds(), 1.0
		if allowed > 0 {
			fraction = seconds[name] / allowed
		}
		if fraction >= s.fraction {
			s.scarcest, s.fraction = name, fraction
		}
		if lasts := (allowed - seconds[name]) / inUse[name]; lasts > 0 && lasts < s.ChangesAt.Sub(now).Seconds() {
			s.ChangesAt = now.Add(time.Duration(math.Ceil(lasts)) * time.Second)
		}
	}
	return s
}

// Spent reports whether any of the budget's resources is used up.
func (s Spending) Spent() bool { return s.fraction >= 1 }

// Percent returns the part that is spent of the scarcest resource, rounded down.
func (s Spending) Percent() int32 { return int32(min(100*s.fraction, math.MaxInt32)) }

// Explain says that the budget is spent.
func (s Spending) Explain() string {
	hours := strconv.FormatFloat(round(AmountsOf(s.budget.ResourceHours)[s.scarcest]), 'f', -1, 64)
	return fmt.Sprintf("queue %s has spent its budget of %s hours of %s, and admits nothing until %s", s.queue, hours, s.scarcest, phrase.Time(s.PeriodEnds))
}

func periodAt(period v1.BudgetPeriod, now time.Time) (begins, ends time.Time) {
	switch begins = startOfDay(now); period {
	case v1.BudgetMonth:
		begins = startOfMonth(now)
		return begins, begins.AddDate(0, 1, 0)
	case v1.BudgetWeek:
		begins = begins.AddDate(0, 0, -int(begins.Weekday()+7-time.Monday)%7)
		return begins, begins.Add(7 * day)
	default:
		return begins, begins.Add(day)
	}
}
