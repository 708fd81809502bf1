package gang

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/util/validation"
	"pgregory.net/rapid"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

func TestNameIsStable(t *testing.T) {
	// Gangs are found by this name, so changing it would orphan every stored one.
	NewWithT(t).Expect(Name(v1.JobReference{Kind: "MPIJob", Name: "train", UID: "0000"})).To(Equal("mpijob-train-u3xtyg"))
}

func TestNamesAreValidAndDistinct(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		job := strings.Repeat("n", rapid.IntRange(1, 120).Draw(t, "length")) + rapid.StringMatching(`([.-][a-z]{1,3}){0,30}`).Draw(t, "rest")
		name := Name(v1.JobReference{Kind: "Job", Name: job, UID: "one"})
		g := NewWithT(t)
		g.Expect(validation.IsValidLabelValue(name)).To(BeEmpty())
		g.Expect(validation.IsDNS1123Subdomain(name)).To(BeEmpty())
		g.Expect(name).NotTo(Equal(Name(v1.JobReference{Kind: "Job", Name: job, UID: "two"})))
	})
}

func TestPlacementKeepsAssignmentsInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		assignments := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Assignment {
			return Assignment{PodSet: rapid.StringMatching(`[xy]`).Draw(t, "set"), Node: rapid.StringMatching(`[a-d]`).Draw(t, "node")}
		}), 1, 30).Draw(t, "assignments")
		NewWithT(t).Expect(Assignments(Placement(assignments))).To(Equal(assignments))
	})
}

func TestTheLargestPlacementIsFarBelowTheObjectLimit(t *testing.T) {
	assignments := make([]Assignment, MaxMembers)
	for i := range assignments {
		assignments[i] = Assignment{PodSet: "worker", Node: fmt.Sprintf("ip-10-120-%03d-%03d.eu-central-1.compute.internal", i%5000/250, i%250)}
	}
	encoded, err := json.Marshal(Placement(assignments))
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	NewWithT(t).Expect(len(encoded)).To(BeNumerically("<", 300_000), "a fifth of etcd's 1.5 MB")
}

func TestVacant(t *testing.T) {
	a, b, elsewhere := Assignment{"main", "a"}, Assignment{"main", "b"}, Assignment{"main", "z"}
	for name, c := range map[string]struct {
		count int32
		taken map[Assignment]int
		want  []Assignment
	}{
		"none is bound":             {3, nil, []Assignment{a, a, b}},
		"some are bound":            {3, map[Assignment]int{a: 1}, []Assignment{a, b}},
		"fewer are needed":          {2, map[Assignment]int{b: 1}, []Assignment{a}},
		"one is bound off the plan": {3, map[Assignment]int{elsewhere: 1}, []Assignment{a, a}},
		"more are bound than left":  {1, map[Assignment]int{a: 2}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			NewWithT(t).Expect(Unfilled([]v1.PodSet{{Name: "main", Count: c.count}}, []Assignment{a, a, b}, c.taken)).To(Equal(c.want))
		})
	}
}
