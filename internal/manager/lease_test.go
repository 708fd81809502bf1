package manager

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"k8s.io/client-go/kubernetes/fake"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	clocktesting "k8s.io/utils/clock/testing"
)

// election has a tenure named "us" and a plain lock named "them" on one lease.
type election struct {
	*testing.T
	clock *clocktesting.FakeClock
	us    *fencedLease
	them  resourcelock.Interface
	lost  bool
}

func newElection(t *testing.T) *election {
	t.Helper()
	api := fake.NewClientset()
	lock := func(identity string) resourcelock.Interface {
		lock, err := resourcelock.New(resourcelock.LeasesResourceLock, "system", "lease", api.CoreV1(), api.CoordinationV1(), resourcelock.ResourceLockConfig{Identity: identity})
		if err != nil {
			t.Fatal(err)
		}
		return lock
	}
	e := &election{T: t, clock: clocktesting.NewFakeClock(time.Unix(1e9, 0)), them: lock("them")}
	e.us = &fencedLease{Interface: lock("us"), clock: e.clock, onLoss: func() { e.lost = true }}
	if err := e.them.Create(t.Context(), resourcelock.LeaderElectionRecord{HolderIdentity: "them"}); err != nil {
		t.Fatal(err)
	}
	return e
}

func hold(ctx context.Context, lock resourcelock.Interface, holder string) error {
	if _, _, err := lock.Get(ctx); err != nil {
		return err
	}
	return lock.Update(ctx, resourcelock.LeaderElectionRecord{HolderIdentity: holder})
}

func (e *election) set(lock resourcelock.Interface, holder string) {
	e.Helper()
	if err := hold(e.Context(), lock, holder); err != nil {
		e.Fatal(err)
	}
}

// sends reports whether a request gets through the fence.
func (e *election) sends(method string) bool {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	response, err := e.us.fence(server.Client().Transport).RoundTrip(httptest.NewRequestWithContext(e.Context(), method, server.URL, nil))
	return err == nil && response.Body.Close() == nil
}

func TestTenure(t *testing.T) {
	for name, c := range map[string]struct {
		story func(*election)
		lost  bool
	}{
		"a long wait as the standby": {story: func(e *election) {
			e.clock.Step(time.Hour)
			e.set(e.us, "us")
		}},
		"renewals just in time": {story: func(e *election) {
			for range 3 {
				e.set(e.us, "us")
				e.clock.Step(leaseDuration - time.Millisecond)
			}
		}},
		"a freeze as long as the lease": {lost: true, story: func(e *election) {
			e.set(e.us, "us")
			e.clock.Step(leaseDuration)
		}},
		"a successor, while the clock stood still": {lost: true, story: func(e *election) {
			e.set(e.us, "us")
			e.set(e.them, "them")
		}},
		"a successor that has let the lease go": {lost: true, story: func(e *election) {
			e.set(e.us, "us")
			e.set(e.them, "")
		}},
	} {
		t.Run(name, func(t *testing.T) {
			e := newElection(t)
			c.story(e)
			if err := hold(t.Context(), e.us, "us"); errors.Is(err, errLeaseLost) != c.lost || e.lost != c.lost {
				t.Errorf("the next renewal returned %v, and a loss was reported: %t; want a loss: %t", err, e.lost, c.lost)
			}
			if reads, writes := e.sends(http.MethodGet), e.sends(http.MethodPatch); !reads || writes == c.lost {
				t.Errorf("reads pass: %t, writes pass: %t; want true, %t", reads, writes, !c.lost)
			}
		})
	}
}
