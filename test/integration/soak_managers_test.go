package integration

import (
	"math/rand/v2"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// keepManagers replaces the managers.
func (t *trouble) keepManagers(count int, flags ...string) {
	for _, manager := range t.managers {
		manager.Kill()
	}
	t.managers, t.flags = nil, append([]string{t.proxy.Flag}, flags...)
	for range count {
		t.addManager()
	}
}

// addManager starts one, and again if it exits, as a kubelet would.
func (t *trouble) addManager() {
	persist(func() error {
		manager, err := t.box.StartManager(t.ctx, t.flags...)
		if err == nil {
			t.managers = append(t.managers, manager)
			go t.watchOver(manager)
		} else if manager != nil {
			manager.Kill()
		}
		return err
	})
}

// watchOver fails the soak as soon as a manager exits unasked.
func (t *trouble) watchOver(manager *sandbox.Process) {
	defer GinkgoRecover()
	<-manager.Exited()
	if crash := manager.Crash(); crash != "" && (!t.restarting.Load() || !strings.Contains(crash, "leader election lost")) {
		defer t.abort()
		Fail(crash)
	}
}

func (t *trouble) killLeader(*rand.Rand) string {
	holder := func() (string, error) {
		var lease coordinationv1.Lease
		if err := cluster.Get(t.ctx, types.NamespacedName{Namespace: "batch-lifecycle", Name: "batch-lifecycle"}, &lease); err != nil {
			return "", err
		}
		return *lease.Spec.HolderIdentity, nil
	}
	var before string
	persist(func() (err error) { before, err = holder(); return err })
	t.managers[0].Kill()
	t.managers = t.managers[1:]
	Eventually(holder).ShouldNot(Equal(before))
	t.addManager()
	return "failover"
}

// killManagers leaves none to stand by. The first of the next two has the lease by the time it returns.
func (t *trouble) killManagers(*rand.Rand) string {
	standbys := len(t.managers) - 1
	for _, manager := range t.managers {
		manager.Kill()
	}
	lease := &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Namespace: "batch-lifecycle", Name: "batch-lifecycle"}}
	t.expel(lease)
	t.managers = nil
	t.addManager()
	persist(func() error { return cluster.Get(t.ctx, client.ObjectKeyFromObject(lease), lease) })
	for range standbys {
		t.addManager()
	}
	return "kill"
}

func (t *trouble) restartAPIServer(random *rand.Rand) string {
	t.discovery.Lock()
	defer t.discovery.Unlock()
	t.restarting.Store(true)
	defer t.restarting.Store(false)
	recordedUntil := t.recordedUntil()
	Expect(t.box.RestartAPIServer(t.ctx)).To(Succeed())
	if len(t.managers) > 1 { // The leader may have lost its lease, and exited.
		t.outages = append(t.outages, outage{recordedUntil, time.Now()})
		t.killManagers(random)
	}
	return "API server restart"
}
