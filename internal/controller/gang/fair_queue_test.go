package gang

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

func TestAFloodDelaysNoOtherLane(t *testing.T) {
	q := newFairQueue(func(request reconcile.Request) bool { return request.Name == "running" })
	for _, key := range []string{"flood/1", "flood/2", "flood/3", "other/1", "flood/running", "other/2"} {
		namespace, name, _ := strings.Cut(key, "/")
		q.Push(reconcile.Request{NamespacedName: types.NamespacedName{Namespace: namespace, Name: name}})
	}
	var served []string
	for q.Len() > 0 {
		served = append(served, q.Pop().String())
	}
	NewWithT(t).Expect(served).To(Equal([]string{"flood/1", "other/1", "flood/running", "flood/2", "other/2", "flood/3"}))
}
