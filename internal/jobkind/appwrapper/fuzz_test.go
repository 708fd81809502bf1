package appwrapper

import (
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/podset"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

const fuzzedPod = `{"metadata": {"labels": {"a": "b"}}, "spec": {"containers": [{"name": "main", "resources": {"requests": {"cpu": "1e3"}}, "volumeMounts": [{"name": "v"}]}]}}`

var fuzzedTemplates = []string{
	`{"apiVersion": "v1", "kind": "Pod", ` + fuzzedPod[1:],
	`{"apiVersion": "batch/v1", "kind": "Job", "spec": {"parallelism": 2, "completions": 3, "template": ` + fuzzedPod + `}}`,
	`{"apiVersion": "apps/v1", "kind": "StatefulSet", "metadata": {"generateName": "s-"}, "spec": {"replicas": 2000000000, "template": ` + fuzzedPod + `}}`,
	`{"apiVersion": "kubeflow.org/v2beta1", "kind": "MPIJob", "spec": {"mpiReplicaSpecs": {"Launcher": {"template": ` + fuzzedPod + `}, "Worker": {"replicas": -1}}}}`,
	`{"apiVersion": "kubeflow.org/v1", "kind": "TFJob", "spec": {"tfReplicaSpecs": {"Worker": {"template": ` + fuzzedPod + `}, "worker": null}}}`,
	`{"apiVersion": "jobset.x-k8s.io/v1alpha2", "kind": "JobSet", "spec": {"replicatedJobs": [{"name": "a", "template": {"spec": {"template": ` + fuzzedPod + `}}}, {"name": "a"}]}}`,
	`{"apiVersion": "example.com/v1", "kind": "Trial", "spec": {"groups": [{"replicas": 2, "template": ` + fuzzedPod + `}]}}`,
}

func wrapperOf(template any, path, setting string, old bool) *unstructured.Unstructured {
	type fields = map[string]any
	spec := fields{"components": []any{fields{"template": template, "podSets": []any{fields{"path": path, "replicas": int64(2)}}}}}
	if old {
		declared := []any{fields{"replicas": int64(2), "requests": fields{"cpu": setting}}}
		spec = fields{"resources": fields{"GenericItems": []any{fields{"generictemplate": template, "completionstatus": path, "custompodresources": declared}}}}
	}
	object := &unstructured.Unstructured{Object: fields{"metadata": fields{"name": "fuzzed"}, "spec": spec}}
	annotations := map[string]string{}
	for _, name := range []string{"warmupGracePeriodDuration", "retryPausePeriodDuration", "successTTLDuration", "retryLimit", "terminalExitCodes"} {
		annotations["workload.codeflare.dev.appwrapper/"+name] = setting
	}
	object.SetAnnotations(annotations)
	return object
}

// Whatever a wrapper holds, it is refused, or else every pod that it plans for is marked when it is created.
func FuzzAWrapperIsRefusedOrWhollyMarked(f *testing.F) {
	for i, template := range fuzzedTemplates {
		f.Add(template, "", "2", i%2 == 0)
		f.Add(template, "template.spec.groups[0].template", "2562047h47m", i%2 == 1)
	}
	f.Fuzz(func(t *testing.T, text, path, setting string, old bool) {
		var template any
		if json.Unmarshal([]byte(text), &template) != nil {
			t.Skip()
		}
		g := NewWithT(t)
		w, err := adaptWrapper(t.Context(), wrapperOf(template, path, setting, old), adapter.Related{})
		g.Expect(err).NotTo(HaveOccurred())
		limits := lifecycle.ResolveLimits(nil, w.Limits(), nil, v1.Limits{})
		g.Expect(min(limits.BackoffLimit.Value, limits.RetryDelaySeconds.Value, limits.StartTimeoutSeconds.Value-1)).To(BeNumerically(">=", 0))
		g.Expect(w.State().Suspended).To(BeTrue())
		if w.fault != nil {
			return
		}
		g.Expect(gangs.CheckPodSets(w.PodSets())).To(Succeed())
		for _, part := range w.components {
			built, err := w.build(part, &adapter.Marks{Gang: "fuzzed", Attempt: 1})
			if err != nil {
				continue
			}
			for _, s := range part.podTemplates {
				g.Expect(s.path.Read(built.Object)).To(HaveField("Labels", And(HaveKeyWithValue(v1.GangLabel, "fuzzed"), HaveKeyWithValue(v1.PodSetLabel, s.Name))))
				if podset.Describe(&s.PodSet, podset.Defaulted(s.template)) == nil {
					g.Expect(s.Requests.Cpu().Sign()).To(BeNumerically(">=", 0))
				}
			}
		}
	})
}

func TestAWrapperIsRefusedForPodSetsThatCantBeToldApart(t *testing.T) {
	g := NewWithT(t)
	for text, cause := range map[string]string{fuzzedTemplates[4]: "differ only in case", fuzzedTemplates[5]: `are named "a"`} {
		var template any
		g.Expect(json.Unmarshal([]byte(text), &template)).To(Succeed())
		job, err := adaptWrapper(t.Context(), wrapperOf(template, "", "", false), adapter.Related{})
		g.Expect(job.Validate(t.Context(), nil), err).To(MatchError(ContainSubstring(cause)))
	}
}
