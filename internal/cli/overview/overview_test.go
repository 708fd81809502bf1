package overview

import (
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

func TestATreeListsEveryQueueOnce(t *testing.T) {
	var queues []v1.QueueSummary
	for name, parent := range map[string]string{"root": "", "b": "root", "a": "root", "leaf": "a", "orphan": "gone", "hen": "egg", "egg": "hen"} {
		queues = append(queues, v1.QueueSummary{Name: name, Parent: parent})
	}
	var rows []string
	for _, queue := range Tree(queues) {
		rows = append(rows, fmt.Sprint(queue.Name, " ", queue.Depth))
	}
	NewWithT(t).Expect(rows).To(Equal([]string{"root 0", "a 1", "leaf 2", "b 1", "egg 0", "hen 1", "orphan 0"}))
}

func TestRunTimeSumsTheAttempts(t *testing.T) {
	now := time.Unix(1e9, 0)
	gang := &v1.Gang{Status: v1.GangStatus{
		Phase: v1.GangRunning, ActiveSeconds: 600, Failures: 1,
		History: []v1.Attempt{{Number: 2, AdmittedAt: metav1.NewMicroTime(now.Add(-5 * time.Minute))}},
		Limits:  v1.Limits{ActiveDeadlineSeconds: &v1.Limit{Value: 3600, Source: v1.FromQueue}, BackoffLimit: v1.Limit{Value: 3, Source: v1.FromJob}},
	}}
	NewWithT(t).Expect(Tell(gang, now).Facts).To(ContainElements(
		Fact{"Run time", "15m0s of 1h0m0s allowed by its queue; 45m0s left"}, Fact{"Failures", "1 of 3 allowed by the job; 2 left"}))
}

func TestAStoryIsTrueOfAJobThatHasFailedOften(t *testing.T) {
	g := NewWithT(t)
	story := Tell(&v1.Gang{Spec: v1.GangSpec{Priority: 1000}, Status: v1.GangStatus{
		Phase: v1.GangFailed, Failures: 7, MaxPriority: new(int32(10)), Limits: v1.Limits{BackoffLimit: v1.Limit{Value: 6, Source: v1.FromJob}},
		History: []v1.Attempt{{Number: 1}, {Number: 4}, {Number: 5, UnrecordedFailures: 2}},
	}}, time.Unix(1e9, 0))
	g.Expect(story.Facts).To(ContainElements(Fact{"Failures", "7, which is more than the 6 allowed by the job"},
		Fact{"Queue", ", at priority 10, to which the queue's maxPriority cuts its 1000"}))
	g.Expect(story.Attempts).To(HaveExactElements(HaveField("Title", HavePrefix("Attempt 1:")), HaveField("Title", "Attempts 2 to 3"), HaveField("Title", HavePrefix("Attempt 4:")),
		HaveField("Members", ConsistOf(HaveField("Summary", HavePrefix("2 more failures"))))))
}
