package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/sets"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/yaml"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	"batchlifecycle.dev/batch-lifecycle/internal/simulate/replay"
	"batchlifecycle.dev/batch-lifecycle/manifests/crds"
)

const maxQueuesMiB = 32

// readQueues returns the Queues of a file that an admin would apply, or that kubectl get has printed. It passes over other kinds.
func readQueues(in io.Reader) (queues []*v1.Queue, _ error) {
	documents, err := readDocuments(in, maxQueuesMiB)
	for i := 0; i < len(documents) && err == nil; i++ {
		var head struct {
			APIVersion, Kind string
			Items            []json.RawMessage
		}
		err = yaml.Unmarshal(documents[i], &head)
		for _, item := range head.Items {
			documents = append(documents, item)
		}
		if head.Kind == "Queue" && head.APIVersion == v1.GroupVersion.String() {
			queues = append(queues, &v1.Queue{})
			err = decodeQueue(documents[i], queues[len(queues)-1])
		}
	}
	if err == nil && queues == nil {
		err = errors.New("it holds no Queue of " + v1.GroupVersion.String())
	}
	return queues, err
}

var queueSchema = sync.OnceValue(func() *spec.Schema {
	var crd struct {
		Spec struct {
			Versions []struct {
				Schema struct{ OpenAPIV3Schema *spec.Schema }
			}
		}
	}
	utilruntime.Must(yaml.Unmarshal(crds.Queues, &crd))
	return crd.Spec.Versions[0].Schema.OpenAPIV3Schema
})

// decodeQueue refuses what the API server's schema would. That comes first, because some quantities take hours to parse.
func decodeQueue(document []byte, queue *v1.Queue) error {
	var written map[string]any
	if err := utilyaml.Unmarshal(document, &written); err != nil {
		return err
	}
	delete(written, "status")
	dropNulls(written)
	if err := validate.AgainstSchema(queueSchema(), written, strfmt.Default); err != nil {
		return errors.New(phrase.Line(err.Error()))
	}
	checked, err := json.Marshal(written)
	return cmp.Or(err, yaml.UnmarshalStrict(checked, queue))
}

// dropNulls takes out the fields that are null, as the API server does.
func dropNulls(fields map[string]any) {
	for name, value := range fields {
		if inner, nested := value.(map[string]any); nested {
			dropNulls(inner)
		} else if value == nil {
			delete(fields, name)
		}
	}
}

// simplify takes out of the Queues what the simulated cluster has no counterpart for, and returns notes on that.
func simplify(queues []*v1.Queue) (notes []string) {
	ignored := sets.New[string]()
	for _, queue := range queues {
		policy := &queue.Spec
		for field, set := range map[string]bool{
			"namespaceSelector": policy.NamespaceSelector != nil, "nodeSelector": policy.NodeSelector != nil, "flavors": policy.Flavors != nil,
			"submitters": len(policy.Submitters.Users)+len(policy.Submitters.Groups) > 0, "capacity": policy.Capacity == v1.CapacityAutoscaled,
		} {
			if set {
				ignored.Insert(field)
			}
		}
		policy.NamespaceSelector, policy.NodeSelector, policy.Flavors, policy.Capacity = nil, nil, nil, ""
		for _, amounts := range []corev1.ResourceList{policy.Guaranteed, policy.Limit, policy.LimitPerUser, ptr.Deref(policy.Budget, v1.Budget{}).ResourceHours} {
			for name := range amounts {
				if name != replay.GPU && name != corev1.ResourcePods && name != quota.ResourceGangs {
					ignored.Insert("the amounts of " + string(name))
				}
			}
		}
	}
	for _, field := range sets.List(ignored) {
		notes = append(notes, fmt.Sprintf("ignored %s, as the simulated cluster is one pool of %s that anyone may use", field, replay.GPU))
	}
	return notes
}

// checkQueues refuses what the manager would call invalid.
func checkQueues(queues []*v1.Queue) error {
	byName := map[string]*v1.Queue{}
	for _, queue := range queues {
		byName[queue.Name] = queue
	}
	tree := quota.NewTree(byName)
	for _, name := range slices.Sorted(maps.Keys(tree)) {
		if fault := tree[name].Fault; fault != nil {
			return fmt.Errorf("queue %q is invalid: %w", name, fault)
		}
	}
	return nil
}

func missingQueues(setup *replay.Setup) []string {
	missing := sets.New[string]()
	for _, job := range setup.Jobs {
		missing.Insert(job.Queue)
	}
	for _, queue := range setup.Queues {
		missing.Delete(queue.Name)
	}
	return sets.List(missing)
}
