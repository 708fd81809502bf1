package replay_test

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"text/tabwriter"
	"time"

	. "github.com/onsi/gomega"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/simulate/replay"
)

const week = 7 * 24 * time.Hour

var (
	firstSeed = flag.Uint64("first-seed", 0, "the seed of the first week of BenchmarkPolicies")
	seeds     = flag.Uint64("seeds", 6, "its number of weeks")
	traceFile = flag.String("trace", "", "a CSV file of jobs for it to replay instead")
	nodes     = flag.Int("nodes", 64, "its number of nodes")
)

// seeded draws jobs of 1 to 256 GPUs with log-normal run times, until they add up to a load of 95% on 64 nodes.
func seeded(seed uint64, span time.Duration) (jobs []replay.Job) {
	random := rand.New(rand.NewPCG(seed, 0))
	percentiles := []int{40, 52, 64, 82, 89, 94, 97, 99, 100}
	for work := 0.0; work < 0.95*64*8*span.Hours(); {
		doublings, _ := slices.BinarySearch(percentiles, 1+random.IntN(100))
		runs := min(max(time.Minute, time.Duration(math.Exp(1.4*random.NormFloat64())*40*float64(time.Minute))), 24*time.Hour).Round(time.Second)
		job := replay.Job{Queue: "q", GPUs: 1 << doublings, Duration: runs, Priority: int32(max(0, 1-random.IntN(10)))}
		job.Submit, job.Deadline = time.Duration(random.Int64N(int64(span))).Truncate(time.Microsecond), time.Duration(float64(runs)*(1+2*random.Float64())).Round(time.Second)
		if random.IntN(2) == 0 {
			job.Checkpoint = 30 * time.Minute
		}
		jobs, work = append(jobs, job), work+float64(job.GPUs)*runs.Hours()
	}
	slices.SortFunc(jobs, func(a, b replay.Job) int { return cmp.Compare(a.Submit, b.Submit) })
	return jobs
}

// habits are how the jobs of a replay are submitted.
type habits struct {
	policy                           replay.Policy
	deadlines, priorities, evictable bool
}

func (h habits) setup(jobs []replay.Job) replay.Setup {
	setup := replay.Setup{Nodes: *nodes, GPUsPerNode: 8, Policy: cmp.Or(h.policy, replay.Planner), Jobs: slices.Clone(jobs)}
	random := rand.New(rand.NewPCG(0, 0))
	for i := range setup.Jobs {
		job := &setup.Jobs[i]
		if job.Deadline = cmp.Or(job.Deadline, time.Duration(float64(job.Duration)*(1+2*random.Float64()))); !h.deadlines {
			job.Deadline = 0
		}
		if !h.priorities {
			job.Priority = 0
		}
		if h.evictable && !slices.ContainsFunc(setup.Queues, func(q *v1.Queue) bool { return q.Name == job.Queue }) {
			setup.Queues = append(setup.Queues, queue(job.Queue, v1.QueueSpec{Backfill: v1.BackfillPolicy{Evictable: new(true)}}))
		}
	}
	return setup
}

// BenchmarkPolicies logs a table. Its figures depend on the traces alone, not on the machine.
func BenchmarkPolicies(b *testing.B) {
	var traces [][]replay.Job
	if *traceFile != "" {
		file, err := os.Open(*traceFile)
		NewWithT(b).Expect(err).NotTo(HaveOccurred())
		jobs, _, err := replay.ReadJobs(file)
		NewWithT(b).Expect(cmp.Or(err, file.Close())).To(Succeed())
		traces = append(traces, jobs)
	}
	for seed := *firstSeed; *traceFile == "" && seed < *firstSeed+*seeds; seed++ {
		traces = append(traces, seeded(seed, week))
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "policy\tutilisation\tmean wait in hours: 1-4 GPUs\t8-16\t24-64\t128-256\tlargest size: mean\tlongest\tevictions\tGPU-hours lost\tlikely starts: given\tmedian error\tmedian wait")
	for _, row := range []struct {
		name string
		habits
	}{
		{"strict", habits{policy: replay.Strict}}, {"first-fit", habits{policy: replay.FirstFit}}, {"no deadlines", habits{}},
		{"deadlines", habits{deadlines: true}}, {"a tenth urgent", habits{deadlines: true, priorities: true}}, {"evictable", habits{evictable: true}},
	} {
		b.Run(row.name, func(b *testing.B) {
			var results []*replay.Result
			for _, jobs := range traces {
				results = append(results, play(b, row.setup(jobs)))
			}
			_, _ = fmt.Fprintln(table, row.name+summarize(results))
		})
	}
	_ = table.Flush() // It writes to memory.
	fmt.Print(text.String())
}

// summarize gives the means over some results, as cells of a row.
func summarize(results []*replay.Result) (cells string) {
	mean := func(format string, value func(*replay.Result) float64) {
		var sum float64
		for _, result := range results {
			sum += value(result)
		}
		cells += "\t" + fmt.Sprintf(format, sum/float64(len(results)))
	}
	waits := func(least, most int) (longest float64) {
		var hours, jobs float64
		for _, result := range results {
			for _, size := range result.Waits {
				if size.GPUs >= least && size.GPUs <= most {
					hours, jobs, longest = hours+size.MeanHours*float64(size.Jobs), jobs+float64(size.Jobs), max(longest, size.MaxHours)
				}
			}
		}
		cells += fmt.Sprintf("\t%.1f", hours/max(1, jobs))
		return longest
	}
	mean("%.1f%%", func(r *replay.Result) float64 { return 100 * r.Utilisation })
	for _, sizes := range [][2]int{{1, 4}, {8, 16}, {24, 64}, {128, 256}} {
		waits(sizes[0], sizes[1])
	}
	longest := waits(results[0].Waits[len(results[0].Waits)-1].GPUs, math.MaxInt)
	cells += fmt.Sprintf("\t%.0f", longest)
	mean("%.0f", func(r *replay.Result) float64 { return float64(r.Evictions) })
	mean("%.0f", func(r *replay.Result) float64 { return r.LostGPUHours })
	mean("%.0f%%", func(r *replay.Result) float64 {
		return 100 * float64(r.Estimates.Jobs) / float64(max(1, r.Estimates.Waited))
	})
	mean("%.2f", func(r *replay.Result) float64 { return r.Estimates.MedianErrorHours })
	mean("%.2f", func(r *replay.Result) float64 { return r.Estimates.MedianWaitHours })
	return cells
}

// BenchmarkLength reports how many times as long ten times the jobs take. It replays ten weeks one by one, then the same weeks in one
// trace with a rest after each, and then ten weeks with no rest, in which the line has time to grow.
func BenchmarkLength(b *testing.B) {
	const weeks = 10
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // As the command has it.
	secondsForEachJob := func(traces ...[]replay.Job) float64 {
		began, jobs := time.Now(), 0
		for _, trace := range traces {
			jobs += play(b, habits{}.setup(trace)).Jobs
		}
		return time.Since(began).Seconds() / float64(jobs)
	}
	var apart [][]replay.Job
	var joined []replay.Job
	for i := range uint64(weeks) {
		apart = append(apart, seeded(*firstSeed+i, week))
		for _, job := range apart[i] {
			job.Submit += time.Duration(i) * 2 * week
			joined = append(joined, job)
		}
	}
	short := secondsForEachJob(apart...)
	b.ReportMetric(4000*short, "s/4000-jobs")
	b.ReportMetric(weeks*secondsForEachJob(joined)/short, "times-with-rests")
	b.ReportMetric(weeks*secondsForEachJob(seeded(*firstSeed, weeks*week))/short, "times-without")
}
