package dashboard

import (
	"errors"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestDataIsStaleOnceTheAPIServerOrTheManagerFallsSilent(t *testing.T) {
	start := time.Unix(1e9, 0)
	renewed := func(second int) []coordinationv1.Lease {
		return []coordinationv1.Lease{{Spec: coordinationv1.LeaseSpec{RenewTime: &metav1.MicroTime{Time: start.Add(time.Duration(second) * time.Second)}}}}
	}
	for name, story := range map[string]struct {
		answer  func(second int) ([]coordinationv1.Lease, error)
		problem string
		age     float64
	}{
		"all is well":                   {func(second int) ([]coordinationv1.Lease, error) { return renewed(second / 2 * 2), nil }, "^$", 0},
		"the manager's clock is behind": {func(second int) ([]coordinationv1.Lease, error) { return renewed(second - 3600), nil }, "^$", 0},
		"there is no lease":             {func(int) ([]coordinationv1.Lease, error) { return nil, nil }, "^$", 0},
		"the manager stops":             {func(second int) ([]coordinationv1.Lease, error) { return renewed(min(second, 3)), nil }, "no manager", 7},
		"the manager stopped long ago":  {func(int) ([]coordinationv1.Lease, error) { return renewed(-3600), nil }, "no manager", 3610},
		"the API server is away":        {func(int) ([]coordinationv1.Lease, error) { return nil, errors.New("refused") }, "API server.*refused", 10},
	} {
		p := &pulse{answeredAt: start}
		for second := range 11 {
			leases, err := story.answer(second)
			p.note(leases, err, start.Add(time.Duration(second)*time.Second))
		}
		NewWithT(t).Expect(p.freshness(start.Add(10*time.Second))).To(And(HaveField("Problem", MatchRegexp(story.problem)), HaveField("Age", story.age)), name)
	}
}
