package admission

import (
	"fmt"
	"strings"

	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/spelling"
)

// suggestQueue names the queue that a gang's owner may have meant, of those that take jobs from its namespace.
func (s *snapshot) suggestQueue(e *entry) string {
	return e.suggestion.get(s.epochs.all, func() string {
		var names []string
		for name, policy := range s.tree {
			if policy.Fault == nil && policy.AcceptsJobs && policy.Namespaces.Matches(s.namespaces[e.gang.Namespace]) {
				names = append(names, name)
			}
		}
		if nearest := spelling.Nearest(e.gang.Spec.Queue, names); nearest != "" {
			return "; the nearest name that its namespace may use is " + nearest
		}
		return ""
	})
}

// explainNoStart says what keeps a gang out that would not fit even if every other gang ended.
func (s *snapshot) explainNoStart(e *entry) string {
	const mostNamed = 3
	cordoned, unready := s.cluster.OutOfService(s.policy(e).Nodes)
	var causes []string
	note := func(nodes []string, change string) {
		if count := len(nodes); count > 0 {
			if count > mostNamed {
				nodes = append(nodes[:mostNamed], "...")
			}
			causes = append(causes, fmt.Sprintf("%s (%s) to be %s", phrase.Count(count, "node"), strings.Join(nodes, ", "), change))
		}
	}
	note(cordoned, "uncordoned")
	if note(unready, "ready"); causes == nil {
		return "; it waits for pods that no queue manages, or for nodes to come"
	}
	return "; no job's end would make room, so it waits for " + strings.Join(causes, ", or for ")
}
