package sandbox

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

type etcdEntry struct {
	Key   []byte `json:"key"`
	Value []byte `json:"value,omitempty"`
}

// Backdate changes when a custom object was created. No API allows that, so it edits the sandbox's etcd. Nothing else may be writing the object.
func (s *Sandbox) Backdate(ctx context.Context, object *unstructured.Unstructured, created time.Time) error {
	kind := object.GroupVersionKind()
	entry := etcdEntry{Key: []byte(path.Join("/registry", kind.Group, strings.ToLower(kind.Kind)+"s", object.GetNamespace(), object.GetName()))}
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
	if entry.Value, err = stored.MarshalJSON(); err != nil {
		return err
	}
	_, err = s.callEtcd(ctx, "put", entry)
	return err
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
