package gangspec

import (
	"context"
	"errors"
	"testing"

	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	clocktesting "k8s.io/utils/clock/testing"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
)

// limitedServer has every PriorityClass. It refuses a pod that names one, as the quota plugin does for its limitedResources.
type limitedServer struct{ laggingServer }

func (*limitedServer) Get(context.Context, client.ObjectKey, client.Object, ...client.GetOption) error {
	return nil
}

func (s *limitedServer) Create(ctx context.Context, pod client.Object, _ ...client.CreateOption) error {
	if pod.(*corev1.Pod).Spec.PriorityClassName != "" {
		return apierrors.NewInternalError(errors.New("insufficient quota to match these scopes"))
	}
	return s.laggingServer.Create(ctx, pod)
}

func TestAClassThatIsRefusedWithAServerErrorHoldsNoGangUp(t *testing.T) {
	g, u := NewWithT(t), NewUpdater(&limitedServer{laggingServer{defaultCPU: "1"}}, Devices{}, clocktesting.NewFakeClock(epoch))
	job := queuedJob(t, 1, func(job *batchv1.Job) { job.Annotations = map[string]string{v1.PriorityClassAnnotation: "high"} })
	gang := NewGang(adapter.KindOf(jobkind.Job), job.Object(), job.State(), epoch)
	g.Expect(u.Update(t.Context(), Input{Job: job, State: StateOf(job), Gang: gang, Queue: noQueues, Now: epoch})).To(
		HaveField("Gang.Status.PriorityChange.Refusal", ContainSubstring("insufficient quota")))
}
