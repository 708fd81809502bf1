package appwrapper

import (
	"math"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

func read(g *WithT, fields string, failures int32) (*Wrapper, error) {
	text, err := yaml.YAMLToJSON([]byte("{kind: AppWrapper, " + fields + "}"))
	object := &unstructured.Unstructured{}
	g.Expect(err, object.UnmarshalJSON(text)).To(Succeed())
	object.SetName("wrapper")
	return Read(object, failures)
}

func TestTheTimeToReachMinAvailableGrowsAsDocumented(t *testing.T) {
	g := NewWithT(t)
	for requeuing, want := range map[string][]int32{
		"":                                      {300, 600, 1200, 2400},
		"timeInSeconds: 10, growthType: linear": {10, 20, 30, 40},
		"timeInSeconds: 10, growthType: typo":   {10, 10, 10, 10},
		"timeInSeconds: 10, maxTimeInSeconds: 25": {10, 20, 25, 25},
		"timeInSeconds: 9000000000000000000":      {math.MaxInt32, math.MaxInt32, math.MaxInt32, math.MaxInt32},
	} {
		for failures, seconds := range want {
			g.Expect(read(g, "spec: {schedulingSpec: {minAvailable: 1, requeuing: {"+requeuing+"}}}", int32(failures))).
				To(HaveField("JobLimits.StartTimeoutSeconds", HaveValue(Equal(seconds))), requeuing)
		}
	}
}

func TestSettingsAreClampedAndMalformedOnesAreUnset(t *testing.T) {
	g := NewWithT(t)
	w, err := read(g, strings.ReplaceAll(`spec: {components: []}, metadata: {annotations: {
  ~warmupGracePeriodDuration: 100h, ~retryPausePeriodDuration: -5s, ~forcefulDeletionGracePeriodDuration: soon, ~retryLimit: "0",
  ~admissionGracePeriodDuration: 1500ms, ~successTTLDuration: 1000h, ~terminalExitCodes: "3, x,3,300,4"}}`, "~", settingPrefix), 0)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(w.JobLimits).To(Equal(lifecycle.JobLimits{
		OnPodFailure: "Operator", StartTimeoutSeconds: new(int32(86400)), RetryPauseSeconds: new(int32(0)), BackoffLimit: new(int32(0)), TerminalExitCodes: []int32{3, 4},
	}))
	g.Expect(w.Traits).To(Equal(lifecycle.Traits{CreateWithin: 2}))
	g.Expect(w.Retention).To(Equal(lifecycle.Retention{AfterSuccess: 168 * time.Hour}))
}

func TestComponentsGetNamesThatLast(t *testing.T) {
	g := NewWithT(t)
	item := func(metadata string) string {
		return "{generictemplate: {apiVersion: v1, kind: ConfigMap, metadata: {" + metadata + "}}}, "
	}
	spec := "spec: {resources: {GenericItems: [" + item("") + item("generateName: data-") + item("name: "+strings.Repeat("n", 62)+"-cut") + "]}}"
	w, err := read(g, spec, 0)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(w.Components).To(HaveExactElements(HaveField("Title()", "ConfigMap wrapper-0"),
		HaveField("Title()", MatchRegexp(`^ConfigMap data-\w{5}$`)), HaveField("Title()", "ConfigMap "+strings.Repeat("n", 62))))
	g.Expect(read(g, spec, 1)).To(HaveField("Components", w.Components))

	for items, cause := range map[string]string{
		"{}": "object 1 of 1 has no template", item("name: a") + item("name: a"): "wrapped twice", strings.Repeat(item(""), 65): "the most is 64",
	} {
		_, err := read(g, "spec: {resources: {GenericItems: ["+items+"]}}", 0)
		g.Expect(err).To(MatchError(ContainSubstring(cause)))
	}
}

func TestTypedItemsAreRefusedUnlessTheWrapperHasStarted(t *testing.T) {
	g, spec := NewWithT(t), "spec: {resources: {Items: [{type: Service}]}}"
	_, err := read(g, spec, 0)
	g.Expect(err).To(MatchError(ContainSubstring("put its objects in GenericItems")))
	g.Expect(read(g, spec+", metadata: {annotations: {"+v1.AttemptAnnotation+`: "1"}}`, 0)).Error().NotTo(HaveOccurred())
}

func TestOnlyAWrapperThatEndsGetsItsQueuesProgressTimeout(t *testing.T) {
	g, queue := NewWithT(t), &v1.LifecyclePolicy{ProgressTimeoutSeconds: new(int32(60))}
	for kind, timed := range map[string]bool{"apiVersion: batch/v1, kind: Job": true, "apiVersion: apps/v1, kind: Deployment": false} {
		var template any
		g.Expect(yaml.Unmarshal([]byte("{"+kind+", metadata: {name: a}, spec: {template: {spec: {containers: [{name: a, image: a}]}}}}"), &template)).To(Succeed())
		job, err := adaptWrapper(t.Context(), wrapperOf(template, "", "", false), adapter.Related{})
		g.Expect(err).NotTo(HaveOccurred())
		limits := lifecycle.ResolveLimits(nil, job.Limits(), queue, v1.Limits{})
		g.Expect(limits.ProgressTimeoutSeconds != nil).To(Equal(timed), kind)
		g.Expect(limits.BackoffLimit.Value).To(BeEquivalentTo(6), kind)
	}
}
