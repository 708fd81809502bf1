package install

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
)

// slowCluster takes a second over each answer, and lacks the policy warn-caps and its binding.
type slowCluster struct {
	client.Client
	scheme *runtime.Scheme
}

func (c slowCluster) GroupVersionKindFor(object runtime.Object) (schema.GroupVersionKind, error) {
	return apiutil.GVKForObject(object, c.scheme)
}

func (slowCluster) Get(_ context.Context, key client.ObjectKey, _ client.Object, _ ...client.GetOption) error {
	time.Sleep(time.Second)
	if strings.HasPrefix(key.Name, "warn-caps.") {
		return apierrors.NewNotFound(schema.GroupResource{}, key.Name)
	}
	return nil
}

func TestThePoliciesAreCheckedInOneRoundTrip(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, start := NewWithT(t), time.Now() // The clock is synctest's.
		g.Expect(CheckPolicies(t.Context(), slowCluster{scheme: Scheme()})).To(MatchError("the cluster lacks " +
			"ValidatingAdmissionPolicy warn-caps.batchlifecycle.dev, ValidatingAdmissionPolicyBinding warn-caps.batchlifecycle.dev: apply the manifests again"))
		g.Expect(time.Since(start)).To(Equal(time.Second))
	})
}
