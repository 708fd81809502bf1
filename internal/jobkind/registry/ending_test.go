package registry

import (
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

func TestOwnEnding(t *testing.T) {
	const (
		failed  = `conditions: [{type: Failed, status: "True", lastTransitionTime: THEN}]`
		mpiJob  = "apiVersion: kubeflow.org/v2beta1, kind: MPIJob, "
		wrapper = "apiVersion: workload.codeflare.dev/v1beta2, kind: AppWrapper, spec: {components: []}, "
		other   = "apiVersion: example.com/v1, kind: Trial, "
	)
	then := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	for text, want := range map[string]*Ending{
		mpiJob + "status: {" + failed + "}":                       nil, // A worker was evicted, and the operator goes on.
		mpiJob + "status: {completionTime: THEN, " + failed + "}": {Failed: true, At: then},
		wrapper + `status: {phase: Succeeded, conditions: [{type: QuotaReserved, status: "False", lastTransitionTime: THEN}]}`: {At: then},
		wrapper + "status: {phase: Resetting}":                                                                                  nil,
		"apiVersion: scheduling.x-k8s.io/v1alpha1, kind: PodGroup, status: {phase: Finished}":                                   {},
		"apiVersion: v1, kind: Pod, status: {phase: Succeeded, containerStatuses: [{state: {terminated: {finishedAt: THEN}}}]}": {At: then},
		other + "status: {" + failed + "}":                                                                                      {Failed: true, At: then},
		other + `status: {conditions: [{type: Complete, status: "False"}, text]}`:                                               nil,
		other + "status: done": nil,
	} {
		g, object := NewWithT(t), &unstructured.Unstructured{}
		encoded, err := yaml.YAMLToJSON([]byte("{" + strings.ReplaceAll(text, "THEN", `"2030-01-01T00:00:00Z"`) + "}"))
		g.Expect(err, object.UnmarshalJSON(encoded)).To(Succeed())
		g.Expect(OwnEnding(t.Context(), object)).To(BeComparableTo(want), text)
	}
}
