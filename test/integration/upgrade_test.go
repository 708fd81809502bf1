package integration

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

var sampleFile = flag.String("record-samples", "", "write what this version stores to a file, for later versions to carry on from")

// sampled are the kinds whose stored objects are kept. Operators make the others again.
const (
	sampledInCluster = "priorityclasses,nodes,queues,retentionpolicies,flavors,jobkinds,noderecords,nodereservations,clusterusagerecords"
	sampled          = "jobs,mpijobs,pytorchjobs,tfjobs,jobsets,podgroups,appwrappers.v1beta2.workload.codeflare.dev,trainingruntimes,trainjobs," +
		"rayjobs,rayclusters,pods,gangs,planrequests,usagerecords"
)

// furnish gives the world what no job of its own Queue needs: a Flavor, a NodeReservation, a JobKind, a sweep and a dependent job.
func furnish(w *world) {
	flavor := w.addFlavor("new", 1)
	queue := w.child("flavored", v1.QueueSpec{Flavors: []v1.FlavorQuota{{Name: flavor, Limit: fixture.GPUs(8)}}, LimitPerUser: fixture.GPUs(8)})
	sweepForm.of(w, "sweep", 1, 8).priority("high").in(queue.Name).start()
	w.job("dependent", 1, 1).after("queued").submit().await(v1.GangQueued, v1.ReasonDependency)
	reservation := w.reservation(100*365*24*time.Hour, time.Hour, w.name, w.nodes[0])
	w.create(reservation)
	Eventually(w.statusOf(reservation)).ShouldNot(BeZero())
	Expect(w.kubectl("", "apply", "--filename=examples/kinds/xgboostjob.yaml")).Error().NotTo(HaveOccurred())
}

// phased gives the world a job in each phase but Running, named for it, and a preemptor.
func phased(w *world) {
	w.job("succeeded", 1, 1).succeedsAfter("100ms").submit().awaitSuccess()
	w.job("failed", 1, 1).set("backoffLimit", 0).crashes(1).submit().awaitFailure(v1.ReasonBackoffLimitExceeded)
	paused := w.job("paused", 1, 1).start()
	paused.setPaused(true)
	paused.await(v1.GangPaused, v1.ReasonPaused)
	starting := w.job("starting", 1, 1).pods(gated).priority("high").submit()
	Eventually(starting.workers).Should(HaveLen(1))

	stopping := w.job("stopping", 1, 8).hangsFor(3600).start()
	backoff := w.mpiJob("backoff", 1, 1).start()
	w.job("preempting", 1, 8).priority("medium").submit().await(v1.GangQueued, v1.ReasonPreempting)
	stopping.await(v1.GangStopping, v1.ReasonPreempted)
	w.job("queued", 1, 8).submit().await(v1.GangQueued, v1.ReasonNoRoom)
	w.exit(backoff.workers()[0], 1)
	backoff.await(v1.GangBackoff, v1.ReasonMemberFailed)
}

var _ = It("records samples of what this version stores", Label("samples"), func(ctx context.Context) {
	Expect(*sampleFile).NotTo(BeEmpty(), "run `make samples`")
	own := uncheckedSandbox(ctx, sandbox.Options{})
	forms := installKinds(ctx, own, false)
	manager, err := own.StartManager(ctx)
	Expect(err).NotTo(HaveOccurred())
	Expect(cluster.Create(ctx, &v1.Queue{ObjectMeta: metav1.ObjectMeta{Name: "root"}})).To(Succeed())
	w := newWorld(3, gpuLimit(64), forceDeleteAfter(60), func(queue *v1.QueueSpec) {
		queue.Parent, queue.Lifecycle.RetryDelaySeconds = "root", new(int32(60))
	})
	w.create(&v1.Queue{ObjectMeta: metav1.ObjectMeta{Name: "paused"}, Spec: v1.QueueSpec{Parent: w.name, Paused: true, Weight: new(int32(2))}})
	w.create(&v1.Queue{ObjectMeta: metav1.ObjectMeta{Name: "invalid"}, Spec: v1.QueueSpec{Parent: "missing"}})
	for _, f := range forms {
		if f != groupForm {
			f.of(w, f.slug(), 1, 1).priority("high").start()
			continue
		}
		halfDone := f.of(w, f.slug(), 2, 1).priority("high").start()
		w.exit(halfDone.workers()[0], 0)
		Eventually(halfDone.status).Should(HaveField("Memory.Succeeded", HaveLen(1)))
	}
	furnish(w)
	phased(w)
	for _, kind := range []string{"noderecords", "usagerecords", "clusterusagerecords"} {
		Eventually(func() (string, error) { return w.kubectl("", "get", kind, "--output=name") }).Should(ContainSubstring("batchlifecycle.dev/"), kind)
	}
	Eventually(w.retain(v1.RetentionSpec{Kinds: []string{"Job"}, TTLSecondsAfterFinished: atOnce, DryRun: true})).Should(HaveField("LastRun.WouldDelete", int32(2)))
	Eventually(w.retain(v1.RetentionSpec{Kinds: []string{"Missing"}, MaxAgeSeconds: inAnHour})).Should(HaveField("Conditions", Not(BeEmpty())))
	ask := func(name string) {
		supposed := w.job("supposed", 1, 1).annotate(v1.OwnBackoffLimitAnnotation, "").text()
		w.create(&v1.PlanRequest{ObjectMeta: metav1.ObjectMeta{Namespace: w.name, Name: name}, Spec: v1.PlanRequestSpec{Job: runtime.RawExtension{Raw: []byte(supposed)}}})
	}
	ask("answered")
	Eventually(w.planRequests).Should(ConsistOf(HaveField("Status.Reason", Not(BeEmpty()))))
	manager.Kill()
	ask("unanswered")

	var samples []fields
	for _, what := range []string{"namespace/" + w.name, sampledInCluster, sampled} {
		output, err := w.kubectl("", "get", what, "--output=json")
		Expect(err).NotTo(HaveOccurred())
		read := &unstructured.Unstructured{}
		Expect(read.UnmarshalJSON([]byte(output))).To(Succeed())
		if !read.IsList() {
			read.Object = fields{"items": []any{read.Object}}
		}
		Expect(read.EachListItem(func(item runtime.Object) error {
			sample := item.(*unstructured.Unstructured)
			if sample.SetResourceVersion(""); !strings.HasPrefix(sample.GetName(), "system-") {
				samples = append(samples, sample.Object)
			}
			return nil
		})).To(Succeed())
	}
	text, err := yaml.Marshal(samples)
	Expect(err, os.WriteFile(*sampleFile, text, 0o644)).To(Succeed())
})

func readSamples(file string) (samples []*unstructured.Unstructured) {
	GinkgoHelper()
	text, err := os.ReadFile(file)
	Expect(err).NotTo(HaveOccurred())
	Expect(yaml.Unmarshal(text, &samples)).To(Succeed())
	return samples
}

// opensWhole asserts that neither today's CRD nor today's type loses anything of a sample.
func opensWhole(ctx context.Context, sample *unstructured.Unstructured) {
	GinkgoHelper()
	untyped, err := cluster.Scheme().New(sample.GroupVersionKind())
	Expect(err).NotTo(HaveOccurred())
	object := untyped.(client.Object)
	Expect(cluster.Get(ctx, client.ObjectKeyFromObject(sample), object)).To(Succeed())
	for part, stored := range sample.Object {
		if !slices.Contains([]string{"apiVersion", "kind", "metadata"}, part) {
			Expect(plain(object)[part]).To(Equal(stored), "the %s of %s", part, sample.GetName())
		}
	}
	Expect(cluster.Update(ctx, object, client.DryRunAll)).To(Succeed())
}

var _ = Describe("What an earlier version stored", Serial, func() {
	files, _ := filepath.Glob("testdata/stored/*.yaml")
	It("is at hand", func() { Expect(files).NotTo(BeEmpty()) })

	for _, file := range files {
		It("opens whole, and is carried on from: "+filepath.Base(file), func(ctx context.Context) {
			samples := readSamples(file)
			own := uncheckedSandbox(ctx, sandbox.Options{Stored: samples})
			forms := installKinds(ctx, own, false)
			w, phases := &world{ctx: ctx, name: samples[0].GetName()}, sets.New[string]()
			for _, sample := range samples {
				if sample.GroupVersionKind().Group == v1.GroupVersion.Group {
					opensWhole(ctx, sample)
					phase, _, _ := unstructured.NestedString(sample.Object, "status", "phase")
					phases.Insert(sample.GetKind() + phase)
				}
			}
			Expect(sets.List(phases)).To(ContainElements("Queue", "RetentionPolicy", "PlanRequest",
				"GangQueued", "GangStarting", "GangRunning", "GangStopping", "GangBackoff", "GangPaused", "GangSucceeded", "GangFailed"))
			succeeded, failed := w.existing(jobForm, "succeeded"), w.existing(jobForm, "failed")
			ended := []v1.GangStatus{succeeded.status(), failed.status()}

			Expect(own.StartManager(ctx)).Error().NotTo(HaveOccurred())
			check(own, patient)
			finishes := func(j *job, attempts, failures, preemptions int32) {
				GinkgoHelper()
				j.awaitAttempt(attempts).finish()
				Expect(j.awaitSuccess()).To(And(HaveField("Attempts", attempts), HaveField("Failures", failures), HaveField("Preemptions", preemptions)), j.object.GetName())
			}
			has := func(job string) bool {
				return slices.ContainsFunc(samples, func(sample *unstructured.Unstructured) bool { return sample.GetName() == job })
			}
			finishes(w.existing(jobForm, "preempting"), 1, 0, 0)
			for _, f := range forms {
				// An earlier release may not have known the kind.
				if has(f.slug()) {
					finishes(w.existing(f, f.slug()), 1, 0, 0)
				}
			}
			starting, paused := w.existing(jobForm, "starting"), w.existing(jobForm, "paused")
			ungate(starting, starting.workers()...)
			finishes(starting, 1, 0, 0)
			finishes(w.existing(jobForm, "stopping"), 2, 0, 1)
			finishes(w.existing(jobForm, "queued"), 1, 0, 0)
			if has("sweep") {
				finishes(w.existing(jobForm, "dependent"), 1, 0, 0)
				w.remove(w.existing(sweepForm, "sweep").awaitAttempt(1).object)
			}
			finishes(w.existing(mpiJobForm, "backoff"), 2, 1, 0)
			paused.await(v1.GangPaused, v1.ReasonPaused)
			paused.setPaused(false)
			finishes(paused, 2, 0, 0)

			for i, j := range []*job{succeeded, failed} {
				Expect(j.status()).To(And(be(ended[i].Phase, ended[i].Reason), HaveField("History", ended[i].History), HaveField("FinishedAt", ended[i].FinishedAt)))
			}
			Eventually(w.gpusInUse).Should(BeZero())
			Eventually(w.planRequests).Should(BeEmpty())
			Eventually(func() (policies v1.RetentionPolicyList, err error) {
				err = cluster.List(ctx, &policies)
				return policies, err
			}).Should(HaveField("Items", ContainElement(HaveField("Status.LastRun", And(Not(BeNil()), HaveField("StartedAt.Time", BeTemporally(">", CurrentSpecReport().StartTime)))))))
		})
	}
})
