package relist

import (
	"fmt"
	"reflect"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/informers/internalinterfaces"
	"k8s.io/client-go/kubernetes/fake"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/events"
	"k8s.io/kubernetes/pkg/scheduler"
)

func TestANewUIDIsADeletionAndAnAddition(t *testing.T) {
	var seen []string
	h := handler{cache.ResourceEventHandlerFuncs{
		AddFunc:    func(object any) { seen = append(seen, fmt.Sprint("add ", object.(*corev1.Pod).UID)) },
		UpdateFunc: func(_, object any) { seen = append(seen, fmt.Sprint("update ", object.(*corev1.Pod).UID)) },
		DeleteFunc: func(object any) {
			seen = append(seen, fmt.Sprint("delete ", object.(cache.DeletedFinalStateUnknown).Obj.(*corev1.Pod).UID))
		},
	}}
	pod := func(uid types.UID) *corev1.Pod {
		return &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "pod", UID: uid}}
	}
	h.OnUpdate(pod("1"), pod("1"))
	h.OnUpdate(pod("1"), pod("2"))
	NewWithT(t).Expect(seen).To(HaveExactElements("update 1", "delete 1", "add 2"))
}

// recorder notes the informers that are asked for through the wrapper. The others don't come by it.
type recorder struct {
	informers.SharedInformerFactory
	wrapped map[reflect.Type]bool
}

func (r recorder) InformerFor(example runtime.Object, create internalinterfaces.NewInformerFunc) cache.SharedIndexInformer {
	r.wrapped[reflect.TypeOf(example)] = true
	return r.SharedInformerFactory.InformerFor(example, create)
}

// A later kube-scheduler may watch another API group.
func TestEveryKindThatTheSchedulerWatchesIsWrapped(t *testing.T) {
	g, client := NewWithT(t), fake.NewClientset()
	plain := recorder{informers.NewSharedInformerFactory(client, 0), map[reflect.Type]bool{}}
	_, err := scheduler.New(t.Context(), client, Factory(plain), nil, func(string) events.EventRecorderLogger { return events.NewFakeRecorder(0) })
	g.Expect(err).NotTo(HaveOccurred())
	plain.Start(t.Context().Done())
	g.Expect(plain.WaitForCacheSync(t.Context().Done())).To(And(Not(BeEmpty()), Equal(plain.wrapped)))
}
