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
	"its own preemptionPolicy of Never", "a priority that is no lower", "its queue's preemption.withinQueue", "its queue's preemption.reclaim",
	"being in another queue, while it exceeds its own queue's guarantee or has none", "their queue's guarantee", "being unable to run again",
	"having been started by another controller", "a preemption toleration", "minRuntimeSeconds",
}

// String words the protections for the preemptor's owner, as in "protected by their queue's guarantee".
func (p Protection) String() string {
	var words []string
	for i, word := range protectionWords {
		if p&(1<<i) != 0 {
			words = append(words, word)
		}
	}
	return strings.Join(words, ", or by ")
}
