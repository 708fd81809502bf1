package manager

import (
	"context"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

const catchUpInterval = 200 * time.Millisecond

// awaitLastLeadersWrites returns once the cache has every Gang as it is stored now.
// A standby's watch may lag, and would then show room as free that the last leader gave away.
func awaitLastLeadersWrites(ctx context.Context, live, cache client.Reader) {
	stored := &metav1.PartialObjectMetadataList{}
	stored.SetGroupVersionKind(v1.GroupVersion.WithKind("GangList"))
	_ = wait.PollUntilContextCancel(ctx, catchUpInterval, true, func(ctx context.Context) (bool, error) {
		err := live.List(ctx, stored)
		if err != nil {
			log.FromContext(ctx).Error(err, "Listing gangs failed and will be tried again")
		}
		return err == nil, nil
	})
	_ = wait.PollUntilContextCancel(ctx, catchUpInterval, true, func(ctx context.Context) (bool, error) {
		stored.Items = slices.DeleteFunc(stored.Items, func(want metav1.PartialObjectMetadata) bool {
			key, gang := client.ObjectKeyFromObject(&want), &v1.Gang{}
			if cache.Get(ctx, key, gang, client.UnsafeDisableDeepCopy) == nil && gang.UID == want.UID {
				return gang.Generation >= want.Generation
			}
			gang = &v1.Gang{}
			err := live.Get(ctx, key, gang)
			return apierrors.IsNotFound(err) || (err == nil && gang.UID != want.UID)
		})
		return len(stored.Items) == 0, nil
	})
}
