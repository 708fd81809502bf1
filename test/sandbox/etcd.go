package sandbox

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/kubernetes/scheme"
)

type etcdEntry struct {
	Key   []byte `json:"key"`
	Value []byte `json:"value,omitempty"`
	// RangeEnd is the key after the last that is asked for.
	RangeEnd []byte `json:"range_end,omitempty"`
}

// Backdate changes when a custom object was created. No API allows that, so it edits the sandbox's etcd. Nothing else may be writing the object.
func (s *Sandbox) Backdate(ctx context.Context, object *unstructured.Unstructured, created time.Time) error {
	entry := etcdEntry{Key: etcdKey(object)}
	found, err := s.callEtcd(ctx, "range", entry)
	if err != nil {
		return err
	} else if len(found) == 0 {
		return fmt.Errorf("etcd has no %s", entry.Key)
	}
	stored := &unstructured.Unstructured{}
	if err := stored.UnmarshalJSON(found[0].Value); err != nil {
		return err
	}
	stored.SetCreationTimestamp(metav1.NewTime(created))
	return s.put(ctx, stored)
}

// StoredBytes returns the size in etcd of the present versions of a resource's objects, such as those of "pods" or "batchlifecycle.dev/gangs".
func (s *Sandbox) StoredBytes(ctx context.Context, resource string) (size int, err error) {
	prefix := path.Join("/registry", resource)
	found, err := s.callEtcd(ctx, "range", etcdEntry{Key: []byte(prefix + "/"), RangeEnd: []byte(prefix + "0")})
	for _, entry := range found {
		size += len(entry.Key) + len(entry.Value)
	}
	return size, err
}

// restore stores the options' objects as they are, with their UIDs, ages and statuses.
func (s *Sandbox) restore(ctx context.Context) error {
	for _, object := range s.options.Stored {
		if err := s.put(ctx, object); err != nil {
			return err
		}
	}
	return nil
}

func (s *Sandbox) put(ctx context.Context, object *unstructured.Unstructured) error {
	value, err := object.MarshalJSON()
	if err == nil {
		_, err = s.callEtcd(ctx, "put", etcdEntry{Key: etcdKey(object), Value: value})
	}
	return err
}

func etcdKey(object *unstructured.Unstructured) []byte {
	resource, _ := meta.UnsafeGuessKindToResource(object.GroupVersionKind())
	if scheme.Scheme.IsGroupRegistered(resource.Group) {
		resource.Group = "" // Only a CRD's keys name their group.
	}
	if resource.Resource == "nodes" {
		resource.Resource = "minions"
	}
	return []byte(path.Join("/registry", resource.Group, resource.Resource, object.GetNamespace(), object.GetName()))
}

func (s *Sandbox) callEtcd(ctx context.Context, method string, entry etcdEntry) ([]etcdEntry, error) {
	body, err := json.Marshal(entry)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.etcd+"/v3/kv/"+method, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("etcd's %s: %s", method, response.Status)
	}
	var answer struct {
		Entries []etcdEntry `json:"kvs"`
	}
	err = json.NewDecoder(response.Body).Decode(&answer)
	return answer.Entries, err
}
