package integration

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	coscheduling "sigs.k8s.io/scheduler-plugins/apis/scheduling/v1alpha1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

const (
	soakNodes, soakTenants, soakUsers, soakInFlight = 24, 4, 3, 70
	// soakDevices is how many devices each node has. A pod that claims any takes half of them, by soakTemplate.
	soakDevices, soakTemplate = 4, "devices"
	// judgedLabel hands a job whose end has been checked to the sweep.
	judgedLabel = "example.com/judged"
	// longestJob allows for the Job controller's own back-off, of up to 10 minutes before each attempt.
	longestJob = 30 * time.Minute
)

// load keeps a number of scripted jobs in a tree of Queues, and checks that each ends as its script says.
type load struct {
	home   *world
	forms  []*form
	random *rand.Rand
	// users submit the jobs.
	users []client.Client
	// draw writes the next job of a tenant, and says in s how it must end.
	draw func(tenant *world, s *scripted) *manifest

	// mu is held while a job is submitted or judged, and while something is deleted from under jobs.
	mu        sync.Mutex
	tenants   []*world
	opened    int
	flight    map[types.NamespacedName]*scripted
	withdrawn sets.Set[string]
	submitted int
	ends      map[string]int
	wrong     []error
}

// scripted is a job, and how it must end whatever goes wrong around it.
type scripted struct {
	*job
	since    time.Time
	reason   v1.Reason
	failures int32
	// after is the job that it runs after, if any. cancelled says that its owner has asked for its end.
	after     *scripted
	cancelled bool
	forget    context.CancelFunc
}

// newLoad returns a load of plain jobs, which the last release can run too.
func newLoad(forms []*form) *load {
	GinkgoHelper()
	l := &load{forms: forms, random: seeded(0), flight: map[types.NamespacedName]*scripted{}, withdrawn: sets.New[string](), ends: map[string]int{}}
	l.draw = l.plainJob
	DeferCleanup(func() { Expect(errors.Join(l.wrong...)).To(Succeed()) })
	for i := range soakUsers {
		config := rest.CopyConfig(cluster.Config)
		config.Impersonate = rest.ImpersonationConfig{UserName: fmt.Sprint("user-", i), Groups: []string{"system:masters"}}
		user, err := client.New(config, client.Options{Scheme: cluster.Scheme(), Mapper: cluster.RESTMapper()})
		Expect(err).NotTo(HaveOccurred())
		l.users = append(l.users, user)
	}
	l.home = newWorld(0, gpuLimit(8*soakNodes-24), forceDeleteAfter(2), func(queue *v1.QueueSpec) {
		queue.Preemption.MinRuntimeSeconds = new(int32(1))
	})
	for i := range soakNodes {
		l.home.addNode(map[string]string{rackLabel: strconv.Itoa(i)})
	}
	for range soakTenants {
		l.tenants = append(l.tenants, l.newTenant())
	}
	l.sweep(jobForm)
	l.sweep(forms...)
	return l
}

// sweep has the jobs of some forms deleted once they are judged.
func (l *load) sweep(forms ...*form) {
	for _, f := range forms {
		l.home.insist(&v1.RetentionPolicy{ObjectMeta: metav1.ObjectMeta{Name: strings.ToLower(f.kind)}, Spec: v1.RetentionSpec{
			Kinds: []string{f.kind}, TTLSecondsAfterFinished: atOnce, Selector: &metav1.LabelSelector{MatchLabels: map[string]string{judgedLabel: ""}},
		}})
	}
}

// useEveryFeature has the load bring jobs with every script, and pods and sweeps too.
func (l *load) useEveryFeature() {
	l.draw = l.variedJob
	l.sweep(podForm)
	l.equip()
	for _, tenant := range l.tenants {
		tenant.editQueue(func(queue *v1.QueueSpec) { *queue = l.queueOf(tenant).Spec })
	}
}

// equip gives every node devices of DRA beside its GPUs, and divides the nodes into two flavors. The second selects them all, and
// so has those that the first leaves.
func (l *load) equip() {
	home := l.home.withDevices(soakDevices, l.home.nodes...)
	home.create(&v1.Flavor{ObjectMeta: metav1.ObjectMeta{Name: "new"}, Spec: v1.FlavorSpec{NodeSelector: racks(0, soakNodes, 3)}})
	home.create(&v1.Flavor{ObjectMeta: metav1.ObjectMeta{Name: "old"}})
}

// racks selects the racks from first up to, but not including, end. Each has one node, and then that node's replacement.
func racks(first, end, step int) *metav1.LabelSelector {
	among := metav1.LabelSelectorRequirement{Key: rackLabel, Operator: metav1.LabelSelectorOpIn}
	for i := first; i < end; i += step {
		among.Values = append(among.Values, strconv.Itoa(i))
	}
	return &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{among}}
}

func (l *load) newTenant() *world {
	l.opened++
	tenant := &world{ctx: l.home.ctx, name: fmt.Sprint("tenant-", l.opened)}
	l.home.insist(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: tenant.name}})
	l.home.insist(claimTemplate(tenant.name, soakTemplate, fixture.Devices(l.home.driver(), soakDevices/2)))
	l.home.insist(l.queueOf(tenant))
	if l.opened > soakTenants && l.opened%soakTenants == 1 {
		hard := corev1.ResourceList{corev1.DefaultResourceRequestsPrefix + sandbox.GPU: resource.MustParse("48")}
		l.home.insist(&corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Namespace: tenant.name, Name: "gpus"}, Spec: corev1.ResourceQuotaSpec{Hard: hard}})
	}
	return tenant
}

// replaceTenant deletes a namespace, which it returns, with its Queue and all its jobs, and opens another.
func (l *load) replaceTenant(random *rand.Rand) *corev1.Namespace {
	l.mu.Lock()
	defer l.mu.Unlock()
	i := random.IntN(len(l.tenants))
	doomed := l.tenants[i]
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: doomed.name}}
	l.drop("deleted with its namespace", func(s *scripted) bool { return s.name == doomed.name })
	l.home.expel(namespace)
	l.home.expel(l.queueOf(doomed))
	l.tenants[i] = l.newTenant()
	return namespace
}

func (l *load) queueOf(tenant *world) *v1.Queue {
	queue := &v1.Queue{ObjectMeta: metav1.ObjectMeta{Name: tenant.name}}
	queue.Spec = v1.QueueSpec{Parent: l.home.name, Guaranteed: corev1.ResourceList{sandbox.GPU: resource.MustParse("32")}}
	gpuLimit(80)(&queue.Spec)
	queue.Spec.Limit[l.home.deviceResource()] = resource.MustParse("12")
	queue.Spec.LimitPerUser = fixture.GPUs(40)
	queue.Spec.Flavors = []v1.FlavorQuota{{Name: "new", Guaranteed: fixture.GPUs(8), Limit: fixture.GPUs(32)}, {Name: "old"}}
	return queue
}

// insist creates an object and reads it back, though the API server be down or a reply lost.
func (w *world) insist(object client.Object) {
	GinkgoHelper()
	w.insistAs(cluster, object)
}

func (w *world) insistAs(user client.Client, object client.Object) {
	GinkgoHelper()
	persist(func() error {
		if err := user.Create(w.ctx, object); !apierrors.IsAlreadyExists(err) {
			return err
		}
		return cluster.Get(w.ctx, client.ObjectKeyFromObject(object), object)
	})
}

// expel deletes one likewise.
func (w *world) expel(object client.Object) {
	GinkgoHelper()
	persist(func() error {
		return client.IgnoreNotFound(cluster.Delete(w.ctx, object, client.PropagationPolicy(metav1.DeletePropagationBackground)))
	})
}

// run submits so many jobs more, and returns when all have ended.
func (l *load) run(ctx context.Context, jobs int) {
	last := l.submitted + jobs
	Eventually(ctx, func() bool {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.judge()
		for len(l.flight) < soakInFlight && l.submitted < last {
			l.submit()
		}
		return l.submitted == last && len(l.flight) == 0
	}, longestJob+time.Duration(jobs)*10*time.Second).Should(BeTrue())
	persist(l.deleteGroupPods)
}

// deleteGroupPods does the part of the owner of a PodGroup's pods: it removes those that never had a node, and the terminated ones.
func (l *load) deleteGroupPods() error {
	var pods corev1.PodList
	err := cluster.List(l.home.ctx, &pods, client.HasLabels{coscheduling.PodGroupLabel})
	for _, pod := range pods.Items {
		if pod.DeletionTimestamp == nil && (pod.Spec.NodeName == "" || !isLive(&pod)) {
			l.home.expel(&pod)
		}
	}
	return err
}

func (l *load) submit() {
	l.submitted++
	tenant := *pick(l.random, l.tenants...)
	s := &scripted{since: time.Now(), reason: v1.ReasonCompleted}
	tenant.ctx, s.forget = context.WithCancel(tenant.ctx)
	m := l.draw(&tenant, s)
	if m.form == groupForm {
		m.members.Spec.SchedulerName = v1.SchedulerName // The policy that would set it lapses while the API server starts.
		// Nothing caps it, and after a drain their room is held until it ends.
		m.members.Spec.TerminationGracePeriodSeconds = new(int64(10))
	}
	s.job = &job{world: &tenant, form: m.form, object: m.object()}
	tenant.insistAs(pick(l.random, l.users...), s.object)
	if m.form == groupForm {
		go s.supplyPods(cluster, m)
	}
	l.flight[tenant.key(m.meta.Name)] = s
}

func (l *load) anyTenant(random *rand.Rand) string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return pick(random, l.tenants...).name
}

// anyJob returns one of the jobs in flight, or nil.
func (l *load) anyJob(random *rand.Rand) *scripted {
	jobs := slices.SortedFunc(maps.Values(l.flight), func(a, b *scripted) int { return a.since.Compare(b.since) })
	if len(jobs) == 0 {
		return nil
	}
	return pick(random, jobs...)
}
