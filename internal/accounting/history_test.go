package accounting

import (
	"math"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"pgregory.net/rapid"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

const gpu corev1.ResourceName = "nvidia.com/gpu"

// wednesday is at noon.
var wednesday, vision = time.Date(2030, time.January, 2, 12, 0, 0, 0, time.UTC), Account{Queue: "vision", Namespace: "lab", User: "first"}

func TestTheAverageIsExactInWhateverOrderPodsAreSeen(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h, halfLife := NewHistory(), time.Duration(rapid.IntRange(1, 200).Draw(t, "halfLife"))*time.Hour
		at := func(hours int) time.Time { return wednesday.Add(time.Duration(hours) * time.Hour) }
		h.Start(vision, nil, at(0))
		h.AverageOfQueues([]string{"vision"}, halfLife, at(0))
		var expected float64
		for range rapid.IntRange(1, 10).Draw(t, "pods") {
			from, gpus := rapid.IntRange(0, 100).Draw(t, "from"), Amounts{gpu: float64(rapid.IntRange(1, 8).Draw(t, "gpus"))}
			until := rapid.IntRange(from, 120).Draw(t, "until")
			if h.Start(vision, gpus, at(from)); until <= 100 {
				h.Stop(vision, gpus, at(until))
			}
			for hour := from; hour < min(until, 100); hour++ {
				expected += gpus[gpu] * (math.Exp2(float64(hour+1-100)/halfLife.Hours()) - math.Exp2(float64(hour-100)/halfLife.Hours()))
			}
		}
		NewWithT(t).Expect(h.AverageOfQueues([]string{"vision", "idle"}, halfLife, at(100))[gpu]).To(BeNumerically("~", expected, 1e-6))
	})
}

func TestARestartKeepsTheAverage(t *testing.T) {
	g, live, ledger, now := NewWithT(t), NewHistory(), Ledger{}, wednesday.Add(60*day)
	live.Start(vision, Amounts{gpu: 8}, wednesday)
	live.Stop(vision, Amounts{gpu: 8}, now.Add(-7*day))
	ledger.AddUse(vision, Amounts{gpu: 8}, wednesday, now.Add(-7*day))
	restarted := NewHistory()
	restarted.AddRecord(record(wednesday, now.Add(-7*day), ledger))
	restarted.Compact(now)
	for _, h := range []*History{live, restarted} {
		average, _ := h.AverageOfUser("vision", vision.user(), 7*day, now)
		g.Expect(average[gpu]).To(BeNumerically("~", 4, 0.05))
		g.Expect(h.AverageOfQueues([]string{"vision"}, 0, now)).To(BeEmpty())
	}
}

func TestABudget(t *testing.T) {
	h := NewHistory()
	h.Start(vision, Amounts{gpu: 2}, wednesday.Add(-10*day))
	for period, c := range map[v1.BudgetPeriod]struct {
		percent     int32
		ends, lasts time.Duration
	}{
		v1.BudgetDay: {24, 12 * time.Hour, 12 * time.Hour}, v1.BudgetWeek: {120, 108 * time.Hour, 108 * time.Hour}, v1.BudgetMonth: {72, 708 * time.Hour, 14 * time.Hour},
	} {
		budget := &v1.Budget{Period: period, ResourceHours: corev1.ResourceList{gpu: resource.MustParse("100"), corev1.ResourceCPU: resource.MustParse("1")}}
		g, spending := NewWithT(t), h.Spending("lab", []string{"lab", "vision"}, budget, wednesday)
		g.Expect(spending.Percent()).To(Equal(c.percent), "%s", period)
		g.Expect(spending.Spent()).To(Equal(c.percent >= 100), "%s", period)
		g.Expect([]time.Duration{spending.PeriodEnds.Sub(wednesday), spending.ChangesAt.Sub(wednesday)}).To(Equal([]time.Duration{c.ends, c.lasts}), "%s", period)
	}
}
