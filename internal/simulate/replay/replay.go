package replay

import (
	"cmp"
	"container/heap"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// Policy decides which jobs start.
type Policy string

// The policies. The plain ones know no queues and no priorities, and evict nobody.
const (
	// Planner is the product itself.
	Planner Policy = "batch-lifecycle"
	// FirstFit starts every job that fits, the oldest first.
	FirstFit Policy = "first-fit"
	// Strict starts no job ahead of an older one.
	Strict Policy = "strict"
)

// Setup is what to replay, and on what.
type Setup struct {
	Nodes, GPUsPerNode int
	// Jobs must be in the order of their submission, and must not be empty.
	Jobs   []Job
	Faults []Fault
	Queues []*v1.Queue
	Policy Policy
	// Progress, if set, is called with the number of jobs that have ended.
	Progress func(ended int)
}

const never time.Duration = math.MaxInt64

// scheduler is a policy at work. It tells the replay of each start and stop.
type scheduler interface {
	submit(*run)
	complete(*run)
	setNode(node int, up bool)
	// advance moves the clock. settle then does all that follows from the events at that time, and returns when to settle again.
	advance()
	settle() (wake time.Duration)
}

// run is a job on its way through a replay.
type run struct {
	*Job
	id int
	// attempts counts its starts. startedAt is that of the present attempt, and is never while the job waits.
	attempts  int
	startedAt time.Duration
	// saved is the work that checkpoints have kept from earlier attempts.
	saved time.Duration
	// likelyStart is the first that the job was told, or never.
	likelyStart time.Duration
}

// replay is the clock, and what lies outside the scheduler.
type replay struct {
	*Setup
	*tally
	now  time.Duration
	ends endHeap
}

// Run replays a trace to the end of its last job that can start.
func Run(ctx context.Context, setup Setup) (*Result, error) {
	r := &replay{Setup: &setup, tally: newTally(&setup)}
	var s scheduler = newPlain(r)
	if setup.Policy == Planner {
		var err error
		if s, err = newPlanned(ctx, r); err != nil {
			return nil, fmt.Errorf("building the planner: %w", err)
		}
	}
	changes, submitted := nodeChanges(setup.Faults), 0
	for wake := never; r.ended < len(r.Jobs); wake = s.settle() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		next := min(wake, r.nextEnd())
		if submitted < len(r.Jobs) {
			next = min(next, r.Jobs[submitted].Submit)
		}
		if len(changes) > 0 {
			next = min(next, changes[0].at)
		}
		if next > lastTime {
			break
		}
		r.now = max(r.now, next)
		for s.advance(); r.nextEnd() <= r.now; {
			ended := heap.Pop(&r.ends).(end).run
			r.stop(ended, finished)
			s.complete(ended)
		}
		for ; len(changes) > 0 && changes[0].at <= r.now; changes = changes[1:] {
			s.setNode(changes[0].node, changes[0].up)
		}
		for ; submitted < len(r.Jobs) && r.Jobs[submitted].Submit <= r.now; submitted++ {
			s.submit(&run{Job: &r.Jobs[submitted], id: submitted, startedAt: never, likelyStart: never})
		}
	}
	return r.result(), nil
}

// lastTime keeps sums of times from overflowing.
const lastTime = never - maxSeconds*time.Second

func (r *replay) start(j *run) {
	if j.attempts++; j.attempts == 1 {
		r.noteStart(j, r.now)
	}
	j.startedAt = r.now
	length := j.Duration - j.saved
	if j.Deadline > 0 {
		length = min(length, j.Deadline)
	}
	heap.Push(&r.ends, end{r.now + length, j, j.attempts})
}

// outcome is why an attempt has stopped.
type outcome int

const (
	finished outcome = iota
	evicted
	interrupted
)

func (r *replay) stop(j *run, why outcome) {
	kept := r.now - j.startedAt
	if why != finished {
		kept = j.checkpointed(r.now)
	}
	r.noteAttempt(j, j.startedAt, j.startedAt+kept, r.now, why)
	j.saved, j.startedAt = j.saved+kept, never
	if why == finished && r.Progress != nil {
		r.Progress(r.ended)
	}
}

// checkpointed returns how much of the present attempt a checkpoint has kept.
func (j *run) checkpointed(now time.Duration) time.Duration {
	if j.Checkpoint == 0 {
		return 0
	}
	return (now - j.startedAt).Truncate(j.Checkpoint)
}

// pods returns how many whole nodes a job takes, and how many GPUs it takes on one more node.
func (r *replay) pods(j *run) (whole, rest int) {
	return j.GPUs / r.GPUsPerNode, j.GPUs % r.GPUsPerNode
}

// nextEnd drops the ends of attempts that were stopped, and returns the time of the first that is left.
func (r *replay) nextEnd() time.Duration {
	for len(r.ends) > 0 {
		if first := r.ends[0]; first.run.attempts == first.attempt && first.run.startedAt != never {
			return first.at
		}
		heap.Pop(&r.ends)
	}
	return never
}

type end struct {
	at      time.Duration
	run     *run
	attempt int
}

type endHeap []end

func (h endHeap) Len() int { return len(h) }
func (h endHeap) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(h[i].at, h[j].at), h[i].run.id-h[j].run.id) < 0
}
func (h endHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *endHeap) Push(e any)   { *h = append(*h, e.(end)) }

func (h *endHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

type nodeChange struct {
	at   time.Duration
	node int
	up   bool
}

// nodeChanges joins the faults of a node that overlap, and returns their starts and ends in order. A fault lasts a second at least.
func nodeChanges(faults []Fault) (changes []nodeChange) {
	for _, fault := range slices.SortedFunc(slices.Values(faults), func(a, b Fault) int { return cmp.Or(a.Node-b.Node, cmp.Compare(a.Start, b.Start)) }) {
		ends := max(fault.End, fault.Start+time.Second)
		if last := len(changes) - 1; last >= 0 && changes[last].node == fault.Node && changes[last].at >= fault.Start {
			changes[last].at = max(changes[last].at, ends)
		} else {
			changes = append(changes, nodeChange{fault.Start, fault.Node, false}, nodeChange{ends, fault.Node, true})
		}
	}
	slices.SortStableFunc(changes, func(a, b nodeChange) int { return cmp.Compare(a.at, b.at) })
	return changes
}
