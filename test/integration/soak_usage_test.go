package integration

import (
	"fmt"
	"slices"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/checker"
)

// outage is a restart of the API server that no manager outlives. A pod that was deleted before it loses its time since the last write.
type outage struct {
	// recordedUntil has how far each namespace's usage records reached when it began.
	recordedUntil map[string]time.Time
	endedAt       time.Time
}

func (t *trouble) recordedUntil() map[string]time.Time {
	var records v1.ClusterUsageRecordList
	persist(func() error { return cluster.List(t.ctx, &records) })
	until := map[string]time.Time{}
	for _, record := range records.Items {
		if usage := record.Usage; usage.Until.After(until[usage.Namespace]) {
			until[usage.Namespace] = usage.Until.Time
		}
	}
	return until
}

// expectUsageRecorded allows the records an error of 1%, beyond what the outages may have cost.
func (t *trouble) expectUsageRecorded(uses map[types.UID]checker.Use) {
	GinkgoHelper()
	var recorded, counted, excused float64
	for _, use := range uses {
		counted += use.SecondsAfter(use.Start)
		if next := slices.IndexFunc(t.outages, func(o outage) bool { return o.endedAt.After(use.GoneAt) }); next >= 0 {
			excused += use.SecondsAfter(t.outages[next].recordedUntil[use.Namespace])
		}
	}
	DeferCleanup(func() {
		AddReportEntry("Usage", fmt.Sprintf("%.0f pod-seconds recorded, and %.0f counted, of which outages may have cost %.0f", recorded, counted, excused))
	})
	Eventually(func() float64 {
		recorded = t.admin().usage("--all-namespaces", "--by=")[0].ResourceSeconds[corev1.ResourcePods]
		return recorded
	}, time.Minute, 15*time.Second).MustPassRepeatedly(2).Should(And(BeNumerically(">=", 0.99*counted-excused), BeNumerically("<=", 1.01*counted)))
}
