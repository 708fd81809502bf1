package e2e

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

const driverImage = "example-driver:e2e"

var _ = It("On kind, with a DRA driver, gives a gang its devices, and takes them by one preemption", func(ctx context.Context) {
	run("docker", "build", "--tag="+driverImage, "--file=testdata/driver.Dockerfile", bin+"e2e")
	run(bin+"kind", "load", "docker-image", "--name="+clusterName, driverImage)
	kubectl("apply", "--filename=test/e2e/testdata/driver.yaml")
	kubectl("rollout", "status", "--timeout=4m", "--namespace=kube-system", "daemonset/example-driver")
	_, err := cluster.Kubectl(ctx, `{apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: {name: both},
  spec: {spec: {devices: {requests: [{name: gpus, exactly: {deviceClassName: gpu.example.com, count: 2}}]}}}}`, "apply", "--namespace="+namespace, "--filename=-")
	Expect(err).NotTo(HaveOccurred())
	expectDevices := func(j job) {
		GinkgoHelper()
		Expect(j.pods("")).To(HaveLen(j.Pods))
		prepared := kubectl("logs", "--namespace=kube-system", "--selector=app=example-driver", "--tail=-1")
		for _, pod := range j.pods("") {
			for _, device := range []string{"gpu-0", "gpu-1"} {
				Expect(prepared).To(ContainSubstring("prepared %s/%s for %s", pod.Spec.NodeName, device, pod.UID))
			}
		}
	}

	first := job{Name: "first", Pods: 3, Claims: "both", Script: sleeper}.submit().awaitAttempt(1)
	expectDevices(first)
	Expect(first.gang().Spec.PodSets[0].Claims).To(ConsistOf(HaveField("Charge", HaveLen(1))))

	urgent := job{Name: "urgent", Pods: 2, Claims: "both", Priority: "urgent", Script: "exit 0"}.submit()
	urgent.await("Complete")
	expectDevices(urgent)
	Eventually(urgent.status).Should(And(HaveField("Phase", v1.GangSucceeded), HaveField("Attempts", int32(1))))

	expectDevices(first.awaitAttempt(2))
	Expect(first.status()).To(And(HaveField("Preemptions", int32(1)), HaveField("Failures", BeZero())))
})
