package admission

import (
	"cmp"
	"slices"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/gangs"
	"batchlifecycle.dev/batch-lifecycle/internal/quota"
)

// SetGang adds or updates a gang.
func (p *Planner) SetGang(gang *v1.Gang) {
	key := gangs.Key(gang)
	e := p.entries[key]
	if e == nil {
		e = &entry{key: key, reserved: gangs.Seats(gang.Status.Reservation), hold: gang.Status.Outlook.Hold}
		p.entries[key] = e
		delete(p.departed, key)
		if gang.Status.Outlook.Booking != nil {
			p.booked.Insert(e)
		}
	} else {
		p.leaveLine(e)
	}
	if !gang.Status.Memory.InLine && !gangs.AwaitsNodes(gang) {
		p.reprieve(e.victims)
	}
	if e.update(gang) || e.proposed {
		p.changed = true
	}
	e.proposed = false
	if gang.Status.Memory.InLine || gangs.AwaitsNodes(gang) {
		line := p.lines[gang.Spec.Queue]
		at, _ := slices.BinarySearchFunc(line, e, p.aheadInLine)
		p.lines[gang.Spec.Queue] = slices.Insert(line, at, e)
	} else {
		p.booked.Delete(e)
		e.hold = nil
	}
	p.renewVerdict(e)
	p.stale.Insert(e)
}

// RemoveGang forgets a gang.
func (p *Planner) RemoveGang(gang *v1.Gang) {
	e := p.entries[gangs.Key(gang)]
	if e == nil {
		return
	}
	p.leaveLine(e)
	p.setStandIns(e, nil)
	p.setCharge(e, nil)
	p.setPassed(e, nil)
	for _, set := range []entrySet{p.holders, p.promised, p.booked, p.refused, p.stale} {
		set.Delete(e)
	}
	p.reprieve(e.victims)
	p.noteDeparture(e)
	delete(p.entries, e.key)
	p.verdicts.Withdraw(e.key)
	p.changed = true
}

func (p *Planner) leaveLine(e *entry) {
	queue := e.gang.Spec.Queue
	if at, found := slices.BinarySearchFunc(p.lines[queue], e, p.aheadInLine); found {
		p.lines[queue] = slices.Delete(p.lines[queue], at, at+1)
	}
	if len(p.lines[queue]) == 0 {
		delete(p.lines, queue)
	}
}

// policy returns that of a gang's queue, or nil.
func (p *Planner) policy(e *entry) *quota.Policy { return p.tree[e.gang.Spec.Queue] }

// priority is what a gang's priority counts as.
func (p *Planner) priority(e *entry) int64 { return p.policy(e).Priority(int64(e.gang.Spec.Priority)) }

// aheadInLine orders a queue's gangs by priority with seniority, and then by age.
func (p *Planner) aheadInLine(a, b *entry) int {
	rank := func(e *entry) int64 { return p.policy(e).Priority(p.priority(e) + int64(e.gang.Spec.Seniority)) }
	return cmp.Or(cmp.Compare(rank(b), rank(a)), a.gang.Spec.QueuedAt.Compare(b.gang.Spec.QueuedAt.Time), cmp.Compare(a.gang.UID, b.gang.UID))
}

// walk is what is left of the lines in one pass.
type walk struct {
	ahead map[string][]*entry
	// turns orders the queues. It is nil when their usage has changed since.
	turns []string
}

// next returns the first gang of the queue that is furthest below its share, or nil at the end.
func (p *pass) next() *entry {
	if p.turns == nil {
		p.turns = p.neediestFirst()
	}
	for len(p.turns) > 0 && len(p.ahead[p.turns[0]]) == 0 {
		p.turns = p.turns[1:]
	}
	if len(p.turns) == 0 {
		return nil
	}
	queue := p.turns[0]
	if holder := p.bookedBefore(p.ahead[queue][0]); holder != nil {
		queue = holder.gang.Spec.Queue
	}
	e := p.ahead[queue][0]
	p.ahead[queue] = p.ahead[queue][1:]
	p.undecidedBookings.Delete(e)
	return e
}

// neediestFirst compares queues where their paths part: by share, and then by who has waited longest.
func (p *pass) neediestFirst() []string {
	type level struct{ parent, name string }
	queues, standings, oldest := []string{}, map[string][]quota.Standing{}, map[level]time.Time{}
	levelOf := func(path []quota.Standing, depth int) level {
		if depth == 0 {
			return level{name: path[0].Name}
		}
		return level{path[depth-1].Name, path[depth].Name}
	}
	for queue, line := range p.ahead {
		if len(line) == 0 {
			continue
		}
		queues, standings[queue] = append(queues, queue), []quota.Standing{{Name: queue}}
		if policy := p.tree[queue]; policy != nil {
			standings[queue] = p.usage.Standings(policy, p.cluster.Share)
		}
		for depth := range standings[queue] {
			at, since := levelOf(standings[queue], depth), line[0].gang.Spec.QueuedAt.Time
			if known, found := oldest[at]; !found || since.Before(known) {
				oldest[at] = since
			}
		}
	}
	slices.SortFunc(queues, func(first, second string) int {
		a, b := standings[first], standings[second]
		for depth := range min(len(a), len(b)) {
			if a[depth].Name != b[depth].Name {
				return cmp.Or(cmp.Compare(a[depth].Share, b[depth].Share),
					oldest[levelOf(a, depth)].Compare(oldest[levelOf(b, depth)]), cmp.Compare(a[depth].Name, b[depth].Name))
			}
		}
		return 0
	})
	return queues
}
