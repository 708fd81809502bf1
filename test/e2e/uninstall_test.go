package e2e

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// No other spec can run after this one, so it has the lowest priority.
var _ = It("releases and uninstalls under running and waiting jobs, and their namespace then deletes", SpecPriority(-1), func(ctx context.Context) {
	mpi := job{Name: "mpi", Pods: 1, Retries: 2, Script: sleeper, Launcher: sleeper}.submit().awaitAttempt(1)
	batch := job{Name: "batch", Pods: 2, Retries: 3, Deadline: 9000, Script: sleeper}.submit().awaitAttempt(1)
	waiting := job{Name: "waiting", Pods: 1, Script: "true"}.submit()
	Eventually(waiting.status).Should(HaveField("Reason", v1.ReasonNoRoom))
	before := incarnations(pods())

	Expect(cluster.Run(ctx, "batch-lifecycle", "", "release")).To(And(MatchRegexp(`job/waiting +held`), MatchRegexp(`mpijob/mpi +running`)))
	kubectl("delete", "--kustomize=manifests", "--ignore-not-found", "--timeout=4m")
	Expect(incarnations(pods())).To(Equal(before))
	Expect(kubectl("get", "jobs", "--namespace="+namespace, "--output=jsonpath={range .items[*]}{.metadata.name} {.spec.backoffLimit} {.spec.activeDeadlineSeconds};{end}")).
		To(Equal("batch 3 9000;mpi-launcher 2 ;waiting 0 ;"))

	By("letting the default scheduler take over")
	kubectl("delete", "pod", "--namespace="+namespace, batch.pods("")[0].Name)
	Eventually(batch.pods).WithArguments("").Should(ContainElement(And(
		HaveField("Spec.SchedulerName", corev1.DefaultSchedulerName), HaveField("Status.Phase", corev1.PodRunning))))
	kubectl("delete", "mpijob", "--namespace="+namespace, mpi.Name)
	kubectl("patch", "job", "--namespace="+namespace, waiting.Name, `--patch={"spec": {"suspend": false}}`)
	waiting.await("Complete")
	kubectl("delete", "namespace", namespace, "--timeout=4m")
})
