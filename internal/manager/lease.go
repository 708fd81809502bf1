package manager

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"k8s.io/client-go/tools/leaderelection/resourcelock"
	"k8s.io/utils/clock"
)

const (
	leaseDuration = 15 * time.Second
	renewDeadline = 10 * time.Second
)

var errLeaseLost = errors.New("leader election lost: the lease ran out, or another replica has held it")

// fencedLease is a leader election lock that blocks every write once the lease is lost. A lost lease is never regained.
//
// Otherwise a leader that wakes from a freeze would act on its stale caches for a whole renew deadline. If its successor had released
// the lease meanwhile, the old leader would never stop.
type fencedLease struct {
	resourcelock.Interface
	clock  clock.PassiveClock
	onLoss func()

	mu sync.Mutex
	// safeUntil is the first instant at which a standby could take over. It is zero until the lease is won.
	safeUntil time.Time
	ousted    bool
}

func (t *fencedLease) Create(ctx context.Context, record resourcelock.LeaderElectionRecord) error {
	return t.extend(func() error { return t.Interface.Create(ctx, record) })
}

func (t *fencedLease) Update(ctx context.Context, record resourcelock.LeaderElectionRecord) error {
	return t.extend(func() error { return t.Interface.Update(ctx, record) })
}

// Get marks the lease as lost if another replica has taken it. This catches a freeze that stopped the clock too, as pausing a virtual
// machine may.
func (t *fencedLease) Get(ctx context.Context) (*resourcelock.LeaderElectionRecord, []byte, error) {
	record, raw, err := t.Interface.Get(ctx)
	if err == nil && record.HolderIdentity != t.Identity() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if !t.safeUntil.IsZero() {
			t.oust()
		}
	}
	return record, raw, err
}

func (t *fencedLease) extend(write func() error) error {
	sent := t.clock.Now()
	if err := t.check(); err != nil {
		return err
	}
	if err := write(); err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.safeUntil = sent.Add(leaseDuration)
	return nil
}

// check returns an error if the lease was won, and has since expired or been taken by another replica.
func (t *fencedLease) check() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.safeUntil.IsZero() && !t.clock.Now().Before(t.safeUntil) {
		t.oust()
	}
	if t.ousted {
		return errLeaseLost
	}
	return nil
}

func (t *fencedLease) oust() {
	t.ousted = true
	t.onLoss()
}

// fence wraps a transport, so that it refuses writes once the lease is lost.
func (t *fencedLease) fence(next http.RoundTripper) http.RoundTripper { return fenced{next, t} }

type fenced struct {
	http.RoundTripper
	fencedLease *fencedLease
}

func (f fenced) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method != http.MethodGet {
		if err := f.fencedLease.check(); err != nil {
			return nil, err
		}
	}
	return f.RoundTripper.RoundTrip(request)
}
