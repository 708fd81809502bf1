package lifecycle

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

func TestAnOperatorsRestartIsCountedOnce(t *testing.T) {
	for name, c := range map[string]struct {
		happen   func(*run)
		failures int32
	}{
		"while no manager ran":     {func(r *run) { r.ManagerStart = r.Now }, 1},
		"after a failure was seen": {func(r *run) { r.crash(1, "a"); r.ManagerStart = r.Now }, 1},
		"for an unseen drain":      {func(r *run) { r.nodes["a"], r.ManagerStart = NodeRetiring, r.Now }, 0},
		"before its pod is seen":   {func(*run) {}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRun(NewWithT(t), v1.FollowOperator, nil)
			r.Job.OperatorRestarts = new(int32(3))
			r.start()
			r.pass(time.Hour)
			c.happen(r)
			r.Members, r.Job.OperatorRestarts = nil, new(int32(4))
			r.settle()
			r.expect(v1.GangRunning, v1.ReasonShortOfMembers, c.failures)
		})
	}
}

func TestARestartThatNoManagerSawIsOneFailureUnderRequeue(t *testing.T) {
	r := newRun(NewWithT(t), v1.RequeueGang, nil)
	r.Job.OperatorRestarts = new(int32(0))
	r.start()
	r.pass(time.Hour)
	r.ManagerStart, r.Members, r.Job.OperatorRestarts = r.Now, nil, new(int32(1))
	r.settle()
	r.expect(v1.GangBackoff, v1.ReasonMemberFailed, 1)
}

func TestAGangOutlastsTheStatusThatIsWrittenFromIt(t *testing.T) {
	r := newRun(NewWithT(t), v1.RequeueGang, map[string]string{v1.BackoffLimitAnnotation: "0"})
	r.Job.StatusLags = true
	r.start()
	r.crash(1, "a", "b")
	r.pass(time.Hour)
	r.expect(v1.GangFailed, v1.ReasonBackoffLimitExceeded, 1)
	r.Expect(r.last.KeepFinalizer).To(BeTrue())
	r.Job.StatusLags = false
	r.settle()
	r.Expect(r.last.KeepFinalizer).To(BeFalse())
}

func TestARejectedPodThatIsNotReplacedIsQuoted(t *testing.T) {
	r := newRun(NewWithT(t), v1.FollowOperator, nil)
	r.decide(gangs.Admit)
	r.addMember("a", corev1.PodRunning)
	r.addMember("b", corev1.PodFailed)
	r.Members[1].Rejected, r.Members[1].Trouble = true, "no healthy devices"
	r.settle()
	r.pass(RefusalPatience)
	r.expect(v1.GangStarting, v1.ReasonStartBlocked, 0)
	r.Expect(r.status().Message).To(HaveSuffix("the kubelet of node b rejected pod pod-b: no healthy devices"))
}
