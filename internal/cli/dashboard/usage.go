package dashboard

import (
	"cmp"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/accounting"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
)

const chartedDays = 30

// usageChart is each queue's use of one resource on each of the last days.
type usageChart struct {
	Resource corev1.ResourceName `json:"resource"`
	Days     []usageDay          `json:"days"`
	Goodput  string              `json:"goodput"`
	Problem  string              `json:"problem,omitempty"`
}

type usageDay struct {
	Date string `json:"date"`
	// Hours maps each queue to its resource-hours.
	Hours map[string]float64 `json:"hours"`
}

// chartUsage charts the device that was used most or, if none was, the CPUs.
func chartUsage(records []*v1.Usage, now time.Time) usageChart {
	first := now.UTC().Truncate(24*time.Hour).AddDate(0, 0, 1-chartedDays)
	until := first.AddDate(0, 0, chartedDays)
	total := accounting.Sum(records, nil, first, until).Rows
	if len(total) == 0 {
		return usageChart{}
	}
	seconds, chart := total[0].Seconds, usageChart{Resource: corev1.ResourcePods}
	if devices := slices.DeleteFunc(slices.Sorted(maps.Keys(seconds)), func(name corev1.ResourceName) bool { return !quota.IsDevice(name) }); len(devices) > 0 {
		chart.Resource = slices.MaxFunc(devices, func(a, b corev1.ResourceName) int { return cmp.Compare(seconds[a], seconds[b]) })
	} else if seconds[corev1.ResourceCPU] > 0 {
		chart.Resource = corev1.ResourceCPU
	}
	chart.Goodput = phrase.Percent(total[0].Goodput(chart.Resource))
	byDate := map[string]map[string]float64{}
	for day := range chartedDays {
		date := first.AddDate(0, 0, day).Format(time.DateOnly)
		byDate[date] = map[string]float64{}
		chart.Days = append(chart.Days, usageDay{date, byDate[date]})
	}
	for _, row := range accounting.Sum(records, []accounting.Key{accounting.ByDate, accounting.ByQueue}, first, until).Rows {
		if hours := byDate[row.Values[0]]; hours != nil {
			hours[row.Values[1]] = row.Seconds[chart.Resource] / 3600
		}
	}
	return chart
}
