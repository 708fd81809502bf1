package admission

import (
	"context"
	"math"
	"slices"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/backfill"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// longestGuess is what the API has room for.
const longestGuess = math.MaxInt32 * time.Second

// offerOptions say in which role a gang is offered room.
type offerOptions struct {
	// hadReservation says that the gang made this room by evicting others, or has kept it. No booking keeps it out.
	hadReservation bool
	// preempting says that the offer is one of a search for victims. A preemptor may not start at the risk of being evicted in its turn.
	preempting bool
}

// offer admits a gang if it fits, and if it delays no gang that was tried before it.
func (bs *bookings) offer(ctx context.Context, a *applicant, request placement.Request, options offerOptions) result {
	assignments, rejection := bs.fit(ctx, a, bs.avoidingBookedNodes(a, request))
	if assignments == nil {
		return rejection
	}
	offered := bs.backfill(ctx, a, assignments, options)
	if offered.booking != nil && request.Access.Cautious && len(request.Access.Risk) > 0 {
		// It may have chosen booked nodes for their clean records. That is no reason to wait.
		request.Access.Cautious = false
		return bs.offer(ctx, a, request, options)
	}
	return offered
}

// avoidingBookedNodes has a request prefer the nodes that no booking needs before the gang's end.
func (bs *bookings) avoidingBookedNodes(a *applicant, request placement.Request) placement.Request {
	run := a.runFrom(bs.clock.Now)
	for _, b := range bs.made {
		if (!b.Timed() || b.Guessed || run.Outlasts(b.Interval)) && bs.mustYield(a, b.owner.entry, b.scope) {
			request.Avoid = slices.Concat(request.Avoid, b.Nodes.UnsortedList())
		}
	}
	return request
}

// backfill admits a gang to its assignments on the terms that the bookings set, unless one of them denies it.
func (bs *bookings) backfill(ctx context.Context, a *applicant, assignments []gangs.Assignment, options offerOptions) result {
	var passed []v1.Passing
	var checked basis
	for _, b := range bs.made {
		if options.hadReservation || !bs.mustYield(a, b.owner.entry, b.scope) || bs.hasReserved(a, assignments, b) {
			continue
		}
		harmless, check := bs.harmless(ctx, b, a, assignments, options)
		checked = checked.then(check)
		applicant := backfill.Applicant{HasDeadline: a.hasDeadline, Evictable: !options.preempting && bs.couldEvict(b.owner.entry, a), Harmless: harmless}
		applicant.EndsByGuess = !harmless && !a.hasDeadline && !options.preempting && bs.endsByGuess(a, b)
		applicant.Large = b.Guessed && 2*bs.share(a.total) >= bs.share(b.owner.total)
		passing := v1.Passing{UID: b.owner.gang.Spec.Job.UID, Attempts: b.owner.gang.Status.Attempts}
		switch b.TermsFor(applicant, bs.clock.Now) {
		case backfill.UntilDeadline:
			passing.DeadlineSeconds = &a.gang.Status.Limits.ActiveDeadlineSeconds.Value
			passed = append(passed, passing)
		case backfill.UntilEvicted:
			passed = append(passed, passing)
		case backfill.OnAGuess:
			passing.GuessSeconds = new(int32((bs.bookedRunTime(a.entry) + time.Second - 1) / time.Second))
			passed = append(passed, passing)
		case backfill.Denied:
			denial := wait(v1.ReasonRoomBooked, "%s", b.ExplainDenial(b.owner.nameFor(a.entry), bs.clock.Now))
			denial.booking = b
			return denial.after(checked)
		case backfill.Unconditional:
		}
	}
	return result{Decision: gangs.Decision{Action: gangs.Admit, Placement: gangs.Placement(assignments), Flavors: a.flavors, Passed: passed}, basis: checked}
}

// couldEvict reports whether a booking's owner could evict a waiting gang, once that gang ran.
func (s *snapshot) couldEvict(owner *entry, a *applicant) (could bool) {
	if !a.gang.Spec.Evictable {
		return false
	}
	s.whatIf(func(w *whatIf) {
		could = s.preemptorOf(owner).CouldEvictBackfilled(s.candidateOf(w.assume(a, nil).entry, s.policy(owner)))
	})
	return could
}

// harmless reports whether a gang ends in time for a booking, or leaves the booking enough room if it runs on.
func (bs *bookings) harmless(ctx context.Context, b *booking, a *applicant, assignments []gangs.Assignment, options offerOptions) (bool, basis) {
	if b.Nodes == nil || !a.runFrom(bs.clock.Now).End.After(b.EndBy) || !bs.interferes(b, a, assignments) {
		return true, basis{}
	}
	if b.budget.Spent() {
		return false, basis{}
	}
	var fits bool
	var rejection result
	if bs.replaced(a.entry) != nil {
		// A Deployment's new pod needs no quota beyond what the old pod holds.
		a = new(*a)
		a.demand = nil
	}
	bs.whatIf(func(w *whatIf) {
		bs.moveToStart(w, b)
		w.assume(a, assignments)
		if b.assignments == nil {
			fits = bs.excess(b.owner) == nil
			return
		}
		var then []gangs.Assignment
		// Once the owner has spent its own budget, nothing more is backfilled that might harm it.
		request := bs.plainRequest(b.owner)
		request.Access, request.Unexplained = bs.accessAt(b.owner, b.Start), true
		bs.meter.Within(b.budget, func() { then, rejection = bs.fit(ctx, b.owner, request) })
		fits = then != nil
		if options.preempting {
			return // A search for victims must get the same answer each time that it asks.
		}
		for _, assignment := range then {
			b.Nodes.Insert(assignment.Node) // The owner may have had to move.
		}
	})
	return fits, rejection.basis
}

// interferes reports whether a gang could take anything that a booking needs: a node, a device, quota, or the distance between pods.
func (s *snapshot) interferes(b *booking, a *applicant, assignments []gangs.Assignment) bool {
	return b.needsAnyOf(assignments) ||
		slices.ContainsFunc(s.policy(b.owner.entry).Path, func(queue *quota.Policy) bool {
			return (len(queue.Limit) > 0 || (len(queue.LimitPerUser) > 0 && a.user == b.owner.user)) && s.policy(a.entry).Below(queue.Name)
		}) ||
		(b.owner.quotaDemand != nil && a.key.Namespace == b.owner.key.Namespace) || (b.owner.hasDevices && a.hasDevices && s.cluster.Devices().HasSharedPools()) ||
		b.owner.dependsOnOtherPods || a.dependsOnOtherPods
}

func (b *booking) needsAnyOf(assignments []gangs.Assignment) bool {
	return slices.ContainsFunc(assignments, func(assignment gangs.Assignment) bool { return b.Nodes.Has(assignment.Node) })
}

// moveToStart makes the snapshot what it will be at a booking's start.
func (bs *bookings) moveToStart(w *whatIf, b *booking) {
	w.SimulateRemoval(b.gone...)
	// The gangs that were admitted since the booking was made are gone too, if they end in time or can be evicted.
	owner := bs.preemptorOf(b.owner.entry)
	for other := range bs.promised {
		_, guessed := owner.Guess(other.posted.Passed)
		if guessed || !other.next.end(bs.clock.Now, byDeadlines).After(b.EndBy) || (other.gang.Spec.Evictable && owner.AtRisk(other.posted.Passed)) {
			w.SimulateRemoval(&other.next)
		}
	}
	for _, earlier := range b.ahead {
		w.assume(earlier.owner, earlier.assignments)
	}
}

// noteLoans tells each booking that lends its room if a gang has taken that room.
func (bs *bookings) noteLoans(ctx context.Context, a *applicant, assignments []gangs.Assignment) {
	for _, b := range bs.made {
		if !b.AwaitsLoan() || !bs.mustYield(a, b.owner.entry, b.scope) {
			continue
		}
		if harmless, _ := bs.harmless(ctx, b, a, assignments, offerOptions{}); !harmless {
			b.NoteLoan(bs.clock)
		}
	}
}
