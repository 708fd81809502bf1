package integration

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

var _ = Describe("batch-lifecycle sweep", func() {
	sweep := func(w *world, flags ...string) (string, error) {
		return cluster.Run(w.ctx, "batch-lifecycle", "", append([]string{"sweep", "--namespace=" + w.name}, flags...)...)
	}

	It("goes through every page, and prints JSON", func() {
		const many = 260
		w := newWorld(0)
		for i := range many {
			w.create(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: fmt.Sprint("old-", i), Labels: map[string]string{"scratch": ""}}})
		}
		output, err := sweep(w, "--kind=configmap", "--selector=scratch", "--max-age=0s", "--include-unfinished", "--output=json", "--rate=1000")
		Expect(err).NotTo(HaveOccurred())
		var report v1.SweepRun
		Expect(json.Unmarshal([]byte(withoutProgress(output)), &report)).To(Succeed())
		Expect(report).To(And(HaveField("Deleted", int32(many)), HaveField("Jobs", HaveLen(many))))
		Expect(w.kubectl("", "get", "configmaps", "--selector=scratch", "--output=name")).To(BeEmpty())
	})

	It("goes on past a job that can't be deleted, and exits with an error", func() {
		w := newWorld(1)
		w.apply(`---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, metadata: {name: WORLD}, spec: {
  matchConstraints: {resourceRules: [{apiGroups: [batch], apiVersions: [v1], resources: [jobs], resourceNames: [audited], operations: [DELETE]}]},
  validations: [{expression: "false", message: it is under audit}]}}
---
{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: WORLD}, spec: {policyName: WORLD, validationActions: [Deny]}}`)
		audited, plain := w.job("audited", 1, 1).succeedsAfter("100ms").submit(), w.job("plain", 1, 1).succeedsAfter("100ms").submit()
		audited.awaitSuccess()
		plain.awaitSuccess()
		Eventually(func() error { return cluster.Delete(w.ctx, audited.object, client.DryRunAll) }).ShouldNot(Succeed())

		Expect(sweep(w, "--kind=Job", "--ttl-after-finished=0s", "--dry-run")).To(HaveSuffix("2 jobs seen, 2 would be deleted, 0 spared, 0 refused.\n"))
		output, err := sweep(w, "--kind=Job", "--ttl-after-finished=0s")
		Expect(err).To(MatchError(ContainSubstring("1 job could not be deleted")))
		Expect(output).To(And(MatchRegexp(`job/audited +Refused .*it is under audit`), MatchRegexp(`job/plain +Deleted +finished at`)))
	})

	DescribeTable("names a bad flag", func(flags, cause string) {
		_, err := cluster.Run(context.Background(), "batch-lifecycle", "", append([]string{"sweep", "--dry-run"}, strings.Fields(flags)...)...)
		Expect(err).To(MatchError(ContainSubstring(cause)))
	},
		Entry("with no age", "--kind=Job", "[max-age ttl-after-finished ttl-after-failed] is required"),
		Entry("with an age in days", "--kind=Job --max-age=7d", "such as 168h"),
		Entry("with an unknown kind", "--kind=Jobs --max-age=1h", "no namespaced kind of that name"),
		Entry("with an ambiguous kind", "--kind=Event --max-age=1h", `it could be "Event." or "Event.events.k8s.io"`),
	)

	It("runs as its CronJob does, on an older cluster with none of our CRDs", Serial, func(ctx context.Context) {
		own := ownSandbox(ctx, sandbox.Options{EmulatedVersion: "1.35", Bare: true})
		Expect(own.Install(ctx, "--filename=bin/crds/mpijob-v2beta1.yaml"), own.Install(ctx, "--kustomize=manifests/sweep")).To(Succeed())
		w := &world{ctx: ctx, name: metav1.NamespaceDefault}
		j := w.mpiJob("ancient", 1, 1).annotate(v1.OwnBackoffLimitAnnotation, "").submit()
		Expect(own.Status().Patch(ctx, j.object.DeepCopy(), client.RawPatch("application/merge-patch+json",
			[]byte(`{"status": {"completionTime": "2020-01-02T00:00:00Z", "conditions": [{"type": "Succeeded", "status": "True"}]}}`)))).To(Succeed())
		Expect(own.Backdate(ctx, j.object, j.object.GetCreationTimestamp().AddDate(-10, 0, 0))).To(Succeed())
		Eventually(func() metav1.Time { return j.read().GetCreationTimestamp() }).ShouldNot(Equal(j.object.GetCreationTimestamp()))

		var cron batchv1.CronJob
		Expect(own.Get(ctx, client.ObjectKey{Namespace: "batch-lifecycle-sweep", Name: "sweep"}, &cron)).To(Succeed())
		pod := cron.Spec.JobTemplate.Spec.Template.Spec
		kubeconfig, err := own.KubeconfigOf(ctx, cron.Namespace, pod.ServiceAccountName)
		Expect(err).NotTo(HaveOccurred())
		Expect(own.Run(ctx, "batch-lifecycle", "", append(pod.Containers[0].Args, "--kubeconfig="+kubeconfig)...)).To(MatchRegexp(`mpijob/ancient +Deleted`))
	})
})

// withoutProgress drops the lines that went to standard error.
func withoutProgress(output string) string {
	return regexp.MustCompile(`So far: .*\n`).ReplaceAllString(output, "")
}
