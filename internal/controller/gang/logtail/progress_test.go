package logtail

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	testingclock "k8s.io/utils/clock/testing"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

func TestAThousandMembersCostOneReadWhileOneLogs(t *testing.T) {
	g, clock := NewWithT(t), testingclock.NewFakeClock(time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC))
	var reads atomic.Int32
	var line atomic.Pointer[string]
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, request *http.Request) {
		if reads.Add(1); strings.Contains(request.URL.Path, "/rank-500/") {
			_, _ = fmt.Fprint(out, *line.Load())
		}
	}))
	defer server.Close()
	done := make(chan types.NamespacedName)
	w := &Watcher{Pods: corev1client.NewForConfigOrDie(&rest.Config{Host: server.URL, QPS: -1}), Clock: clock, Done: func(key types.NamespacedName) { done <- key }}
	gang := &v1.Gang{ObjectMeta: metav1.ObjectMeta{Namespace: "lab"}, Status: v1.GangStatus{Phase: v1.GangRunning, Limits: v1.Limits{ProgressTimeoutSeconds: &v1.Limit{Value: 60}}}}
	var members []*corev1.Pod
	for i := range 1000 {
		members = append(members, &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("rank-", i)},
			Status:     corev1.PodStatus{Phase: corev1.PodRunning, ContainerStatuses: []corev1.ContainerStatus{{Name: "main"}}},
		})
	}
	// check looks a minute later, when the one log holds the text. NOW stands for that time.
	check := func(text string) (lifecycle.LogCheck, int32) {
		clock.Step(time.Minute)
		line.Store(new(strings.Replace(text, "NOW", clock.Now().Format(time.RFC3339Nano), 1)))
		w.Check(t.Context(), gang, members)
		return w.Last(<-done, gang), reads.Swap(0)
	}
	for _, c := range []struct {
		name, text string
		quietFor   time.Duration
		reads      int32
		unreadable bool
	}{
		{name: "the search for the member that logs", text: "NOW step 1\n", reads: 505},
		{name: "every later check", text: "NOW step 2\n", reads: 1},
		{name: "a log that was rotated", text: "", reads: 1},
		{name: "a hang", text: "", quietFor: time.Minute, reads: 1000},
		{name: "an error as text", text: "unable to retrieve container logs", quietFor: 2 * time.Minute, reads: 1, unreadable: true},
	} {
		found, count := check(c.text)
		g.Expect(found).To(Equal(lifecycle.LogCheck{At: clock.Now(), LastLine: clock.Now().Add(-c.quietFor), Unreadable: c.unreadable, Partial: c.quietFor == 0}), c.name)
		g.Expect(count).To(Equal(c.reads), c.name)
	}
	gang.Status.Attempts++
	g.Expect(w.Last(gangs.Key(gang), gang)).To(BeZero())
}
