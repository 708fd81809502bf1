package integration

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clocktesting "k8s.io/utils/clock/testing"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/retention"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// retain creates a policy for the world's namespace, and returns a function that reads its status.
func (w *world) retain(spec v1.RetentionSpec) func() v1.RetentionStatus {
	GinkgoHelper()
	spec.NamespaceSelector = &metav1.LabelSelector{MatchLabels: map[string]string{corev1.LabelMetadataName: w.name}}
	policy := &v1.RetentionPolicy{ObjectMeta: metav1.ObjectMeta{GenerateName: w.name}, Spec: spec}
	w.create(policy)
	DeferCleanup(func() { w.remove(policy) })
	return statusOf(policy)
}

func statusOf(policy *v1.RetentionPolicy) func() v1.RetentionStatus {
	return func() v1.RetentionStatus {
		GinkgoHelper()
		latest := &v1.RetentionPolicy{}
		Expect(cluster.Get(context.Background(), client.ObjectKeyFromObject(policy), latest)).To(Succeed())
		return latest.Status
	}
}

// swept words a status's jobs as "name: outcome: message".
func swept(matchers ...any) OmegaMatcher {
	return WithTransform(func(status v1.RetentionStatus) (lines []string) {
		if status.LastRun != nil {
			for _, job := range status.LastRun.Jobs {
				lines = append(lines, fmt.Sprintf("%s: %s: %s", job.Name, job.Outcome, job.Message))
			}
		}
		return lines
	}, ConsistOf(matchers...))
}

func (j *job) exists() bool {
	GinkgoHelper()
	err := cluster.Get(j.ctx, client.ObjectKeyFromObject(j.object), j.object.DeepCopy())
	Expect(client.IgnoreNotFound(err)).To(Succeed())
	return !apierrors.IsNotFound(err)
}

// unmanaged takes the queue off a job, and keeps its pods in the world's pool.
func (m *manifest) unmanaged() *manifest {
	m.meta.Labels = nil
	return m.inPool()
}

func (j *job) awaitOwnEnd() {
	GinkgoHelper()
	Eventually(j.conditions).Should(Or(HaveKey("Complete"), HaveKey("Succeeded"), HaveKey("Failed")))
}

var (
	atOnce   = new(int32(0))
	inAnHour = new(int32(3600))
)

var _ = Describe("A RetentionPolicy", func() {
	forEach(slices.DeleteFunc(slices.Clone(forms), func(f *form) bool { return f.endless }), func(newJob kind) {
		It("deletes a job with its pods as it falls due, and no sooner", func() {
			w := newWorld(1)
			j := newJob(w, "swept", 1, 8).withBarePods().start()
			status := w.retain(v1.RetentionSpec{Kinds: []string{j.form.kind}, TTLSecondsAfterFinished: atOnce})
			Eventually(status).Should(HaveField("Conditions", ConsistOf(HaveField("Reason", "Active"))))
			j.awaitAttempt(1).finish()
			Eventually(status).Should(swept(HavePrefix("swept: Deleted: finished at")))
			Eventually(w.gangs).Should(BeEmpty())
			Eventually(j.allPods).Should(BeEmpty())
		})
	})

	It("spares what is kept, unfinished, part of another job, or between attempts", func() {
		w := newWorld(2, func(queue *v1.QueueSpec) { queue.Lifecycle.RetryDelaySeconds = inAnHour })
		old := w.job("old", 1, 0).unmanaged().succeedsAfter("100ms").submit()
		kept := w.job("kept", 1, 0).unmanaged().annotate(v1.KeepAnnotation, "yes").succeedsAfter("100ms").submit()
		parent := w.mpiJob("parent", 1, 1).succeedsAfter("100ms").submit()
		w.job("running", 1, 1).start()
		retrying := tfForm.of(w, "retrying", 1, 1).start()
		old.awaitOwnEnd()
		kept.awaitOwnEnd()
		parent.awaitSuccess()

		status := w.retain(v1.RetentionSpec{Kinds: []string{"job", "TFJob.kubeflow.org"}, MaxAgeSeconds: atOnce})
		Eventually(status).Should(swept(HavePrefix("old: Deleted: created at"), "kept: Spared: it has batchlifecycle.dev/keep",
			"parent-launcher: Spared: it is part of MPIJob parent", "running: Spared: it has not finished", "retrying: Spared: it has not finished"))
		w.exit(retrying.workers()[0], 1)
		retrying.await(v1.GangBackoff, v1.ReasonMemberFailed)
		w.job("later", 1, 0).unmanaged().succeedsAfter("1s").submit()
		Eventually(status).Should(HaveField("LastRun.Deleted", int32(2)))
		Expect(retrying.exists()).To(BeTrue())

		Eventually(w.retain(v1.RetentionSpec{Kinds: []string{"TFJob"}, MaxAgeSeconds: atOnce, IncludeUnfinished: true})).Should(swept(HavePrefix("retrying: Deleted")))
	})

	It("takes a managed job's end from its Gang, though its operator has given up", Serial, func() {
		w := newWorld(1)
		j := tfForm.of(w, "revivable", 1, 1).start()
		withoutManager(func() {
			w.exit(j.workers()[0], 1)
			Eventually(j.conditions).Should(HaveKey("AttemptFailed"))
			Expect(cluster.Run(w.ctx, "batch-lifecycle", "", "sweep", "--kind=TFJob", "--ttl-after-finished=0s", "--namespace="+w.name)).To(ContainSubstring("1 job seen, 0 deleted"))
		})
		j.awaitAttempt(2)
	})

	It("keeps failures longer, goes by its selector, and deletes nothing in a dry run", func() {
		w := newWorld(1)
		labelled := func(m *manifest) *job {
			m.meta.Labels["team"] = "vision"
			return m.submit()
		}
		good, bad := labelled(w.job("good", 1, 1).succeedsAfter("100ms")), labelled(w.job("bad", 1, 1).set("backoffLimit", 0).crashes(1))
		w.job("other", 1, 1).succeedsAfter("100ms").submit().awaitSuccess()
		good.awaitSuccess()
		bad.awaitFailure(v1.ReasonBackoffLimitExceeded)
		Eventually(w.retain(v1.RetentionSpec{
			Kinds: []string{"Job"}, TTLSecondsAfterFinished: atOnce, TTLSecondsAfterFailed: inAnHour, DryRun: true,
			Selector: &metav1.LabelSelector{MatchLabels: map[string]string{"team": "vision"}},
		})).Should(swept(HavePrefix("good: WouldDelete")))
		Expect(good.exists()).To(BeTrue())
	})

	It("sweeps another kind once an admin allows it, but no child that a live owner would create again", func() {
		w := newWorld(1)
		w.apply("---\n" + replicated("Deployment", "servers", 0))
		Eventually(func() (string, error) { return w.kubectl("", "get", "replicasets", "--output=name") }).ShouldNot(BeEmpty())
		w.apply(`{"apiVersion": "v1", "kind": "PodTemplate", "metadata": {"name": "stale"}, "template": {"spec": {"containers": [{"name": "main", "image": "simulated"}]}}}`)
		everything := v1.RetentionSpec{Kinds: []string{"ReplicaSet", "PodTemplate"}, MaxAgeSeconds: atOnce, IncludeUnfinished: true}
		Eventually(w.retain(everything)).Should(And(swept(HaveSuffix("Spared: its owner, Deployment servers, may create it again")),
			HaveField("Conditions", ConsistOf(And(HaveField("Reason", "SweepFailed"), HaveField("Message", ContainSubstring(`cannot list resource "podtemplates"`)))))))

		w.apply(`{"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "ClusterRole", "metadata": {"name": "WORLD", "labels": {"batchlifecycle.dev/aggregate-to-sweepable": "true"}},
			"rules": [{"apiGroups": [""], "resources": ["podtemplates"], "verbs": ["get", "list", "watch", "delete"]}]}`)
		Eventually(func() (string, error) {
			return w.kubectl("", "auth", "can-i", "delete", "podtemplates", "--as=system:serviceaccount:batch-lifecycle:batch-lifecycle")
		}).Should(HavePrefix("yes"))
		everything.Kinds = everything.Kinds[1:]
		Eventually(w.retain(everything)).Should(swept(HavePrefix("stale: Deleted")))
	})

	DescribeTable("reports", func(spec v1.RetentionSpec, reason, cause string) {
		spec.Kinds, spec.MaxAgeSeconds = append(spec.Kinds, "Job"), inAnHour
		Eventually(newWorld(0).retain(spec)).Should(HaveField("Conditions", ConsistOf(And(HaveField("Reason", reason), HaveField("Message", ContainSubstring(cause))))))
	},
		Entry("a bad cron line", v1.RetentionSpec{Schedule: "0 25 * * *"}, "Invalid", "schedule: end of range (25)"),
		Entry("a bad time zone", v1.RetentionSpec{Schedule: "@daily", TimeZone: "Mars/Olympus"}, "Invalid", `timeZone: "Mars/Olympus"`),
		Entry("an unknown kind", v1.RetentionSpec{Kinds: []string{"MPIJobs"}, Schedule: "@yearly"}, "UnknownKind", `"MPIJobs" can't be swept`),
		Entry("a cluster-scoped kind", v1.RetentionSpec{Kinds: []string{"Node"}}, "UnknownKind", "no namespaced kind"),
	)

	It("is refused with no age", func(ctx context.Context) {
		policy := &v1.RetentionPolicy{ObjectMeta: metav1.ObjectMeta{Name: "ageless"}, Spec: v1.RetentionSpec{Kinds: []string{"Job"}}}
		Expect(cluster.Create(ctx, policy)).To(MatchError(ContainSubstring("set at least one of")))
	})

	DescribeTable("deletes exactly the MPIJobs older than 7 days at midnight, by a stepped clock", Serial, Label("long"), func(ctx context.Context, f *form) {
		const day = 24 * time.Hour
		own := ownSandbox(ctx, sandbox.Options{})
		if f == mpiV1Form {
			Expect(own.StartOperators(ctx, "MPIJob")).To(Succeed())
		} else {
			Expect(own.StartMPIOperator(ctx)).To(Succeed())
		}
		policy := &v1.RetentionPolicy{}
		Expect(own.Kubectl(ctx, "", "apply", "--filename=examples/retention.yaml")).Error().NotTo(HaveOccurred())
		Expect(own.Get(ctx, client.ObjectKey{Name: "old-mpijobs"}, policy)).To(Succeed())
		midnight := policy.CreationTimestamp.Truncate(day).Add(day)

		ages := map[*job]time.Duration{}
		for range 3 {
			w := newWorld(1)
			for name, age := range map[string]time.Duration{"older": 7*day + time.Second, "younger": 7*day - time.Second} {
				ages[f.of(w, name, 1, 1).unmanaged().succeedsAfter("100ms").submit()] = age
			}
		}
		for j, age := range ages {
			j.awaitOwnEnd()
			Eventually(func() time.Time {
				Expect(own.Backdate(ctx, j.object, midnight.Add(-age))).To(Succeed())
				return j.read().GetCreationTimestamp().Time
			}).Should(BeTemporally("==", midnight.Add(-age)))
			// They really ended a moment ago, which is in the future if midnight has just passed.
			ended := fmt.Sprintf(`{"status": {"completionTime": %[1]q, "conditions": [{"type": "Succeeded", "status": "True", "lastTransitionTime": %[1]q}]}}`,
				midnight.Add(-day).UTC().Format(time.RFC3339))
			Expect(own.Status().Patch(ctx, j.object.DeepCopy(), client.RawPatch("application/merge-patch+json", []byte(ended)))).To(Succeed())
		}

		clock, status := clocktesting.NewFakeClock(midnight.Add(-time.Second)), statusOf(policy)
		sweeper, err := retention.NewSweeper(own.Config, clock, retention.DefaultRate)
		Expect(err).NotTo(HaveOccurred())
		enforce := func() (stop func()) {
			Expect(own.Get(ctx, client.ObjectKeyFromObject(policy), policy)).To(Succeed())
			enforcing, cancel := context.WithCancel(ctx)
			done := make(chan struct{})
			go func() { defer close(done); sweeper.Enforce(enforcing, policy) }()
			Eventually(clock.HasWaiters).Should(BeTrue())
			return func() { cancel(); <-done }
		}
		stop := enforce()
		Expect(status()).To(And(HaveField("LastRun", BeNil()), HaveField("NextRunAt.Time", BeTemporally("==", midnight))))

		clock.Step(time.Second)
		Eventually(status).Should(HaveField("NextRunAt.Time", BeTemporally("==", midnight.Add(day))))
		stop()
		Expect(status().LastRun.Deleted).To(BeEquivalentTo(3))
		for j, age := range ages {
			Expect(j.exists()).To(Equal(age < 7*day))
			Eventually(j.allPods).Should(WithTransform(func(pods []corev1.Pod) bool { return len(pods) > 0 }, Equal(age < 7*day)))
		}

		By("making three missed runs up with one")
		clock.Step(3*day + time.Hour)
		enforce()()
		Expect(status()).To(And(HaveField("LastRun.Deleted", int32(3)), HaveField("NextRunAt.Time", BeTemporally("==", midnight.Add(4*day)))))
	}, Entry("of v2beta1", mpiJobForm), Entry("of v1", mpiV1Form))
})

var _ = Describe("A TTL of 10 s", Serial, func() {
	DescribeTable("fires at its time, and not at some later scan", Label("field"), func(restart bool) {
		w := newWorld(1)
		w.retain(v1.RetentionSpec{Kinds: []string{"Job"}, TTLSecondsAfterFinished: new(int32(10))})
		due := map[*job]time.Time{}
		for _, j := range []*job{w.job("by-policy", 1, 1).start(), w.mpiJob("by-its-own", 1, 1).set("ttlSecondsAfterFinished", 10).start()} {
			due[j] = time.Time{}
		}
		for j := range due {
			j.finish()
		}
		for j := range due {
			due[j] = j.awaitSuccess().FinishedAt.Add(10 * time.Second)
		}
		if restart {
			withoutManager(func() {})
		}
		serving := time.Now() // A busy machine may take longer than the TTL to start a manager.
		var late []string
		Eventually(func() int {
			for j, at := range due {
				if !j.exists() {
					Expect(time.Since(at)).To(BeNumerically(">=", 0), j.object.GetName())
					Expect(min(time.Since(at), time.Since(serving))).To(BeNumerically("<", 20*time.Second), j.object.GetName())
					late = append(late, time.Since(at).String())
					delete(due, j)
				}
			}
			return len(due)
		}).Should(BeZero())
		AddReportEntry("late by", strings.Join(late, ", "), ReportEntryVisibilityFailureOrVerbose)
	}, Entry("on an idle cluster", false), Entry("across a restart of the manager", true))
})
