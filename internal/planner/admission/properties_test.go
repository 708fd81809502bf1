package admission_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/admission"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

// model judges a cluster of 8-GPU nodes by plain sums, with none of the planner's code.
type model struct {
	nodes  int
	queues map[string]v1.QueueSpec
	// checkedAmongBlocked counts the victims that were shown to be needed while other gangs were blocked.
	checkedAmongBlocked *int
}

func (m model) path(queue string) (path []string) {
	for ; queue != ""; queue = m.queues[queue].Parent {
		path = append(path, queue)
	}
	return path
}

func (m model) usage(running []*v1.Gang) (byNode, byQueue map[string]int) {
	byNode, byQueue = map[string]int{}, map[string]int{}
	for _, gang := range running {
		for _, assignment := range gangs.Assignments(gang.Status.Placement) {
			byNode[assignment.Node] += gpusOf(gang)
			for _, queue := range m.path(gang.Spec.Queue) {
				byQueue[queue] += gpusOf(gang)
			}
		}
	}
	return byNode, byQueue
}

func (m model) withinLimits(byQueue map[string]int, queue string, more int) bool {
	return !slices.ContainsFunc(m.path(queue), func(ancestor string) bool {
		limit, limited := m.queues[ancestor].Limit[fixture.GPU]
		return limited && int64(byQueue[ancestor]+more) > limit.Value()
	})
}

func (m model) fits(gang *v1.Gang, running []*v1.Gang) bool {
	byNode, byQueue := m.usage(running)
	room := 0
	for node := range m.nodes {
		room += (8 - byNode[fmt.Sprint(node)]) / gpusOf(gang)
	}
	return room >= gangs.Size(gang) && m.withinLimits(byQueue, gang.Spec.Queue, gangs.Size(gang)*gpusOf(gang))
}

func (w *world) where(matches func(*v1.GangStatus) bool) (found []*v1.Gang) {
	for gang := range w.Gangs() {
		if matches(&gang.Status) {
			found = append(found, gang)
		}
	}
	slices.SortFunc(found, func(a, b *v1.Gang) int { return cmp.Compare(a.Name, b.Name) })
	return found
}

func admitted(gang *v1.Gang) time.Time { return gangs.LastAttempt(gang).AdmittedAt.Time }

func placed(status *v1.GangStatus) bool  { return status.Placement != nil }
func running(status *v1.GangStatus) bool { return status.Phase == v1.GangRunning }

func drawTree(t *rapid.T) map[string]v1.QueueSpec {
	queues := map[string]v1.QueueSpec{}
	for i := range rapid.IntRange(1, 5).Draw(t, "queues") {
		spec := v1.QueueSpec{Weight: new(rapid.Int32Range(1, 3).Draw(t, "weight")), Guaranteed: fixture.GPUs(4 * rapid.IntRange(0, 4).Draw(t, "guaranteed"))}
		if parent := rapid.IntRange(-1, i-1).Draw(t, "parent"); parent >= 0 {
			spec.Parent = fmt.Sprint("q", parent)
		}
		if rapid.Bool().Draw(t, "limited") {
			spec.Limit = fixture.GPUs(rapid.IntRange(8, 32).Draw(t, "limit"))
		}
		queues[fmt.Sprint("q", i)] = spec
	}
	return queues
}

func drawGang(t *rapid.T, w *world, name string, priority int32, options ...option) {
	if minutes := rapid.IntRange(-30, 90).Draw(t, "deadline"); minutes > 0 {
		options = append(options, deadline(time.Duration(minutes)*time.Minute))
	}
	if rapid.Bool().Draw(t, "evictable") {
		options = append(options, evictable)
	}
	w.submit(name, priority, rapid.IntRange(1, 3).Draw(t, "pods"), rapid.SampledFrom([]int{1, 3, 4, 8}).Draw(t, "gpus"), options...)
}

// binds returns a test of whether a blocked gang may have a booking that a preemptor must not delay.
func binds(preemptor *v1.Gang) func(*v1.Gang) bool {
	return func(blocked *v1.Gang) bool {
		if blocked.Spec.Queue != preemptor.Spec.Queue {
			return blocked.Status.Outlook.Booking != nil
		}
		return cmp.Or(cmp.Compare(preemptor.Spec.Priority, blocked.Spec.Priority), blocked.Spec.QueuedAt.Compare(preemptor.Spec.QueuedAt.Time)) < 0
	}
}

func TestAnyTreeAndHistory(t *testing.T) {
	var checkedAmongBlocked int
	rapid.Check(t, func(t *rapid.T) {
		ctx := t.Context()
		m := model{nodes: rapid.IntRange(2, 5).Draw(t, "nodes"), queues: drawTree(t), checkedAmongBlocked: &checkedAmongBlocked}
		g, w, serial := NewWithT(t), newWorld(ctx, m.nodes, v1.QueueSpec{}), 0
		for name, spec := range m.queues {
			w.addQueue(name, spec)
		}
		t.Repeat(map[string]func(*rapid.T){
			"submit": func(t *rapid.T) {
				serial++
				drawGang(t, w, fmt.Sprint(serial), rapid.Int32Range(0, 2).Draw(t, "priority"), in(rapid.SampledFrom(slices.Sorted(maps.Keys(m.queues))).Draw(t, "queue")))
			},
			"end": func(t *rapid.T) {
				if candidates := w.where(running); len(candidates) > 0 {
					w.Delete(candidates[rapid.IntRange(0, len(candidates)-1).Draw(t, "gang")].Name)
				}
			},
			"wait": func(*rapid.T) { w.Now = w.Now.Add(7 * time.Minute) },
			"": func(*rapid.T) {
				// With no new arrivals it settles: each round of evictions starts a gang that stays.
				owed := map[string]int32{}
				for round := 0; m.checkRound(g, w, owed); round++ {
					g.Expect(round).To(BeNumerically("<=", len(w.Names())), "gangs evict each other in turn")
				}
				for name, attempt := range owed {
					g.Expect(w.Gang(name).Status.Attempts).To(BeNumerically(">=", attempt), "%s evicted for nothing", name)
				}
			},
		})
	})
	t.Logf("%d victims were checked while other gangs were blocked", checkedAmongBlocked)
	NewWithT(t).Expect(checkedAmongBlocked).To(BeNumerically(">", 0))
}

// checkRound lets the planner decide and its victims stop, and reports whether there were any.
// It notes in owed the attempt that each preemptor must reach.
func (m model) checkRound(g *WithT, w *world, owed map[string]int32) bool {
	// A gang that meets its deadline stops too, and is no victim.
	for _, gang := range w.where(running) {
		w.Reconcile(gang.Name)
		w.Terminate(gang.Name)
	}
	w.Settle()
	byNode, byQueue := m.usage(w.where(placed))
	for _, gpus := range byNode {
		g.Expect(gpus).To(BeNumerically("<=", 8))
	}
	for queue := range m.queues {
		g.Expect(m.withinLimits(byQueue, queue, 0)).To(BeTrue(), "queue %s is over a limit", queue)
	}

	victims := w.where(func(status *v1.GangStatus) bool { return status.Phase == v1.GangStopping })
	preemptors := w.where(func(status *v1.GangStatus) bool { return status.Reservation != nil })
	g.Expect(len(preemptors) > 0).To(Equal(len(victims) > 0))
	for _, victim := range victims {
		if len(preemptors) > 1 {
			break
		}
		unfair := victim.Spec.Queue == preemptors[0].Spec.Queue && victim.Spec.Priority >= preemptors[0].Spec.Priority
		g.Expect(unfair && !victim.Spec.Evictable).To(BeFalse(), "%s was evicted for its equal", victim.Name)
		// A victim may also be needed to keep the preemptor from delaying a booking.
		if blocked := w.where(func(status *v1.GangStatus) bool { return admission.Blocked(status.Reason) }); !slices.ContainsFunc(blocked, binds(preemptors[0])) {
			g.Expect(m.fits(preemptors[0], append(w.where(running), victim))).To(BeFalse(), "%s could be spared", victim.Name)
			*m.checkedAmongBlocked += min(1, len(blocked))
		}
		for _, queue := range m.path(victim.Spec.Queue) {
			guaranteed := m.queues[queue].Guaranteed[fixture.GPU]
			g.Expect(slices.Contains(m.path(preemptors[0].Spec.Queue), queue) || int64(byQueue[queue]) > guaranteed.Value()).
				To(BeTrue(), "%s was taken from queue %s, within its guarantee", victim.Name, queue)
		}
	}
	for _, victim := range victims {
		w.Terminate(victim.Name)
	}
	for _, preemptor := range preemptors {
		owed[preemptor.Name] = cmp.Or(owed[preemptor.Name], preemptor.Status.Attempts+1)
	}
	return len(victims) > 0
}

func TestNoBackfillDelaysABooking(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ctx := t.Context()
		g, serial := NewWithT(t), 0
		// No hold ends, as a loan may delay a booking.
		queue := maxIdle(365 * 24 * time.Hour)
		queue.Limit = fixture.GPUs(rapid.IntRange(16, 48).Draw(t, "limit"))
		w := newWorld(ctx, rapid.IntRange(2, 5).Draw(t, "nodes"), queue)
		due := map[string]time.Time{}
		step := func() {
			w.settleAndStop()
			// A backfilled gang that was evicted goes back to its own place, which may be the front.
			first, estimate := w.Planner.FirstBlocked("q")
			guessed, outlived := w.backfilledOnAGuess()
			maps.DeleteFunc(due, func(name string, _ time.Time) bool { return name != first || outlived })
			if promised, found := due[first]; found {
				g.Expect(w.Now).To(BeTemporally("<", promised))
				if guessed {
					return // A gang with no deadline hides the latest start, which still holds if the guess does.
				}
				g.Expect(estimate).NotTo(BeTemporally(">", promised))
			}
			if first != "" {
				due[first] = estimate
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"submit": func(t *rapid.T) { serial++; drawGang(t, w, fmt.Sprint(serial), 0) },
			"wait": func(t *rapid.T) {
				w.Now = w.Now.Add(time.Duration(rapid.IntRange(1, 30).Draw(t, "minutes")) * time.Minute)
			},
			"end early": func(t *rapid.T) {
				if candidates := w.where(running); len(candidates) > 0 {
					w.Delete(candidates[rapid.IntRange(0, len(candidates)-1).Draw(t, "gang")].Name)
				}
			},
			"": func(*rapid.T) { step() },
		})
	})
}

// TestVictimsAgainstTheOptimum logs the gap: run it with -v.
func TestVictimsAgainstTheOptimum(t *testing.T) {
	g, random, m := NewWithT(t), rand.New(rand.NewPCG(1, 1)), model{nodes: 4}
	var cases, optimal int
	var lost, least, worst float64
	for cases < 300 {
		w := newWorld(t.Context(), m.nodes, v1.QueueSpec{})
		for i := range 12 {
			w.Now = w.Now.Add(time.Duration(random.IntN(3600)) * time.Second)
			w.start(fmt.Sprint(i), 0, 1+random.IntN(2), 1<<random.IntN(4))
			if !running(&w.Gang(fmt.Sprint(i)).Status) {
				w.Delete(fmt.Sprint(i))
			}
		}
		w.Now = w.Now.Add(time.Minute)
		before := w.where(running)
		work := func(gang *v1.Gang) float64 {
			return float64(gangs.Size(gang)*gpusOf(gang)) * w.Now.Sub(gang.Status.History[0].AdmittedAt.Time).Hours()
		}
		w.start("urgent", 1, 1+random.IntN(3), 2<<random.IntN(3))
		var chosen float64
		for _, victim := range w.stopping() {
			chosen += work(w.Gang(victim))
		}
		if chosen == 0 {
			continue
		}
		best := chosen
		for subset := range uint(1) << len(before) {
			spared, cost := make([]*v1.Gang, 0, len(before)-bits.OnesCount(subset)), 0.0
			for i, gang := range before {
				if subset>>i&1 == 0 {
					spared = append(spared, gang)
				} else {
					cost += work(gang)
				}
			}
			if cost < best && m.fits(w.Gang("urgent"), spared) {
				best = cost
			}
		}
		if cases++; chosen < best*1.0001 {
			optimal++
		}
		lost, least, worst = lost+chosen, least+best, max(worst, chosen/best)
	}
	t.Logf("optimal in %d of %d cases; %.1f%% more work lost in all; at worst %.2f times the least", optimal, cases, 100*(lost/least-1), worst)
	g.Expect(lost / least).To(BeNumerically("<", 1.05))
}
