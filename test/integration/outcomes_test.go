package integration

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

var _ = Describe("Neither a stop nor a drain decides the end of", func() {
	anyExit := &batchv1.PodFailurePolicyOnExitCodesRequirement{Operator: "NotIn", Values: []int32{0}}
	ruled := func(action batchv1.PodFailurePolicyAction) batchv1.PodFailurePolicy {
		return batchv1.PodFailurePolicy{Rules: []batchv1.PodFailurePolicyRule{{Action: action, OnExitCodes: anyExit}}}
	}
	perIndex := func(m *manifest) *manifest {
		return m.set("completionMode", batchv1.IndexedCompletion).set("backoffLimitPerIndex", 0)
	}
	graceful := func(m *manifest) *manifest {
		m.leader.Annotations = map[string]string{sandbox.TermExitCode: "0"}
		return m.script(sandbox.TermExitCode, "0")
	}
	DescribeTable("a job", func(f *form, shape func(*manifest) *manifest) {
		w := newWorld(3)
		j := shape(f.of(w, "sturdy", 2, 8)).start()
		w.drain(w.nodes[0])
		Eventually(j.workerNodes).Should(ConsistOf(w.nodes[1:]))
		attempt := j.await(v1.GangRunning, v1.ReasonRunning).Attempts
		j.setPaused(true)
		j.await(v1.GangPaused, v1.ReasonPaused)
		j.setPaused(false)
		Expect(j.awaitAttempt(attempt + 1).workers()).To(HaveLen(2))
		j.finish()
		Expect(j.awaitSuccess().Failures).To(BeZero())
	},
		Entry("that fails on any exit code", jobForm, func(m *manifest) *manifest { return m.set("podFailurePolicy", ruled("FailJob")) }),
		Entry("with no retry for an index", jobForm, perIndex),
		Entry("that fails an index on any exit code", jobForm, func(m *manifest) *manifest { return perIndex(m).set("podFailurePolicy", ruled("FailIndex")) }),
		Entry("that one pod's success completes", jobForm, func(m *manifest) *manifest {
			return graceful(m).set("completionMode", batchv1.IndexedCompletion).
				set("successPolicy", batchv1.SuccessPolicy{Rules: []batchv1.SuccessPolicyRule{{SucceededCount: new(int32(1))}}})
		}),
		Entry("that exits with 0 when told to: a Job", jobForm, graceful),
		Entry("that exits with 0 when told to: an MPIJob", mpiJobForm, graceful),
		Entry("that exits with 0 when told to: a PyTorchJob", pyTorchForm, graceful),
		Entry("that exits with 0 when told to: a JobSet", jobSetForm, graceful),
		Entry("that exits with 0 when told to: a wrapper", wrapperForm, graceful),
		Entry("that fails on any exit code, in a wrapper", wrapperForm, func(m *manifest) *manifest {
			return m.wrap(m.world.job("sturdy", 2, 8).set("podFailurePolicy", ruled("FailJob")))
		}),
	)
})

var _ = Describe("A job's own status", func() {
	forEach([]*form{mpiV1Form, pyTorchForm, tfForm, jobSetForm}, func(newJob kind) {
		It("shows Failed only when no retry is left", Serial, func() {
			w := newWorld(1, func(queue *v1.QueueSpec) { queue.Lifecycle.BackoffLimit = new(int32(1)) })
			j := newJob(w, "retried", 1, 8).start()
			withoutManager(func() {
				w.exit(j.workers()[0], 1)
				Eventually(j.conditions).Should(And(HaveKey("AttemptFailed"), Not(HaveKey("Failed"))))
			})
			Expect(j.awaitAttempt(2).conditions()).NotTo(HaveKey(HaveSuffix("Failed")))
			w.exit(j.workers()[0], 1)
			j.awaitFailure(v1.ReasonBackoffLimitExceeded)
		})
	})

	It("has its failed indexes told by `why`, with no placeholder", func() {
		w := newWorld(1)
		j := w.job("sweep", 2, 1).set("completionMode", batchv1.IndexedCompletion).set("backoffLimitPerIndex", 0).start()
		w.exit(j.workers()[1], 1)
		Eventually(j.status).Should(HaveField("FailedIndexes", "1"))
		Expect(w.admin().batch("why", "job/sweep")).To(And(MatchRegexp(`Failed indexes:? +1`), Not(ContainSubstring("214748364"))))
	})
})
