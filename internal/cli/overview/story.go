package overview

import (
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// Story explains a job's present state and its past attempts.
type Story struct {
	Facts    []Fact    `json:"facts"`
	Attempts []Attempt `json:"attempts"`
}

// Fact is one labelled line.
type Fact struct {
	Label string `json:"label"`
	Text  string `json:"text"`
}

// Attempt is one attempt in words.
type Attempt struct {
	Title   string   `json:"title"`
	Cause   string   `json:"cause"`
	Members []Member `json:"members"`
}

// Member is what is known of one pod of an attempt.
type Member struct {
	Summary string `json:"summary"`
	Failed  bool   `json:"failed"`
	Log     string `json:"log"`
}

// Tell returns a gang's story.
func Tell(gang *v1.Gang, now time.Time) Story {
	var story Story
	add := func(label, format string, values ...any) {
		story.Facts = append(story.Facts, Fact{label, fmt.Sprintf(format, values...)})
	}
	spec, status := &gang.Spec, &gang.Status
	add("Job", "%s in namespace %s", JobName(gang), gang.Namespace)
	add("State", "%s (%s)", status.Phase, status.Reason)
	add("Why", "%s", status.Message)
	add("Queue", "%s, at %s", spec.Queue, Priority(gang))
	if change := status.PriorityChange; change != nil && change.Refusal != "" {
		add("Priority", "unchanged: %s", change.Refusal)
	}
	if spec.Submitter != "" {
		add("Submitter", "%s", spec.Submitter)
	}
	if status.Outlook.Position > 0 {
		add("Position", "%d in its queue, after %s of waiting", status.Outlook.Position, duration.HumanDuration(max(0, now.Sub(gangs.WaitingSince(gang)))))
		if status.Reservation == nil {
			story.Facts = append(story.Facts, Starts(status.Outlook, now)...)
		}
	}
	for _, set := range spec.PodSets {
		if set.Count > 0 {
			add("Needs", "%s with %s", phrase.Count(set.Count, set.Name+" pod"), phrase.Resources(quota.OfOneMember(set)))
		}
	}
	if placement := status.Placement; placement != nil && len(placement.Nodes) > 0 {
		add("Runs on", "%s: %s", phrase.Count(len(placement.Nodes), "node"), Nodes(placement.Nodes))
	}
	if len(status.Flavors) > 0 {
		add("Hardware", "%s", phrase.Flavors(status.Flavors))
	}
	if kept := status.KeptRoom; kept != nil {
		add("Keeps", "%s for its next attempt: %s", phrase.Count(len(kept.Placement.Nodes), "node"), Nodes(kept.Placement.Nodes))
	}
	if notice := status.NodeReservation; notice != nil {
		add("Stopped", "%s, at %s, for NodeReservation %s, unless it ends first", Until(&notice.StopAt, now), phrase.Time(notice.StopAt.Time), notice.Name)
	}
	if at := status.Memory.EvictAt; at != nil {
		add("Evicted", "after its next checkpoint, or at %s", phrase.Time(at.Time))
	}
	add("Run time", "%s", runTime(gang, now))
	if told := goodput(gangs.GoodputAt(gang, now)); told != "" {
		add("Goodput", "%s", told)
	}
	add("Failures", "%s", failures(status))
	if status.FailedIndexes != "" {
		add("Failed indexes", "%s", status.FailedIndexes)
	}
	if status.Preemptions > 0 {
		add("Preempted", "%s, which costs no retry", phrase.Count(status.Preemptions, "time"))
	}
	story.Attempts = tellAttempts(status.History, now)
	return story
}

// Priority words the priority that a gang has in its queue.
func Priority(gang *v1.Gang) string {
	if most := gang.Status.MaxPriority; most != nil && *most < gang.Spec.Priority {
		return fmt.Sprintf("priority %d, to which the queue's maxPriority cuts its %d", *most, gang.Spec.Priority)
	}
	return fmt.Sprint("priority ", gang.Spec.Priority)
}

func failures(status *v1.GangStatus) string {
	switch limit := status.Limits.BackoffLimit; {
	case gangs.Unlimited(limit):
		return fmt.Sprintf("%d; the job as a whole has no limit", status.Failures)
	case status.Failures > limit.Value:
		return fmt.Sprintf("%d, which is more than the %d allowed %s", status.Failures, limit.Value, sources[limit.Source])
	default:
		return fmt.Sprintf("%d of %d allowed %s; %d left", status.Failures, limit.Value, sources[limit.Source], limit.Value-status.Failures)
	}
}

var sources = map[v1.LimitSource]string{
	v1.FromJob: "by the job", v1.FromAnnotation: "by its annotation", v1.FromQueue: "by its queue", v1.FromDefault: "by default",
}

// Starts words the likely and the latest start in an outlook.
func Starts(outlook v1.Outlook, now time.Time) (facts []Fact) {
	likely, latest := outlook.LikelyStart, outlook.EstimatedStart
	unknown := "not known"
	switch {
	case likely == nil:
	case likely.Time.Before(now):
		facts = append(facts, Fact{"Likely start", "overdue since " + phrase.Time(likely.Time) + ", as the jobs in its way take longer than was guessed"})
	default:
		unknown = "not known for sure"
		facts = append(facts, Fact{"Likely start", fmt.Sprintf("%s, at %s", Until(likely, now), phrase.Time(likely.Time))})
	}
	if latest == nil {
		if unknown += ": a job in its way has no deadline"; outlook.Position != 1 {
			unknown += ", or it is far back in line"
		}
		return append(facts, Fact{"Start", unknown})
	}
	return append(facts, Fact{"Start", fmt.Sprintf("%s, at %s, or sooner if jobs end before their deadlines", Until(latest, now), phrase.Time(latest.Time))})
}

func runTime(gang *v1.Gang, now time.Time) string {
	used, limit := gangs.RunTime(gang, now), gang.Status.Limits.ActiveDeadlineSeconds
	if limit == nil || gangs.Unlimited(*limit) || gang.Status.Memory.Inherited {
		return fmt.Sprintf("%s; it has no deadline", used)
	}
	allowed := time.Duration(limit.Value) * time.Second
	return fmt.Sprintf("%s of %s allowed %s; %s left", used, allowed, sources[limit.Source], max(0, allowed-used))
}

func goodput(g v1.Goodput) string {
	total, kept := g.StartupSeconds+g.RunningSeconds, max(0, g.RunningSeconds-g.PreemptionSeconds-g.FaultSeconds)
	if total == 0 {
		return ""
	}
	return fmt.Sprintf("%s: %s kept; lost %s to preemption, %s to faults and %s to start-up", phrase.Percent(float64(kept)/float64(total)),
		phrase.Seconds(kept), phrase.Seconds(g.PreemptionSeconds), phrase.Seconds(g.FaultSeconds), phrase.Seconds(g.StartupSeconds))
}

// tellAttempts names the attempts that the history has dropped, in their place.
func tellAttempts(history []v1.Attempt, now time.Time) (told []Attempt) {
	next := int32(1)
	for i := range history {
		if last := history[i].Number - 1; last == next {
			told = append(told, Attempt{Title: fmt.Sprint("Attempt ", last), Cause: "its record is not kept"})
		} else if last > next {
			told = append(told, Attempt{Title: fmt.Sprintf("Attempts %d to %d", next, last), Cause: "their records are not kept"})
		}
		told, next = append(told, tellAttempt(&history[i], now)), history[i].Number+1
	}
	return told
}

func tellAttempt(attempt *v1.Attempt, now time.Time) Attempt {
	told := Attempt{Cause: "still under way"}
	if attempt.StoppedAt != nil {
		now = attempt.StoppedAt.Time
	}
	if attempt.Reason != "" {
		told.Cause = fmt.Sprintf("%s: %s", attempt.Reason, attempt.Message)
	}
	told.Title = fmt.Sprintf("Attempt %d: %s from %s", attempt.Number, max(0, now.Sub(attempt.AdmittedAt.Time)).Round(time.Second), phrase.Time(attempt.AdmittedAt.Time))
	if len(attempt.Nodes) > 0 {
		told.Title += ", on " + Nodes(attempt.Nodes)
	}
	if len(attempt.SilentNodes) > 0 {
		told.Cause += "; the processes of force-deleted pods may live on " + Nodes(attempt.SilentNodes)
	}
	for _, member := range attempt.Members {
		told.Members = append(told.Members, Member{Summary: summarize(member), Failed: member.Failed, Log: phrase.Text(member.Log)})
	}
	if count := attempt.UnrecordedFailures; count > 0 {
		told.Members = append(told.Members, Member{Summary: phrase.Count(count, "more failure") + ", of which no record is kept", Failed: true})
	}
	return told
}

func summarize(member v1.MemberRecord) string {
	parts := []string{member.Pod + " on " + member.Node}
	if member.ExitCode != nil {
		parts = append(parts, fmt.Sprint("exit code ", *member.ExitCode))
	} else if member.Failed {
		parts = append(parts, "lost")
	}
	if member.OOMKilled {
		parts = append(parts, "out of memory")
	}
	if member.Restarts > 0 {
		parts = append(parts, phrase.Count(member.Restarts, "restart"))
	}
	if member.LogError != "" {
		parts = append(parts, "log not saved whole: "+member.LogError)
	}
	return strings.Join(parts, ", ")
}
