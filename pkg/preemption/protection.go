package preemption

import "strings"

// Protection is a set of the things that keep a preemptor from evicting gangs.
type Protection uint16

// What may protect a gang, in the order of protectionWords.
const (
	ByPreemptionPolicy Protection = 1 << iota
	ByPriority
	ByWithinQueue
	ByReclaim
	ByLackOfGuarantee
	ByGuarantee
	ByRunningOnce
	ByOtherController
	ByToleration
	ByMinRuntime
)

var protectionWords = []string{
	"its PriorityClass has preemptionPolicy: Never", "jobs of its queue have no lower priority", "its queue has withinQueue: Never",
	"its queue's setting for reclaim spares other queues", "it has no guarantee left to reclaim", "other queues are within their guarantees",
	"some jobs can't run again", "another controller has started some jobs", "some jobs have a preemption toleration", "some jobs are within minRuntimeSeconds",
}

// String words the protections for the preemptor's owner, as in "other queues are within their guarantees".
func (p Protection) String() string {
	var words []string
	for i, word := range protectionWords {
		if p&(1<<i) != 0 {
			words = append(words, word)
		}
	}
	return strings.Join(words, ", and ")
}
