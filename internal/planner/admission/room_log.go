package admission

import (
	"slices"

	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
)

// roomLogLength is how many changes are sure to be kept. A gang that has missed more is decided anew.
const roomLogLength = 2048

// roomLog lists the latest real changes to the room on the nodes. A what-if leaves no trace in it.
type roomLog struct {
	changes []roomChange
	// dropped counts the changes before the first that is kept.
	dropped int
	// summary is the answer of the last call of since, which was for the positions from and to.
	summary  []nodeSummary
	from, to int
}

type changeKind int

const (
	roomTaken changeKind = iota
	occupantLeft
	devicesChanged
	nodeChanged
)

type roomChange struct {
	// node is empty for devices that many nodes reach.
	node string
	kind changeKind
	left placement.Occupant
}

// nodeSummary is all that has happened on one node.
type nodeSummary struct {
	node                        string
	left                        []placement.Occupant
	devicesChanged, nodeChanged bool
}

func (l *roomLog) position() int { return l.dropped + len(l.changes) }

func (l *roomLog) add(change roomChange) {
	if len(l.changes) == 2*roomLogLength {
		l.changes, l.dropped = slices.Delete(l.changes, 0, roomLogLength), l.dropped+roomLogLength
	}
	l.changes = append(l.changes, change)
}

// since sums up the changes after a position. known is false if they are no longer kept.
func (l *roomLog) since(position int) (summary []nodeSummary, known bool) {
	if position < l.dropped {
		return nil, false
	}
	if l.from == position && l.to == l.position() {
		return l.summary, true
	}
	index := map[string]int{}
	for _, change := range l.changes[position-l.dropped:] {
		if _, seen := index[change.node]; !seen {
			index[change.node], summary = len(summary), append(summary, nodeSummary{node: change.node})
		}
		switch on := &summary[index[change.node]]; change.kind {
		case occupantLeft:
			on.left = append(on.left, change.left)
		case devicesChanged:
			on.devicesChanged = true
		case nodeChanged:
			on.nodeChanged = true
		case roomTaken:
		}
	}
	l.summary, l.from, l.to = summary, position, l.position()
	return summary, true
}
