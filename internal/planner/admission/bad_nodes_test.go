package admission_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/nodehealth"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

func ownedBy(user string) option { return func(gang *v1.Gang) { gang.Spec.Submitter = user } }

// runToItsEnd has each attempt of a gang run for a minute. crashesOn picks the node, if any, on which it then crashes.
func (w *world) runToItsEnd(name string, crashesOn func(attempt int32, nodes []string) string) (crashes int) {
	for w.Settle(); !gangs.Ended(w.Gang(name)); w.Advance(time.Minute) {
		status := w.Gang(name).Status
		if status.Phase != v1.GangRunning {
			w.Terminate(name)
		} else if node := crashesOn(status.Attempts, status.Placement.Nodes); node == "" {
			w.Complete(name)
		} else {
			crashes++
			w.Crash(name, node)
		}
	}
	return crashes
}

func onAnyOf(bad ...string) func(int32, []string) string {
	return func(_ int32, nodes []string) string {
		if at := slices.IndexFunc(nodes, func(node string) bool { return slices.Contains(bad, node) }); at >= 0 {
			return nodes[at]
		}
		return ""
	}
}

// inTurn runs jobs of one pod one after another, as the users in turn.
func (w *world) inTurn(jobs int, users []string, crashesOn func(int32, []string) string) (crashes int) {
	for i := range jobs {
		name := fmt.Sprint("job-", len(w.Names()))
		w.submit(name, 0, 1, 1, ownedBy(users[i%len(users)]))
		crashes += w.runToItsEnd(name, crashesOn)
	}
	return crashes
}

func (w *world) setAside(nodes int) (names []string) {
	for i := range nodes {
		if nodehealth.IsSetAside(w.NodeRecord(fmt.Sprint(i)), w.Now) {
			names = append(names, fmt.Sprint(i))
		}
	}
	return names
}

// packsBest leaves one GPU of a node taken.
func (w *world) packsBest(node string) {
	w.start("resident-"+node, 0, 1, 1, members(func(set *v1.PodSet) { set.Constraints.NodeSelector = map[string]string{"kubernetes.io/hostname": node} }))
}

func TestABadNodeIsSetAsideAndTriedAgain(t *testing.T) {
	g, w, users := NewWithT(t), newWorld(t.Context(), 3, v1.QueueSpec{}), []string{"a", "b"}
	w.packsBest("0")
	g.Expect(w.inTurn(8, users, onAnyOf("0"))).To(Equal(3))
	g.Expect(w.NodeRecord("0").SetAside).To(And(HaveField("OnlyFor", BeNil()), HaveField("Number", int32(1))))

	w.Advance(4 * time.Hour)
	w.submit("large", 0, 2, 1, ownedBy("a"))
	g.Expect(w.nodesOf("large")).NotTo(ContainElement("0"))
	w.Delete("large")
	w.submit("trial", 0, 1, 1, ownedBy("c"))
	g.Expect(w.runToItsEnd("trial", onAnyOf("0"))).To(Equal(1))
	g.Expect(w.Gang("trial").Status.Failures).To(BeZero(), "a trial costs no retry")
	g.Expect(w.NodeRecord("0").SetAside.Until.Time).To(BeTemporally("~", w.Now.Add(8*time.Hour), 2*time.Minute))

	w.Advance(8 * time.Hour)
	g.Expect(w.inTurn(1, users, onAnyOf())).To(BeZero())
	g.Expect(w.NodeRecord("0").SetAside).To(BeNil())
	g.Expect(nodehealth.Risk(w.NodeRecord("0"), w.Now)).To(BeZero())
}

func TestOneUsersJobsSetANodeAsideForThatUserAlone(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 2, v1.QueueSpec{})
	w.packsBest("0")
	w.inTurn(8, []string{"a"}, onAnyOf("0"))
	w.start("filler", 0, 1, 8)
	w.start("other", 0, 1, 1, ownedBy("b"))
	w.start("own", 0, 1, 1, ownedBy("a"))
	g.Expect(w.states()).To(And(HaveKeyWithValue("other", "Running"), HaveKeyWithValue("own", "NoRoom")))
	w.Advance(4 * time.Hour)
	g.Expect(w.nodesOf("own")).To(ConsistOf("0"))
}

func TestAGangThatNeedsEveryNodeIsNotKeptOffOne(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 2, v1.QueueSpec{})
	w.packsBest("0")
	w.inTurn(8, []string{"a", "b"}, onAnyOf("0"))
	w.Delete("resident-0")
	g.Expect(w.setAside(2)).To(ConsistOf("0"))
	w.submit("whole", 0, 2, 8)
	g.Expect(w.nodesOf("whole")).To(HaveLen(2))
}

func TestNoMoreThanOneNodeInTwentyIsSetAside(t *testing.T) {
	for nodes, most := range map[int]int{5: 1, 39: 1, 40: 2} {
		w := newWorld(t.Context(), nodes, v1.QueueSpec{})
		for _, bad := range []string{"0", "1", "2"} {
			w.packsBest(bad)
			w.inTurn(8, []string{"a" + bad, "b" + bad}, onAnyOf(bad))
			w.Delete("resident-" + bad)
		}
		NewWithT(t).Expect(w.setAside(nodes)).To(HaveLen(most))
	}
}

// Each user's jobs have a fault of their own, or none. They run side by side with jobs that stay, so that some nodes pack best.
func TestJobsThatAreAtFaultSetNoNodeAside(t *testing.T) {
	var crashes int
	rapid.Check(t, func(t *rapid.T) {
		nodes := rapid.IntRange(2, 6).Draw(t, "nodes")
		w := newWorld(t.Context(), nodes, v1.QueueSpec{})
		w.packsBest(fmt.Sprint(rapid.IntRange(0, nodes-1).Draw(t, "fullest")))
		// A job crashes in its first attempts, or in all. Two users' jobs may be well again at their second.
		failures := []int32{rapid.Int32Range(0, 1).Draw(t, "first"), rapid.Int32Range(0, 1).Draw(t, "second"), 0, 2, 3, 99, 99}
		for i := range rapid.IntRange(10, 40).Draw(t, "jobs") {
			name, user := fmt.Sprint(i), rapid.IntRange(0, len(failures)-1).Draw(t, "user")
			w.submit(name, 0, rapid.IntRange(1, 2).Draw(t, "pods"), rapid.SampledFrom([]int{1, 4}).Draw(t, "gpus"), ownedBy(fmt.Sprint("user-", user)))
			crashes += w.runToItsEnd(name, func(attempt int32, nodes []string) string {
				if attempt > failures[user] {
					return ""
				}
				return rapid.SampledFrom(nodes).Draw(t, "crashes on")
			})
			NewWithT(t).Expect(w.setAside(nodes)).To(BeEmpty())
		}
	})
	NewWithT(t).Expect(crashes).To(BeNumerically(">", 100))
}

func TestOnlyALargeGangPrefersACleanNodeToAFullOne(t *testing.T) {
	g, w := NewWithT(t), newWorld(t.Context(), 2, v1.QueueSpec{})
	w.LoseNode(fixture.Node("0", 8))
	w.Advance(time.Hour)
	w.SetNode(fixture.Node("0", 8))
	w.submit("tie", 0, 1, 8)
	g.Expect(w.nodesOf("tie")).To(ConsistOf("1"))
	w.Delete("tie")
	w.packsBest("0")
	w.submit("small", 0, 1, 1)
	w.submit("large", 0, 2, 1)
	g.Expect([][]string{w.nodesOf("small"), w.nodesOf("large")}).To(Equal([][]string{{"0"}, {"1"}}))
}

// crashed returns a full world in which a gang on the nodes 0 to 2 has just crashed on node 1.
func crashed(t *testing.T, queue v1.QueueSpec) *world {
	w := newWorld(t.Context(), 4, queue)
	w.start("big", 1, 3, 8)
	w.start("other", 1, 1, 8)
	w.start("small", 1, 1, 8)
	w.Crash("big", "1")
	w.settleAndStop()
	return w
}

func TestKeptRoom(t *testing.T) {
	for name, play := range map[string]func(*WithT, *world){
		"is not for a small job": func(g *WithT, w *world) {
			g.Expect(w.states()).To(Equal(states{"big": "Backoff", "other": "Running", "small": "NoRoom"}))
			w.Advance(11 * time.Second)
			g.Expect(w.nodesOf("big")).To(ConsistOf("0", "1", "2"))
		},
		"has its bad node replaced if there is another": func(g *WithT, w *world) {
			w.Delete("small")
			w.Delete("other")
			w.Advance(11 * time.Second)
			g.Expect(w.nodesOf("big")).To(ConsistOf("0", "2", "3"))
		},
		"outlasts the manager": func(g *WithT, w *world) {
			g.Expect(w.RestartPlanner()).To(Succeed())
			w.equip(4, v1.QueueSpec{})
			g.Expect(w.states()).To(HaveKeyWithValue("small", "NoRoom"))
		},
		"is no shield against a higher priority": func(g *WithT, w *world) {
			w.Delete("small")
			w.start("urgent", 5, 1, 8)
			g.Expect(w.states()).To(Equal(states{"big": "Backoff", "other": "Running", "urgent": "Running"}))
			g.Expect(w.Gang("big").Status.KeptRoom).To(BeNil())
		},
		"goes to a preemptor only once the eviction is stored": func(g *WithT, w *world) {
			w.Delete("small")
			w.submit("urgent", 5, 1, 8)
			for range 3 { // The victim's reconcile is late.
				w.Decide()
				w.Reconcile("urgent")
			}
			g.Expect(w.Gang("urgent").Status.Reason).To(Equal(v1.ReasonPreempting))
			g.Expect(w.states()).To(Equal(states{"big": "Backoff", "other": "Running", "urgent": "Running"}))
			g.Expect(w.Gang("big").Status.KeptRoom).To(BeNil())
		},
		"is no shield against the guarantee of a queue in another tree": func(g *WithT, w *world) {
			w.Delete("small")
			w.addQueue("owner", v1.QueueSpec{Guaranteed: fixture.GPUs(8)})
			w.start("claimant", 0, 1, 8, in("owner"))
			g.Expect(w.states()).To(Equal(states{"big": "Backoff", "other": "Running", "claimant": "Running"}))
		},
		"becomes a booking if a lost node can't be replaced at once": func(g *WithT, w *world) {
			w.LoseNode(fixture.Node("1", 8))
			w.Advance(11 * time.Second)
			g.Expect(w.Gang("big").Status).To(And(HaveField("KeptRoom", BeNil()), HaveField("Outlook.Booking.Nodes", ConsistOf("0", "2", "3"))))
			g.Expect(w.states()).To(HaveKeyWithValue("small", "RoomBooked"))
		},
		"comes before another gang's booking": func(g *WithT, w *world) {
			w.start("wide", 1, 4, 8, func(gang *v1.Gang) { gang.Spec.Seniority = 9 })
			w.Advance(11 * time.Second)
			g.Expect(w.states()).To(And(HaveKeyWithValue("big", "Running"), HaveKeyWithValue("wide", "NoRoom")))
		},
	} {
		t.Run(name, func(t *testing.T) { play(NewWithT(t), crashed(t, v1.QueueSpec{})) })
	}
}

func TestKeptRoomKeepsItsQuota(t *testing.T) {
	w := newWorld(t.Context(), 4, v1.QueueSpec{Limit: fixture.GPUs(16)})
	w.start("big", 0, 2, 8)
	w.Crash("big", "1")
	w.settleAndStop()
	w.submit("small", 0, 1, 8)
	NewWithT(t).Expect(w.states()).To(Equal(states{"big": "Backoff", "small": "QueueFull"}))
}
