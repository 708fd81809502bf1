// Package dependency decides when a job that runs after other jobs may join the line. It reads nothing itself.
package dependency

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// Parse returns the dependencies in a job's annotations, with what is recorded of each. Spaces, case and repeats mean nothing.
func Parse(annotations map[string]string, recorded []v1.Dependency) (dependencies []v1.Dependency) {
	for _, key := range []string{v1.AfterAnnotation, v1.AfterAnyAnnotation} {
		for name := range strings.FieldsFuncSeq(strings.ToLower(annotations[key]), func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
			named := func(d v1.Dependency) bool { return d.Name == name }
			if slices.ContainsFunc(dependencies, named) {
				continue
			}
			dependency := v1.Dependency{Name: name}
			if at := slices.IndexFunc(recorded, named); at >= 0 {
				dependency = recorded[at]
			}
			dependency.AnyEnd = key == v1.AfterAnyAnnotation
			dependencies = append(dependencies, dependency)
		}
	}
	return dependencies
}

// Split returns the kind and the name in an entry such as mpijob/train. The kind is empty if the entry is only a name.
func Split(entry string) (kind, name string) {
	if kind, name, qualified := strings.Cut(entry, "/"); qualified {
		return kind, name
	}
	return "", entry
}

// Names returns the names, without their kinds, of the jobs that a job runs after.
func Names(annotations map[string]string) (names []string) {
	for _, dependency := range Parse(annotations, nil) {
		_, name := Split(dependency.Name)
		names = append(names, name)
	}
	return names
}

// Job is a job that exists, and has the name in an entry.
type Job struct {
	v1.JobReference
	// Outcome is empty until the job has ended.
	Outcome v1.GangPhase
	Reason  v1.Reason
}

// Follow brings the record of a dependency up to date with the jobs that have its name now. It returns why the dependency is not met,
// or nil. The cause has the reason DependencyFailed if it never will be.
//
// A job that has taken the name of a deleted job replaces that job, whatever was recorded.
func Follow(d *v1.Dependency, namesakes []Job) *lifecycle.Cause {
	if at := slices.IndexFunc(namesakes, func(job Job) bool { return d.Job != nil && job.UID == d.Job.UID }); at >= 0 {
		namesakes = namesakes[at : at+1]
	}
	if len(namesakes) == 1 {
		job := namesakes[0]
		d.Job, d.Outcome, d.Reason = &job.JobReference, job.Outcome, job.Reason
	}
	goal := "succeed"
	if d.AnyEnd {
		goal = "end"
	}
	switch {
	case len(namesakes) > 1:
		return waits("%s could be %s or %s; name its kind", d.Name, Title(namesakes[0].JobReference), Title(namesakes[1].JobReference))
	case d.Job == nil:
		return waits("waits for %s to %s, and its namespace has no such job yet", d.Name, goal)
	case d.Outcome == v1.GangSucceeded, d.AnyEnd && (d.Outcome != "" || len(namesakes) == 0):
		return nil
	case d.Outcome == v1.GangFailed:
		return &lifecycle.Cause{Reason: v1.ReasonDependencyFailed, Message: fmt.Sprintf("it was to run after %s, which failed with %s", Title(*d.Job), d.Reason)}
	case len(namesakes) == 0:
		return waits("%s was deleted before it was seen to end; waits for a new job of that name to succeed", Title(*d.Job))
	default:
		return waits("waits for %s to %s", Title(*d.Job), goal)
	}
}

func waits(format string, values ...any) *lifecycle.Cause {
	return &lifecycle.Cause{Reason: v1.ReasonDependency, Message: fmt.Sprintf(format, values...)}
}

// Combine returns one cause for all of a job's unmet dependencies, or nil if there are none. A failure comes before any wait.
func Combine(causes []*lifecycle.Cause) *lifecycle.Cause {
	causes = slices.DeleteFunc(slices.Clone(causes), func(cause *lifecycle.Cause) bool { return cause == nil })
	if at := slices.IndexFunc(causes, func(cause *lifecycle.Cause) bool { return cause.Reason == v1.ReasonDependencyFailed }); at >= 0 {
		return causes[at]
	}
	if len(causes) > 1 {
		return waits("%s; it waits for %d more", causes[0].Message, len(causes)-1)
	}
	return cmp.Or(causes...)
}

// Title names a job as an entry would.
func Title(job v1.JobReference) string { return strings.ToLower(job.Kind) + "/" + job.Name }

// Cycle returns a cause if a job waits for itself, and otherwise nil. dependenciesOf returns the record of any job in its namespace.
func Cycle(job v1.JobReference, dependenciesOf func(v1.JobReference) []v1.Dependency) *lifecycle.Cause {
	// The search goes by breadth, and so finds a shortest cycle. Each job points back at the job that waits for it.
	waiter := map[types.UID]v1.JobReference{}
	for next := []v1.JobReference{job}; len(next) > 0; next = next[1:] {
		for _, d := range dependenciesOf(next[0]) {
			if d.Job == nil || d.Outcome != "" || waiter[d.Job.UID].UID != "" {
				continue
			}
			if waiter[d.Job.UID], next = next[0], append(next, *d.Job); d.Job.UID != job.UID {
				continue
			}
			titles := []string{Title(job)}
			for at := waiter[job.UID]; at.UID != job.UID; at = waiter[at.UID] {
				titles = append(titles, Title(at))
			}
			titles = append(titles, Title(job))
			slices.Reverse(titles)
			return &lifecycle.Cause{Reason: v1.ReasonDependencyCycle, Message: "it waits for itself: " + strings.Join(titles, " after ")}
		}
	}
	return nil
}
