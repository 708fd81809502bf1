package accounting

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

func record(from, until time.Time, ledger Ledger) *v1.Usage {
	return &v1.Usage{Namespace: "lab", From: metav1.NewTime(from), Until: metav1.NewTime(until), Rows: ledger.Rows()}
}

func TestUseAndLossGoToTheDaysOfTheWork(t *testing.T) {
	g, ledger, petabyte := NewWithT(t), Ledger{}, Amounts{corev1.ResourceMemory: 1e15}
	ledger.AddUse(vision, petabyte, wednesday, wednesday.Add(2*day))
	ledger.AddUse(vision, petabyte, wednesday.Add(2*day), wednesday.Add(day))
	ledger.AddLoss(vision, petabyte, wednesday.Add(11*time.Hour), wednesday.Add(day), false)
	records := []*v1.Usage{record(wednesday, wednesday.Add(day), ledger)}
	row := func(date string, hours, lost float64) OmegaMatcher {
		about := func(hours float64) OmegaMatcher {
			return HaveKeyWithValue(corev1.ResourceMemory, BeNumerically("~", hours*3600e15, 1e9))
		}
		return And(HaveField("Values", []string{"first", date}), HaveField("Seconds", about(hours)), HaveField("Lost", about(lost)))
	}
	g.Expect(Sum(records, []Key{ByUser, ByDate}, time.Time{}, gangs.Never).Rows).To(HaveExactElements(row("2030-01-02", 12, 1), row("2030-01-03", 12, 12)))
	g.Expect(Sum(records, []Key{ByUser, ByDate}, time.Time{}, startOfDay(wednesday).Add(day)).Rows).To(HaveExactElements(row("2030-01-02", 12, 1)))
}

func TestARollUpKeepsTheSumsAtEveryStep(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var records []*v1.Usage
		for at := wednesday; len(records) < 12; {
			ledger, until := Ledger{}, at.Add(time.Duration(rapid.IntRange(1, 300).Draw(t, "hours"))*time.Hour)
			ledger.AddUse(Account{Queue: "q", Namespace: "lab", User: rapid.SampledFrom([]string{"", "first"}).Draw(t, "user")}, Amounts{gpu: 3}, at, until)
			records, at = append(records, record(at, until, ledger)), until
		}
		sum := func(records []*v1.Usage) []ReportRow {
			return Sum(records, []Key{ByUser}, time.Time{}, gangs.Never).Rows
		}
		first := rapid.IntRange(0, len(records)-1).Draw(t, "first")
		rolled, covered := RollUp(records[first:])
		deleted := rapid.IntRange(1, covered).Draw(t, "deleted")
		NewWithT(t).Expect(sum(slices.Concat(records[first+deleted:], []*v1.Usage{&rolled}, records[:first]))).To(Equal(sum(records)))
	})
}

// BenchmarkSize reports what 1,000 users of one namespace take in etcd if each of them runs on every day.
func BenchmarkSize(b *testing.B) {
	now, amounts := time.Date(2030, time.January, 31, 0, 0, 0, 0, time.UTC), Amounts{gpu: 8, corev1.ResourceCPU: 64, corev1.ResourceMemory: 512 << 30, corev1.ResourcePods: 1}
	var old, recent []*v1.Usage
	for at := ExpiredBefore(now); at.Before(now); at = at.Add(day) {
		ledger := Ledger{}
		for user := range 1000 {
			account := Account{Queue: "research", Namespace: "lab", User: fmt.Sprintf("user-%04d@example.com", user), Flavor: "h100"}
			if ledger.AddUse(account, amounts, at, at.Add(12345*time.Second)); user%5 == 0 {
				ledger.AddLoss(account, amounts, at, at.Add(1234*time.Second), true)
			}
		}
		if at.Before(RolledUpBefore(now)) {
			old = append(old, record(at, at.Add(day-time.Second), ledger))
		} else {
			recent = append(recent, record(at, at.Add(day-time.Second), ledger))
		}
	}
	for len(old) > 0 {
		rolled, covered := RollUp(old)
		recent, old = append(recent, &rolled), old[covered:]
	}
	encoded, err := json.Marshal(recent)
	NewWithT(b).Expect(err).NotTo(HaveOccurred())
	b.ReportMetric(float64(len(encoded))/1e6, "MB")
	b.ReportMetric(float64(len(recent)), "records")
}
