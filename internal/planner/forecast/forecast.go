// Package forecast plays a line of gangs forward, to tell when each is likely to start.
//
// It knows only sums: what is free on each node and under each limit. As in the planner, the first blocked gang has a booking, and the
// others are backfilled if they don't delay it. It knows nothing of gangs that are yet to be submitted, or of preemption.
package forecast

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"time"
)

// Never stands for a time that is not known. All other times count from the present.
const Never time.Duration = math.MaxInt64

// maxSteps bounds the work of a forecast, at some tens of milliseconds. The gangs that have not started by then get no time.
const maxSteps = 5_000_000

// Cluster is the present state.
type Cluster struct {
	// Free holds what is free on each node, by resource. Left holds what is left under each limit.
	Free    [][]float64
	Left    []float64
	Running []Run
}

// Class is what like gangs need.
type Class struct {
	// Each of Pods pods needs Needs, by resource, on a node for which Suits is true.
	Pods    int
	Needs   []float64
	Suits   []bool
	Charges []Charge
}

// Charge is an amount under one of the limits.
type Charge struct {
	Limit  int
	Amount float64
}

// Pod is room on a node.
type Pod struct {
	Node  int
	Needs []float64
}

// Length is how long something lasts. Booked is the length that a booking would count on, and is never shorter than Likely.
type Length struct{ Likely, Booked time.Duration }

// Run is a gang that has room.
type Run struct {
	// Ends counts from the present.
	Ends    Length
	Pods    []Pod
	Charges []Charge
}

// Gang is a gang that waits.
type Gang struct {
	Class *Class
	Runs  Length
	// Asked says that the gang's start is wanted. The forecast ends once every such gang has started.
	Asked bool
}

// Fits reports whether the sums have room for a class now.
func (c *Cluster) Fits(class *Class) bool { return newRoom(c.Free, c.Left, class).fits(class) }

// Starts returns the likely start of each gang of a line. It uses up the cluster.
func (c *Cluster) Starts(line []Gang) []time.Duration {
	var classes []*Class
	starts, waiting := make([]time.Duration, len(line)), make([]int, len(line))
	for i, gang := range line {
		if starts[i], waiting[i] = Never, i; !slices.Contains(classes, gang.Class) {
			classes = append(classes, gang.Class)
		}
	}
	p := &play{room: newRoom(c.Free, c.Left, classes...), running: c.Running}
	slices.SortStableFunc(p.running, func(a, b Run) int { return cmp.Compare(a.Ends.Likely, b.Ends.Likely) })
	for slices.ContainsFunc(waiting, func(i int) bool { return line[i].Asked }) && p.steps < maxSteps && p.nextEnd() {
		p.steps += len(waiting)
		var first *booking
		waiting = slices.DeleteFunc(waiting, func(i int) bool {
			switch gang := line[i]; {
			case p.fits(gang.Class) && p.start(gang, first):
				starts[i] = p.now
				return true
			case first == nil:
				first = &booking{owner: gang.Class}
			}
			return false
		})
	}
	return starts
}

// play is the cluster at a moment of the forecast.
type play struct {
	*room
	now time.Duration
	// running are in the order of their likely ends.
	running []Run
}

// nextEnd moves to the next time at which gangs end, if that is known.
func (p *play) nextEnd() bool {
	if len(p.running) == 0 || p.running[0].Ends.Likely == Never {
		return false
	}
	for p.now = p.running[0].Ends.Likely; len(p.running) > 0 && p.running[0].Ends.Likely == p.now; p.running = p.running[1:] {
		p.shift(p.running[0], +1)
	}
	return true
}

// booking is worked out only once another gang could start.
type booking struct {
	owner *Class
	start time.Duration
	// then is the room at the start. denied holds the classes that would take too much of it.
	then   *room
	denied []*Class
}

// start starts a gang that fits, unless that would delay a booking.
func (p *play) start(gang Gang, ahead *booking) bool {
	run := Run{Ends: Length{p.after(gang.Runs.Likely), p.after(gang.Runs.Booked)}, Charges: gang.Class.Charges}
	if ahead != nil && ahead.then == nil {
		p.book(ahead)
	}
	switch {
	case ahead == nil || (run.Ends.Booked <= ahead.start && run.Ends.Booked != Never):
		run.Pods = p.place(gang.Class, nil)
	case slices.Contains(ahead.denied, gang.Class):
		return false
	default:
		run.Pods = p.place(gang.Class, ahead.then)
		couldStart := ahead.then.fits(ahead.owner)
		if ahead.then.shift(run, -1); couldStart && !ahead.then.fits(ahead.owner) {
			ahead.then.shift(run, +1)
			ahead.denied = append(ahead.denied, gang.Class)
			return false
		}
	}
	p.shift(run, -1)
	p.running = slices.Insert(p.running, sort.Search(len(p.running), func(i int) bool { return p.running[i].Ends.Likely > run.Ends.Likely }), run)
	return true
}

func (p *play) after(length time.Duration) time.Duration { return p.now + min(length, Never-p.now) }

func (p *play) book(b *booking) {
	b.then = p.copyFor(b.owner)
	order := make([]*Run, len(p.running))
	for i := range order {
		order[i] = &p.running[i]
	}
	slices.SortFunc(order, func(a, b *Run) int { return cmp.Compare(a.Ends.Booked, b.Ends.Booked) })
	for _, run := range order {
		if b.then.fits(b.owner) {
			break
		}
		b.then.shift(*run, +1)
		b.start = run.Ends.Booked
	}
	p.steps += b.then.steps + 10*len(order)
}
