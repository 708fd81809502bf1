package admission

import (
	"context"
	"fmt"
	"maps"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/nodehealth"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
)

// fadeInterval is how often the nodes' risks are worked out again while no record changes.
const fadeInterval = time.Hour

// nodeStanding is what the nodes' records mean at one time. It is replaced, and never edited.
type nodeStanding struct {
	// risk is for large gangs. riskForSmall has the nodes that are on trial first.
	risk, riskForSmall map[string]float64
	suspect, onTrial   sets.Set[string]
	setAside           []setAsideNode
	// holdsUntil is when it must be worked out again.
	holdsUntil time.Time
}

type setAsideNode struct {
	*v1.SetAside
	*placement.Closure
}

// SetNodeRecord adds or updates a node's record.
func (p *Planner) SetNodeRecord(record *v1.NodeRecord) {
	p.nodeRecords[record.Name] = record
	p.recordsChanged(record)
}

// RemoveNodeRecord forgets a node's record.
func (p *Planner) RemoveNodeRecord(record *v1.NodeRecord) {
	delete(p.nodeRecords, record.Name)
	p.recordsChanged(record)
}

// recordsChanged starts a cycle only if a node may have been opened or closed. A preference matters when some gang has room.
func (p *Planner) recordsChanged(record *v1.NodeRecord) {
	p.changed = p.changed || len(p.standing.setAside) > 0 || record.Status.SetAside != nil
	p.standing.holdsUntil = time.Time{}
}

func (s *snapshot) refreshStanding() {
	if s.now.Before(s.standing.holdsUntil) {
		return
	}
	next := nodeStanding{risk: map[string]float64{}, suspect: sets.New[string](), onTrial: sets.New[string](), holdsUntil: s.now.Add(fadeInterval)}
	for node, record := range s.nodeRecords {
		next.risk[node] = nodehealth.Risk(&record.Status, s.now)
		switch aside := record.Status.SetAside; nodehealth.StateOf(&record.Status, s.now) {
		case nodehealth.SetAside:
			reason := fmt.Sprintf("node(s) were set aside until %s, as jobs fail there", phrase.Time(aside.Until.Time))
			if next.setAside = append(next.setAside, setAsideNode{aside, placement.NewClosure(sets.New(node), reason)}); aside.Until.Time.Before(next.holdsUntil) {
				next.holdsUntil = aside.Until.Time
			}
			fallthrough
		case nodehealth.Suspect:
			next.suspect.Insert(node)
		case nodehealth.OnTrial:
			next.onTrial.Insert(node)
		case nodehealth.Trusted:
		}
	}
	next.riskForSmall = maps.Clone(next.risk)
	for node := range next.onTrial {
		next.riskForSmall[node] = -1
	}
	s.standing = next
}

// setAsideFrom returns the nodes that are set aside for a gang's owner.
func (s *snapshot) setAsideFrom(e *entry) (closed placement.Closures) {
	for _, node := range s.standing.setAside {
		if nodehealth.Concerns(node.SetAside, nodehealth.OwnerOf(e.gang)) {
			closed = append(closed, node.Closure)
		}
	}
	return closed
}

// reviewSetAside finds out whether a gang could fit at all without the nodes that are set aside. If not, it may use them.
func (s *snapshot) reviewSetAside(ctx context.Context, a *applicant) {
	closed := s.setAsideFrom(a.entry)
	if len(closed) == 0 || a.checkedSetAside == closed.Key() || a.pinned != nil {
		return
	}
	request := s.plainRequest(a)
	request.Access.Closed, request.Unexplained = closed, true
	if shortfall := s.empty.Fits(ctx, request); !s.meter.Stopped(ctx) {
		a.checkedSetAside, a.needsSetAside, a.standing = closed.Key(), shortfall != nil, nil
	}
}
