package integration

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/checker"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// releasedForms are those that the last release queues in the first sandbox.
var releasedForms = []*form{jobForm, mpiJobForm, pyTorchForm, tfForm, jobSetForm, groupForm, mcadForm, wrapperForm}

// standing is what an upgrade must not change of a job.
type standing struct {
	Phase                           v1.GangPhase
	Attempts, Failures, Preemptions int32
	ActiveSeconds                   int64
	Pods                            []types.UID
}

func standingsOf(jobs []*job) map[string]standing {
	GinkgoHelper()
	standings := map[string]standing{}
	for _, j := range jobs {
		status := j.status()
		now := standing{status.Phase, status.Attempts, status.Failures, status.Preemptions, status.ActiveSeconds, nil}
		for _, pod := range j.livePods() {
			now.Pods = append(now.Pods, pod.UID)
		}
		standings[j.object.GetName()] = now
	}
	return standings
}

// longJobs starts jobs that run until they are told to end: of each form, one in its first attempt, and one that has failed once.
// The last job was preempted, and waits.
func longJobs() (jobs []*job) {
	w := newWorld(2*len(releasedForms) + 1)
	for _, f := range releasedForms {
		retried := f.of(w, f.slug()+"-retried", 2, 4).priority("high").set("backoffLimit", 2).annotate(v1.OnPodFailureAnnotation, "Requeue").start()
		retried.crash()
		jobs = append(jobs, retried.awaitAttempt(2), f.of(w, f.slug(), 2, 4).priority("high").start())
	}
	preempted := w.job("preempted", 2, 4).start()
	jobs = append(jobs, w.job("urgent", 2, 4).priority("medium").start(), preempted)
	preempted.await(v1.GangQueued, v1.ReasonNoRoom)
	return jobs
}

var _ = It("The soak begins under the last release, and is upgraded midway", Label("soak"), func(ctx context.Context) {
	Expect(*soakJobs).NotTo(BeZero(), "run `make soak`")
	slowDown(3 * time.Minute)
	own := uncheckedSandbox(ctx, sandbox.Options{Released: true, Manager: *soakManager, EventTTL: 2 * time.Minute})
	Expect(errors.Join(own.StartMPIOperator(ctx), own.StartOperators(ctx, pyTorchForm.kind, tfForm.kind, jobSetForm.kind),
		own.InstallAppWrappers(ctx, ""), own.InstallPodGroups(ctx))).To(Succeed())
	Expect(own.Kubectl(ctx, priorityClasses, "apply", "--filename=-")).Error().NotTo(HaveOccurred())
	load := newLoad(releasedForms)
	trouble := newTrouble(ctx, own, load)
	trouble.keepManagers(2, "--leader-elect=true")
	long := longJobs()
	before := standingsOf(long)
	jobs := max(*soakJobs/10, 3*soakInFlight)

	By("upgrading while short jobs come and go")
	var upgrade sync.WaitGroup
	upgrade.Go(func() {
		defer GinkgoRecover()
		Eventually(ctx, load.count).Should(BeNumerically(">", jobs/2))
		Expect(errors.Join(own.Upgrade(ctx), own.InstallAppWrappers(ctx, ""), own.InstallPodGroups(ctx))).To(Succeed())
		trouble.rollOut()
	})
	load.run(trouble.alive, jobs)
	upgrade.Wait()
	// The checker judges by today's promises, which the last release did not all make.
	judge := check(own, checker.Options{Patience: 2 * time.Minute, Lag: 10 * time.Second})
	load.run(trouble.alive, soakInFlight)

	By("finding the long jobs as they were, and ending them")
	Expect(standingsOf(long)).To(Equal(before))
	for _, j := range long {
		was := before[j.object.GetName()]
		if was.Phase == v1.GangQueued {
			was.Attempts++
		}
		j.awaitAttempt(was.Attempts).finish()
		Expect(j.awaitSuccess()).To(And(HaveField("Attempts", was.Attempts), HaveField("Failures", was.Failures), HaveField("Preemptions", was.Preemptions)))
		j.remove(j.object)
	}

	By("going on with every feature and every fault")
	load.useEveryFeature()
	trouble.run(*soakJobs/10, trouble.killLeader, trouble.restartAPIServer)
	Eventually(load.leftovers).Should(BeEmpty())
	Eventually(judge.Report).Should(HaveField("Unfinished", BeEmpty()))
	AddReportEntry("Soak", fmt.Sprintf("seed %d, %d jobs\nends: %v\nfaults: %v", *soakSeed, load.submitted, load.ends, trouble.tally()))
})

// count returns how many jobs have been submitted.
func (l *load) count() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.submitted
}

// rollOut replaces the standby and then the leader. A new manager thus runs beside an old one for a while.
func (t *trouble) rollOut() {
	t.managers[1].Kill()
	t.managers = t.managers[:1]
	t.addManager()
	t.killLeader(nil)
}
