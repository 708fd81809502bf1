// Package owners follows controller references, as from a pod to a ReplicaSet, a Deployment and a wrapper.
package owners

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/cache"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	maxGenerations   = 6
	rememberedOwners = 20_000
	ownerMemory      = 5 * time.Minute
)

// Resolver follows controller references through kinds that are not watched. It remembers what it has read for a while.
type Resolver struct {
	live client.Reader
	// controllers caches each owner's own controller, or nil, by the namespace and the reference to the owner.
	controllers *cache.LRUExpireCache
}

// NewResolver returns a resolver that reads owners from the API server.
func NewResolver(live client.Reader) Resolver {
	return Resolver{live: live, controllers: cache.NewLRUExpireCache(rememberedOwners)}
}

// Descends reports whether an object's chain of controllers reaches an ancestor.
func (r Resolver) Descends(ctx context.Context, object metav1.Object, ancestor types.UID) (bool, error) {
	owner := metav1.GetControllerOfNoCopy(object)
	for range maxGenerations {
		if owner == nil || owner.UID == ancestor {
			return owner != nil, nil
		}
		var err error
		if owner, err = r.controllerOf(ctx, object.GetNamespace(), owner); err != nil {
			return false, err
		}
	}
	return false, nil
}

func (r Resolver) controllerOf(ctx context.Context, namespace string, owner *metav1.OwnerReference) (*metav1.OwnerReference, error) {
	// Anyone can write an owner reference. The whole reference is the key, so that the result for a forged reference is never used for
	// a real one.
	key := [...]string{namespace, owner.APIVersion, owner.Kind, owner.Name, string(owner.UID)}
	if known, found := r.controllers.Get(key); found {
		return known.(*metav1.OwnerReference), nil
	}
	object := &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: owner.APIVersion, Kind: owner.Kind}}
	var next *metav1.OwnerReference
	switch err := r.live.Get(ctx, types.NamespacedName{Namespace: namespace, Name: owner.Name}, object); {
	case err == nil && object.UID == owner.UID:
		next = metav1.GetControllerOf(object)
	case err == nil, apierrors.IsNotFound(err), apierrors.IsForbidden(err), meta.IsNoMatchError(err), !validName(owner.Name):
	default:
		return nil, err
	}
	r.controllers.Add(key, next, ownerMemory)
	return next, nil
}

func validName(name string) bool { return len(rest.IsValidPathSegmentName(name)) == 0 }
