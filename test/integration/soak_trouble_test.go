package integration

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// trouble is all that goes wrong in the soak.
type trouble struct {
	*world
	box   *sandbox.Sandbox
	proxy *sandbox.Proxy
	load  *load
	// alive ends when a manager has exited unasked.
	alive context.Context
	abort context.CancelFunc
	// restarting says that the API server is away, so that a leader may lose its lease.
	restarting atomic.Bool

	// managers has the one that was started first, and so leads, first.
	managers []*sandbox.Process
	flags    []string
	added    int
	// discovery is held while the API server restarts, and while a namespace is deleted. A new API server
	// lists its custom kinds late, and the namespace controller would leave their objects behind for good.
	discovery sync.Mutex
	outages   []outage

	mu     sync.Mutex
	counts map[string]int
}

// A fault does some harm, undoes what should not last, and returns its name.
type fault func(random *rand.Rand) string

func newTrouble(ctx context.Context, box *sandbox.Sandbox, l *load) *trouble {
	GinkgoHelper()
	proxy, err := box.StartProxy(ctx)
	Expect(err).NotTo(HaveOccurred())
	go finishDeletions(ctx, box.Cluster)
	alive, abort := context.WithCancel(l.home.ctx)
	return &trouble{world: l.home, box: box, proxy: proxy, load: l, alive: alive, abort: abort, counts: map[string]int{}}
}

// finishDeletions removes pods that a killed API server left half deleted, as a kubelet would and kwok doesn't.
// The members of a job that still has a Gang are left to the manager. What fails is tried again in the next round.
func finishDeletions(ctx context.Context, c client.Client) {
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		var pods corev1.PodList
		_ = c.List(ctx, &pods)
		for _, pod := range pods.Items {
			if ptr.Deref(pod.DeletionGracePeriodSeconds, 1) != 0 || isLive(&pod) {
				continue
			}
			gang, key := &v1.Gang{}, types.NamespacedName{Namespace: pod.Namespace, Name: pod.Labels[v1.GangLabel]}
			if key.Name == "" || apierrors.IsNotFound(c.Get(ctx, key, gang)) || gang.Spec.Job.UID == pod.UID {
				_ = c.Delete(ctx, &pod, client.Preconditions{UID: &pod.UID})
			}
		}
	}, 20*time.Second)
}

// run keeps faults coming while so many jobs run, and until each has come once.
func (t *trouble) run(jobs int, ofTheControlPlane ...fault) {
	ctx, stop := context.WithCancel(t.alive)
	var streams sync.WaitGroup
	defer streams.Wait()
	defer stop()
	defer t.proxy.Intercept(nil)
	t.proxy.Intercept(t.unreliable(seeded(1)))
	// After a restart of the API server, Kubernetes' own controllers rest for most of a minute. A long run would do little else.
	round := time.Duration(min(max(80, jobs/3), 320)) * time.Second
	for i, stream := range []struct {
		every  time.Duration
		faults []fault
	}{
		{round / time.Duration(len(ofTheControlPlane)), ofTheControlPlane},
		{3 * time.Second, []fault{t.lagWatch}},
		{3 * time.Second, []fault{t.takePlannedNode}},
		{10 * time.Second, []fault{t.drainNode, t.loseNode}},
		{8 * time.Second, []fault{t.reserveNodes}},
		{6 * time.Second, []fault{t.deleteJob, t.deleteQueue, t.deleteJob, t.deleteNamespace, t.deleteJob, t.deleteCRD, t.deleteJob, t.deleteJob}},
		{2 * time.Second, []fault{t.pauseJob, t.requeueJob, t.changePriority, t.cancelJob, t.reportCheckpoints, t.extendDeadline}},
		{8 * time.Second, []fault{t.rollOutWorkload, t.askForPlan, t.runUnqueuedJob}},
		{8 * time.Second, []fault{
			t.setInQueue("paused", "true"), t.setInQueue("capacity", `"Autoscaled"`), t.setInQueue("budget", `{"period": "Day", "resourceHours": {"pods": "1m"}}`),
		}},
	} {
		streams.Go(func() {
			defer stop() // A fault that fails ends the run at once.
			defer GinkgoRecover()
			random := seeded(uint64(2 + i))
			for turn := 0; t.alive.Err() == nil && (ctx.Err() == nil || turn < len(stream.faults)); turn++ {
				select {
				case <-ctx.Done():
				case <-time.After(time.Duration(float64(stream.every) * (0.25 + random.Float64()))):
				}
				name := stream.faults[turn%len(stream.faults)](random)
				GinkgoWriter.Println(time.Now().Format(time.TimeOnly), name)
				name, _, _ = strings.Cut(name, ":")
				t.count(name)
			}
		})
	}
	t.load.run(ctx, jobs)
}

func (t *trouble) count(name string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.counts[name]++
}

func (t *trouble) tally() map[string]int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return maps.Clone(t.counts)
}

// last lets a fault go on for up to so many seconds.
func last(random *rand.Rand, seconds int) {
	time.Sleep(time.Duration(random.Int64N(int64(seconds) * int64(time.Second))))
}

// unreliable fails 2 writes in 100, and loses the replies to 2 more.
func (t *trouble) unreliable(random *rand.Rand) sandbox.Interceptor {
	var mu sync.Mutex
	return func(_ context.Context, _ sandbox.Write, deliver func() int) bool {
		mu.Lock()
		fate := random.IntN(50)
		mu.Unlock()
		if fate == 0 {
			t.count("failed write")
			return false
		}
		deliver()
		if fate == 1 {
			t.count("lost reply")
		}
		return fate != 1
	}
}

func (t *trouble) lagWatch(random *rand.Rand) string {
	resource := pick(random, "pods", "pods", "gangs", "gangs", "nodes", "queues", "jobs", pick(random, t.load.forms...).resource())
	t.proxy.Lag(resource, time.Duration(1+random.IntN(3))*time.Second)
	last(random, 8)
	t.proxy.Lag(resource, 0)
	return "lagging watch: " + resource
}

// takePlannedNode binds a plain pod to a node on which a gang is about to start.
func (t *trouble) takePlannedNode(random *rand.Rand) string {
	var gangs v1.GangList
	persist(func() error { return cluster.List(t.ctx, &gangs) })
	var planned []string
	for _, gang := range gangs.Items {
		if held := gang.Status.Reservation; held != nil {
			planned = append(planned, held.Nodes...)
		} else if gang.Status.Phase == v1.GangStarting && gang.Status.Placement != nil {
			planned = append(planned, gang.Status.Placement.Nodes...)
		}
	}
	if len(planned) == 0 {
		return "no node to take"
	}
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: t.name, Name: fmt.Sprint("plain-", random.Uint32())}, Spec: podOf(8).Spec}
	pod.Spec.NodeName = pick(random, planned...)
	t.insist(pod)
	last(random, 6)
	t.expel(pod)
	return "planned node taken: " + pod.Spec.NodeName
}

// reserveNodes takes three of the first nodes in a few seconds, for maintenance or for one tenant.
func (t *trouble) reserveNodes(random *rand.Rand) string {
	first := random.IntN(soakNodes / 3) // Gangs are packed onto the first nodes.
	reservation := t.reservation(time.Duration(4+random.IntN(8))*time.Second, 25*time.Second, pick(random, "", t.load.anyTenant(random)))
	reservation.Spec.NodeSelector = racks(first, first+3, 1)
	t.insist(reservation)
	time.Sleep(time.Until(reservation.Spec.Start.Time))
	last(random, 35)
	t.expel(reservation)
	return "nodes reserved: " + reservation.Name
}

func (t *trouble) drainNode(random *rand.Rand) string {
	return "drain: " + t.replaceNode(random, func(node *corev1.Node) {
		persist(func() error {
			return cluster.Patch(t.ctx, node, client.RawPatch(types.MergePatchType, []byte(`{"spec": {"unschedulable": true}}`)))
		})
		var pods corev1.PodList
		persist(func() error { return cluster.List(t.ctx, &pods, client.MatchingFields{"spec.nodeName": node.Name}) })
		for _, pod := range pods.Items {
			persist(func() error {
				same := &policyv1.Eviction{DeleteOptions: metav1.NewPreconditionDeleteOptions(string(pod.UID))}
				if err := cluster.SubResource("eviction").Create(t.ctx, &pod, same); !apierrors.IsConflict(err) && !apierrors.IsForbidden(err) {
					return client.IgnoreNotFound(err)
				}
				return nil // It has been replaced, or its namespace is going.
			})
		}
	})
}

func (t *trouble) loseNode(random *rand.Rand) string {
	return "lost node: " + t.replaceNode(random, func(node *corev1.Node) {
		persist(func() error { return cluster.FreezeNode(t.ctx, node.Name) })
	})
}

// replaceNode harms a node, adds another like it, and deletes the first once a frozen one would have been noticed.
func (t *trouble) replaceNode(random *rand.Rand, harm func(*corev1.Node)) string {
	i := random.IntN(len(t.nodes))
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: t.nodes[i]}}
	harm(node)
	t.added++
	t.nodes[i] = fmt.Sprintf("%s-%d-%d", t.name, i, t.added)
	t.insist(sandbox.Node(t.nodes[i], 8, map[string]string{poolLabel: t.name, rackLabel: strconv.Itoa(i)}))
	t.insist(fixture.Slice(t.driver(), t.nodes[i], soakDevices))
	last(random, 50)
	t.expel(node)
	t.expel(fixture.Slice(t.driver(), node.Name, soakDevices))
	return node.Name
}

func (t *trouble) deleteJob(random *rand.Rand) string {
	t.load.mu.Lock()
	defer t.load.mu.Unlock()
	doomed := t.load.anyJob(random)
	if doomed == nil {
		return "no job to delete"
	}
	t.load.drop("deleted", func(s *scripted) bool { return s == doomed })
	t.expel(doomed.object)
	return "job deleted: " + doomed.object.GetName()
}

func (t *trouble) deleteQueue(random *rand.Rand) string {
	tenant := pick(random, t.load.tenants...)
	t.expel(t.load.queueOf(tenant))
	last(random, 5)
	t.insist(t.load.queueOf(tenant))
	return "Queue deleted: " + tenant.name
}

func (t *trouble) deleteNamespace(random *rand.Rand) string {
	t.discovery.Lock()
	defer t.discovery.Unlock()
	listed := []string{"gangs.batchlifecycle.dev"}
	for _, f := range t.load.forms {
		listed = append(listed, f.groupResource())
	}
	Eventually(func() ([]string, error) {
		output, err := t.kubectl("", "api-resources", "--output=name")
		served := strings.Fields(output)
		// A CRD that is created again while the API server starts may stay unlisted. Any change has the server look at it again.
		for _, missing := range sets.New(listed...).Delete(served...).UnsortedList() {
			_, _ = t.kubectl("", "annotate", "--overwrite", "crd", missing, fmt.Sprint("example.com/asked=", time.Now().UnixNano()))
		}
		return served, err
	}).Should(ContainElements(slices.Compact(listed)))

	namespace := t.load.replaceTenant(random)
	// Unless the namespace changes, its controller waits for half of the longest grace period before it looks again.
	// It deletes the pods first, and those wait for lost nodes, for a manager and for the API server.
	Eventually(func() error {
		return cluster.Patch(t.ctx, namespace, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"metadata": {"annotations": {"example.com/asked": %q}}}`, time.Now())))
	}, 10*time.Minute).Should(MatchError(apierrors.IsNotFound, "NotFound"), func() string { return fmt.Sprint(namespace.Status.Conditions) })
	return "namespace deleted: " + namespace.Name
}

// builtOn names the kinds whose operators create jobs of another kind.
var builtOn = map[string][]string{"JobSet": {"TrainJob"}, "RayCluster": {"RayJob"}}

// deleteCRD takes a kind away, with all its jobs, and puts it back.
func (t *trouble) deleteCRD(random *rand.Rand) string {
	f := pick(random, slices.DeleteFunc(slices.Clone(t.load.forms), func(f *form) bool { return f == jobForm })...)
	crd := &unstructured.Unstructured{}
	crd.SetGroupVersionKind(schema.GroupVersionKind{Group: "apiextensions.k8s.io", Version: "v1", Kind: "CustomResourceDefinition"})
	key := types.NamespacedName{Name: f.groupResource()}
	persist(func() error { return cluster.Get(t.ctx, key, crd) })

	t.load.mu.Lock()
	kinds := append([]string{f.kind}, builtOn[f.kind]...)
	t.load.withdrawn.Insert(kinds...)
	t.load.drop("deleted with its CRD", func(s *scripted) bool {
		if s.form.kind != f.kind && slices.Contains(kinds, s.form.kind) {
			t.expel(s.object)
		}
		return slices.Contains(kinds, s.form.kind)
	})
	t.load.mu.Unlock()
	t.expel(crd.DeepCopy())
	Eventually(func() error { return cluster.Get(t.ctx, key, crd.DeepCopy()) }).Should(MatchError(apierrors.IsNotFound, "NotFound"))
	last(random, 5)
	crd.SetResourceVersion("")
	t.insist(crd)
	persist(func() error { return cluster.CheckHold(t.ctx, f.of(t.world, "probe", 1, 1).text()) })

	t.load.mu.Lock()
	defer t.load.mu.Unlock()
	t.load.withdrawn.Delete(kinds...)
	return "CRD deleted: " + f.kind
}
