package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func simulate(t *testing.T, stdin string, args ...string) (stdout, stderr string, err error) {
	var out, notes strings.Builder
	command := simulateCommand()
	command.SetArgs(append([]string{"--jobs=../../examples/trace.csv", "--nodes=4x8"}, args...))
	command.SetIn(strings.NewReader(stdin))
	command.SetOut(&out)
	command.SetErr(&notes)
	err = command.ExecuteContext(t.Context())
	return out.String(), notes.String(), err
}

func TestTheManualShowsWhatSimulatePrints(t *testing.T) {
	g, chart := NewWithT(t), filepath.Join(t.TempDir(), "chart.svg")
	stdout, stderr, err := simulate(t, "", "-f", "../../examples/two-teams.yaml", "--chart", chart)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(stderr).To(ContainSubstring("1 of 8 jobs have ended"))
	g.Expect(os.ReadFile("../../docs/simulate.md")).To(ContainSubstring(stdout))
	g.Expect(os.ReadFile(chart)).To(HavePrefix("<svg"))
}

func TestSimulateReadsWhatKubectlPrints(t *testing.T) {
	g := NewWithT(t)
	stdout, stderr, err := simulate(t, `{"kind": "List", "items": [{"apiVersion": "batchlifecycle.dev/v1", "kind": "Queue", "metadata": {"name": "speech"},
		"spec": {"budget": null, "weight": 2, "limit": {"nvidia.com/gpu": 16}, "nodeSelector": {"matchLabels": {"pool": "a"}}}}]}`, "-f", "-", "-o", "json")
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(stderr).To(And(ContainSubstring("ignored nodeSelector"), ContainSubstring("1 job never ended"), ContainSubstring(`such as "vision"`)))
	var result map[string]any
	g.Expect(json.Unmarshal([]byte(stdout), &result)).To(Succeed())
	g.Expect(result).To(And(HaveKey("utilisation"), HaveKey("evictions"), HaveKey("interruptions"), HaveKey("lostGPUHours"),
		HaveKeyWithValue("waits", HaveEach(And(HaveKey("gpus"), HaveKey("jobs"), HaveKey("meanHours"), HaveKey("maxHours")))),
		HaveKeyWithValue("estimates", And(HaveKey("medianErrorHours"), HaveKey("medianWaitHours")))))
}

func TestSimulateRefusesBadInputWithTheCause(t *testing.T) {
	const queue = "apiVersion: batchlifecycle.dev/v1\nkind: Queue\nmetadata: {name: q}\n"
	for cause, input := range map[string][]string{
		"must be like 64x8":          {"", "--nodes=64"},
		"--policy is":                {"", "--policy=fifo"},
		`unknown field "limits"`:     {queue + "spec: {limits: {}}", "-f", "-"},
		"there is no Queue named up": {queue + "spec: {parent: up}", "-f", "-"},
		"greater than or equal to 1": {queue + "spec: {backfill: {maxIdleSeconds: 0}}", "-f", "-"},
		"should be one of":           {queue + "spec: {preemption: {withinQueue: lowerPriority}}", "-f", "-"},
		"it holds no Queue":          {"kind: Namespace", "-f", "-"},
		"end_s is before start_s":    {"node,start_s,end_s\n0,2,1", "--faults", "-"},
	} {
		_, _, err := simulate(t, input[0], input[1:]...)
		NewWithT(t).Expect(err).To(MatchError(ContainSubstring(cause)))
	}
}
