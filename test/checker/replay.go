package checker

import (
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
)

// replay is the cluster as it was at one point of its history.
type replay struct {
	Options
	now    time.Time
	report Report
	// blind counts the watches that have a gap here.
	blind int

	pods   map[types.UID]*pod
	onNode map[string]map[types.UID]time.Time
	nodes  map[string]*node
	// troubledAt is when each node was last seen to be, or to have been, other than healthy.
	troubledAt map[string]time.Time
	queues     map[string][]queueVersion
	// guarantors are the Queues that have ever had a guarantee.
	guarantors sets.Set[string]
	claims     map[types.UID]*claim
	// countsAs holds the extended resource of each DeviceClass.
	countsAs  map[string]corev1.ResourceName
	flavors   map[string]labels.Selector
	jobs      map[types.UID]*job
	lives     map[types.NamespacedName]*life
	lifeOfJob map[types.UID]*life
	evictions []*eviction
	meter     meter
	windows   []*window
	// terminating are the namespaces that are being deleted. No Gang can be created in them.
	terminating sets.Set[string]
	// keepers are the gangs that keep room. everSetAside are the nodes whose failures may have been refunded.
	keepers      sets.Set[*life]
	everSetAside sets.Set[string]
	// duties holds what is amiss and may not stay so, by the life or job that it is about.
	duties map[any]map[string]*duty
}

// life is all that goes by one gang's name.
type life struct {
	name types.NamespacedName
	// gang is nil while there is none. job is that of the last.
	gang, last *gang
	job        types.UID
	pods       map[types.UID]*pod
	attempts   map[int]*attempt
	leftLineAt time.Time
	// extended says that its deadline has been raised.
	extended bool
}

type attempt struct {
	admittedAt, stoppedAt time.Time
	// queues are the gang's, and those above it, at admission.
	queues []string
	nodes  []string
	// bound counts the pods of each set that have had a node.
	bound map[string]int
	// claimed holds the most devices that a pod of each set was bound with. flavors holds the flavor of each set.
	claimed map[string]int
	flavors map[string]string
	reckoning
}

// duty is something that the manager has to put right, within its patience of a time.
type duty struct {
	fault  Fault
	detail string
	about  types.NamespacedName
	// It is due once it has lasted for the allowance, and not before notBefore.
	since, notBefore time.Time
	allowance        time.Duration
	// lapses, if set, is when it is owed no longer.
	lapses time.Time
}

// lateness returns how long a duty has been overdue.
func (d *duty) lateness(now time.Time) time.Duration {
	if !d.lapses.IsZero() && d.lapses.Before(now) {
		now = d.lapses
	}
	return now.Sub(d.due())
}

func (d *duty) due() time.Time { return later(d.since.Add(d.allowance), d.notBefore) }

func newReplay(options Options) *replay {
	return &replay{
		Options: options, pods: map[types.UID]*pod{}, onNode: map[string]map[types.UID]time.Time{},
		nodes: map[string]*node{}, troubledAt: map[string]time.Time{}, queues: map[string][]queueVersion{}, jobs: map[types.UID]*job{},
		lives: map[types.NamespacedName]*life{}, lifeOfJob: map[types.UID]*life{}, duties: map[any]map[string]*duty{},
		meter:   meter{},
		keepers: sets.New[*life](), everSetAside: sets.New[string](), terminating: sets.New[string](),
		guarantors: sets.New[string](), claims: map[types.UID]*claim{}, countsAs: map[string]corev1.ResourceName{}, flavors: map[string]labels.Selector{},
	}
}

func (r *replay) life(name types.NamespacedName) *life {
	if r.lives[name] == nil {
		r.lives[name] = &life{name: name, pods: map[types.UID]*pod{}, attempts: map[int]*attempt{}}
	}
	return r.lives[name]
}

func (l *life) attempt(number int) *attempt {
	if l.attempts[number] == nil {
		l.attempts[number] = &attempt{bound: map[string]int{}, claimed: map[string]int{}}
	}
	return l.attempts[number]
}

func (l *life) current() *attempt { return l.attempt(l.gang.Status.Attempts) }

func (l *life) find(matches func(*pod) bool) *pod {
	for _, p := range l.pods {
		if matches(p) {
			return p
		}
	}
	return nil
}

func (r *replay) seePod(p *pod, gone bool) {
	before := r.pods[p.uid]
	if before != nil && before.gang != p.gang && before.gang.Name != "" {
		delete(r.life(before.gang).pods, p.uid)
		r.review(r.life(before.gang))
	}
	bound := p.node != "" && (before == nil || before.node == "")
	r.pods[p.uid] = p
	r.occupy(p, gone)
	r.meter.seePod(p, gone, r.now)
	if gone {
		delete(r.pods, p.uid)
	}
	if p.job != nil {
		r.seeJob(p.job, gone)
	}
	if bound && !p.ours {
		r.excuseEvictionsOn(p.node)
	}
	if p.gang.Name == "" {
		return
	}
	l := r.life(p.gang)
	l.pods[p.uid] = p
	if gone {
		delete(l.pods, p.uid)
	}
	if bound {
		l.attempt(p.attempt).bound[p.set]++
	}
	if bound && before != nil && p.ours && r.blind == 0 {
		r.judgeBinding(l, p)
	}
	r.reckonPod(l, before, p, gone)
	r.review(l)
}

func (r *replay) seeNode(n *node, gone bool) {
	if before := r.nodes[n.name]; before != nil && (gone || !n.healthy || !before.healthy) {
		r.troubledAt[n.name] = r.now
		r.excuseEvictionsOn(n.name)
	}
	r.nodes[n.name] = n
	if gone {
		delete(r.nodes, n.name)
	}
}

// troubled reports whether any of the nodes has been other than healthy since a time.
func (r *replay) troubled(nodes []string, since time.Time) bool {
	return slices.ContainsFunc(nodes, func(name string) bool {
		return r.nodes[name] == nil || !r.nodes[name].healthy || r.troubledAt[name].After(since)
	})
}

func (r *replay) seeGang(g *gang, gone bool) {
	l := r.life(types.NamespacedName{Namespace: g.Metadata.Namespace, Name: g.Metadata.Name})
	before := l.gang
	if before == nil || before.Metadata.UID != g.Metadata.UID {
		if gone {
			return // After a gap, its successor was seen first.
		}
		before = &gang{}
		r.report.Judged.Gangs++
	}
	l.gang, l.last, l.job, r.lifeOfJob[g.Spec.Job.UID] = g, g, g.Spec.Job.UID, l
	a := l.current()
	if g.active() && a.admittedAt.IsZero() {
		a.admittedAt, a.queues = r.now, r.lineage(g.Spec.Queue)
	}
	if g.active() && g.Status.Placement != nil {
		a.flavors = g.Status.Flavors
		a.nodes = slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.nodes, g.Status.Placement.Nodes))))
	}
	if (gone || !g.active()) && a.stoppedAt.IsZero() {
		a.stoppedAt = r.now
	}
	r.reckonGang(l, before)
	r.followHarm(l, before)
	r.followEvictions(l, before, gone)
	r.followKeptRoom(l, gone)
	if gone {
		l.gang = nil
	}
	r.review(l)
	r.reviewJob(l.job)
}

func (r *replay) seeJob(j *job, gone bool) {
	r.jobs[j.uid] = j
	if gone {
		delete(r.jobs, j.uid)
	}
	if l := r.lifeOfJob[j.uid]; l != nil {
		r.review(l)
	}
	r.reviewJob(j.uid)
}

func (r *replay) seeNamespace(namespace *corev1.Namespace, gone bool) {
	if gone || namespace.DeletionTimestamp == nil {
		r.terminating.Delete(namespace.Name)
		return
	}
	r.terminating.Insert(namespace.Name)
	for uid, j := range r.jobs {
		if j.name.Namespace == namespace.Name {
			r.reviewJob(uid)
		}
	}
}

func (r *replay) loseSight() {
	r.blind++
	for _, l := range r.lives {
		if l.gang.active() {
			l.current().unsure = true
		}
	}
}

func (r *replay) regainSight() {
	r.blind--
	for _, e := range slices.Clone(r.evictions) {
		r.settle(e)
	}
}

// violate reports a fault that no time can mend.
func (r *replay) violate(fault Fault, l *life, format string, values ...any) {
	r.report.Violations = append(r.report.Violations, Finding{fault, l.name.Namespace, l.name.Name, fmt.Sprintf(format, values...), r.now})
}

// owing collects a subject's duties.
type owing struct {
	about  types.NamespacedName
	duties map[string]*duty
}

// owe adds a duty that is due at once, unless the caller says otherwise. Its wording identifies it.
func (o *owing) owe(fault Fault, format string, values ...any) *duty {
	if o.duties == nil {
		o.duties = map[string]*duty{}
	}
	detail := fmt.Sprintf(format, values...)
	o.duties[detail] = &duty{fault: fault, detail: detail, about: o.about}
	return o.duties[detail]
}

func (r *replay) review(l *life) {
	owed := &owing{about: l.name}
	if l.gang != nil && !l.gang.Status.Memory.Inherited {
		r.oweWholeness(l, owed)
		r.oweCharges(l, owed)
		r.oweProgress(l, owed)
		oweRoomBack(l, owed)
		r.oweDeviceCharge(l, owed)
		r.oweReservedNodes(l, owed)
		oweKeptRoom(l, owed)
	}
	r.oweTidiness(l, owed)
	r.setDuties(l, owed)
}

// setDuties replaces a subject's duties. One that was done too late is a violation.
func (r *replay) setDuties(subject any, owed *owing) {
	before := r.duties[subject]
	for detail, d := range owed.duties {
		d.since = r.now
		if earlier := before[detail]; earlier != nil {
			d.since = earlier.since
			delete(before, detail)
		}
	}
	for _, d := range before {
		if d.lateness(r.now) > r.Patience {
			r.report.Violations = append(r.report.Violations, d.finding(r.now))
		}
	}
	r.duties[subject] = owed.duties
	if len(owed.duties) == 0 {
		delete(r.duties, subject)
	}
}

func (d *duty) finding(now time.Time) Finding {
	return Finding{d.fault, d.about.Namespace, d.about.Name, fmt.Sprintf("%s, %s overdue", d.detail, now.Sub(d.due()).Round(time.Second)), d.due()}
}

func (r *replay) conclude() Report {
	for _, l := range r.lives {
		r.review(l) // Trouble on a node may have excused something since.
	}
	report := r.report
	report.Violations, report.Uses = nil, r.meter
	for _, finding := range r.report.Violations {
		if r.now.Sub(finding.At) < r.Lag { // Another watch may yet bring what explains it.
			report.Pending = append(report.Pending, finding)
		} else {
			report.Violations = append(report.Violations, finding)
		}
	}
	for _, duties := range r.duties {
		for _, d := range duties {
			if late := d.lateness(r.now); late > r.Patience {
				report.Violations = append(report.Violations, d.finding(r.now))
			} else if late >= 0 && (d.lapses.IsZero() || r.now.Before(d.lapses)) {
				report.Pending = append(report.Pending, d.finding(r.now))
			}
		}
	}
	for uid, j := range r.jobs {
		if l := r.lifeOfJob[uid]; j.held && (l == nil || !l.gang.ended()) {
			report.Unfinished = append(report.Unfinished, j.name.String())
		}
	}
	return report
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
