package dashboard

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/duration"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/cli/overview"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

const waiting, admitted, ended = "waiting", "admitted", "ended"

var tables = []string{waiting, admitted, ended}

// jobTable has the first rows of the jobs that match the filter, and counts them all.
type jobTable struct {
	Rows  []jobRow `json:"rows"`
	Total int      `json:"total"`
}

// link names a job. Key is empty if the job can't be opened.
type link struct {
	Key  string `json:"key,omitempty"`
	Name string `json:"name"`
}

func linkTo(gang *v1.Gang) link {
	return link{Key: gangs.Key(gang).String(), Name: phrase.Line(overview.JobName(gang))}
}

type jobRow struct {
	link
	Namespace string       `json:"namespace"`
	Queue     string       `json:"queue"`
	Phase     v1.GangPhase `json:"phase"`
	Reason    v1.Reason    `json:"reason"`
	Message   string       `json:"message"`
	Needs     string       `json:"needs"`
	Attempts  int32        `json:"attempts"`
	Position  int32        `json:"position,omitempty"`
	Ran       string       `json:"ran"`
	// Since is the time since the job's end, or since it began to wait.
	Since    string `json:"since"`
	Likely   string `json:"likely"`
	Latest   string `json:"latest"`
	Deadline string `json:"deadline"`
}

func (v view) shows(gang *v1.Gang) bool {
	return v.jobWords.match(overview.JobName(gang), gang.Namespace, gang.Spec.Queue, gang.Spec.Submitter, string(gang.Status.Phase), string(gang.Status.Reason))
}

func tabulate(own []*v1.Gang, v view, now time.Time) map[string]jobTable {
	picked := map[string][]*v1.Gang{}
	for _, gang := range own {
		table := admitted
		if gangs.Waiting(gang) {
			table = waiting
		} else if gangs.Ended(gang) {
			table = ended
		}
		if v.shows(gang) {
			picked[table] = append(picked[table], gang)
		}
	}
	slices.SortStableFunc(picked[ended], func(a, b *v1.Gang) int { return since(b).Compare(since(a)) })
	byName := map[string]jobTable{}
	for _, name := range tables {
		table := jobTable{Rows: []jobRow{}, Total: len(picked[name])}
		for _, gang := range picked[name][:min(table.Total, v.rows[name])] {
			table.Rows = append(table.Rows, rowOf(gang, now))
		}
		byName[name] = table
	}
	return byName
}

func since(gang *v1.Gang) time.Time {
	if gang.Status.FinishedAt != nil {
		return gang.Status.FinishedAt.Time
	}
	return gangs.WaitingSince(gang)
}

func rowOf(gang *v1.Gang, now time.Time) jobRow {
	status := &gang.Status
	row := jobRow{
		link: linkTo(gang), Namespace: gang.Namespace, Queue: phrase.Line(gang.Spec.Queue), Phase: status.Phase, Reason: status.Reason,
		Message: phrase.Line(status.Message), Needs: overview.Needs(gang), Attempts: status.Attempts, Position: status.Outlook.Position,
		Ran: overview.Ran(gang, now), Since: duration.HumanDuration(max(0, now.Sub(since(gang)))),
		Likely: overview.Until(status.Outlook.LikelyStart, now), Latest: overview.Until(status.Outlook.EstimatedStart, now),
	}
	if len(status.Flavors) > 0 {
		row.Needs += ", " + phrase.Flavors(status.Flavors)
	}
	if deadline, limited := gangs.DeadlineAt(gang); limited {
		row.Deadline = overview.Until(&metav1.Time{Time: deadline}, now)
	} else if status.Phase == v1.GangRunning {
		row.Deadline = "none"
	}
	return row
}
