package admission

import (
	"context"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/forecast"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// A forecast of likely starts covers up to maxLikely gangs, which together may request up to maxResources kinds of resource.
const maxLikely, maxResources = 256, 8

// forecastLikely gives the first blocked gangs their likely starts. It may stop once those that are asked about have theirs.
func (c *cycle) forecastLikely(ctx context.Context, asked func(*entry) bool) {
	for _, w := range c.waiting {
		w.likelyStart = time.Time{}
	}
	m := &model{snapshot: c.snapshot, now: c.clock.Now, limits: map[limitKey]int{}}
	var known []*entry
	var line []forecast.Gang
	c.meter.Within(c.newBudgets(forecastBudgets), func() {
		order, classes := c.likelyOrder(), map[class]*forecast.Class{}
		for _, e := range order {
			if _, tried := classes[e.class]; !tried && len(classes) < 2*c.forecastSize() {
				classes[e.class] = m.classOf(ctx, e)
			}
		}
		// What keeps out a gang that has room by the sums is unknown to the forecast, such as a rule between pods.
		fits := map[*forecast.Class]bool{}
		for _, class := range classes {
			fits[class] = class != nil && m.Fits(class)
		}
		for _, e := range order {
			if class := classes[e.class]; class != nil && (!fits[class] || e.blockedBy == v1.ReasonRoomBooked) {
				known, line = append(known, e), append(line, forecast.Gang{Class: class, Runs: c.lengthOf(e, 0), Asked: asked(e)})
			}
		}
	})
	m.addRunning()
	for i, start := range m.Starts(line) {
		if start != forecast.Never {
			known[i].likelyStart = c.clock.Now.Add(start)
		}
	}
	for _, b := range c.bookings.made {
		if b.owner.likelyStart.IsZero() && b.Nodes != nil && b.Timed() && b.Start.After(c.clock.Now) {
			b.owner.likelyStart = b.Start
		}
	}
	for _, w := range c.waiting {
		c.heedWindows(w.entry)
	}
}

// heedWindows corrects a likely start for NodeReservations, as the forecast takes the nodes that are closed now to stay closed, and
// the others to stay open. The latest start knows of the windows.
func (s *snapshot) heedWindows(e *entry) {
	now := s.reservedFrom(e, s.now)
	misled := len(now) > 0 && e.likelyStart.IsZero()
	if !e.likelyStart.IsZero() {
		misled = slices.ContainsFunc(s.reservedFrom(e, e.likelyStart), func(then *placement.Closure) bool { return !slices.Contains(now, then) })
	}
	if misled && !e.estimate.IsZero() && !e.estimate.Equal(gangs.Never) {
		e.likelyStart = e.estimate
	}
}

func everyGang(*entry) bool { return true }

// likelyOrder returns the first blocked gangs in the order that their shares give them, if each gang before them starts.
func (c *cycle) likelyOrder() (order []*entry) {
	walk := newLineWalk(c.snapshot, c.clock.Now)
	c.whatIf(func(w *whatIf) {
		for e := walk.next(); e != nil && len(order) < maxLikely; e = walk.next() {
			if e.blockedBy == "" || e.admitted() || e.slow {
				continue
			}
			if order = append(order, e); len(walk.queues) > 1 || len(c.inLine[e.gang.Spec.Queue]) > 1 {
				w.assume(&applicant{entry: e, demand: e.total}, nil)
				walk.reorder(e)
			}
		}
	})
	return order
}

// model turns the snapshot into the sums that a forecast works on.
type model struct {
	*snapshot
	forecast.Cluster
	now time.Time
	// resources and limits give the index of each in the forecast's tables.
	resources []corev1.ResourceName
	limits    map[limitKey]int
}

type limitKey struct {
	queue string
	user  gangs.User
	quota.FlavorResource
}

// classOf describes a gang by its largest pod set, on any of its flavors. It returns nil if the forecast has no room for the gang.
func (m *model) classOf(ctx context.Context, e *entry) *forecast.Class {
	applicants := m.choicesOf(e).applicants
	class := &forecast.Class{Suits: make([]bool, m.cluster.Slots())}
	var group placement.Group
	for _, a := range applicants {
		request := m.request(a)
		if group = m.cluster.Largest(request); group.Count > 0 && a.overLimit == nil {
			m.cluster.MarkSuitable(ctx, request, group, class.Suits)
		}
	}
	if group.Count == 0 || m.meter.Stopped(ctx) || !m.addResources(group.Shape) {
		return nil
	}
	demand := e.total
	if len(applicants) == 1 {
		demand = applicants[0].demand
	}
	class.Pods, class.Needs, class.Charges = group.Count, m.needs(group.Shape), m.charges(e.payer(), demand, true)
	return class
}

// addResources adds a column for each new resource of a shape, and reports whether there was room for them.
func (m *model) addResources(shape *placement.Shape) bool {
	if m.Free == nil {
		m.Free = make([][]float64, m.cluster.Slots())
	}
	for name, amount := range shape.Needs() {
		if amount.IsZero() || slices.Contains(m.resources, name) {
			continue
		}
		if len(m.resources) == maxResources {
			return false
		}
		for slot := range m.Free {
			m.Free[slot] = append(m.Free[slot], 0)
		}
		m.cluster.Free(shape, name, func(slot int, free float64) { m.Free[slot][len(m.resources)] = free })
		m.resources = append(m.resources, name)
	}
	return true
}

func (m *model) needs(shape *placement.Shape) []float64 {
	needs := make([]float64, len(m.resources))
	for i, name := range m.resources {
		amount := shape.Needs()[name]
		needs[i] = amount.AsApproximateFloat64()
	}
	return needs
}

// charges returns what a demand takes under each limit. Only the limits that a waiting gang is under are added to the table.
func (m *model) charges(payer quota.Payer, demand quota.Amounts, waits bool) (charges []forecast.Charge) {
	policy := m.tree[payer.Queue]
	if policy == nil || (!waits && len(m.limits) == 0) {
		return nil
	}
	for limit := range m.usage.Limits(policy, payer, demand) {
		for resource, allowed := range limit.Allowed {
			key, needed, used := limitKey{limit.Queue, limit.User, resource}, limit.Needed[resource], limit.Used[resource]
			at, known := m.limits[key]
			if needed.IsZero() || (!known && !waits) {
				continue
			}
			if !known {
				at, m.limits[key], m.Left = len(m.Left), len(m.Left), append(m.Left, allowed.AsApproximateFloat64()-used.AsApproximateFloat64())
			}
			charges = append(charges, forecast.Charge{Limit: at, Amount: needed.AsApproximateFloat64()})
		}
	}
	return charges
}

func (m *model) addRunning() {
	if len(m.Free) == 0 {
		return
	}
	for _, e := range slices.SortedFunc(maps.Keys(m.holders.Union(m.promised)), older) {
		run, assignments := forecast.Run{Charges: m.charges(e.chargedTo, e.charge, false)}, e.planned()
		switch {
		case e.gang.Status.Memory.Inherited:
			continue
		case e.inLine, e.holdsKeptRoom():
			run.Ends = m.lengthOf(e, 0)
		case e.leaving() || e.keepsPods:
			assignments = gangs.Assignments(e.gang.Status.Placement)
		default:
			run.Ends = m.lengthOf(e, max(0, m.now.Sub(e.runningSince())))
			if left := max(0, time.Unix(e.reservedUnix, 0).Sub(m.now)); e.reservedUnix != 0 {
				run.Ends = forecast.Length{Likely: min(run.Ends.Likely, left), Booked: min(run.Ends.Booked, left)}
			}
		}
		var set string
		var needs []float64
		for _, assignment := range assignments {
			if shape := e.memberShapes[assignment.PodSet]; shape != nil && assignment.PodSet != set {
				set, needs = assignment.PodSet, m.needs(shape)
			}
			if slot, exists := m.cluster.Slot(assignment.Node); exists {
				run.Pods = append(run.Pods, forecast.Pod{Node: slot, Needs: needs})
			}
		}
		m.Running = append(m.Running, run)
	}
}

// lengthOf returns how much longer a gang runs, after it has run for some time.
func (s *snapshot) lengthOf(e *entry, ran time.Duration) forecast.Length {
	guess, known := s.runTimes.Guess(e.gang, e.like, ran)
	switch {
	case e.hasDeadline && known:
		return forecast.Length{Likely: max(0, guess.Likely-ran), Booked: max(0, e.runTimeLeft-ran)}
	case e.hasDeadline:
		return forecast.Length{Likely: max(0, e.runTimeLeft-ran), Booked: max(0, e.runTimeLeft-ran)}
	case known && e.inLine:
		return forecast.Length{Likely: guess.Likely, Booked: guess.Longest}
	case known:
		return forecast.Length{Likely: guess.Likely - ran, Booked: guess.Long - ran}
	default:
		return forecast.Length{Likely: forecast.Never, Booked: forecast.Never}
	}
}
