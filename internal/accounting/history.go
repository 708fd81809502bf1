package accounting

import (
	"math"
	"slices"
	"sync"
	"time"

	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// History is what each queue, and each of its users, has used up to this moment. It is safe for concurrent use.
type History struct {
	mu      sync.Mutex
	byQueue map[string]*past
	byUser  map[userInQueue]*past
}

type userInQueue struct {
	queue string
	user  gangs.User
}

// NewHistory returns a history in which nothing has run.
func NewHistory() *History {
	return &History{byQueue: map[string]*past{}, byUser: map[userInQueue]*past{}}
}

// Start notes that a pod has had its room since an instant, which may be long ago.
func (h *History) Start(account Account, amounts Amounts, at time.Time) {
	h.edit(account, func(p *past) { p.change(amounts, +1, at) })
}

// Stop notes the end of a pod that Start was told of.
func (h *History) Stop(account Account, amounts Amounts, at time.Time) {
	h.edit(account, func(p *past) { p.change(amounts, -1, at) })
}

func (h *History) edit(account Account, edit func(*past)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	edit(pastIn(h.byQueue, account.Queue))
	edit(pastIn(h.byUser, userInQueue{account.Queue, account.user()}))
}

func pastIn[Key comparable](pasts map[Key]*past, key Key) *past {
	if pasts[key] == nil {
		pasts[key] = &past{inUse: Amounts{}, averages: map[time.Duration]Amounts{}}
	}
	return pasts[key]
}

// AverageOfQueues returns what some queues have had in use on average. Use that is one half-life old counts half.
func (h *History) AverageOfQueues(queues []string, halfLife time.Duration, now time.Time) Amounts {
	h.mu.Lock()
	defer h.mu.Unlock()
	average := Amounts{}
	for _, queue := range queues {
		h.byQueue[queue].addAverage(average, halfLife, now)
	}
	return average
}

// AverageOfUser is AverageOfQueues for one user of one queue. It also returns when a pod of the user last started or ended.
func (h *History) AverageOfUser(queue string, user gangs.User, halfLife time.Duration, now time.Time) (average Amounts, lastActive time.Time) {
	h.mu.Lock()
	defer h.mu.Unlock()
	p, average := h.byUser[userInQueue{queue, user}], Amounts{}
	if p == nil {
		return nil, time.Time{}
	}
	p.addAverage(average, halfLife, now)
	return average, p.until
}

// since returns the resource-seconds of some queues since a midnight of this month or the last week, and what they have in use.
func (h *History) since(queues []string, midnight, now time.Time) (seconds, inUse Amounts) {
	h.mu.Lock()
	defer h.mu.Unlock()
	seconds, inUse = Amounts{}, Amounts{}
	for _, queue := range queues {
		p := h.byQueue[queue]
		if p == nil {
			continue
		}
		for _, s := range p.spans {
			if !s.from.Before(midnight) {
				seconds.Add(s.seconds, 1)
			}
		}
		seconds.Add(p.inUse, max(0, now.Sub(later(p.until, midnight)).Seconds()))
		inUse.Add(p.inUse, 1)
	}
	return seconds, inUse
}

// past is one series of use. Its spans and averages are complete up to until, and inUse has held since.
type past struct {
	until time.Time
	inUse Amounts
	pods  int
	// spans has one entry for each recent day, and one for each month before, in order.
	spans []span
	// averages has an entry for each half-life that was asked for. It is made from the spans, and is exact from then on.
	averages map[time.Duration]Amounts
}

// span is use that counts as spread evenly over a time.
type span struct {
	from, until time.Time
	seconds     Amounts
}

const (
	// daysKept covers the longest period of a budget.
	daysKept = 35 * day
	// maxAverages bounds the half-lives that a series follows. A tree of queues has one at each level at most.
	maxAverages = 20
)

func (p *past) change(amounts Amounts, pods int, at time.Time) {
	p.advance(at)
	p.add(amounts, float64(pods), at, p.until)
	p.inUse.Add(amounts, float64(pods))
	if p.pods += pods; p.pods == 0 {
		clear(p.inUse) // Rounding may have left a trace.
	}
}

func (p *past) advance(to time.Time) {
	from := p.until
	if !to.After(from) {
		return
	}
	p.until = to
	for halfLife, average := range p.averages {
		average.Add(average, decay(to.Sub(from), halfLife)-1)
	}
	if p.pods > 0 {
		p.add(p.inUse, 1, from, to)
	}
}

// add adds a multiple of some amounts as having been in use for a time that ends by p.until.
func (p *past) add(amounts Amounts, times float64, from, until time.Time) {
	for halfLife, average := range p.averages {
		average.Add(amounts, times*weight(from, until, p.until, halfLife))
	}
	for from, until := range days(from, until) {
		p.spanFor(from, until).Add(amounts, times*until.Sub(from).Seconds())
	}
}

// spanFor returns the seconds of the span that a part of one day belongs to.
func (p *past) spanFor(from, until time.Time) Amounts {
	at, found := slices.BinarySearchFunc(p.spans, startOfDay(from), func(s span, midnight time.Time) int { return startOfDay(s.from).Compare(midnight) })
	if found {
		s := &p.spans[at]
		s.from, s.until = earlier(s.from, from), later(s.until, until)
		return s.seconds
	}
	p.spans = slices.Insert(p.spans, at, span{from, until, Amounts{}})
	return p.spans[at].seconds
}

// compact joins the old days of each month, and drops what is older than the stored records.
func (p *past) compact(now time.Time) {
	var kept []span
	for _, s := range p.spans {
		switch last := len(kept) - 1; {
		case s.until.Before(ExpiredBefore(now)):
		case last >= 0 && now.Sub(s.until) > daysKept && startOfMonth(s.from).Equal(startOfMonth(kept[last].from)):
			kept[last].until = later(kept[last].until, s.until)
			kept[last].seconds.Add(s.seconds, 1)
		default:
			kept = append(kept, s)
		}
	}
	p.spans = kept
}

// Compact frees the memory of old days. Call it daily.
func (h *History) Compact(now time.Time) {
	h.mu.Lock()
	defer h.mu.Unlock()
	compact(h.byQueue, now)
	compact(h.byUser, now)
}

func compact[Key comparable](pasts map[Key]*past, now time.Time) {
	for key, p := range pasts {
		if p.compact(now); len(p.spans) == 0 && p.pods == 0 {
			delete(pasts, key)
		}
	}
}

func (p *past) addAverage(sum Amounts, halfLife time.Duration, now time.Time) {
	if p == nil || halfLife == 0 {
		return
	}
	if p.averages[halfLife] == nil {
		if len(p.averages) == maxAverages {
			clear(p.averages)
		}
		p.averages[halfLife] = Amounts{}
		for _, s := range p.spans {
			p.averages[halfLife].Add(s.seconds, weight(s.from, s.until, p.until, halfLife)/s.until.Sub(s.from).Seconds())
		}
	}
	left := decay(max(0, now.Sub(p.until)), halfLife)
	sum.Add(p.averages[halfLife], left)
	sum.Add(p.inUse, 1-left)
}

func decay(age, halfLife time.Duration) float64 {
	return math.Exp2(-age.Seconds() / halfLife.Seconds())
}

// weight returns the part that a time has in the average at an instant. All time before that instant has a weight of 1.
func weight(from, until, at time.Time, halfLife time.Duration) float64 {
	return decay(at.Sub(until), halfLife) - decay(at.Sub(from), halfLife)
}
