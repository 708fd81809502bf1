// Package gangspec derives a Gang's spec and limits from its job.
//
// probe.go asks the API server what the job's pods will be. compare.go is pure: it compares an admitted job with its plan.
package gangspec

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	utilcache "k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/utils/clock"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	"batchlifecycle.dev/batch-lifecycle/internal/timing"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// Updater brings Gangs up to date with their jobs. It stores nothing in the API server.
type Updater struct {
	client  client.Client
	devices Devices
	// worded holds the job versions whose refusal message was set within the last rewordingPause.
	worded      *utilcache.Expiring
	limitRanges limitRangeChanges
	// classRefused holds the jobs whose PriorityClass was refused within the last maxRefusalRetry.
	classRefused *utilcache.Expiring
	grants       grants
	// heartbeats holds each job's last heartbeat. A new manager gives every job the whole timeout again.
	heartbeats *utilcache.Expiring
}

// NewUpdater returns an updater. The client must read LimitRanges, ResourceQuotas, PriorityClasses and Gangs from a cache.
func NewUpdater(c client.Client, devices Devices, clock clock.Clock) *Updater {
	return &Updater{
		client: c, devices: devices, limitRanges: newLimitRangeChanges(clock), grants: grants{byGang: map[types.NamespacedName]grant{}},
		worded: utilcache.NewExpiringWithClock(clock), classRefused: utilcache.NewExpiringWithClock(clock), heartbeats: utilcache.NewExpiringWithClock(clock),
	}
}

// Input is what a Gang is derived from.
type Input struct {
	Job adapter.Job
	// State is StateOf(Job).
	State lifecycle.Job
	// Gang is the stored Gang or, if IsNew is set, a Gang that is yet to be stored.
	Gang  *v1.Gang
	IsNew bool
	// Hypothetical says that the job is only asked about. It may name any submitter, so that user's rights must not be checked.
	Hypothetical bool
	// Members are the pods of the newest attempt.
	Members []*corev1.Pod
	// Queue reads a Queue. It returns nil if the Queue doesn't exist.
	Queue func(name string) *v1.Queue
	Now   time.Time
}

// Result is a Gang that is up to date with its job.
type Result struct {
	Gang *v1.Gang
	// State is the job's state, with what the update has found: that the job has changed, is refused, or is invalid.
	State lifecycle.Job
	// Events are for the job's owner, once the Gang is stored.
	Events []lifecycle.Event
	// RecheckAt is when to update the Gang again although no watch reports a change, or zero.
	RecheckAt time.Time

	// probedAgain says that the dry runs were repeated after a change of a LimitRange.
	probedAgain bool
}

// update is one call of Update.
type update struct {
	*Updater
	in    Input
	out   Result
	clock timing.Clock
}

// Update returns a copy of the Gang with its spec and limits up to date. Call Stored once that copy is stored.
func (u *Updater) Update(ctx context.Context, in Input) (Result, error) {
	up := &update{Updater: u, in: in, out: Result{Gang: in.Gang.DeepCopy(), State: in.State}, clock: timing.Clock{Now: in.Now}}
	gang, over := up.out.Gang, in.State.Deleted || in.State.Outcome != nil
	if gangs.Waiting(gang) && !over {
		gang.Spec.Queue, gang.Spec.Submitter = in.Job.Object().GetLabels()[v1.QueueLabel], submitterOf(in.Job.Object()).Username
	}
	lineage, fault := quota.Lineage(gang.Spec.Queue, in.Queue)
	if fault != nil {
		lineage = nil
	}
	var err error
	switch restoreOwnPriority(gang); {
	case over:
	case gangs.Waiting(gang):
		err = up.followWaitingJob(ctx, lineage)
	case gangs.Active(gang):
		err = up.followAdmittedJob(ctx)
	}
	if err == nil {
		err = up.followPriorityClass(ctx)
	}
	if err != nil {
		return Result{}, err
	}
	if gangs.Waiting(gang) && !over {
		up.out.State.Changed = in.IsNew || !gangs.Same(&in.Gang.Spec, &gang.Spec)
	}
	if !gangs.Ended(gang) {
		gang.Spec.Unresumable = in.Job.Unresumable(in.Members)
	}
	up.followHeartbeat()
	err = up.updateLimits(ctx, lineage)
	up.out.RecheckAt = up.clock.Wake
	return up.out, err
}

// Stored notes that a result's Gang is stored.
func (u *Updater) Stored(result Result) {
	if result.probedAgain {
		u.limitRanges.jobs.Delete(result.Gang.Spec.Job.UID)
	}
}

// followWaitingJob derives the whole spec anew. A waiting job may be edited in any way.
func (up *update) followWaitingJob(ctx context.Context, lineage []*v1.Queue) error {
	spec, annotations := &up.out.Gang.Spec, up.in.Job.Object().GetAnnotations()
	spec.Evictable, spec.Flavors = evictable(annotations, lineage), flavors(annotations)
	up.checkSubmitter(lineage)
	if err := up.updatePodSets(ctx); err != nil {
		return err
	}
	if err := up.updateSurge(ctx); err != nil {
		return err
	}
	up.updateClaims()
	up.updateTopology()
	up.updatePriority()
	return nil
}

// followAdmittedJob checks that a job still matches its plan. The admission policy allows edits until the job is resumed.
func (up *update) followAdmittedJob(ctx context.Context) error {
	gang, state, job := up.out.Gang, &up.out.State, up.in.Job
	noteCheckpoints(gang, job.Object(), up.in.Members, up.in.Now)
	if gang.Spec.TerminationGracePeriodSeconds == nil { // Its pods were never probed, or by an earlier release.
		gang.Spec.TerminationGracePeriodSeconds = longestGrace(up.in.Members)
	}
	if !state.Suspended || state.Inherited {
		gang.Spec.PodSets, state.Changed = followPods(gang, podSetsOf(job), up.in.Members, job.Unresumable(up.in.Members))
		state.Changed = up.followClaims() || state.Changed
		return nil
	}
	templates, err := up.readTemplates(ctx, job)
	if err != nil {
		return err
	}
	switch invalid, err := up.validate(ctx); {
	case err != nil:
		return err
	case invalid != nil && invalid.Unanswered:
		return invalid // Retry. The gang's room may have cost evictions, so a timeout must not give it up.
	case invalid != nil:
		// A job's objects may pass a dry run one by one, and still not fit a quota together.
		state.Refused, gang.Spec.Fingerprint = invalid.Message, ""
	}
	state.Changed = state.NeedsCleanup || differsFromPlan(&gang.Spec, templates, job.Object().GetLabels()[v1.QueueLabel])
	return nil
}

// surgePoll is how often a Deployment's new pod looks for an old pod whose quota it may use.
const surgePoll = 2 * time.Second

func (up *update) updateSurge(ctx context.Context) error {
	replica, is := up.in.Job.(adapter.Replica)
	if !is {
		return nil
	}
	surge, rollsOut, err := replica.Surge(ctx)
	if up.out.Gang.Spec.Surge = surge; rollsOut {
		up.clock.WakeAt(up.in.Now.Add(surgePoll))
	}
	return err
}

func (up *update) updateTopology() {
	annotations := up.in.Job.Object().GetAnnotations()
	topology := v1.Topology{Required: annotations[v1.TopologyRequiredAnnotation], Preferred: annotations[v1.TopologyPreferredAnnotation]}
	if job, has := up.in.Job.(adapter.Constrained); has && job.RequiredTopology() != "" {
		if topology.Required != "" && topology.Required != job.RequiredTopology() {
			up.refuse(v1.ReasonInvalidJob, "spec.scheduling.schedulingConstraints and the annotation "+v1.TopologyRequiredAnnotation+" name different labels")
		}
		topology.Required = job.RequiredTopology()
	}
	up.out.Gang.Spec.Topology = topology
}

// flavors reads the job's list of flavors, in which spaces and repeats mean nothing.
func flavors(annotations map[string]string) (names []string) {
	for _, name := range strings.FieldsFunc(annotations[v1.FlavorsAnnotation], func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func evictable(annotations map[string]string, lineage []*v1.Queue) bool {
	if said, err := strconv.ParseBool(annotations[v1.EvictableAnnotation]); err == nil {
		return said
	}
	return lineage != nil && ptr.Deref(quota.Inherit(lineage).Backfill.Evictable, false)
}

func (up *update) warn(reason v1.Reason, message string) {
	up.out.Events = append(up.out.Events, lifecycle.Event{Warning: true, Cause: lifecycle.Cause{Reason: reason, Message: message}})
}
