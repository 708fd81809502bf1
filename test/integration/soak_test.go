package integration

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/checker"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

var (
	soakJobs    = flag.Int("soak-jobs", 0, "how many jobs the soak runs")
	soakSeed    = flag.Uint64("soak-seed", 1, "the seed of its jobs and faults")
	soakManager = flag.String("soak-manager", "", "another build of the manager in bin/")
)

// seeded returns one of the soak's streams of random numbers. Each goroutine has its own, so that its choices repeat.
func seeded(stream uint64) *rand.Rand { return rand.New(rand.NewPCG(*soakSeed, stream)) }

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// persist tries a request until it works, since the API server comes and goes.
func persist(request func() error) {
	GinkgoHelper()
	Eventually(request).Should(Succeed())
}

var _ = DescribeTable("The soak", Label("soak"), func(ctx context.Context, inLegacy bool, percent int) {
	Expect(*soakJobs).NotTo(BeZero(), "run `make soak`")
	slowDown(3 * time.Minute)
	// A namespace goes only once its Events have been deleted one by one, and thousands of them take minutes.
	own := uncheckedSandbox(ctx, sandbox.Options{Manager: *soakManager, EventTTL: 2 * time.Minute})
	judge := check(own, checker.Options{Patience: 2 * time.Minute, Lag: 10 * time.Second})
	forms := installKinds(ctx, own, inLegacy)
	if inLegacy {
		forms = append(forms, jobForm)
	}
	load := newLoad(forms)
	load.useEveryFeature()
	trouble := newTrouble(ctx, own, load)
	jobs := *soakJobs * percent / 100

	By("killing managers, of which two stand for election")
	trouble.keepManagers(2, "--leader-elect=true")
	trouble.run(jobs/2, trouble.killLeader, trouble.killManagers, trouble.killLeader, trouble.restartAPIServer)

	By("keeping one manager alive, to see what it holds on to")
	trouble.keepManagers(1)
	token := load.home.scraperToken()
	load.warmUp(trouble.alive)
	load.run(trouble.alive, max(jobs/20, len(forms)))
	start := footprintOf(own, token)
	trouble.run(max(0, jobs-load.submitted), trouble.restartAPIServer)

	By("finding nothing left")
	Eventually(load.leftovers).Should(BeEmpty())
	Eventually(judge.Report).Should(HaveField("Unfinished", BeEmpty()))
	Eventually(load.home.queue).Should(HaveField("Status", And(HaveField("Usage", BeEmpty()), HaveField("Admitted", BeZero()), HaveField("Waiting", BeZero()))))
	if !inLegacy {
		Expect(judge.Report().Judged).To(And(HaveField("ReservedStops", Not(BeZero())), HaveField("KeptRooms", Not(BeZero()))))
	}
	By("comparing the recorded usage with the checker's own count")
	trouble.expectUsageRecorded(judge.Report().Uses)
	var end footprint
	// client-go remembers each Event for up to 12 minutes.
	Eventually(func() footprint { end = footprintOf(own, token); return end }, 15*time.Minute, 10*time.Second).Should(And(
		HaveField("Goroutines", BeNumerically("<=", 1.05*start.Goroutines)), HaveField("HeapMiB", BeNumerically("<=", 1.25*start.HeapMiB))))
	AddReportEntry("Soak", fmt.Sprintf("seed %d, %d jobs\nends: %v\nfaults: %v\nfrom %.1f to %.1f", *soakSeed, load.submitted, load.ends, trouble.tally(), start, end))
},
	Entry("runs the kinds of the first sandbox through every fault", false, 90),
	Entry("runs the legacy kinds through every fault", true, 10))

// footprint is what an idle manager holds.
type footprint struct{ Goroutines, HeapMiB float64 }

// footprintOf scrapes the manager until that has made it collect garbage twice, which also empties its pools.
func footprintOf(box *sandbox.Sandbox, token string) footprint {
	GinkgoHelper()
	var text string
	sample := func(name string) float64 {
		found := regexp.MustCompile(`(?m)^` + name + ` (\S+)$`).FindStringSubmatch(text)
		Expect(found).To(HaveLen(2), name)
		value, err := strconv.ParseFloat(found[1], 64)
		Expect(err).NotTo(HaveOccurred())
		return value
	}
	collections := func() (count float64, err error) {
		if text, err = scrape(box, token); err != nil {
			return 0, err
		}
		return sample("go_gc_duration_seconds_count"), nil
	}
	Eventually(collections).Should(BeNumerically(">", 0))
	Eventually(collections).WithPolling(10 * time.Millisecond).Should(BeNumerically(">", sample("go_gc_duration_seconds_count")+2))
	return footprint{sample("go_goroutines"), sample("go_gc_heap_live_bytes") / (1 << 20)}
}

// leftovers names the Gangs and pods that still exist.
func (l *load) leftovers() (names []string, err error) {
	var gangs v1.GangList
	var pods corev1.PodList
	if err := errors.Join(cluster.List(l.home.ctx, &gangs), cluster.List(l.home.ctx, &pods)); err != nil {
		return nil, err
	}
	for _, gang := range gangs.Items {
		names = append(names, fmt.Sprint("gang ", gang.Namespace, "/", gang.Name, " ", gang.Status.Phase, " ", gang.Status.Message))
	}
	for _, pod := range pods.Items {
		names = append(names, fmt.Sprint("pod ", pod.Namespace, "/", pod.Name, " ", pod.Status.Phase, " ", pod.Finalizers))
	}
	return names, nil
}
