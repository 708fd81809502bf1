package preemption

import (
	"fmt"
	"slices"
	"testing"

	. "github.com/onsi/gomega"
	"pgregory.net/rapid"
)

type gang struct {
	cost Cost
	// gpus are what it uses on each node.
	gpus [3]int
}

// nodes is a trial whose preemptor needs a number of nodes with 4 free GPUs.
type nodes struct {
	free          [3]int
	needed, tries int
	// slack is how many GPUs too many MightFit sees on each node.
	slack int
}

func (*nodes) Shielded(*gang) bool      { return false }
func (*nodes) Cost(g *gang) Cost        { return g.cost }
func (n *nodes) Evict(gangs ...*gang)   { n.shift(gangs, +1) }
func (n *nodes) Restore(gangs ...*gang) { n.shift(gangs, -1) }

func (n *nodes) shift(gangs []*gang, sign int) {
	for _, g := range gangs {
		for i := range n.free {
			n.free[i] += sign * g.gpus[i]
		}
	}
}

func (n *nodes) Fits() bool {
	n.tries++
	return n.free[0]/4+n.free[1]/4+n.free[2]/4 >= n.needed
}

func (n *nodes) MightFit() bool {
	return (n.free[0]+n.slack)/4+(n.free[1]+n.slack)/4+(n.free[2]+n.slack)/4 >= n.needed
}

func TestVictimsAreTheCheapest(t *testing.T) {
	for name, c := range map[string]struct{ cheap, dear Cost }{
		"finished before running":   {Cost{Finished: true, Priority: 9}, Cost{Priority: 1}},
		"priority before work lost": {Cost{Priority: 1, WorkLost: 9}, Cost{Priority: 2, WorkLost: 1}},
		"less work lost":            {Cost{WorkLost: 1, Name: "z"}, Cost{WorkLost: 2, Name: "a"}},
	} {
		t.Run(name, func(t *testing.T) {
			cheap, dear := &gang{c.cheap, [3]int{4}}, &gang{c.dear, [3]int{0, 4}}
			NewWithT(t).Expect(Victims(&nodes{needed: 1}, []*gang{cheap, dear})).To(ConsistOf(cheap))
			NewWithT(t).Expect(Victims(&nodes{needed: 1}, []*gang{dear, cheap})).To(ConsistOf(cheap))
		})
	}
}

func TestOneVictimAmongManyTakesFewTrials(t *testing.T) {
	candidates := make([]*gang, 2048)
	for i := range candidates {
		candidates[i] = &gang{Cost{WorkLost: float64(i)}, [3]int{4}}
	}
	for slack, tries := range map[int]int{0: 1, 4: 2*11 + 2} {
		trial := &nodes{needed: 1, slack: slack}
		NewWithT(t).Expect(Victims(trial, candidates)).To(ConsistOf(candidates[0]))
		NewWithT(t).Expect(trial.tries).To(BeNumerically("<=", tries))
	}
}

func TestVictimsSufficeAndNoneCanBeSpared(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, trial := NewWithT(t), &nodes{needed: rapid.IntRange(1, 4).Draw(t, "needed"), slack: rapid.IntRange(0, 2).Draw(t, "slack")}
		candidates := make([]*gang, rapid.IntRange(0, 9).Draw(t, "gangs"))
		for i := range candidates {
			candidates[i] = &gang{
				Cost{Priority: rapid.Int64Range(0, 2).Draw(t, "priority"), Size: rapid.Float64Range(1, 3).Draw(t, "size"), WorkLost: rapid.Float64Range(0, 9).Draw(t, "work"), Name: fmt.Sprint(i)},
				[3]int(rapid.SliceOfN(rapid.IntRange(0, 3), 3, 3).Draw(t, "gpus")),
			}
		}
		fitsWithout := func(evicted []*gang) bool {
			fresh := &nodes{needed: trial.needed}
			fresh.Evict(evicted...)
			return fresh.Fits()
		}

		victims := Victims(trial, candidates)
		g.Expect(victims).To(Equal(Victims(&nodes{needed: trial.needed, slack: 99}, candidates)), "the sums change the answer")
		g.Expect(fitsWithout(victims)).To(Equal(fitsWithout(candidates)))
		g.Expect(len(victims) > 0).To(Equal(fitsWithout(candidates)), "victims are chosen exactly when that helps")
		for i := range victims {
			g.Expect(fitsWithout(slices.Delete(slices.Clone(victims), i, i+1))).To(BeFalse(), "a victim could be spared")
		}
		trial.Restore(victims...)
		g.Expect(trial.free).To(BeZero(), "only the victims are left evicted")
	})
}
