package lifecycle

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

func TestPlainPodsSuccessesAreRememberedUpToTheAssignmentsAndUntilTheStop(t *testing.T) {
	r := newRun(NewWithT(t), v1.RequeueGang, nil)
	r.Job.PodsExist = true
	r.start()
	for _, remembered := range []int{1, 2, 2} {
		done := r.on("a")
		done.Phase, done.Ready, done.EndedBeforeDelete, done.Gone = corev1.PodSucceeded, false, true, true
		r.addMember("a", corev1.PodRunning)
		r.settle()
		r.Expect(r.status().Memory.Succeeded).To(HaveLen(remembered))
	}
	r.crash(1, "b")
	r.Expect(r.status().Memory.Succeeded).To(BeEmpty())
}

func TestAPlainPodThatExitsCleanlyAsItIsDeletedHasNotSucceeded(t *testing.T) {
	r := newRun(NewWithT(t), v1.RequeueGang, nil)
	r.Job.PodsExist = true
	r.start()
	m := r.on("a")
	r.delete(m, time.Minute)
	m.Phase, m.Ready, m.FinishedAt = corev1.PodSucceeded, false, m.DeletedAt
	r.step()
	r.Expect(r.status().Memory.Succeeded).To(BeEmpty())
	r.pass(time.Second)
	r.expect(v1.GangBackoff, v1.ReasonMemberFailed, 1)
}

func TestASuccessHidesNoGapAndALatecomerMakesNone(t *testing.T) {
	r := newRun(NewWithT(t), v1.RequeueGang, nil)
	r.Job.PodsExist = true
	r.start()
	done := r.on("a")
	done.Phase, done.Ready, done.EndedBeforeDelete = corev1.PodSucceeded, false, true
	r.addMember("", corev1.PodPending)
	r.settle()
	r.expect(v1.GangRunning, v1.ReasonRunning, 0)

	r.Members, r.gang.Spec.PodSets[0].Count = r.Members[:1], 1
	r.settle()
	r.expect(v1.GangBackoff, v1.ReasonMemberFailed, 1)
}
