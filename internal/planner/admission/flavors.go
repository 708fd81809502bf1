package admission

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/noderules"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
)

// maxApplicants bounds the combinations of flavors that are tried for a gang whose pod sets ask for different devices.
const maxApplicants = 64

// choices are the ways in which a waiting gang could run, in its order of preference.
type choices struct {
	applicants []*applicant
	// problem says why a flavor was left out. It is set if there is no applicant.
	problem string
}

// choicesOf returns the choices of a waiting gang whose queue is valid.
func (s *snapshot) choicesOf(e *entry) choices {
	return e.choices.get(s.epochOf(e), func() (found choices) {
		combinations, problem := s.flavorCombinations(e)
		for _, flavors := range combinations {
			found.applicants = append(found.applicants, s.newApplicant(e, flavors))
		}
		found.problem = problem
		return found
	})
}

// flavorCombinations returns each way to give the gang's pod sets their flavors.
func (s *snapshot) flavorCombinations(e *entry) (combinations []map[string]string, problem string) {
	policy, asked := s.policy(e), e.gang.Spec.Flavors
	if at := slices.IndexFunc(asked, func(name string) bool { return !slices.Contains(policy.Flavors, name) }); at >= 0 {
		return nil, "queue " + policy.Name + " has no flavor " + asked[at] + "; " + listFlavors(policy.Flavors)
	}
	combinations = []map[string]string{nil}
	if policy.Flavors == nil {
		return combinations, ""
	}
	for _, group := range quota.GroupByDevices(e.gang.Spec.PodSets) {
		names := s.flavorsFor(policy, asked, group.Devices)
		if names == nil {
			continue
		}
		names = slices.DeleteFunc(names, func(name string) bool {
			_, err := noderules.Nodes(name, s.flavors[name])
			if err != nil {
				problem = err.Error()
			}
			return err != nil
		})
		combinations = combine(combinations, group.PodSets, names)
	}
	return combinations, problem
}

func listFlavors(names []string) string {
	if names == nil {
		return "it lists none"
	}
	return "it lists " + strings.Join(names, ", ")
}

// flavorsFor returns the flavors that are worth trying for pods that ask for some devices, or for none. If the result is nil, the
// pods take no flavor.
func (s *snapshot) flavorsFor(policy *quota.Policy, asked []string, devices sets.Set[corev1.ResourceName]) []string {
	offered := s.flavorDevices.get(s.epochs.all+s.epochs.slices, s.cluster.DevicesByFlavor)
	names := slices.Clone(policy.Flavors)
	if asked != nil {
		names = slices.Clone(asked)
	}
	// A flavor with no nodes may get them from an autoscaler, and one that lists no devices may reach them over a network.
	suits := func(name string) bool { return len(offered[name]) == 0 || offered[name].IsSuperset(devices) }
	if len(devices) == 0 {
		suits = func(name string) bool {
			bounded := policy.Bounded(name)
			return asked != nil || (!slices.ContainsFunc(bounded, quota.IsDevice) && (len(bounded) > 0 || len(offered[name]) == 0))
		}
	}
	switch {
	case slices.ContainsFunc(names, suits):
		return slices.DeleteFunc(names, func(name string) bool { return !suits(name) })
	case len(devices) == 0:
		return nil
	default:
		return names // Each will say what it lacks.
	}
}

// combine extends each combination by each flavor for some more pod sets.
func combine(combinations []map[string]string, podSets, flavors []string) (longer []map[string]string) {
	for _, combination := range combinations {
		for _, flavor := range flavors {
			next := map[string]string{}
			maps.Copy(next, combination)
			for _, set := range podSets {
				next[set] = flavor
			}
			longer = append(longer, next)
		}
	}
	return longer[:min(len(longer), maxApplicants)]
}

// anyOf combines the rejections of a gang's applicants into one. A reason that more room could end comes before one that it couldn't.
func anyOf(applicants []*applicant, rejections []result) result {
	if len(applicants) == 1 && applicants[0].flavors == nil {
		return rejections[0]
	}
	var combined result
	var messages []string
	for i, rejection := range rejections {
		messages = append(messages, phrase.Flavors(applicants[i].flavors)+": "+rejection.Message)
		combined.basis = combined.then(rejection.basis)
	}
	lead := rejections[max(0, slices.IndexFunc(rejections, func(r result) bool { return blocked(r.Reason) }))]
	if at := slices.IndexFunc(rejections, func(r result) bool { return r.Reason == v1.ReasonRoomBooked }); at >= 0 {
		lead, combined.booking = rejections[at], rejections[at].booking
	}
	combined.Action, combined.Reason, combined.Message = lead.Action, lead.Reason, strings.Join(messages, "; ")
	return combined
}
