package gangspec

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/resourcequota"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// grantLife is how long a grant counts if its Gang is never stored.
const grantLife = time.Minute

// grants holds the PriorityClasses that were given to gangs so recently that the cache of Gangs may not show them. Without it, jobs
// that ask at the same moment would all get the same part of a quota.
type grants struct {
	mu     sync.Mutex
	byGang map[types.NamespacedName]grant
}

type grant struct {
	gang *v1.Gang
	at   time.Time
}

func (g *grants) forgetIfShown(cached *v1.Gang) {
	if cached.Status.PriorityChange == nil {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if known, found := g.byGang[gangs.Key(cached)]; found && resourcequota.GrantedClass(known.gang) == resourcequota.GrantedClass(cached) {
		delete(g.byGang, gangs.Key(cached))
	}
}

// checkQuotasOfClass says which ResourceQuota the gang would exceed with its new class. If there is none, the class counts as given.
func (up *update) checkQuotasOfClass(ctx context.Context) (string, error) {
	gang := up.out.Gang
	var quotas corev1.ResourceQuotaList
	if err := up.client.List(ctx, &quotas, client.InNamespace(gang.Namespace)); err != nil || len(quotas.Items) == 0 {
		return "", err
	}
	up.grants.mu.Lock()
	defer up.grants.mu.Unlock()
	var cached v1.GangList
	if err := up.client.List(ctx, &cached, client.InNamespace(gang.Namespace), client.UnsafeDisableDeepCopy); err != nil {
		return "", err
	}
	others := map[types.NamespacedName]*v1.Gang{}
	for i := range cached.Items {
		if other := &cached.Items[i]; !gangs.Ended(other) {
			others[gangs.Key(other)] = other
		}
	}
	maps.DeleteFunc(up.grants.byGang, func(_ types.NamespacedName, old grant) bool { return up.in.Now.Sub(old.at) > grantLife })
	for key, recent := range up.grants.byGang {
		if key.Namespace == gang.Namespace {
			others[key] = recent.gang
		}
	}
	delete(others, gangs.Key(gang))
	if excess := resourcequota.ExcessWithClass(quotas.Items, gang, slices.Collect(maps.Values(others))); excess != nil {
		return fmt.Sprintf("they need %s %s, and %s of the %s that ResourceQuota %s allows are taken",
			&excess.Needed, excess.Resource, &excess.Used, &excess.Limit, excess.ResourceQuota), nil
	}
	if !up.in.Hypothetical {
		up.grants.byGang[gangs.Key(gang)] = grant{gang.DeepCopy(), up.in.Now}
	}
	return "", nil
}
