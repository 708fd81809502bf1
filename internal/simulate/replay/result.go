package replay

import (
	"maps"
	"slices"
	"time"
)

// Result is what a policy has made of a trace.
type Result struct {
	Policy Policy `json:"policy"`
	Jobs   int    `json:"jobs"`
	// Unfinished counts the jobs that could never start, or never start again.
	Unfinished int `json:"unfinished"`
	// Utilisation is the GPU time that was kept, as a fraction of the cluster's, from the first submission to the last.
	Utilisation float64 `json:"utilisation"`
	// Evictions are stops for another job, and Interruptions are stops for a fault. LostGPUHours is the work that both threw away.
	Evictions     int     `json:"evictions"`
	Interruptions int     `json:"interruptions"`
	LostGPUHours  float64 `json:"lostGPUHours"`
	// Waits has an entry for each size that has started, and Queues one for each queue.
	Waits     []SizeWaits  `json:"waits"`
	Queues    []QueueWaits `json:"queues"`
	Estimates Estimates    `json:"estimates"`

	// Span is the time that Utilisation is over, and Attempts are all that ran.
	Span     [2]time.Duration `json:"-"`
	Attempts []Attempt        `json:"-"`
}

// Waits sums up the times from submission to first start.
type Waits struct {
	Jobs      int     `json:"jobs"`
	MeanHours float64 `json:"meanHours"`
	MaxHours  float64 `json:"maxHours"`
}

func (w *Waits) add(hours float64) {
	w.Jobs++
	w.MeanHours += (hours - w.MeanHours) / float64(w.Jobs)
	w.MaxHours = max(w.MaxHours, hours)
}

// SizeWaits are the waits of the jobs of one size.
type SizeWaits struct {
	GPUs int `json:"gpus"`
	Waits
}

// QueueWaits are the waits of one queue's jobs, with the GPU time that they kept within the span.
type QueueWaits struct {
	Queue string `json:"queue"`
	Waits
	GPUHours float64 `json:"gpuHours"`
}

// Estimates judges the first likely start of each job that waited and was given one.
type Estimates struct {
	// Waited counts the jobs that waited, and Jobs those of them that were given a likely start.
	Waited           int     `json:"waited"`
	Jobs             int     `json:"jobs"`
	MedianErrorHours float64 `json:"medianErrorHours"`
	MedianWaitHours  float64 `json:"medianWaitHours"`
}

// Attempt is one run of a job. Its work was kept up to Kept.
type Attempt struct {
	Job              *Job
	Start, Kept, End time.Duration
}

// tally collects a result.
type tally struct {
	sum     Result
	gpus    float64
	ended   int
	bySize  map[int]*SizeWaits
	byQueue map[string]*QueueWaits
	// errors and waits are in hours, for the jobs that were given a likely start.
	errors, waits []float64
}

func newTally(setup *Setup) *tally {
	jobs := setup.Jobs
	t := &tally{
		sum:  Result{Policy: setup.Policy, Jobs: len(jobs), Span: [2]time.Duration{jobs[0].Submit, jobs[len(jobs)-1].Submit}, Waits: []SizeWaits{}},
		gpus: float64(setup.Nodes * setup.GPUsPerNode), bySize: map[int]*SizeWaits{}, byQueue: map[string]*QueueWaits{},
	}
	for _, job := range jobs {
		if t.byQueue[job.Queue] == nil {
			t.byQueue[job.Queue] = &QueueWaits{Queue: job.Queue}
		}
	}
	return t
}

func (t *tally) noteStart(j *run, now time.Duration) {
	if t.bySize[j.GPUs] == nil {
		t.bySize[j.GPUs] = &SizeWaits{GPUs: j.GPUs}
	}
	waited := (now - j.Submit).Hours()
	t.bySize[j.GPUs].add(waited)
	t.byQueue[j.Queue].add(waited)
	if waited == 0 {
		return
	}
	if t.sum.Estimates.Waited++; j.likelyStart != never {
		t.errors, t.waits = append(t.errors, (now-j.likelyStart).Abs().Hours()), append(t.waits, waited)
	}
}

func (t *tally) noteAttempt(j *run, start, kept, end time.Duration, why outcome) {
	t.sum.Attempts = append(t.sum.Attempts, Attempt{j.Job, start, kept, end})
	t.sum.LostGPUHours += float64(j.GPUs) * (end - kept).Hours()
	switch why {
	case finished:
		t.ended++
	case evicted:
		t.sum.Evictions++
	case interrupted:
		t.sum.Interruptions++
	}
}

func (t *tally) result() *Result {
	sum := &t.sum
	sum.Unfinished = sum.Jobs - t.ended
	// If every job is submitted at once, the span reaches to the last end.
	if attempts := sum.Attempts; sum.Span[0] == sum.Span[1] && len(attempts) > 0 {
		sum.Span[1] = attempts[len(attempts)-1].End
	}
	for _, attempt := range sum.Attempts {
		if kept := min(attempt.Kept, sum.Span[1]) - attempt.Start; kept > 0 {
			gpuHours := float64(attempt.Job.GPUs) * kept.Hours()
			t.byQueue[attempt.Job.Queue].GPUHours += gpuHours
			sum.Utilisation += gpuHours / t.gpus / (sum.Span[1] - sum.Span[0]).Hours()
		}
	}
	for _, size := range slices.Sorted(maps.Keys(t.bySize)) {
		sum.Waits = append(sum.Waits, *t.bySize[size])
	}
	for _, queue := range slices.Sorted(maps.Keys(t.byQueue)) {
		sum.Queues = append(sum.Queues, *t.byQueue[queue])
	}
	sum.Estimates.Jobs, sum.Estimates.MedianErrorHours, sum.Estimates.MedianWaitHours = len(t.errors), median(t.errors), median(t.waits)
	return sum
}

func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
