package preemption

import (
	"math"
	"strconv"
	"time"

	schedulingv1 "k8s.io/api/scheduling/v1"
)

const tolerationPrefix = "preemption-toleration.scheduling.x-k8s.io/"

// Toleration is the protection that scheduler-plugins' annotations give to the pods of a PriorityClass. The zero value protects nothing.
type Toleration struct {
	// MinimumPriority is the lowest priority that the protection does not hold against.
	MinimumPriority int64
	// Duration is how long the protection lasts, from the gang's admission. A negative duration never ends.
	Duration time.Duration
}

// TolerationOf reads a PriorityClass. As in scheduler-plugins, a malformed annotation protects nothing.
func TolerationOf(class *schedulingv1.PriorityClass) Toleration {
	seconds, err := strconv.ParseInt(class.Annotations[tolerationPrefix+"toleration-seconds"], 10, 64)
	minimum := int64(class.Value) + 1
	if text, set := class.Annotations[tolerationPrefix+"minimum-preemptable-priority"]; set && err == nil {
		minimum, err = strconv.ParseInt(text, 10, 32)
	}
	if err != nil {
		return Toleration{}
	}
	return Toleration{MinimumPriority: minimum, Duration: time.Duration(min(max(-1, seconds), math.MaxInt32)) * time.Second}
}

func (t Toleration) against(priority int64) time.Duration {
	if priority < t.MinimumPriority {
		return t.Duration
	}
	return 0
}
