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
	var queues []*v1.Queue
	for name, parent := range map[string]string{"root": "", "b": "root", "a": "root", "leaf": "a", "orphan": "gone", "hen": "egg", "egg": "hen"} {
		queues = append(queues, &v1.Queue{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1.QueueSpec{Parent: parent}})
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
