package integration

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

type usageRow struct {
	Date, Queue, User                    string
	ResourceSeconds, LostResourceSeconds map[corev1.ResourceName]float64
}

func (u user) usage(args ...string) (rows []usageRow) {
	GinkgoHelper()
	Expect(json.Unmarshal([]byte(u.batch(append([]string{"usage", "--output=json"}, args...)...)), &rows)).To(Succeed())
	return rows
}

// gpuSeconds sums the time of a job's pods that have finished, as the pods themselves show it.
func (j *job) gpuSeconds() (seconds float64) {
	for _, pod := range j.podsEverSeen() {
		member, gpus := lifecycle.MemberOf(pod), pod.Spec.Containers[0].Resources.Limits[sandbox.GPU]
		seconds += gpus.AsApproximateFloat64() * member.FinishedAt.Sub(member.BoundAt).Seconds()
	}
	return seconds
}

func usedGPUs(user string, seconds, lost any) OmegaMatcher {
	return And(HaveField("User", user), HaveField("ResourceSeconds", HaveKeyWithValue(sandbox.GPU, seconds)), HaveField("LostResourceSeconds", HaveKeyWithValue(sandbox.GPU, lost)))
}

var _ = Describe("Usage", func() {
	It("tells who used what and what was lost, to those who may see it, after the jobs, the Queue and the namespace are gone", func() {
		w, other := newWorld(1), newWorld(0)
		viewer, admin := w.userWith("view"), w.admin()
		victim := w.job("victim", 1, 8).submitBy(w.clientOf("first")).awaitAttempt(1)
		Eventually(func() time.Duration { return time.Since(victim.status().History[0].AdmittedAt.Time) }).Should(BeNumerically(">", 3*time.Second))
		urgent := w.job("urgent", 2, 4).priority("high").succeedsAfter("2s").submitBy(w.clientOf("=1+1"))
		urgent.awaitSuccess()
		w.remove(victim.awaitAttempt(2).object)
		w.remove(urgent.object)
		w.remove(w.queue())

		expected := ConsistOf(usedGPUs("first", BeNumerically(">=", 16), BeNumerically(">=", 16)), usedGPUs("=1+1", urgent.gpuSeconds(), 0.0))
		Eventually(viewer.usage).WithPolling(time.Second).Should(expected)
		Expect(viewer.batch("usage")).To(hasLines("QUEUE USER RESOURCE HOURS LOST", w.name+" first nvidia.com/gpu 0.0"))
		Expect(viewer.batch("usage", "--by=user", "--since=1d", "--output=csv")).To(hasLines("user,resource,resourceSeconds,lostResourceSeconds", `'=1\+1,nvidia.com/gpu,`))
		Expect(viewer.usage("--until=2020-01")).To(BeEmpty())
		refused(viewer.start("", "usage", "--all-namespaces"), "forbidden")
		refused(viewer.start("", "usage", "--namespace="+other.name), "forbidden")
		refused(viewer.start("", "usage", "--since=yesterday"), "--since takes a date")

		w.remove(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: w.name}})
		Eventually(func() (string, error) { return w.kubectl("", "get", "usagerecords", "--output=name") }).Should(BeEmpty())
		Expect(admin.usage()).To(expected)
		Expect(admin.usage("--all-namespaces")).To(ContainElement(HaveField("Queue", w.name)))
	})

	It("is counted once across a crash, a write whose reply is lost, and deletions that no manager sees", Label("long"), func(ctx context.Context) {
		box := ownSandbox(ctx, sandbox.Options{})
		proxy, err := box.StartProxy(ctx)
		Expect(err).NotTo(HaveOccurred())
		var writes atomic.Int32
		proxy.Intercept(func(_ context.Context, write sandbox.Write, deliver func() int) bool {
			deliver()
			return write.Resource != "clusterusagerecords" || writes.Add(1) != 1
		})
		manager := &managerProcess{box: box}
		manager.start(ctx, proxy.Flag)
		w := newWorld(2)
		total := func() []usageRow { return w.admin().usage("--by=user") }
		long, first := w.job("long", 1, 8).start(), w.job("first", 1, 8).succeedsAfter("2s").submit()
		Eventually(writes.Load).Should(BeNumerically(">=", 2))

		second := w.job("second", 1, 8).succeedsAfter("2s").submit()
		second.awaitSuccess()
		manager.Kill()
		w.remove(second.object)
		Eventually(w.gangs).Should(HaveLen(2))
		Eventually(second.allPods).Should(BeEmpty())
		long.finish()
		manager.start(ctx)
		long.awaitSuccess()
		Eventually(total).WithPolling(time.Second).Should(ConsistOf(usedGPUs("admin", long.gpuSeconds()+first.gpuSeconds()+second.gpuSeconds(), 0.0)))
	})

	It("is rolled up, expires after 13 months, and counts against a budget under the next manager", Label("long"), func(ctx context.Context) {
		manager := &managerProcess{box: ownSandbox(ctx, sandbox.Options{})}
		hour := corev1.ResourceList{sandbox.GPU: resource.MustParse("3600")}
		w := newWorld(1, func(queue *v1.QueueSpec) {
			queue.Budget = &v1.Budget{Period: v1.BudgetMonth, ResourceHours: corev1.ResourceList{sandbox.GPU: resource.MustParse("1")}}
		})
		namespace := &corev1.Namespace{}
		Expect(cluster.Get(ctx, client.ObjectKey{Name: w.name}, namespace)).To(Succeed())
		now := time.Now().UTC()
		month := time.Date(now.Year(), now.Month(), 1, 0, 0, 0, 0, time.UTC)
		old := month.AddDate(0, -13, 0)
		for i, day := range []time.Time{old.AddDate(0, 0, -9), old.AddDate(0, 0, 3), old.AddDate(0, 0, 4), month} {
			w.create(&v1.ClusterUsageRecord{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint(w.name, ".", i)}, NamespaceUID: namespace.UID, Usage: v1.Usage{
				Namespace: w.name, From: metav1.NewTime(day), Until: metav1.NewTime(day.Add(time.Second)),
				Rows: []v1.UsageRow{{Date: day.Format(time.DateOnly), Queue: w.name, ResourceSeconds: hour}},
			}})
		}
		manager.start(ctx)
		w.job("next", 1, 8).submit().await(v1.GangQueued, v1.ReasonBudgetSpent)
		Eventually(func() ([]string, error) {
			names, err := w.kubectl("", "get", "clusterusagerecords,usagerecords", "--output=name")
			return strings.Fields(names), err
		}).Should(ConsistOf(HavePrefix("clusterusagerecord."), HavePrefix("clusterusagerecord."), HavePrefix("usagerecord."), HavePrefix("usagerecord.")))
		Expect(w.userWith("view").usage("--by=date")).To(HaveExactElements(
			And(HaveField("Date", old.Format("2006-01")), usedGPUs("", 7200.0, 0.0)), And(HaveField("Date", month.Format(time.DateOnly)), usedGPUs("", 3600.0, 0.0))))
	})

	It("costs a burst of jobs few writes, from their submission to their deletion", Label("long"), func(ctx context.Context) {
		const jobs = 100
		box := ownSandbox(ctx, sandbox.Options{})
		proxy, err := box.StartProxy(ctx)
		Expect(err).NotTo(HaveOccurred())
		var writes atomic.Int32
		proxy.Intercept(func(_ context.Context, write sandbox.Write, deliver func() int) bool {
			if deliver(); strings.HasSuffix(write.Resource, "usagerecords") {
				writes.Add(1)
			}
			return true
		})
		(&managerProcess{box: box}).start(ctx, proxy.Flag)
		w := newWorld(13)
		var all []*job
		for i := range jobs {
			all = append(all, w.job(fmt.Sprint("burst-", i), 1, 1).succeedsAfter("2s").set("ttlSecondsAfterFinished", 0).submit())
		}
		Eventually(func() (string, error) { return w.kubectl("", "get", "jobs,gangs,pods", "--output=name") }, "3m", "1s").Should(BeEmpty())
		var seconds float64
		for _, j := range all {
			seconds += j.gpuSeconds()
		}
		Eventually(w.admin().usage).WithPolling(time.Second).Should(ConsistOf(usedGPUs("admin", seconds, 0.0)))
		AddReportEntry("Usage", fmt.Sprintf("%d writes for %d gangs", writes.Load(), jobs))
		Expect(float64(writes.Load()) / jobs).To(BeNumerically("<=", 0.2))
	})
})
