package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/yaml"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	"batchlifecycle.dev/batch-lifecycle/internal/simulate/replay"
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
			err = yaml.UnmarshalStrict(documents[i], queues[len(queues)-1])
		}
	}
	if err == nil && queues == nil {
		err = errors.New("it holds no Queue of " + v1.GroupVersion.String())
	}
	return queues, err
}

// simplify takes out of the Queues what the simulated cluster has no counterpart for, and returns notes on that.
func simplify(queues []*v1.Queue) (notes []string) {
	ignored := sets.New[string]()
	for _, queue := range queues {
		spec := &queue.Spec
		for field, set := range map[string]bool{
			"namespaceSelector": spec.NamespaceSelector != nil, "nodeSelector": spec.NodeSelector != nil, "flavors": spec.Flavors != nil,
			"submitters": len(spec.Submitters.Users)+len(spec.Submitters.Groups) > 0, "capacity": spec.Capacity == v1.CapacityAutoscaled,
		} {
			if set {
				ignored.Insert(field)
			}
		}
		spec.NamespaceSelector, spec.NodeSelector, spec.Flavors, spec.Capacity = nil, nil, nil, ""
		for name := range spec.Limit {
			if quota.IsDevice(name) && name != replay.GPU {
				ignored.Insert("limit of " + string(name))
			}
		}
	}
	for _, field := range sets.List(ignored) {
		notes = append(notes, fmt.Sprintf("ignored %s, as the simulated cluster is one pool of %s that anyone may use", field, replay.GPU))
	}
	return notes
}

// checkQueues refuses what the manager would call invalid, and the numbers that the API server would refuse.
func checkQueues(queues []*v1.Queue) error {
	byName := map[string]*v1.Queue{}
	for _, queue := range queues {
		byName[queue.Name] = queue
	}
	tree := quota.NewTree(byName)
	for _, name := range slices.Sorted(maps.Keys(tree)) {
		switch policy := tree[name]; {
		case policy.Fault != nil:
			return fmt.Errorf("queue %q is invalid: %w", name, policy.Fault)
		case policy.Weight < 1 || *policy.Backfill.MaxIdleSeconds < 1 || policy.UsageHalfLife < 0:
			return fmt.Errorf("queue %q is invalid: weight and maxIdleSeconds must be at least 1, and usageHalfLifeSeconds at least 0", name)
		case policy.Budget != nil && !slices.Contains([]v1.BudgetPeriod{v1.BudgetDay, v1.BudgetWeek, v1.BudgetMonth}, policy.Budget.Period):
			return fmt.Errorf("queue %q is invalid: the period of a budget is Day, Week or Month", name)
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
