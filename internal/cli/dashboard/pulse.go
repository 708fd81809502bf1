package dashboard

import (
	"context"
	"sync"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

const (
	pulseInterval = time.Second
	// staleAfter leaves a page that asks each second the time to warn within ten. The manager renews its lease every two.
	staleAfter = 6 * time.Second
)

// pulse is when the API server and the manager were last seen to work. A watch can't tell, as a frozen one is merely quiet.
type pulse struct {
	mu         sync.Mutex
	answeredAt time.Time
	trouble    error
	// renewal is the lease's last renewTime, and renewedAt is when that was first seen. The manager's clock may differ from ours.
	renewal, renewedAt time.Time
}

// freshness says how far the state can be trusted.
type freshness struct {
	// Age is the number of seconds since the state was last known to be current.
	Age float64 `json:"age"`
	// Problem is set once that is too long.
	Problem string `json:"problem,omitempty"`
}

func (b *Board) takePulse(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, staleAfter/2)
	defer cancel()
	leases, err := b.Leases(ctx)
	for _, feed := range []Feed{b.Gangs, b.Queues, b.Flavors, b.Nodes, b.Slices, b.Claims, b.Pods, b.Records, b.Reservations} {
		if feed != nil && err == nil {
			err = feed.Trouble()
		}
	}
	b.pulse.note(leases, err, b.Now())
}

func (p *pulse) note(leases []coordinationv1.Lease, trouble error, now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.trouble = trouble; trouble != nil {
		return
	}
	var renewal time.Time
	for _, lease := range leases {
		if at := ptr.Deref(lease.Spec.RenewTime, metav1.MicroTime{}).Time; at.After(renewal) {
			renewal = at
		}
	}
	switch p.answeredAt = now; {
	case renewal.IsZero():
		p.renewedAt = now
	case p.renewal.IsZero() && now.Sub(renewal) > time.Minute: // No sound clock is that far off.
		p.renewedAt = renewal
	case !renewal.Equal(p.renewal):
		p.renewedAt = now
	}
	p.renewal = renewal
}

func (p *pulse) freshness(now time.Time) freshness {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch silence := now.Sub(p.answeredAt); {
	case silence > staleAfter && p.trouble != nil:
		return freshness{silence.Seconds(), "the API server does not answer (" + p.trouble.Error() + ")"}
	case silence > staleAfter:
		return freshness{silence.Seconds(), "the API server does not answer"}
	case !p.renewedAt.IsZero() && p.answeredAt.Sub(p.renewedAt) > staleAfter:
		return freshness{now.Sub(p.renewedAt).Seconds(), "no manager is acting, so no job starts and no state changes"}
	default:
		return freshness{Age: silence.Seconds()}
	}
}
