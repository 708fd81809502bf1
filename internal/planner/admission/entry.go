package admission

import (
	"fmt"
	"math/rand/v2"
	"time"
	"unique"

	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/backfill"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/placement"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/runtimes"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// entry is a Gang, with what the planner has worked out and decided about it.
type entry struct {
	key  types.NamespacedName
	gang *v1.Gang
	// proposed says that the Gang is not stored yet, so its decisions are not posted.
	proposed bool

	fromSpec
	fromStatus
	footprint
	preemptorState
	replanState
	draftState
	elasticState

	// token identifies the gang in a sum over several.
	token uint64
	// servedAt is the snapshot's revision at the gang's last turn.
	servedAt int
	// posted is the last decision that the Gang doesn't show yet.
	posted gangs.Decision
	// reportedAt is when the gang was last told why it waits. reportedBlocked says that it was told that others have the room.
	reportedAt      time.Time
	reportedBlocked bool
	// blockedBy is the reason from the gang's last turn, if others had the room.
	blockedBy v1.Reason
	// estimate and likelyStart are the gang's latest and its likely start by the last forecasts, or zero.
	estimate, likelyStart time.Time
	// lacks says what the nodes lack for a gang that waits for an autoscaler.
	lacks string
	// usedKeptRoom says that the gang has had the turn for which it kept its room. inKeptTurn is set during that turn.
	usedKeptRoom, inKeptTurn bool
	// holds are those of its bookings since it joined the line.
	holds backfill.Holds
}

func newEntry(key types.NamespacedName) *entry {
	e := &entry{key: key, token: rand.Uint64()}
	e.current, e.next = holding{entry: e}, holding{entry: e, isNext: true}
	return e
}

// fromSpec is what follows from a gang's spec.
type fromSpec struct {
	// memberShapes are those of the pod sets as they are written.
	memberShapes map[string]*placement.Shape
	// suggestion names the queue that may be meant, if the gang's own does not exist.
	suggestion perEpoch[string]
	// fault says why the pod sets have no shapes.
	fault error
	// total is the gang's demand, on any flavor.
	total quota.Amounts
	class class
	// sizeless is the class of the spec without its size.
	size     size
	sizeless unique.Handle[string]
	user     gangs.User
	like     runtimes.Likeness
	// Each of these is true if it is so for any of the shapes.
	dependsOnOtherPods, needsOtherPods, hasVolumes, hasDevices bool

	choices       perEpoch[choices]
	lastRejection lastRejection
}

func (s *snapshot) readSpec(gang *v1.Gang) fromSpec {
	read := fromSpec{memberShapes: map[string]*placement.Shape{}, total: quota.ByFlavor(gang.Spec.PodSets, nil)}
	read.size, read.sizeless = sizeOf(gang)
	read.class.spec = unique.Make(gangs.Digest(read.sizeless.Value(), read.size))
	read.user, read.like = gangs.UserOf(gang), runtimes.LikenessOf(gang)
	for _, set := range gang.Spec.PodSets {
		shape, err := s.cluster.NewShape(gang.Namespace, set)
		if read.memberShapes[set.Name], read.fault = shape, err; err != nil {
			break
		}
		read.dependsOnOtherPods, read.needsOtherPods = read.dependsOnOtherPods || shape.DependsOnOtherPods(), read.needsOtherPods || shape.NeedsOtherPods()
		read.hasVolumes, read.hasDevices = read.hasVolumes || shape.HasVolumes(), read.hasDevices || shape.HasDevices()
	}
	return read
}

// fromStatus is the part of a gang's status that decisions depend on. A change to any other part starts no cycle.
type fromStatus struct {
	inLine, active, awaitsNodes, keepsPods bool
	placed, hasUndeadPods, failedToStart   bool
	hasDeadline, keepsRoom                 bool
	shedPods, awaitedPods                  int
	flavors                                string
	runTimeLeft                            time.Duration
	deadlineUnix, reservedUnix             int64
}

func readStatus(gang *v1.Gang) fromStatus {
	memory := &gang.Status.Memory
	left, limited := gangs.RunTimeLeft(gang)
	deadline, _ := gangs.DeadlineAt(gang)
	var flavors string
	if gangs.HoldsRoom(gang) && gang.Status.Flavors != nil {
		flavors = fmt.Sprint(gang.Status.Flavors)
	}
	var reserved int64
	if notice := gang.Status.NodeReservation; notice != nil && gangs.ElasticSet(gang.Spec.PodSets) == nil {
		reserved = notice.StopAt.Unix()
	}
	return fromStatus{
		keepsRoom: gang.Status.KeptRoom != nil, reservedUnix: reserved,
		inLine: memory.InLine, active: gangs.Active(gang), awaitsNodes: gangs.AwaitsNodes(gang), keepsPods: gangs.KeepsPods(gang),
		placed: gang.Status.Placement != nil, hasUndeadPods: memory.Undead != nil, failedToStart: memory.StartFailure != nil,
		hasDeadline: limited, runTimeLeft: left, deadlineUnix: deadline.Unix(), flavors: flavors,
		shedPods: len(memory.Shed), awaitedPods: int(memory.Awaited),
	}
}

// update takes in a new version of the Gang, and reports whether that could change a decision.
func (s *snapshot) update(e *entry, gang *v1.Gang) (matters, newSpec bool) {
	known, before := e.gang != nil, e.fromStatus
	ends := gangs.Ended(gang) && (!known || !gangs.Ended(e.gang))
	newSpec = !known || !gangs.Same(&e.gang.Spec, &gang.Spec)
	e.gang, e.fromStatus = gang, readStatus(gang)
	if newSpec {
		e.fromSpec, e.reportedAt = s.readSpec(gang), time.Time{} // Its message is about the old spec, and is the first to be renewed.
	}
	e.usedKeptRoom = e.usedKeptRoom && e.keepsRoom && e.inLine
	if ends {
		s.runTimes.Learn(gang, e.like)
	}
	if e.inLine != before.inLine {
		e.choices, e.lastRejection = perEpoch[choices]{}, lastRejection{}
	}
	if !e.inLine || (newSpec && known) {
		matters = e.reserved != nil
		if newSpec {
			s.cancelEvictions(e.victims)
		}
		e.reserved, e.victims = nil, nil
		if e.posted.Action == gangs.Admit {
			matters = matters || !e.active
			e.posted = gangs.Decision{}
		}
	}
	return matters || newSpec || e.bindFailure != nil || e.replanRequest != nil || e.fromStatus != before, newSpec
}

// admitted reports whether a gang that is in a line has its room already.
func (e *entry) admitted() bool {
	return (e.posted.Action != gangs.Undecided && e.posted.Action != gangs.Wait) || (e.active && !e.awaitsNodes)
}

// leaving reports whether the room that the gang holds is on its way to being free.
func (e *entry) leaving() bool {
	return e.posted.Action == gangs.Evict || (!e.active && !e.keepsPods && !e.holdsKeptRoom())
}

// runFrom returns the interval for which the gang would hold its room if it started at an instant, and ran until its deadline.
func (e *entry) runFrom(start time.Time) backfill.Interval {
	if e.hasDeadline && !start.Equal(gangs.Never) {
		return backfill.Interval{Start: start, End: start.Add(e.runTimeLeft)}
	}
	return backfill.Interval{Start: start, End: gangs.Never}
}

// nameFor names the gang's job to the owner of another job, who may not be told of other namespaces' jobs.
func (e *entry) nameFor(reader *entry) string {
	if e.gang.Namespace != reader.gang.Namespace {
		return "a job in another namespace"
	}
	return e.gang.Spec.Job.Kind + " " + e.gang.Spec.Job.Name
}
