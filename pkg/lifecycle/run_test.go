package lifecycle

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

var epoch = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

// run is one gang of two members, on the nodes a and b, with a clock and an obedient operator.
type run struct {
	*WithT
	Observation
	gang  *v1.Gang
	nodes map[string]NodeState
	ready map[string]time.Time
	last  Result
	// hangs keeps deleted pods from terminating.
	hangs bool
	// operatorDown keeps the operator from acknowledging a suspension.
	operatorDown bool
	// outage says that most of the cluster's nodes are silent.
	outage bool
}

func newRun(g *WithT, action v1.PodFailureAction, annotations map[string]string) *run {
	r := &run{WithT: g, nodes: map[string]NodeState{}, ready: map[string]time.Time{}, gang: &v1.Gang{}}
	r.gang.Spec = v1.GangSpec{Job: v1.JobReference{UID: "job"}, PodSets: []v1.PodSet{{Name: "main", Count: 2}}}
	r.gang.Status.Limits = ResolveLimits(annotations, JobLimits{OnPodFailure: action}, nil, v1.Limits{})
	r.Observation = Observation{
		Now: epoch, ManagerStart: epoch, Job: Job{Suspended: true, SuspendObserved: true},
		Node: func(name string) NodeState { return r.nodes[name] }, Heartbeats: map[string]time.Time{},
		ReadySince: func(name string) time.Time { return r.ready[name] }, MostNodesSilent: func() bool { return r.outage },
	}
	r.settle()
	return r
}

func (r *run) status() *v1.GangStatus { return &r.gang.Status }

func (r *run) expect(phase v1.GangPhase, reason v1.Reason, failures int32) {
	r.Expect(fmt.Sprintf("%s/%s, %d failures", r.status().Phase, r.status().Reason, r.status().Failures)).WithOffset(1).
		To(Equal(fmt.Sprintf("%s/%s, %d failures", phase, reason, failures)), r.status().Message)
}

// step takes one step and stores its record, through JSON as the API server does.
func (r *run) step() (changed bool) {
	before, _ := json.Marshal(r.gang)
	r.last = Step(r.gang, r.Observation)
	after, err := json.Marshal(r.last.Gang)
	r.gang = &v1.Gang{}
	r.Expect(err, json.Unmarshal(after, r.gang)).To(Succeed())
	r.Decision = gangs.Decision{}
	seen := len(r.Members)
	r.Members = slices.DeleteFunc(r.Members, func(m Member) bool { return m.Gone })
	return string(before) != string(after) || len(r.Members) != seen
}

// settle steps, and carries out the actions, until nothing more happens.
func (r *run) settle() {
	for range 20 {
		if changed := r.step(); !r.act() && !changed {
			return
		}
	}
	r.Expect(false).To(BeTrue(), "the gang never settles")
}

func (r *run) act() (acted bool) {
	switch r.last.Job {
	case ResumeJob:
		r.Job.Suspended, r.Job.SuspendObserved, r.Job.Attempt = false, false, r.status().Attempts
	case SuspendJob:
		r.Job.Suspended, r.Job.SuspendObserved = true, !r.operatorDown
	case EndJob:
		r.Job.Outcome, r.Job.CreatesNoMorePods = &Outcome{Cause: Cause{Reason: r.status().Reason}}, true
	case DeleteJob:
		r.Job.Deleted = true
	case CleanUpJob, LeaveJob:
	}
	for i := range r.Members {
		if m := &r.Members[i]; slices.Contains(r.last.Force, m.UID) {
			m.Gone = true
		} else if slices.Contains(r.last.Delete, m.UID) {
			r.delete(m, 30*time.Second)
		}
	}
	return r.last.Job != LeaveJob || len(r.last.Delete)+len(r.last.Force) > 0
}

func (r *run) delete(m *Member, grace time.Duration) {
	m.DeletedAt, m.GraceEnds, m.Gone = r.Now, r.Now.Add(grace), !r.hangs && !r.nodes[m.Node].lost()
}

// pass lets time pass. The gang takes a step only when it has asked to be woken.
func (r *run) pass(d time.Duration) {
	end := r.Now.Add(d)
	for !r.last.Wake.IsZero() && !r.last.Wake.After(end) {
		r.Expect(r.last.Wake).To(BeTemporally(">", r.Now))
		r.Now = r.last.Wake
		r.settle()
	}
	r.Now = end
}

func (r *run) decide(decision gangs.Action) {
	r.Decision = gangs.Decision{Action: decision, Message: "decided", Placement: gangs.Placement([]gangs.Assignment{{PodSet: "main", Node: "a"}, {PodSet: "main", Node: "b"}})}
	r.settle()
}

func (r *run) addMember(node string, phase corev1.PodPhase) {
	serial++
	member := Member{
		UID: types.UID(fmt.Sprint(serial)), Name: "pod-" + node, PodSet: "main", Attempt: r.status().Attempts,
		Node: node, Phase: phase, Ready: phase == corev1.PodRunning, Replaceable: true, Startup: Startup{CreatedAt: r.Now},
	}
	if member.Ready {
		member.RanAt, member.ReadyAt = r.Now, r.Now
	}
	r.Members = append(r.Members, member)
}

var serial int

func (r *run) start() {
	r.decide(gangs.Admit)
	r.addMember("a", corev1.PodRunning)
	r.addMember("b", corev1.PodRunning)
	r.settle()
}

// on returns the live member on a node, or nil.
func (r *run) on(node string) *Member {
	if at := slices.IndexFunc(r.Members, func(m Member) bool { return m.Node == node && m.live() }); at >= 0 {
		return &r.Members[at]
	}
	return nil
}

func (r *run) crash(code int32, nodes ...string) {
	for _, node := range nodes {
		m := r.on(node)
		m.Phase, m.Ready, m.ExitCodes, m.FinishedAt = corev1.PodFailed, false, []int32{code}, r.Now
	}
	r.settle()
}

func (r *run) setNode(name string, state NodeState) {
	if r.nodes[name].lost() && !state.lost() {
		r.ready[name] = r.Now
	}
	r.nodes[name] = state
	r.settle()
}

// restart has a member's container crash, and start again in place.
func (r *run) restart(node string) {
	m := r.on(node)
	m.Restarts, m.Crashing, m.Exit = m.Restarts+1, true, Exit{Code: new(int32(1)), At: r.Now}
	r.settle()
}

func (r *run) becomeReady(node string) {
	m := r.on(node)
	m.Phase, m.Ready, m.RanAt, m.ReadyAt, m.Stuck = corev1.PodRunning, true, r.Now, r.Now, ""
	r.settle()
}

// evict deletes a member as a drain, or the end of a toleration, does.
func (r *run) evict(node string) {
	r.on(node).Disruption = "EvictionByEvictionAPI"
	r.delete(r.on(node), 30*time.Second)
	r.settle()
}
