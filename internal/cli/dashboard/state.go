package dashboard

import (
	"maps"
	"slices"

	resources "k8s.io/apiserver/pkg/quota/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/cli/overview"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// state is all that the page shows until a job is opened.
type state struct {
	Version   int64            `json:"version"`
	Namespace string           `json:"namespace"`
	Queues    []overview.Queue `json:"queues"`
	// QueuesInferred says that the queues show only what the visible gangs use.
	QueuesInferred bool     `json:"queuesInferred"`
	Nodes          []string `json:"nodes"`
	Jobs           []job    `json:"jobs"`
}

// job is one job as the page shows it. Times are in milliseconds since 1970.
type job struct {
	Key       string       `json:"key"`
	Namespace string       `json:"namespace"`
	Name      string       `json:"name"`
	Queue     string       `json:"queue"`
	Phase     v1.GangPhase `json:"phase"`
	Reason    v1.Reason    `json:"reason"`
	Message   string       `json:"message"`
	Needs     string       `json:"needs"`
	Attempts  int32        `json:"attempts"`
	Position  int32        `json:"position,omitempty"`
	// Since is when the job entered the table that now lists it: the time of its admission, its last stop or its end.
	Since int64 `json:"since"`
	// Start and End are the times of the running attempt, or the estimates for the next attempt. Either is 0 if unknown.
	Start int64 `json:"start,omitempty"`
	End   int64 `json:"end,omitempty"`
	// Likely is a waiting job's likely start, or 0.
	Likely int64 `json:"likely,omitempty"`
	// Nodes are the job's assigned nodes or, while the job waits, the nodes that are booked or reserved for it.
	Nodes []string `json:"nodes,omitempty"`
}

func (b *Board) state(version int64) state {
	s := state{Version: version, Namespace: b.Namespace, QueuesInferred: b.Queues == nil}
	all := items[*v1.Gang](b.Gangs)
	slices.SortFunc(all, overview.Compare)
	for _, gang := range all {
		s.Jobs = append(s.Jobs, describe(gang))
	}
	if s.QueuesInferred {
		s.Queues = overview.Tree(inferQueues(all))
	} else {
		s.Queues = overview.Tree(items[*v1.Queue](b.Queues))
	}
	if b.Nodes != nil {
		s.Nodes = b.Nodes.ListKeys()
	}
	return s
}

func items[T any](feed Feed) (typed []T) {
	for _, item := range feed.List() {
		typed = append(typed, item.(T))
	}
	return typed
}

func describe(gang *v1.Gang) job {
	status := &gang.Status
	j := job{
		Key: gangs.Key(gang).String(), Namespace: gang.Namespace, Name: phrase.Line(overview.JobName(gang)), Queue: phrase.Line(gang.Spec.Queue),
		Phase: status.Phase, Reason: status.Reason, Message: phrase.Line(status.Message), Needs: overview.Needs(gang),
		Attempts: status.Attempts, Position: status.Outlook.Position, Since: gangs.WaitingSince(gang).UnixMilli(),
	}
	switch attempt := gangs.LastAttempt(gang); {
	case status.Placement != nil && attempt != nil:
		j.Nodes, j.Start, j.Since = status.Placement.Nodes, attempt.AdmittedAt.UnixMilli(), attempt.AdmittedAt.UnixMilli()
		if deadline, limited := gangs.DeadlineAt(gang); limited {
			j.End = deadline.UnixMilli()
		}
	case status.Reservation != nil:
		j.Nodes = status.Reservation.Nodes
	case status.Outlook.Booking != nil:
		j.Nodes = status.Outlook.Booking.Nodes
	}
	if start := status.Outlook.EstimatedStart; start != nil {
		j.Start = start.UnixMilli()
		if left, limited := gangs.RunTimeLeft(gang); limited {
			j.End = start.Add(left).UnixMilli()
		}
	}
	if likely := status.Outlook.LikelyStart; likely != nil {
		j.Likely = likely.UnixMilli()
	}
	if status.FinishedAt != nil {
		j.Since = status.FinishedAt.UnixMilli()
	}
	return j
}

// inferQueues builds Queues from the gangs that name them, for a user who may not read Queues.
func inferQueues(all []*v1.Gang) []*v1.Queue {
	queues := map[string]*v1.Queue{}
	for _, gang := range all {
		queue := queues[gang.Spec.Queue]
		if queue == nil {
			queue = &v1.Queue{}
			queue.Name, queues[gang.Spec.Queue] = gang.Spec.Queue, queue
		}
		queue.Status.Usage = resources.Add(queue.Status.Usage, quota.Recorded(gang).Of(quota.AnyFlavor))
		if gangs.HoldsRoom(gang) {
			queue.Status.Admitted++
		} else if gangs.Waiting(gang) {
			queue.Status.Waiting++
		}
	}
	return slices.Collect(maps.Values(queues))
}
