package replay_test

import (
	"encoding/xml"
	"math"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/simulate/replay"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

const hour, day = time.Hour, 24 * time.Hour

func queue(name string, spec v1.QueueSpec) *v1.Queue {
	return &v1.Queue{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: spec}
}

func play(t testing.TB, setup replay.Setup) *replay.Result {
	t.Helper()
	result, err := replay.Run(t.Context(), setup)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return result
}

func about(value float64) OmegaMatcher { return BeNumerically("~", value, 1e-6) }

func TestEachPolicyOnATraceThatCanBeWorkedOutByHand(t *testing.T) {
	jobs := []replay.Job{
		{GPUs: 8, Duration: 2 * hour, Deadline: 2 * hour},
		{GPUs: 12, Duration: hour, Deadline: hour},
		{GPUs: 5, Duration: 9 * hour, Deadline: 4 * hour},
		{GPUs: 17, Duration: hour},
		{GPUs: 1, Duration: hour, Submit: 10 * hour},
	}
	for policy, waits := range map[replay.Policy][2]float64{replay.FirstFit: {0, 4}, replay.Strict: {3, 2}, replay.Planner: {3, 2}} {
		t.Run(string(policy), func(t *testing.T) {
			g, result := NewWithT(t), play(t, replay.Setup{Nodes: 2, GPUsPerNode: 8, Jobs: jobs, Policy: policy})
			g.Expect(result.Waits).To(HaveExactElements(HaveField("GPUs", 1), HaveField("MeanHours", about(waits[0])), HaveField("GPUs", 8), HaveField("MaxHours", about(waits[1]))))
			g.Expect(result.Utilisation).To(about((16 + 12 + 20) / 160.0))
			g.Expect(result.Unfinished).To(Equal(1))
		})
	}
}

func TestAFaultLosesTheWorkSinceTheLastCheckpoint(t *testing.T) {
	for _, policy := range []replay.Policy{replay.FirstFit, replay.Planner} {
		g, result := NewWithT(t), play(t, replay.Setup{
			Nodes: 2, GPUsPerNode: 8, Policy: policy, Jobs: []replay.Job{{GPUs: 16, Duration: 5 * hour, Deadline: 5 * hour, Checkpoint: 2 * hour}},
			Faults: []replay.Fault{{Node: 1, Start: 3 * hour, End: 5 * hour}, {Node: 1, Start: 4 * hour, End: 7 * hour}},
		})
		g.Expect(*result).To(And(HaveField("Interruptions", 1), HaveField("Evictions", 0), HaveField("LostGPUHours", about(16)), HaveField("Utilisation", about(0.5))))
	}
}

func TestTheAdminsQueuesApply(t *testing.T) {
	g, result := NewWithT(t), play(t, replay.Setup{
		Nodes: 2, GPUsPerNode: 8, Policy: replay.Planner,
		Queues: []*v1.Queue{queue("owed", v1.QueueSpec{Guaranteed: fixture.GPUs(8), Lifecycle: v1.LifecyclePolicy{MaxActiveDeadlineSeconds: new(int32(3600))}})},
		Jobs:   []replay.Job{{Queue: "other", GPUs: 16, Duration: 3 * hour}, {Queue: "owed", GPUs: 8, Duration: day, Submit: hour}},
	})
	g.Expect(*result).To(And(HaveField("Evictions", 1), HaveField("LostGPUHours", about(16)), HaveField("Unfinished", 0)))
	g.Expect(result.Attempts[2].End).To(Equal(5 * hour))
}

func TestATeamThatHadThePoolAloneGivesWayUntilTheirUsageIsLevel(t *testing.T) {
	setup := replay.Setup{Nodes: 8, GPUsPerNode: 8, Policy: replay.Planner}
	for at := time.Duration(0); at < 4*week; at += hour {
		setup.Jobs = append(setup.Jobs, replay.Job{Queue: "early", GPUs: 8, Duration: 8 * hour, Submit: at})
		if at >= week {
			setup.Jobs = append(setup.Jobs, replay.Job{Queue: "late", GPUs: 8, Duration: 8 * hour, Submit: at}, replay.Job{Queue: "late", GPUs: 8, Duration: 8 * hour, Submit: at})
		}
	}
	g, result := NewWithT(t), play(t, setup)
	// lead returns by how much of the pool the late team is ahead in a time, with older use counted less.
	lead := func(from, until, halfLife time.Duration) (sum float64) {
		for at := from; at < until; at += hour {
			for _, attempt := range result.Attempts {
				if attempt.Start <= at && at < attempt.End {
					sum += map[string]float64{"late": 1, "early": -1}[attempt.Job.Queue] / 8 * math.Exp2(-float64(until-at)/float64(halfLife))
				}
			}
		}
		return sum / min(until-from, time.Duration(float64(halfLife)/math.Ln2)).Hours()
	}
	const never = 1000 * week
	g.Expect(lead(week+8*hour, week+3*day, never)).To(BeNumerically(">", 0.95), "it has nearly all of the pool")
	g.Expect(lead(0, week+3*day, week)).To(BeNumerically("<", 0), "it is still behind")
	g.Expect(lead(0, 2*week+3*day, week)).To(BeNumerically("~", 0, 0.02), "they are level")
	g.Expect(lead(3*week, 4*week, never)).To(BeNumerically("~", 0, 0.05), "they share the pool")
}

func TestAQueuesNameStaysTextInTheChart(t *testing.T) {
	var svg strings.Builder
	g, result := NewWithT(t), play(t, replay.Setup{Nodes: 1, GPUsPerNode: 8, Policy: replay.Strict, Jobs: []replay.Job{{Queue: "<b>&", GPUs: 2, Duration: hour}}})
	g.Expect(result.Draw(&svg, 8)).To(Succeed())
	var chart struct {
		Texts []string `xml:"g>text"`
		Band  struct {
			Points string `xml:"points,attr"`
		} `xml:"g>polygon"`
	}
	g.Expect(xml.Unmarshal([]byte(svg.String()), &chart)).To(Succeed())
	g.Expect(chart.Texts).To(ContainElement("<b>&"))
	g.Expect(chart.Band.Points).To(ContainSubstring(" 360,180.0 "))
}
