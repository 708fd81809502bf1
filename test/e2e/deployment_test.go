package e2e

import (
	"context"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

var _ = It("holds a Deployment at its queue's limit, rolls out a new image, and has it give way to a guaranteed MPIJob", func(ctx context.Context) {
	_, err := cluster.Kubectl(ctx, `
{apiVersion: batchlifecycle.dev/v1, kind: Queue, metadata: {name: serving}, spec: {limit: {example.com/slot: 2}, preemption: {minRuntimeSeconds: 0}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: servers, labels: {batchlifecycle.dev/queue: serving}}
spec:
  replicas: 3
  selector: {matchLabels: {app: servers}}
  template:
    metadata: {labels: {app: servers}}
    spec:
      terminationGracePeriodSeconds: 1
      containers: [{name: main, image: `+busyboxImage+`, imagePullPolicy: IfNotPresent, command: [sleep, "3600"], resources: {limits: {example.com/slot: 1}}}]
`, "apply", "--namespace="+namespace, "--filename=-")
	Expect(err).NotTo(HaveOccurred())
	servers := func() []corev1.Pod {
		var list corev1.PodList
		Expect(cluster.List(ctx, &list, client.InNamespace(namespace), client.MatchingLabels{"app": "servers"})).To(Succeed())
		return list.Items
	}
	runs, gated := HaveField("Status.Phase", corev1.PodRunning), HaveField("Spec.SchedulingGates", HaveLen(1))
	Eventually(servers).Should(ConsistOf(runs, runs, gated))

	kubectl("scale", "--namespace="+namespace, "deployment/servers", "--replicas=2")
	kubectl("set", "image", "--namespace="+namespace, "deployment/servers", "main="+mpiImage)
	newer := And(runs, HaveField("Spec.Containers", ConsistOf(HaveField("Image", mpiImage))))
	Eventually(func() []corev1.Pod {
		serving := slices.DeleteFunc(servers(), func(pod corev1.Pod) bool {
			return pod.Status.Phase != corev1.PodRunning || pod.DeletionTimestamp != nil
		})
		Expect(len(serving)).To(BeNumerically(">=", 2), "the rollout has caused downtime")
		return servers()
	}).Should(ConsistOf(newer, newer))

	kubectl("patch", "queue", "e2e", "--type=merge", `--patch={"spec": {"guaranteed": {"example.com/slot": 2}}}`)
	DeferCleanup(func() { kubectl("patch", "queue", "e2e", "--type=merge", `--patch={"spec": {"guaranteed": null}}`) })
	owed := job{Name: "owed", Pods: 2, Script: sleeper, Launcher: "sleep 5"}.submit().awaitAttempt(1)
	Expect(servers()).To(ConsistOf(runs, gated))
	owed.await("Succeeded")
	Eventually(servers).Should(ConsistOf(newer, newer))
	Expect(owed.status().Phase).To(Equal(v1.GangSucceeded))
})
