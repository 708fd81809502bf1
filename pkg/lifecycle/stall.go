package lifecycle

import (
	"cmp"
	"fmt"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// stall is what keeps a gang from having all its members ready. Work in progress, such as an image pull or an init
// container, is not a stall.
type stall struct {
	reason v1.Reason
	// what describes the problem. quote is the message of the API server, the scheduler or the kubelet about the problem.
	what, quote string
	nodes       []string
	since       time.Time
	// definite says that waiting won't help.
	definite bool
}

func (s *stall) String() string {
	if s.quote == "" {
		return s.what
	}
	return s.what + ": " + s.quote
}

// stall returns a stall if a member has an image pull error or a configuration error, or if a member is due but has not been created
// or bound. Otherwise it returns nil.
func (s *step) stall(lastProgress time.Time) *stall {
	stuck := s.find(func(m *Member) bool { return s.present(m) && m.live() && m.Stuck != "" })
	if stuck != nil {
		s.memory.StuckSince = cmp.Or(s.memory.StuckSince, stamp(s.Now))
		found := stallOf(stuck)
		found.since = latest(lastProgress, s.memory.StuckSince)
		return found
	}
	s.memory.StuckSince = nil

	placed := func(m *Member) bool { return s.present(m) && m.live() }
	due := func(v1.PodSet) bool { return true }
	if s.find(func(m *Member) bool { return placed(m) && !m.Ready }) != nil {
		due = atOnce // The later pod sets are waiting for the member that is not ready.
	}
	if s.lackingOf(placed, due) == 0 {
		return nil
	}
	return s.absence(lastProgress)
}

func stallOf(stuck *Member) *stall {
	return &stall{
		reason: v1.ReasonNotStarted, what: fmt.Sprintf("the kubelet of node %s can't start pod %s", stuck.Node, stuck.Name), quote: stuck.Stuck,
		nodes: []string{stuck.Node}, definite: stuck.Permanent,
	}
}

// atOnce reports whether a pod set's pods are created and bound without waiting for other pods.
func atOnce(set v1.PodSet) bool { return set.Wave == 0 && set.Arrival == "" }

// absence describes the members that have no node.
func (s *step) absence(since time.Time) *stall {
	exists := func(m *Member) bool { return s.current(m) && m.live() && !m.deleted() }
	absent := &stall{reason: v1.ReasonNotBound, quote: s.PendingCause.Message, since: since}
	size := phrase.Count(gangs.Size(s.gang), "pod")
	if uncreated := s.lacking(exists); uncreated > 0 {
		absent.what, absent.definite = fmt.Sprintf("%d of %s could not be created", uncreated, size), s.PendingCause.Definite
		if rejections := s.memory.Rejections; rejections != nil {
			absent.quote = cmp.Or(absent.quote, rejections.Message)
		}
		return absent
	}
	absent.what = fmt.Sprintf("%d of %s could not be bound", len(s.all(func(m *Member) bool { return exists(m) && !m.bound() })), size)
	absent.nodes = firstNodes(s.status.Placement)
	if s.Decision.Action == gangs.Unplaceable {
		absent.quote = s.Decision.Message
	} else if refused := s.find(func(m *Member) bool { return exists(m) && !m.bound() && m.Unschedulable != "" }); refused != nil {
		absent.quote = fmt.Sprintf("pod %s: %s", refused.Name, refused.Unschedulable)
	}
	return absent
}
