package usage

import (
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"
	"k8s.io/utils/clock"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/accounting"
	"batchlifecycle.dev/batch-lifecycle/internal/metrics"
)

const (
	// afterEnd gathers the pods that end into one write. It is short, because a crash may lose a pod that is deleted meanwhile.
	afterEnd = 2 * time.Second
	// While pods only run, they are recorded less often as they age. A pod that still exists can be counted later.
	minWhileRunning, maxWhileRunning = 30 * time.Second, 10 * time.Minute
	// lookBack is how far a namespace's first record reaches into the past.
	lookBack = 24 * time.Hour
	// gangLag is how long a deleted Gang is kept for pods that are yet to be seen, and a pod that has ended for its Gang.
	gangLag = time.Minute
)

// books holds the use that is not recorded yet. It makes no API call, and is safe for concurrent use.
type books struct {
	clock   clock.PassiveClock
	history *accounting.History
	// due asks for a namespace to be recorded after some time, or sooner.
	due func(namespace string, after time.Duration)

	mu         sync.Mutex
	namespaces map[string]*book
}

// book is one namespace's part.
type book struct {
	// The stored records span the time from begins to until.
	begins, until time.Time
	pods          map[types.UID]*podUse
	gangs         map[string]*knownGang
}

type knownGang struct {
	// gang is nil if only its pods have been seen.
	gang *v1.Gang
	pods sets.Set[*podUse]
	// goneSince is when its deletion was seen.
	goneSince time.Time
}

func (bs *books) of(namespace string) *book {
	if bs.namespaces[namespace] == nil {
		begins := bs.clock.Now().Add(-lookBack).Truncate(time.Second)
		bs.namespaces[namespace] = &book{begins: begins, until: begins, pods: map[types.UID]*podUse{}, gangs: map[string]*knownGang{}}
	}
	return bs.namespaces[namespace]
}

func (b *book) gang(name string) *knownGang {
	if b.gangs[name] == nil {
		b.gangs[name] = &knownGang{pods: sets.New[*podUse]()}
	}
	return b.gangs[name]
}

// sighting says what is known of a pod's past when the books see it.
type sighting int

const (
	// justBound is a pod of which nothing is recorded.
	justBound sighting = iota
	// inherited is a pod whose time is recorded up to the end of the records, by an earlier manager.
	inherited
	// followed is a pod that the books have seen with its node before. If they no longer have it, all its time is recorded.
	followed
)

func (bs *books) seePod(pod *corev1.Pod, how sighting, gone bool) {
	if pod.Spec.NodeName == "" || pod.Labels[v1.GangLabel] == "" {
		return
	}
	bs.mu.Lock()
	defer bs.mu.Unlock()
	b := bs.of(pod.Namespace)
	u, known := b.pods[pod.UID]
	if !known && how == followed {
		return
	} else if !known {
		u = newPodUse(pod, b.begins)
		u.seenAt = bs.clock.Now()
	}
	if u.ranAt.IsZero() {
		u.noteRun(pod)
	}
	if (gone || podutil.IsPodTerminal(pod)) && !u.ended() {
		if u.noteEnd(pod, bs.clock.Now()); u.amounts != nil {
			bs.history.Stop(u.account, u.amounts, u.end)
		}
	}
	if !known && how == inherited {
		if u.recorded = u.upTo(b.until); u.ended() && !u.end.After(b.until) {
			return
		}
	}
	b.pods[pod.UID] = u
	b.gang(u.gang).pods.Insert(u)
	if bs.charge(u, b.gang(u.gang).gang); u.ended() {
		bs.due(pod.Namespace, afterEnd)
	} else if !known {
		bs.due(pod.Namespace, minWhileRunning)
	}
}

// charge has a pod follow its Gang, and enters the pod in the history once its account is known.
func (bs *books) charge(u *podUse, gang *v1.Gang) {
	if gang == nil {
		return
	}
	charged := u.amounts != nil
	if u.follow(gang); charged || u.amounts == nil {
		return
	}
	if bs.history.Start(u.account, u.amounts, u.recorded); u.ended() {
		bs.history.Stop(u.account, u.amounts, u.end)
	}
}

func (bs *books) seeGang(gang *v1.Gang, gone bool) {
	bs.mu.Lock()
	defer bs.mu.Unlock()
	known := bs.of(gang.Namespace).gang(gang.Name)
	if gone && known.gang != nil && known.gang.UID != gang.UID {
		return // It is a deletion from before this manager's time, and the Gang was created again.
	}
	known.gang, known.goneSince = gang, time.Time{}
	if gone {
		known.goneSince = bs.clock.Now()
		bs.due(gang.Namespace, gangLag)
	}
	for u := range known.pods {
		bs.charge(u, gang)
	}
}

// batch is the use of one namespace from the end of its records up to an instant.
type batch struct {
	namespace   string
	from, until time.Time
	ledger      accounting.Ledger
	pods        map[types.UID]progress
}

// progress is how far a pod is recorded once its batch is.
type progress struct {
	recorded time.Time
	whole    bool
}

// batchUntil returns what is to be recorded next. If a pod turns out to have ended earlier than was recorded, the batch takes that back.
func (bs *books) batchUntil(namespace string, until time.Time) *batch {
	bs.mu.Lock()
	defer bs.mu.Unlock()
	b := bs.of(namespace)
	next := &batch{namespace: namespace, from: b.until, until: until, ledger: accounting.Ledger{}, pods: map[types.UID]progress{}}
	for uid, u := range b.pods {
		reached := progress{u.upTo(until), u.ended() && !u.end.After(until)}
		if u.amounts == nil {
			reached = progress{u.recorded, reached.whole && until.Sub(u.seenAt) >= gangLag}
		} else if next.ledger.AddUse(u.account, u.amounts, u.recorded, reached.recorded); reached.whole {
			u.addWaste(next.ledger)
		}
		next.pods[uid] = reached
	}
	return next
}

// settle notes that a batch is recorded, or was empty and needs no record.
func (bs *books) settle(done *batch, stored bool) {
	bs.mu.Lock()
	defer bs.mu.Unlock()
	b, now := bs.of(done.namespace), bs.clock.Now()
	if stored {
		b.until = done.until
		metrics.Recorded(done.ledger.Rows())
	}
	for uid, reached := range done.pods {
		if u := b.pods[uid]; reached.whole {
			b.gang(u.gang).pods.Delete(u)
			delete(b.pods, uid)
		} else {
			u.recorded = reached.recorded
		}
	}
	for name, known := range b.gangs {
		if len(known.pods) > 0 || (known.gang != nil && known.goneSince.IsZero()) {
			continue
		}
		if now.Sub(known.goneSince) >= gangLag {
			delete(b.gangs, name)
		} else {
			bs.due(done.namespace, gangLag)
		}
	}
	bs.scheduleNext(done.namespace, b, now)
}

func (bs *books) scheduleNext(namespace string, b *book, now time.Time) {
	after := maxWhileRunning
	for _, u := range b.pods {
		if after = min(after, max(minWhileRunning, now.Sub(u.start))); u.ended() {
			after = afterEnd
		}
	}
	if len(b.pods) > 0 {
		bs.due(namespace, after)
	}
}

// resume takes in the span of a namespace's stored records, before any of its pods.
func (bs *books) resume(namespace string, begins, until time.Time) {
	bs.mu.Lock()
	defer bs.mu.Unlock()
	b := bs.of(namespace)
	b.begins, b.until = begins, until
}
