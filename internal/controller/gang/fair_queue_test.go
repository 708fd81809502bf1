package gang

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func requestFor(key string) reconcile.Request {
	namespace, name, _ := strings.Cut(key, "/")
	return reconcile.Request{NamespacedName: types.NamespacedName{Namespace: namespace, Name: name}}
}

func queueOf(t *testing.T, keys ...string) fairQueue {
	q := newFairQueue("", func(request reconcile.Request) bool { return strings.HasPrefix(request.Name, "running") })
	t.Cleanup(q.ShutDown)
	for _, key := range keys {
		q.Add(requestFor(key))
	}
	return q
}

// takeAll starts work on every request that the queue hands out, and finishes none.
func takeAll(q fairQueue) (served []string) {
	for q.Len() > 0 {
		request, _ := q.Get()
		served = append(served, request.String())
	}
	return served
}

func TestAFloodDelaysNoOtherLane(t *testing.T) {
	q := queueOf(t, "flood/1", "flood/2", "flood/3", "other/1", "flood/running", "other/2")
	NewWithT(t).Expect(takeAll(q)).To(Equal([]string{"flood/1", "other/1", "flood/running", "flood/2", "other/2", "flood/3"}))
}

func TestAFloodOccupiesFewWorkers(t *testing.T) {
	g, q := NewWithT(t), queueOf(t)
	for i := range 2 * intakeWorkers {
		q.Add(requestFor(fmt.Sprint("flood/", i)))
	}
	g.Expect(takeAll(q)).To(HaveLen(intakeWorkers))
	for i := range 2 * intakeWorkers {
		q.Add(requestFor(fmt.Sprint("flood/running-", i)))
	}
	g.Expect(takeAll(q)).To(HaveLen(2*intakeWorkers), "the gangs that hold room have no such limit")
	q.Done(requestFor("flood/1"))
	g.Expect(takeAll(q)).To(ConsistOf(fmt.Sprint("flood/", intakeWorkers)))
}

func TestAGangThatIsGivenRoomLeavesTheFloodBehind(t *testing.T) {
	admitted := map[string]bool{}
	q := newFairQueue("", func(request reconcile.Request) bool { return admitted[request.String()] })
	t.Cleanup(q.ShutDown)
	for _, key := range []string{"flood/1", "flood/2", "flood/3", "alone/1"} {
		q.Add(requestFor(key))
	}
	for _, key := range []string{"flood/3", "alone/1", "flood/3"} {
		admitted[key] = true
		q.Add(requestFor(key))
	}
	NewWithT(t).Expect(takeAll(q)).To(Equal([]string{"flood/1", "flood/3", "alone/1", "flood/2"}))
}
