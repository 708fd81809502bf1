package binding

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

// pair is an open wave of the pods x and y.
type pair struct {
	*Waves
	gang      *v1.Gang
	activated []string
	refusals  []BindFailure
}

var bothUnbound = map[types.UID]bool{"x": true, "y": true}

func openPair() *pair {
	p := &pair{gang: &v1.Gang{Status: v1.GangStatus{Attempts: 1, Placement: &v1.Placement{}}}}
	p.Waves = NewWaves(func(pod *corev1.Pod) { p.activated = append(p.activated, pod.Name) }, func(r BindFailure) { p.refusals = append(p.refusals, r) })
	p.Open(p.gang, []PodAssignment{{fixture.Pod("x", "", 1), gangs.Assignment{Node: "a"}}, {fixture.Pod("y", "", 1), gangs.Assignment{Node: "b"}}})
	return p
}

func (p *pair) hasTurn(pod types.UID) bool {
	_, ok := p.Turn(pod)
	return ok
}

func (p *pair) reserve(pod types.UID) Ticket {
	ticket, _ := p.Turn(pod)
	ticket.Reserved()
	return ticket
}

func TestMembersGoInTurnAndAreReleasedTogether(t *testing.T) {
	g, p := NewWithT(t), openPair()
	g.Expect([]bool{p.hasTurn("x"), p.hasTurn("y"), p.hasTurn("forged")}).To(Equal([]bool{true, false, false}))

	x := p.reserve("x")
	g.Expect(p.activated).To(Equal([]string{"x", "y"}))
	y := p.reserve("y")
	barrier := x.Ready()
	g.Expect(barrier).NotTo(BeClosed())
	y.Ready()
	g.Expect(barrier).To(BeClosed())
	g.Expect(x.Released()).To(BeTrue())

	g.Expect(p.hasTurn("x")).To(BeTrue(), "a binding that failed may be tried again")
	g.Expect(p.Busy(p.gang, map[types.UID]bool{"x": true})).To(BeTrue())
	g.Expect(p.Busy(p.gang, nil)).To(BeFalse())
}

func TestARefusalTurnsEveryoneAwayUntilThereIsANewPlan(t *testing.T) {
	g, p := NewWithT(t), openPair()
	x := p.reserve("x")
	barrier := x.Ready()
	y, _ := p.Turn("y")
	y.Refuse("taken")
	x.Refuse("rolled back")

	g.Expect(barrier).To(BeClosed())
	g.Expect(x.Released()).To(BeFalse())
	g.Expect(p.refusals).To(ConsistOf(BindFailure{Attempt: 1, Assignment: gangs.Assignment{Node: "b"}, Message: "taken", Accepted: []gangs.Assignment{{Node: "a"}}}))
	g.Expect(p.hasTurn("x")).To(BeFalse())
	g.Expect(p.Busy(p.gang, bothUnbound)).To(BeTrue())
	p.gang.Status.Placement.Revision++
	g.Expect(p.Busy(p.gang, bothUnbound)).To(BeFalse())
}

func TestAWaveThatLosesAMemberIsGivenUpQuietly(t *testing.T) {
	g, p := NewWithT(t), openPair()
	x := p.reserve("x")
	g.Expect(p.Busy(p.gang, bothUnbound)).To(BeTrue())
	g.Expect(p.Busy(p.gang, map[types.UID]bool{"x": true})).To(BeFalse())

	p.Open(p.gang, nil)
	g.Expect(x.Ready()).To(BeClosed())
	g.Expect(x.Released()).To(BeFalse())
	x.Refuse("rolled back")
	g.Expect(p.refusals).To(BeEmpty())
}
