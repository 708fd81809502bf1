package integration

import (
	"fmt"
	"math/rand/v2"
	"time"

	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// These are what jobs' owners and admins do in the soak. None of it may change how a job ends, but for a cancellation.

// annotate sets an annotation, unless the job is dropped meanwhile.
func (s *scripted) annotate(key string, value any) {
	persist(func() error {
		if err := s.patch(`{"metadata": {"annotations": {%q: "%v"}}}`, key, value); s.ctx.Err() == nil {
			return client.IgnoreNotFound(err)
		}
		return nil
	})
}

// withJob does something to one of the jobs in flight.
func (t *trouble) withJob(random *rand.Rand, name string, act func(*scripted)) string {
	t.load.mu.Lock()
	s := t.load.anyJob(random)
	t.load.mu.Unlock()
	if s == nil {
		return "no job to steer"
	}
	act(s)
	return name + ": " + s.object.GetName()
}

func (t *trouble) pauseJob(random *rand.Rand) string {
	return t.withJob(random, "job paused", func(s *scripted) {
		s.annotate(v1.PausedAnnotation, true)
		last(random, 4)
		s.annotate(v1.PausedAnnotation, false)
	})
}

func (t *trouble) requeueJob(random *rand.Rand) string {
	return t.withJob(random, "job requeued", func(s *scripted) { s.annotate(v1.RequeueAnnotation, 1) })
}

func (t *trouble) changePriority(random *rand.Rand) string {
	return t.withJob(random, "priority changed", func(s *scripted) { s.annotate(v1.PriorityClassAnnotation, pick(random, "medium", "high")) })
}

func (t *trouble) cancelJob(random *rand.Rand) string {
	return t.withJob(random, "job cancelled", func(s *scripted) {
		t.load.mu.Lock()
		s.cancelled = true
		t.load.mu.Unlock()
		s.annotate(v1.CancelledAnnotation, true)
	})
}

func (t *trouble) reportCheckpoints(random *rand.Rand) string {
	return t.withJob(random, "checkpoints reported", func(s *scripted) {
		for range 3 {
			s.annotate(v1.LastCheckpointAnnotation, time.Now().Format(time.RFC3339))
			last(random, 2)
		}
	})
}

func (t *trouble) extendDeadline(random *rand.Rand) string {
	return t.withJob(random, "deadline extended", func(s *scripted) {
		if s.reason != v1.ReasonDeadlineExceeded {
			s.annotate(v1.ActiveDeadlineAnnotation, 7200)
		}
	})
}

// setInQueue gives a field of some tenant's Queue a value, in JSON, for a few seconds.
func (t *trouble) setInQueue(field, value string) fault {
	return func(random *rand.Rand) string {
		queue := &v1.Queue{}
		queue.Name = t.load.anyTenant(random)
		set := func(value string) {
			persist(func() error { // It may have been deleted meanwhile.
				return client.IgnoreNotFound(cluster.Patch(t.ctx, queue, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"spec": {%q: %s}}`, field, value))))
			})
		}
		set(value)
		last(random, 6)
		set("null")
		return "Queue's " + field + " set: " + queue.Name
	}
}

// askForPlan has the planner suppose an urgent job. Nothing may be evicted for it.
func (t *trouble) askForPlan(random *rand.Rand) string {
	supposed := t.job("supposed", 4, 8).priority("high").in(t.load.anyTenant(random)).annotate(v1.OwnBackoffLimitAnnotation, "")
	request := &v1.PlanRequest{Spec: v1.PlanRequestSpec{Job: runtime.RawExtension{Raw: []byte(supposed.text())}}}
	request.Namespace, request.Name = t.name, fmt.Sprint("plan-", random.Uint32())
	t.insist(request)
	last(random, 2)
	t.expel(request)
	return "plan asked for: " + request.Name
}

// rollOutWorkload has queued pods come, be replaced and go among the gangs.
func (t *trouble) rollOutWorkload(random *rand.Rand) string {
	m := pick(random, deploymentForm, statefulSetForm).of(t.world, fmt.Sprint("server-", random.Uint32()), 2, 1).priority("high").in(t.load.anyTenant(random))
	server := &job{world: t.world, form: m.form, object: m.object()}
	t.insist(server.object)
	last(random, 10)
	persist(func() error {
		return server.patch(`{"spec": {"template": {"metadata": {"labels": {"example.com/version": "2"}}}}}`)
	})
	last(random, 10)
	t.expel(server.object)
	return m.form.kind + " rolled out: " + m.meta.Name
}

// runUnqueuedJob has the other scheduler run a Job among the gangs. The manager must leave it alone.
func (t *trouble) runUnqueuedJob(random *rand.Rand) string {
	m := t.job(fmt.Sprint("unqueued-", random.Uint32()), 2, 1).unmanaged().succeedsAfter("2s")
	object := m.object()
	t.insist(object)
	last(random, 10)
	var stored batchv1.Job
	persist(func() error { return cluster.Get(t.ctx, t.key(m.meta.Name), &stored) })
	Expect(stored).To(And(HaveField("Generation", int64(1)), HaveField("Annotations", BeEmpty()), HaveField("Spec.Suspend", HaveValue(BeFalse()))))
	t.expel(object)
	return "unqueued Job: " + m.meta.Name
}
