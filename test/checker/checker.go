// Package checker watches an API server, and reports where the product breaks a promise.
//
// It imports nothing of the product's, so the two share no mistake. It records what
// its watches show, and judges a replay in the order of resource versions, which is
// the order in which etcd committed the writes. So a slow watch can't fake a violation.
package checker

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
)

// Fault is a kind of broken promise.
type Fault string

// The faults that the checker knows.
const (
	PartlyBound        Fault = "partly bound"
	TwoAttempts        Fault = "two attempts at once"
	NodeOvercommitted  Fault = "node overcommitted"
	LimitOvercommitted Fault = "limit overcommitted"
	NeedlessEviction   Fault = "needless eviction"
	CountedTwice       Fault = "failure counted twice"
	FailureLost        Fault = "failure lost"
	NeverEnds          Fault = "job never ends"
	LeftBehind         Fault = "left behind"

	UnfairEviction        Fault = "evicted for an equal or a lesser job"
	NeedlessStop          Fault = "healthy gang stopped"
	PaidTwice             Fault = "wrong plan paid for twice"
	RoomWasted            Fault = "room held for nothing"
	TimeChargedForNothing Fault = "time charged with nothing run"

	WrongFlavor      Fault = "bound on another flavor"
	DevicesUncharged Fault = "devices not charged"
	Stalled          Fault = "tenant not served"

	ReservationBroken Fault = "reserved node in use"
	KeptRoomTaken     Fault = "kept room taken"
)

// Finding is one fault of one gang.
type Finding struct {
	Fault           Fault
	Namespace, Gang string
	Detail          string
	At              time.Time
}

func (f Finding) String() string {
	return fmt.Sprintf("%s %s/%s: %s: %s", f.At.Format(time.TimeOnly), f.Namespace, f.Gang, f.Fault, f.Detail)
}

// Report is the judgement on all that has happened.
type Report struct {
	Violations []Finding
	// Pending become violations unless the manager sees to them in time.
	Pending []Finding
	// Unfinished names the jobs that exist and have not ended.
	Unfinished []string
	// Uses has the time on a node of each member that was bound.
	Uses map[types.UID]Use
	// Judged counts what the rules were applied to.
	Judged Tally
}

// Tally shows that a clean report is not an empty one.
type Tally struct{ Gangs, Bindings, Evictions, Failures, ReservedStops, KeptRooms int }

// Options say how slow the manager may be.
type Options struct {
	// Patience is how long something that is due may stay undone.
	Patience time.Duration
	// Lag is how long the manager may take to learn of another's write.
	Lag time.Duration
}

// Checker records a cluster's history.
type Checker struct {
	options Options
	mu      sync.Mutex
	changes []change
}

// change is one write, with the resource version that orders it and the time at which it was seen.
type change struct {
	version uint64
	at      time.Time
	apply   func(*replay)
}

// Start watches a cluster until the context ends.
func Start(ctx context.Context, config *rest.Config, jobs []schema.GroupVersionResource, options Options) (*Checker, error) {
	c := &Checker{options: options}
	return c, c.watch(ctx, config, jobs)
}

func (c *Checker) record(version uint64, apply func(*replay)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.changes = append(c.changes, change{version, time.Now(), apply})
}

// Report judges what has been seen so far.
func (c *Checker) Report() Report {
	c.mu.Lock()
	history, now := slices.Clone(c.changes), time.Now()
	c.mu.Unlock()

	slices.SortStableFunc(history, func(a, b change) int { return cmp.Compare(a.version, b.version) })
	// A write happened no later than any later write was seen.
	for i := len(history) - 2; i >= 0; i-- {
		if history[i].at.After(history[i+1].at) {
			history[i].at = history[i+1].at
		}
	}
	r := newReplay(c.options)
	for _, s := range history {
		r.now = s.at
		s.apply(r)
	}
	r.now = now
	return r.conclude()
}
