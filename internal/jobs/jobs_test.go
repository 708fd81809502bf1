package jobs

import (
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
)

func TestThePluginKnowsEveryKind(t *testing.T) {
	adapted := sets.New[schema.GroupKind]()
	for _, kind := range Kinds {
		adapted.Insert(kind.GroupKind())
	}
	NewWithT(t).Expect(gangs.JobKinds).To(ConsistOf(adapted.UnsortedList()))
}
