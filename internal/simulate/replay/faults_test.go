package replay_test

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"batchlifecycle.dev/batch-lifecycle/internal/simulate/replay"
)

var faultFile = flag.String("faults", "", "a CSV file of faults on 400 nodes, for BenchmarkFaults to replay in place of seeded ones")

// largeJobs draws jobs of 64 to 512 GPUs that save their work each hour, until they add up to a load of 75%.
func largeJobs(seed uint64, nodes int, span, median time.Duration) (jobs []replay.Job) {
	random := rand.New(rand.NewPCG(seed, 1))
	for work := 0.0; work < 0.75*float64(nodes)*8*span.Hours(); {
		runs := min(time.Duration(math.Exp(random.NormFloat64())*float64(median)), week).Round(time.Second) + time.Minute
		job := replay.Job{Queue: "q", GPUs: 64 << random.IntN(4), Duration: runs, Checkpoint: time.Hour, Submit: time.Duration(random.Int64N(int64(span))).Truncate(time.Second)}
		jobs, work = append(jobs, job), work+float64(job.GPUs)*runs.Hours()
	}
	slices.SortFunc(jobs, func(a, b replay.Job) int { return cmp.Compare(a.Submit, b.Submit) })
	return jobs
}

// seededFaults has each node fail twice a year. One node in twenty fails ten times as often, and one repair in four does not last.
func seededFaults(seed uint64, nodes int, span time.Duration) (faults []replay.Fault) {
	random := rand.New(rand.NewPCG(seed, 2))
	draw := func(mean time.Duration) time.Duration {
		return time.Duration(random.ExpFloat64() * float64(mean)).Round(time.Second)
	}
	for node := range nodes {
		between := 26 * week
		if random.IntN(20) == 0 {
			between /= 10
		}
		for at := draw(between); at < span; {
			faults = append(faults, replay.Fault{Node: node, Start: at, End: at + draw(24*time.Hour)})
			if at = faults[len(faults)-1].End; random.IntN(4) == 0 {
				at += draw(week / 3)
			} else {
				at += draw(between)
			}
		}
	}
	return faults
}

// compareUnderFaults returns the planner's and first-fit's sums over some seeds.
func compareUnderFaults(tb testing.TB, nodes int, median time.Duration, faultsOf func(seed uint64) []replay.Fault) (ours, firstFit replay.Result) {
	const seeds = 3
	for seed := *firstSeed; seed < *firstSeed+seeds; seed++ {
		faults := faultsOf(seed)
		span := slices.MaxFunc(faults, func(a, b replay.Fault) int { return cmp.Compare(a.Start, b.Start) }).Start
		for policy, sum := range map[replay.Policy]*replay.Result{replay.Planner: &ours, replay.FirstFit: &firstFit} {
			r := play(tb, replay.Setup{Nodes: nodes, GPUsPerNode: 8, Policy: policy, Jobs: largeJobs(seed, nodes, span, median), Faults: faults})
			sum.Interruptions, sum.Utilisation, sum.LostGPUHours = sum.Interruptions+r.Interruptions, sum.Utilisation+r.Utilisation/seeds, sum.LostGPUHours+r.LostGPUHours
		}
	}
	return ours, firstFit
}

func TestLargeGangsMeetFewerFaultsThanUnderFirstFit(t *testing.T) {
	ours, firstFit := compareUnderFaults(t, 400, 48*time.Hour, func(seed uint64) []replay.Fault { return seededFaults(seed, 400, 12*week) })
	NewWithT(t).Expect(ours.Interruptions).To(BeNumerically("<", 0.9*float64(firstFit.Interruptions)))
}

// BenchmarkFaults reports figures that depend on the traces alone, not on the machine.
func BenchmarkFaults(b *testing.B) {
	const nodes = 400
	faultsOf := func(seed uint64) []replay.Fault { return seededFaults(seed, nodes, 25*week) }
	if *faultFile != "" {
		file, err := os.Open(*faultFile)
		NewWithT(b).Expect(err).NotTo(HaveOccurred())
		faults, _, err := replay.ReadFaults(file, nodes)
		NewWithT(b).Expect(cmp.Or(err, file.Close())).To(Succeed())
		faultsOf = func(uint64) []replay.Fault { return faults }
	}
	for _, median := range []time.Duration{6 * time.Hour, 24 * time.Hour} {
		b.Run(fmt.Sprint("jobs of ", median.Hours(), " h"), func(b *testing.B) {
			ours, firstFit := compareUnderFaults(b, nodes, median, faultsOf)
			b.ReportMetric(float64(ours.Interruptions), "interruptions")
			b.ReportMetric(100*(1-float64(ours.Interruptions)/float64(firstFit.Interruptions)), "%-fewer")
			b.ReportMetric(100*ours.Utilisation, "%-utilisation")
			b.ReportMetric(100*firstFit.Utilisation, "%-under-first-fit")
		})
	}
}
