// Package replay plays a trace of jobs and faults in virtual time, through the real planner and state machine or through a plain policy.
package replay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

// DefaultQueue takes the jobs that name no queue.
const DefaultQueue = "default"

const maxGPUs, maxQueues = 1_000_000, 10_000

// Job is one job of a trace. Its times count from the start of the trace.
type Job struct {
	Name, Queue, User string
	GPUs              int
	Priority          int32
	Submit, Duration  time.Duration
	// Deadline is for one run, as in Slurm. Checkpoint is the time between two checkpoints. Either is 0 if the job has none.
	Deadline, Checkpoint time.Duration
}

// Fault is a time for which a node is lost.
type Fault struct {
	Node       int
	Start, End time.Duration
}

// ReadJobs returns the jobs of a CSV file in the order of their submission, and notes on what it has left out.
func ReadJobs(in io.Reader) (jobs []Job, notes []string, _ error) {
	var withoutGPUs int
	queues := map[string]bool{}
	unknown, err := readRows(in, []string{"submit_s", "gpus", "duration_s"}, []string{"name", "queue", "user", "priority", "deadline_s", "checkpoint_s"}, func(r *row) {
		job := Job{
			Name: r.text("name"), Queue: cmp.Or(queueName(r.text("queue")), DefaultQueue), User: norm.NFC.String(r.text("user")),
			Submit: r.seconds("submit_s"), GPUs: r.whole("gpus", 0, maxGPUs), Duration: r.seconds("duration_s"),
		}
		if r.text("priority") != "" {
			job.Priority = int32(r.whole("priority", math.MinInt32, math.MaxInt32))
		}
		if r.text("deadline_s") != "" {
			job.Deadline = r.seconds("deadline_s")
		}
		if r.text("checkpoint_s") != "" {
			job.Checkpoint = r.seconds("checkpoint_s")
		}
		if queues[job.Queue] = true; len(queues) > maxQueues {
			r.fail("the file names more than %d queues", maxQueues)
		}
		if job.GPUs == 0 {
			withoutGPUs++
		} else {
			jobs = append(jobs, job)
		}
	})
	if err == nil && len(jobs) == 0 {
		err = errors.New("it has no job with a GPU")
	}
	if notes = notesOn(unknown); withoutGPUs > 0 {
		notes = append(notes, "left out "+phrase.Count(withoutGPUs, "job")+" with no GPU")
	}
	slices.SortStableFunc(jobs, func(a, b Job) int { return cmp.Compare(a.Submit, b.Submit) })
	return jobs, notes, err
}

// queueName reads a name as a Queue would have it: in lower case, and with no full stop at its end.
func queueName(written string) string {
	return strings.TrimSuffix(strings.ToLower(norm.NFKC.String(written)), ".")
}

// ReadFaults returns the faults of a CSV file that are on a cluster's nodes, and notes on what it has left out.
func ReadFaults(in io.Reader, nodes int) (faults []Fault, notes []string, _ error) {
	var elsewhere int
	unknown, err := readRows(in, []string{"node", "start_s", "end_s"}, nil, func(r *row) {
		fault := Fault{r.whole("node", 0, math.MaxInt32), r.seconds("start_s"), r.seconds("end_s")}
		switch {
		case fault.End < fault.Start:
			r.fail("end_s is before start_s")
		case fault.Node >= nodes:
			elsewhere++
		default:
			faults = append(faults, fault)
		}
	})
	if notes = notesOn(unknown); elsewhere > 0 {
		notes = append(notes, fmt.Sprintf("left out %s, as the last node is number %d", phrase.Count(elsewhere, "fault"), nodes-1))
	}
	return faults, notes, err
}

func notesOn(unknownColumns []string) (notes []string) {
	if len(unknownColumns) > 0 {
		notes = append(notes, fmt.Sprintf("ignored the columns %.40q", unknownColumns[:min(10, len(unknownColumns))]))
	}
	return notes
}
