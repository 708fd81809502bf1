package integration

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/install/backup"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

var _ = Describe("A backup", func() {
	It("keeps the Queues, the counts and the usage in a new cluster", Serial, Label("long"), func(ctx context.Context) {
		old := uncheckedSandbox(ctx, sandbox.Options{})
		Expect(old.InstallAppWrappers(ctx, "")).To(Succeed())
		Expect(old.StartManager(ctx)).Error().NotTo(HaveOccurred())
		w := newWorld(2, gpuLimit(12))
		const claim = `{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data, labels: {%s}}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`
		jobs := func() []*manifest {
			return []*manifest{
				w.job("failed", 1, 1).set("backoffLimit", 0), w.job("runs", 1, 8).annotate(v1.OnPodFailureAnnotation, "Requeue"), w.job("waits", 1, 8), w.job("done", 1, 1),
				wrapperForm.of(w, "writer", 1, 0).wrap(fmt.Sprintf(claim, ""), w.job("writer", 1, 0)),
			}
		}
		done := jobs()[3].start()
		done.finish()
		done.awaitSuccess()
		failed, runs := jobs()[0].start(), jobs()[1].start()
		failed.crash()
		runs.crash()
		failed.awaitFailure(v1.ReasonBackoffLimitExceeded)
		runs.awaitAttempt(2)
		jobs()[2].submit().await(v1.GangQueued, v1.ReasonQueueFull)
		jobs()[4].start()
		labels, err := w.kubectl("", "get", "pvc", "data", "--output=jsonpath={.metadata.labels}")
		Expect(err).NotTo(HaveOccurred())
		usage := func() string { return w.admin().batch("usage", "--by=queue", "--output=csv") }
		Eventually(usage).Should(ContainSubstring("nvidia.com/gpu"))
		ran, pool := runs.status().ActiveSeconds, w.queue().Spec.NodeSelector.MatchLabels

		saved, err := old.Run(ctx, "batch-lifecycle", "", "backup")
		file := filepath.Join(GinkgoT().TempDir(), "backup.json")
		Expect(err, os.WriteFile(file, []byte(saved), 0o600)).To(Succeed())
		var before backup.Backup
		Expect(json.Unmarshal([]byte(saved), &before)).To(Succeed())

		By("restoring the namespace and the jobs, as another tool would, and then the backup")
		fresh := uncheckedSandbox(ctx, sandbox.Options{})
		Expect(fresh.Kubectl(ctx, "", "create", "namespace", w.name)).Error().NotTo(HaveOccurred())
		Expect(fresh.AddNode(ctx, w.nodes[0], 8, pool)).To(Succeed())
		Expect(fresh.InstallAppWrappers(ctx, "")).To(Succeed())
		w.apply(fmt.Sprintf(claim, strings.Trim(labels, "{}")))
		var again []*job
		for _, m := range jobs() {
			again = append(again, m.submit())
		}
		Expect(fresh.Run(ctx, "batch-lifecycle", "", "restore", file)).To(HaveSuffix("left 0 as they were.\n"))
		Expect(fresh.Run(ctx, "batch-lifecycle", "", "restore", file)).To(HavePrefix("Created 0 objects"))
		var records v1.ClusterUsageRecordList
		Expect(cluster.List(ctx, &records)).To(Succeed())
		Expect(records.Items).To(HaveLen(len(before.ClusterUsageRecords.Items)))
		Expect(records.Items[0].Usage).To(BeComparableTo(before.ClusterUsageRecords.Items[0].Usage))

		Expect(fresh.StartManager(ctx)).Error().NotTo(HaveOccurred())
		Expect(again[0].awaitFailure(v1.ReasonBackoffLimitExceeded)).To(And(HaveField("Attempts", int32(1)), HaveField("Failures", int32(1))))
		Expect(again[1].awaitAttempt(3).status()).To(And(HaveField("Failures", int32(1)), HaveField("ActiveSeconds", BeNumerically(">=", ran))))
		again[2].await(v1.GangQueued, v1.ReasonQueueFull)
		Expect(again[3].status()).To(And(be(v1.GangSucceeded, v1.ReasonCompleted), HaveField("Attempts", int32(1))))
		Expect(again[3].conditions()).NotTo(HaveKey(HavePrefix("Fail")))
		Expect(again[3].allPods()).To(BeEmpty())
		again[4].awaitAttempt(2)
		Eventually(w.userWith("view").batch).WithArguments("usage").Should(ContainSubstring("nvidia.com/gpu"))
	})
})
