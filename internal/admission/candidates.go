package admission

import (
	"fmt"
	"math"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

// ground is what gives a gang the right to evict another.
type ground int

const (
	noGround ground = iota
	// finished is a gang that has ended, and keeps idle pods.
	finished
	outranked
	borrowing
	passing
	// overtime is a gang that has run past the deadline which the waiting one's booking counts on.
	overtime
)

// field is the gangs that hold room, as one waiting gang sees them.
type field struct {
	leaving    []holding
	candidates []*entry
	grounds    map[*entry]ground
	// yielding counts the leaving gangs that it could have evicted.
	yielding int
	// young counts the gangs that are protected for a while yet; the first until matures.
	young   int
	matures time.Time
}

// stance is all of a waiting gang that its field depends on, unless others have passed it.
type stance struct {
	queue, covering string
	priority        int64
	policy          corev1.PreemptionPolicy
}

// surveyOrRecall gives gangs with the same stance one field.
func (p *pass) surveyOrRecall(e *entry) field {
	if p.personal {
		return p.survey(e)
	}
	spec := &e.gang.Spec
	key := stance{spec.Queue, p.usage.Covering(p.policy(e), e.demand), p.priority(e), spec.PreemptionPolicy}
	f, found := p.fields[key]
	if !found {
		f = p.survey(e)
		p.fields[key] = f
	}
	return f
}

func (p *pass) survey(e *entry) field {
	f := field{grounds: map[*entry]ground{}}
	for _, d := range p.departed {
		f.leaving = append(f.leaving, d.holding)
	}
	for other := range p.holders {
		ground := p.groundFor(e, other)
		switch {
		case other.leaving():
			f.leaving = append(f.leaving, holding{entry: other})
			if ground != noGround && ground != finished {
				f.yielding++
			}
			continue
		case ground == noGround, other.gang.Status.Memory.Inherited, ground == outranked && other.gang.Spec.Unresumable:
			continue
		case ground == outranked, ground == borrowing:
			if matures := p.protectedUntil(other, e); matures.Equal(never) {
				continue
			} else if !p.reached(matures) {
				if f.young++; f.young == 1 || matures.Before(f.matures) {
					f.matures = matures
				}
				continue
			}
		}
		f.candidates, f.grounds[other] = append(f.candidates, other), ground
	}
	return f
}

func (p *pass) groundFor(e, other *entry) ground {
	policy, sameQueue, lower := p.policy(e), other.gang.Spec.Queue == e.gang.Spec.Queue, p.priority(other) < p.priority(e)
	switch {
	case !sameQueue && !p.sharesRoom(e, other):
		return noGround
	case gangs.Ended(other.gang):
		return finished
	case e.failedToStart:
		return noGround
	case p.inOvertime(other, e):
		return overtime
	case e.gang.Spec.PreemptionPolicy == corev1.PreemptNever:
		return noGround
	case p.owesRoom(other, e):
		return passing
	case sameQueue && lower && policy.Preemption.WithinQueue == v1.PreemptLowerPriority:
		return outranked
	case sameQueue, p.policy(other) == nil, policy.Preemption.Reclaim == v1.PreemptNever, policy.Preemption.Reclaim == v1.PreemptLowerPriority && !lower:
		return noGround
	case p.usage.Claim(policy, p.policy(other), e.demand) != nil && p.borrows(other, e):
		return borrowing
	default:
		return noGround
	}
}

func (p *pass) inOvertime(running, blocked *entry) bool {
	from := p.overtimeFrom(running, blocked)
	return !from.Equal(never) && p.reached(from)
}

// sharesRoom reports whether another queue's gang is in the pool or the tree of a waiting gang's.
func (p *pass) sharesRoom(e, other *entry) bool {
	path, others := p.policy(e).Path, p.policy(other)
	return (others != nil && others.Below(path[len(path)-1].Name)) || p.cluster.Overlaps(p.policy(e).Nodes, other.gang.Status.Placement)
}

// borrows reports whether no guarantee shields a running gang from a waiting one.
func (p *pass) borrows(running, waiting *entry) bool {
	// The gangs of a Queue that was deleted, or whose parent was, are left to finish.
	return p.policy(running) != nil && p.policy(running).Fault == nil && p.usage.Borrows(p.policy(running), p.policy(waiting), running.charge)
}

// protectedUntil applies minRuntimeSeconds, which is the victim's queue's, and its PriorityClass's toleration.
func (p *pass) protectedUntil(victim, preemptor *entry) time.Time {
	tolerance := p.tolerance(victim, preemptor)
	if tolerance < 0 {
		return never
	}
	return gangs.LastAttempt(victim.gang).AdmittedAt.Add(max(tolerance, time.Duration(*p.policy(victim).Preemption.MinRuntimeSeconds)*time.Second))
}

// toleration is scheduler-plugins' policy on a PriorityClass: for so long its pods are no victims of a priority below the minimum.
type toleration struct {
	minimum int64
	// duration is for ever if it is negative.
	duration time.Duration
}

const tolerationPrefix = "preemption-toleration.scheduling.x-k8s.io/"

// SetPriorityClass adds or updates a PriorityClass. As upstream, one with a malformed annotation tolerates nothing.
func (p *Planner) SetPriorityClass(class *schedulingv1.PriorityClass) {
	p.RemovePriorityClass(class)
	seconds, err := strconv.ParseInt(class.Annotations[tolerationPrefix+"toleration-seconds"], 10, 64)
	minimum := int64(class.Value) + 1
	if text, set := class.Annotations[tolerationPrefix+"minimum-preemptable-priority"]; set && err == nil {
		minimum, err = strconv.ParseInt(text, 10, 32)
	}
	if err == nil {
		p.tolerations[class.Name] = toleration{minimum: minimum, duration: time.Duration(min(max(-1, seconds), math.MaxInt32)) * time.Second}
	}
}

// RemovePriorityClass forgets a PriorityClass.
func (p *Planner) RemovePriorityClass(class *schedulingv1.PriorityClass) {
	delete(p.tolerations, class.Name)
	p.changed = true
}

func (p *pass) tolerance(victim, preemptor *entry) time.Duration {
	if t, found := p.tolerations[victim.gang.Spec.PriorityClassName]; found && p.priority(preemptor) < t.minimum {
		return t.duration
	}
	return 0
}

// explain says why preemption is no help.
func (f field) explain(e *entry) (text string) {
	if failure := e.gang.Status.Memory.StartFailure; failure != nil {
		return "; it evicts nobody until the cause of its failed start has changed, or it is paused and resumed (" + failure.Message + ")"
	}
	if len(f.candidates) > 0 {
		text += fmt.Sprintf("; evicting the %s that it may would not make room", phrase.Count(len(f.candidates), "gang"))
	}
	if f.young > 0 {
		text += fmt.Sprintf("; minRuntimeSeconds protects %s that it could evict, the first until %s", phrase.Count(f.young, "gang"), phrase.Time(f.matures))
	}
	return text
}
