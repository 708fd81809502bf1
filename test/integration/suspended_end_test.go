package integration

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// The Job controller may count a pod only after it has suspended the Job, and has cleared its start time.
var _ = Describe("A Job that meets its end while it is suspended", func() {
	const (
		failed    = `{"failed": 1, "conditions": [{"type": "FailureTarget", "status": "True", "reason": "BackoffLimitExceeded"}]}`
		succeeded = `{"succeeded": 1}`
	)
	// endWhilePaused pauses a job that has one Job, and writes into that Job's status what its controller would.
	endWhilePaused := func(j *job, status string) {
		GinkgoHelper()
		j.setPaused(true)
		j.await(v1.GangPaused, v1.ReasonPaused)
		var jobs batchv1.JobList
		Eventually(func() ([]batchv1.Job, error) {
			err := cluster.List(j.ctx, &jobs, client.InNamespace(j.name))
			return jobs.Items, err
		}).Should(ConsistOf(HaveField("Status.StartTime", BeNil())))
		Expect(j.kubectl("", "patch", "job", jobs.Items[0].Name, "--subresource=status", "--type=merge",
			fmt.Sprintf(`--patch={"status": %s}`, status))).Error().NotTo(HaveOccurred())
	}

	DescribeTable("finishes", func(status, condition string) {
		j := newWorld(1).job("late", 1, 1).start()
		endWhilePaused(j, status)
		Eventually(j.conditions).Should(HaveKey(condition))
	}, Entry("as failed", failed, "Failed"), Entry("as complete", succeeded, "Complete"))

	forEach([]*form{jobSetForm, trainJobForm}, func(newJob kind) {
		It("runs again at no cost if it has failed", func() {
			j := newJob(newWorld(1), "late", 1, 1).set("backoffLimit", 0).start()
			endWhilePaused(j, failed)
			j.setPaused(false)
			Expect(j.awaitAttempt(2).status().Failures).To(BeZero())
		})
	})
})
