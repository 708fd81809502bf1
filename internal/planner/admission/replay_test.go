package admission_test

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"text/tabwriter"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

const (
	replayNodes, replayLoad = 64, 0.95
	week                    = 7 * 24 * time.Hour
	replaySeeds             = 3
)

// traced is one job of a trace. Its times count from the start of the week.
type traced struct {
	name                   string
	pods, gpus             int
	arrives, runs, limit   time.Duration
	urgent                 bool
	checkpointEvery, saved time.Duration
}

func (j *traced) size() int { return j.pods * j.gpus }

// trace draws jobs of 1 to 256 GPUs with log-normal run times, until they add up to the load.
func trace(seed uint64) (jobs []*traced) {
	random := rand.New(rand.NewPCG(seed, 0))
	percentiles := []int{40, 52, 64, 82, 89, 94, 97, 99, 100}
	for work := 0.0; work < replayLoad*replayNodes*8*week.Hours(); {
		doublings, _ := slices.BinarySearch(percentiles, 1+random.IntN(100))
		runs := min(max(time.Minute, time.Duration(math.Exp(1.4*random.NormFloat64())*40*float64(time.Minute))), 24*time.Hour).Round(time.Second)
		j := &traced{
			name: fmt.Sprint(len(jobs)), pods: max(1, 1<<doublings/8), gpus: min(8, 1<<doublings), urgent: random.IntN(10) == 0,
			arrives: time.Duration(random.Int64N(int64(week))).Truncate(time.Microsecond), runs: runs, limit: time.Duration(float64(runs) * (1 + 2*random.Float64())).Round(time.Second),
		}
		if random.IntN(2) == 0 {
			j.checkpointEvery = 30 * time.Minute
		}
		jobs, work = append(jobs, j), work+float64(j.size())*runs.Hours()
	}
	slices.SortFunc(jobs, func(a, b *traced) int { return cmp.Compare(a.arrives, b.arrives) })
	return jobs
}

// tally sums what a policy made of the traces.
type tally struct {
	// busy is the GPU-hours of work within the week; lost and lostByNewest, those that evictions threw away.
	busy, lost, lostByNewest float64
	waits                    [4][]float64
	evictions                int
	// errors are the hours by which starts came before their first estimates.
	errors []float64
}

func (t *tally) started(j *traced, at time.Duration) {
	class, _ := slices.BinarySearch([]int{4, 16, 64}, j.size())
	t.waits[class] = append(t.waits[class], (at - j.arrives).Hours())
}

func (t *tally) ran(j *traced, from, until time.Duration) {
	t.busy += float64(j.size()) * (min(until, week) - min(from, week)).Hours()
}

// replayPlainly runs strict first-in-first-out or first-fit, with the planner's packing of the fullest nodes first.
func replayPlainly(jobs []*traced, strict bool, t *tally) {
	type run struct {
		*traced
		ends  time.Duration
		nodes []int
	}
	var used [replayNodes]int
	var line []*traced
	var runs []run
	for len(jobs)+len(runs) > 0 {
		var now time.Duration
		slices.SortFunc(runs, func(a, b run) int { return cmp.Compare(a.ends, b.ends) })
		if len(jobs) > 0 && (len(runs) == 0 || jobs[0].arrives < runs[0].ends) {
			now, line, jobs = jobs[0].arrives, append(line, jobs[0]), jobs[1:]
		} else {
			for _, node := range runs[0].nodes {
				used[node] -= runs[0].gpus
			}
			now, runs = runs[0].ends, runs[1:]
		}
		blocked := false
		line = slices.DeleteFunc(line, func(j *traced) bool {
			var open []int
			for node := range used {
				if !blocked && used[node]+j.gpus <= 8 {
					open = append(open, node)
				}
			}
			if len(open) < j.pods {
				blocked = strict
				return false
			}
			slices.SortStableFunc(open, func(a, b int) int { return used[b] - used[a] })
			for _, node := range open[:j.pods] {
				used[node] += j.gpus
			}
			runs = append(runs, run{j, now + j.runs, open[:j.pods]})
			t.started(j, now)
			t.ran(j, now, now+j.runs)
			return true
		})
	}
}

// replay drives the real planner through a trace in virtual time.
type replay struct {
	*world
	*tally
	epoch     time.Time
	jobs      map[string]*traced
	estimates map[string]time.Time
}

// habits are how the jobs of a replay are submitted.
type habits struct{ deadlines, priorities, evictable bool }

func (h habits) submit(w *world, j *traced) {
	var priority int32
	var options []option
	if h.priorities && j.urgent {
		priority = 1
	}
	if h.deadlines {
		options = append(options, deadline(j.limit))
	}
	if h.evictable {
		options = append(options, evictable)
	}
	w.submit(j.name, priority, j.pods, j.gpus, options...)
}

func replayWithPlanner(ctx context.Context, jobs []*traced, users habits, t *tally) {
	w := newWorld(ctx, replayNodes, v1.QueueSpec{Preemption: v1.PreemptionPolicy{MinRuntimeSeconds: new(int32(60))}})
	r := &replay{world: w, tally: t, epoch: w.Now, jobs: map[string]*traced{}, estimates: map[string]time.Time{}}
	for len(jobs)+len(w.Names()) > 0 {
		next, ending := gangs.Never, ""
		for _, gang := range w.where(running) {
			if j := r.jobs[gang.Name]; admitted(gang).Add(j.runs - j.saved).Before(next) {
				next, ending = admitted(gang).Add(j.runs-j.saved), gang.Name
			}
		}
		if !w.PlannerWake().IsZero() && w.PlannerWake().Before(next) {
			next, ending = w.PlannerWake(), ""
		}
		switch {
		case len(jobs) > 0 && r.epoch.Add(jobs[0].arrives).Before(next):
			j := jobs[0]
			r.advance(r.epoch.Add(j.arrives))
			r.jobs[j.name], jobs = j, jobs[1:]
			users.submit(w, j)
		case next.Equal(gangs.Never):
			panic("gangs wait for ever on an empty cluster")
		case ending == "":
			r.advance(next)
		default:
			r.advance(next)
			r.finish(w.Gang(ending))
		}
		r.settle()
	}
}

func admitted(gang *v1.Gang) time.Time { return gangs.LastAttempt(gang).AdmittedAt.Time }

// advance moves the clock, and has running jobs report their checkpoints.
func (r *replay) advance(to time.Time) {
	if to.After(r.Now) {
		r.Now = to
	}
	for _, gang := range r.where(running) {
		if every := r.jobs[gang.Name].checkpointEvery; every > 0 && r.unsaved(gang) >= every {
			at := admitted(gang).Add(r.Now.Sub(admitted(gang)).Truncate(every))
			r.Edit(gang.Name, func(gang *v1.Gang) { gang.Status.LastCheckpointAt = &metav1.Time{Time: at} })
		}
	}
}

func (r *replay) unsaved(gang *v1.Gang) time.Duration {
	return r.Now.Sub(cmp.Or(gang.Status.LastCheckpointAt, &metav1.Time{Time: admitted(gang)}).Time)
}

func (r *replay) finish(gang *v1.Gang) {
	r.noteStart(gang)
	r.ran(r.jobs[gang.Name], admitted(gang).Sub(r.epoch), r.Now.Sub(r.epoch))
	r.Complete(gang.Name)
	r.Delete(gang.Name)
}

func (r *replay) noteStart(gang *v1.Gang) {
	if gang.Status.Attempts > 1 {
		return
	}
	r.started(r.jobs[gang.Name], admitted(gang).Sub(r.epoch))
	if estimate, made := r.estimates[gang.Name]; made {
		r.errors = append(r.errors, estimate.Sub(admitted(gang)).Hours())
	}
}

func (r *replay) settle() {
	for {
		r.Settle()
		for gang := range r.Gangs() {
			if _, made := r.estimates[gang.Name]; !made && gang.Status.Outlook.EstimatedStart != nil {
				r.estimates[gang.Name] = gang.Status.Outlook.EstimatedStart.Time
			}
		}
		victims := r.where(func(status *v1.GangStatus) bool { return status.Phase == v1.GangStopping })
		if len(victims) == 0 {
			return
		}
		r.compareWithNewestFirst()
		for _, victim := range victims {
			j := r.jobs[victim.Name]
			kept := r.Now.Sub(admitted(victim)) - r.unsaved(victim)
			r.noteStart(victim)
			r.ran(j, admitted(victim).Sub(r.epoch), admitted(victim).Add(kept).Sub(r.epoch))
			r.evictions, r.lost, j.saved = r.evictions+1, r.lost+r.workAtRisk(victim), j.saved+kept
			// A trace's time limit is for one run, as in Slurm. Ours is for all attempts, so the job's owner extends it.
			if victim.Status.Limits.ActiveDeadlineSeconds != nil {
				r.Edit(victim.Name, deadline(j.limit+time.Duration(victim.Status.ActiveSeconds)*time.Second))
			}
			r.Terminate(victim.Name)
		}
	}
}

func (r *replay) workAtRisk(gang *v1.Gang) float64 {
	return float64(gangs.Size(gang)*gpusOf(gang)) * r.unsaved(gang).Hours()
}

// compareWithNewestFirst works out, in the same state, what each preemptor would cost if it
// took the newest gangs until it fitted, and then spared those that it could, the oldest first.
func (r *replay) compareWithNewestFirst() {
	m := model{nodes: replayNodes}
	staying := r.where(placed)
	slices.SortFunc(staying, func(a, b *v1.Gang) int { return admitted(b).Compare(admitted(a)) })
	for _, preemptor := range r.where(func(status *v1.GangStatus) bool { return status.Reservation != nil }) {
		var taken []*v1.Gang
		for _, gang := range slices.Clone(staying) {
			if gang.Spec.Priority < preemptor.Spec.Priority && r.Now.Sub(admitted(gang)) >= time.Minute && !m.fits(preemptor, staying) {
				taken, staying = append(taken, gang), slices.DeleteFunc(staying, func(other *v1.Gang) bool { return other == gang })
			}
		}
		for _, gang := range slices.Backward(taken) {
			if m.fits(preemptor, append(staying, gang)) {
				staying = append(staying, gang)
			} else {
				r.lostByNewest += r.workAtRisk(gang)
			}
		}
	}
}

func mean(values []float64) (sum float64) {
	for _, value := range values {
		sum += value / float64(len(values))
	}
	return sum
}

// BenchmarkReplay logs a table. Its figures depend on the seeds alone, not on the machine.
func BenchmarkReplay(b *testing.B) {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "\npolicy\tutilisation\tmean wait in hours: 1-4 GPUs\t8-16\t32-64\t128-256\tlongest wait\tevictions\tGPU-hours lost\tby newest first\testimates: median error in hours\tstarts later than estimated")
	planner := func(users habits) func([]*traced, *tally) {
		return func(jobs []*traced, t *tally) { replayWithPlanner(b.Context(), jobs, users, t) }
	}
	for _, policy := range []struct {
		name   string
		replay func([]*traced, *tally)
	}{
		{"strict order", func(jobs []*traced, t *tally) { replayPlainly(jobs, true, t) }},
		{"first-fit", func(jobs []*traced, t *tally) { replayPlainly(jobs, false, t) }},
		{"deadlines", planner(habits{deadlines: true})},
		{"deadlines, a tenth urgent", planner(habits{deadlines: true, priorities: true})},
		{"no deadlines", planner(habits{})},
		{"no deadlines, evictable", planner(habits{evictable: true})},
	} {
		t := &tally{}
		for seed := range uint64(replaySeeds) {
			policy.replay(trace(seed), t)
		}
		_, _ = fmt.Fprintf(table, "%s\t%.1f%%\t%.1f\t%.1f\t%.1f\t%.1f\t%.0f\t%d\t%.0f\t%.0f", policy.name, 100*t.busy/(replaySeeds*replayNodes*8*week.Hours()),
			mean(t.waits[0]), mean(t.waits[1]), mean(t.waits[2]), mean(t.waits[3]), slices.Max(slices.Concat(t.waits[:]...)),
			t.evictions/replaySeeds, t.lost/replaySeeds, t.lostByNewest/replaySeeds)
		late := 0
		for i, early := range t.errors {
			if t.errors[i] = math.Abs(early); early < -1.0/60 {
				late++
			}
		}
		if slices.Sort(t.errors); len(t.errors) > 0 {
			_, _ = fmt.Fprintf(table, "\t%.1f\t%.1f%%", t.errors[len(t.errors)/2], 100*float64(late)/float64(len(t.errors)))
		}
		_, _ = fmt.Fprintln(table)
	}
	_ = table.Flush() // It writes to memory.
	b.Log(text.String())
}
