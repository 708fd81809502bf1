package replay

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/simulate"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// GPU is the resource that the simulated nodes have, and that the jobs request.
const GPU corev1.ResourceName = "nvidia.com/gpu"

// epochOf returns the time that a trace counts from, by which budgets go. That is 1970, or else the start of a Monday and of a month.
func epochOf(jobs []Job) time.Time {
	if jobs[0].Submit > 1e9*time.Second {
		return time.Unix(0, 0)
	}
	return time.Date(2001, time.January, 1, 0, 0, 0, 0, time.UTC)
}

// planned is the real planner and state machine. Pods start and stop at once.
type planned struct {
	*replay
	world *simulate.World
	epoch time.Time
	nodes []*corev1.Node
	runs  map[string]*run
	// stopping are the gangs whose pods are yet to be ended. checkpointing are the running jobs whose checkpoints the planner is told of.
	stopping      []string
	checkpointing map[string]*run
	mayEvict      bool
	// lastQueuedAt keeps the jobs of one instant in the order of the trace.
	lastQueuedAt time.Time
}

func newPlanned(ctx context.Context, r *replay) (*planned, error) {
	world, err := simulate.NewWorld(ctx, epochOf(r.Jobs))
	if err != nil {
		return nil, err
	}
	p := &planned{replay: r, world: world, epoch: world.Now, runs: map[string]*run{}, checkpointing: map[string]*run{}}
	world.Planner.TellOnce()
	world.OnStore = p.follow
	for i := range r.Nodes {
		node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprintf("node-%06d", i)}}
		node.Status.Allocatable = gpus(r.GPUsPerNode)
		node.Status.Allocatable[corev1.ResourcePods] = *resource.NewQuantity(int64(max(110, r.GPUsPerNode)), resource.DecimalSI)
		p.nodes = append(p.nodes, node)
		world.SetNode(node)
	}
	for _, job := range r.Jobs {
		world.SetQueue(&v1.Queue{ObjectMeta: metav1.ObjectMeta{Name: job.Queue}})
		p.mayEvict = p.mayEvict || job.Priority != r.Jobs[0].Priority
	}
	for _, queue := range r.Queues {
		world.SetQueue(queue)
		p.mayEvict = p.mayEvict || queue.Spec.Guaranteed != nil || queue.Spec.Backfill.Evictable != nil || queue.Spec.MaxPriority != nil
	}
	return p, nil
}

func gpus(count int) corev1.ResourceList {
	return corev1.ResourceList{GPU: *resource.NewQuantity(int64(count), resource.DecimalSI)}
}

func (j *run) gangName() string { return fmt.Sprintf("job-%07d", j.id) }

func (p *planned) submit(j *run) {
	name := j.gangName()
	if p.lastQueuedAt = p.lastQueuedAt.Add(time.Microsecond); p.world.Now.After(p.lastQueuedAt) {
		p.lastQueuedAt = p.world.Now
	}
	gang := &v1.Gang{
		ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: name, UID: types.UID(name)},
		Spec: v1.GangSpec{
			Job:   v1.JobReference{Kind: "Job", Name: cmp.Or(j.Name, name), UID: types.UID(name)},
			Queue: j.Queue, Submitter: j.User, Priority: j.Priority, QueuedAt: metav1.NewMicroTime(p.lastQueuedAt),
		},
	}
	whole, rest := p.pods(j)
	if whole > 0 {
		gang.Spec.PodSets = append(gang.Spec.PodSets, v1.PodSet{Name: "whole", Count: int32(whole), Requests: gpus(p.GPUsPerNode)})
	}
	if rest > 0 {
		gang.Spec.PodSets = append(gang.Spec.PodSets, v1.PodSet{Name: "rest", Count: 1, Requests: gpus(rest)})
	}
	if j.Deadline > 0 {
		gang.Status.Limits.ActiveDeadlineSeconds = &v1.Limit{Value: wholeSeconds(j.Deadline)}
	}
	if gangs.CheckSize(gang.Spec.PodSets) == nil {
		p.runs[name] = j
		p.world.Submit(gang)
	}
}

func wholeSeconds(d time.Duration) int32 { return int32(min(math.Ceil(d.Seconds()), math.MaxInt32-1)) }

// follow tells the replay what a new version of a Gang shows.
func (p *planned) follow(gang *v1.Gang) {
	j := p.runs[gang.Name]
	switch likely := gang.Status.Outlook.LikelyStart; {
	case j == nil:
	case likely != nil && j.likelyStart == never:
		j.likelyStart = likely.Sub(p.epoch)
	case gangs.Active(gang) && j.startedAt == never:
		if p.start(j); p.mayEvict && j.Checkpoint > 0 {
			p.checkpointing[gang.Name] = j
		}
	case !gangs.Active(gang) && j.startedAt != never:
		p.stop(j, outcomeOf(gang))
		p.stopping = append(p.stopping, gang.Name)
		delete(p.checkpointing, gang.Name)
	}
}

func outcomeOf(gang *v1.Gang) outcome {
	switch gangs.LastAttempt(gang).Reason {
	case v1.ReasonPreempted:
		return evicted
	case v1.ReasonDeadlineExceeded:
		return finished
	default:
		return interrupted
	}
}

func (p *planned) complete(j *run) {
	name := j.gangName()
	delete(p.runs, name)
	delete(p.checkpointing, name)
	p.world.Complete(name)
	p.world.Delete(name)
}

func (p *planned) setNode(node int, up bool) {
	if up {
		p.world.SetNode(p.nodes[node])
	} else {
		p.world.LoseNode(p.nodes[node])
	}
}

func (p *planned) advance() { p.world.Now = p.epoch.Add(p.now) }

func (p *planned) settle() time.Duration {
	for name, j := range p.checkpointing {
		at, told := p.epoch.Add(j.startedAt+j.checkpointed(p.now)), p.world.Gang(name).Status.LastCheckpointAt
		if j.checkpointed(p.now) > 0 && (told == nil || at.After(told.Time)) {
			p.world.Edit(name, func(gang *v1.Gang) {
				lifecycle.NoteCheckpoint(gang, at.Add(-j.Checkpoint)) // Nothing may have happened at the time of the one before.
				lifecycle.NoteCheckpoint(gang, at)
			})
		}
	}
	for p.world.Settle(); len(p.stopping) > 0; p.world.Settle() {
		names := p.stopping
		p.stopping = nil
		for _, name := range names {
			p.terminate(name)
		}
	}
	wake := p.world.Wake().Sub(p.epoch)
	for name, j := range p.checkpointing {
		if p.world.Gang(name).Status.Memory.EvictAt != nil {
			wake = min(wake, j.startedAt+j.checkpointed(p.now)+j.Checkpoint)
		}
	}
	return wake
}

func (p *planned) terminate(name string) {
	j := p.runs[name]
	// A trace's deadline is for one run, and ours is for all attempts. So the job's owner extends it.
	if gang := p.world.Gang(name); j.Deadline > 0 && gang.Status.Limits.ActiveDeadlineSeconds.Source == v1.FromJob {
		p.world.Edit(name, func(gang *v1.Gang) {
			gang.Status.Limits.ActiveDeadlineSeconds.Value = wholeSeconds(j.Deadline + time.Duration(gang.Status.ActiveSeconds)*time.Second)
		})
	}
	if p.world.Terminate(name); gangs.Ended(p.world.Gang(name)) {
		delete(p.runs, name)
		p.world.Delete(name)
	}
}
