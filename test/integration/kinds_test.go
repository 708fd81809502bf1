package integration

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// form is how a manifest is written in one kind of job.
type form struct {
	title, apiVersion, kind string
	// led says that it has one more pod, with no GPU, whose success is the job's.
	led bool
	// headed says that it has a Ray head, which has no GPU either. endless says that it runs until it is deleted.
	headed, endless bool
	// legacy says that its CRD has the name of another form's, and so is in the second sandbox.
	legacy bool
	// spec writes the spec. It may annotate the manifest with the limits that the kind has no field for.
	spec func(m *manifest) map[string]any
}

type fields = map[string]any

var (
	jobForm     = &form{title: "Job", apiVersion: "batch/v1", kind: "Job", spec: func(m *manifest) fields { return jobSpec(m, m.fields) }}
	mpiJobForm  = &form{title: "MPIJob", apiVersion: "kubeflow.org/v2beta1", kind: "MPIJob", led: true, spec: kubeflowSpec("mpiReplicaSpecs", "Launcher", "")}
	mpiV1Form   = &form{title: "MPIJob v1", apiVersion: "kubeflow.org/v1", kind: "MPIJob", led: true, legacy: true, spec: kubeflowSpec("mpiReplicaSpecs", "Launcher", "mpi")}
	pyTorchForm = &form{title: "PyTorchJob", apiVersion: "kubeflow.org/v1", kind: "PyTorchJob", led: true, spec: kubeflowSpec("pytorchReplicaSpecs", "Master", "pytorch")}
	tfForm      = &form{title: "TFJob", apiVersion: "kubeflow.org/v1", kind: "TFJob", led: true, spec: kubeflowSpec("tfReplicaSpecs", "Chief", "tensorflow")}
	jobSetForm  = &form{title: "JobSet", apiVersion: "jobset.x-k8s.io/v1alpha2", kind: "JobSet", spec: jobSetSpec}
	groupForm   = &form{title: "PodGroup", apiVersion: "scheduling.x-k8s.io/v1alpha1", kind: "PodGroup", spec: podGroupSpec}
	mcadForm    = &form{title: "AppWrapper v1beta1", apiVersion: "workload.codeflare.dev/v1beta1", kind: "AppWrapper", spec: mcadSpec}
	wrapperForm = &form{title: "AppWrapper v1beta2", apiVersion: "workload.codeflare.dev/v1beta2", kind: "AppWrapper", spec: wrapperSpec}
	oldMCADForm = &form{title: "AppWrapper under MCAD's CRD", apiVersion: mcadForm.apiVersion, kind: "AppWrapper", legacy: true, spec: mcadSpec}

	trainJobForm   = &form{title: "TrainJob", apiVersion: "trainer.kubeflow.org/v1alpha1", kind: "TrainJob", spec: trainJobSpec}
	rayJobForm     = &form{title: "RayJob", apiVersion: "ray.io/v1", kind: "RayJob", led: true, headed: true, spec: rayJobSpec}
	rayClusterForm = &form{title: "RayCluster", apiVersion: "ray.io/v1", kind: "RayCluster", headed: true, endless: true, spec: rayClusterSpec}
	// The manager knows this kind only from the JobKind in examples/.
	xgboostForm = &form{title: "XGBoostJob", apiVersion: "kubeflow.org/v1", kind: "XGBoostJob", led: true, legacy: true, spec: kubeflowSpec("xgbReplicaSpecs", "Master", "xgboost")}
	// podForm is a job of one pod, whatever size is asked for.
	podForm = &form{title: "Pod", apiVersion: "v1", kind: "Pod", spec: podSpec}

	// forms are the kinds whose pods make a gang. With podForms, they are the rows of the conformance suite.
	forms = []*form{
		jobForm, mpiJobForm, mpiV1Form, pyTorchForm, tfForm, jobSetForm, groupForm, mcadForm, wrapperForm, oldMCADForm,
		trainJobForm, rayJobForm, rayClusterForm, xgboostForm,
	}
)

func formsOf(legacy bool) []*form {
	return slices.DeleteFunc(slices.Clone(forms), func(f *form) bool { return f.legacy != legacy })
}

// operatedKinds names the kinds of one sandbox that training-operator, JobSet and Trainer run.
func operatedKinds(legacy bool) (kinds []string) {
	for _, f := range formsOf(legacy) {
		if f.apiVersion == "kubeflow.org/v1" || f == jobSetForm || f == trainJobForm {
			kinds = append(kinds, f.kind)
		}
	}
	return kinds
}

// jobResources are the resources of every form, for the checker to watch.
func jobResources() []schema.GroupVersionResource {
	resources := sets.New[schema.GroupVersionResource]()
	for _, f := range forms {
		plural, _ := meta.UnsafeGuessKindToResource(schema.FromAPIVersionAndKind(f.apiVersion, f.kind))
		resources.Insert(plural)
	}
	return resources.UnsortedList()
}

// kind makes the manifest of a job with the given number of GPU pods.
type kind func(w *world, name string, pods int32, gpusEach int64) *manifest

// forEachKind declares the same specs for a Job and for an MPIJob.
func forEachKind(specs func(newJob kind)) { forEach([]*form{jobForm, mpiJobForm}, specs) }

func forEach(forms []*form, specs func(newJob kind)) {
	for _, f := range forms {
		Context("for "+f.title, func() {
			BeforeEach(func() {
				if f.legacy {
					use(legacy)
				}
			})
			specs(f.of)
		})
	}
}

func jobSpec(m *manifest, limits fields) fields {
	spec := fields{"template": plain(&m.members), "parallelism": m.size, "completions": m.size}
	maps.Copy(spec, limits)
	return spec
}

func kubeflowSpec(rolesField, leader, container string) func(*manifest) fields {
	return func(m *manifest) fields {
		roles := fields{}
		for role, template := range map[string]*podTemplate{leader: m.leader.DeepCopy(), "Worker": m.members.DeepCopy()} {
			written := fields{"replicas": 1}
			if role == "Worker" {
				written["replicas"] = m.size
			}
			if container != "" {
				template.Spec.Containers[0].Name, written["restartPolicy"] = container, template.Spec.RestartPolicy
			}
			template.Spec.RestartPolicy = ""
			written["template"], roles[role] = plain(template), written
		}
		if len(m.fields) == 0 {
			return fields{rolesField: roles}
		}
		return fields{rolesField: roles, "runPolicy": m.fields}
	}
}

// annotateLimit gives a limit to a kind that has no field for it.
func (m *manifest) annotateLimit(field, annotation string) {
	if value, named := m.fields[field]; named {
		m.annotate(annotation, strconv.Itoa(value.(int)))
	}
}

func jobSetSpec(m *manifest) fields {
	m.annotateLimit("activeDeadlineSeconds", v1.ActiveDeadlineAnnotation)
	one := fields{"template": plain(&m.members), "parallelism": 1, "completions": 1, "completionMode": "Indexed", "backoffLimit": 0}
	spec := fields{"replicatedJobs": []any{fields{"name": "workers", "replicas": m.size, "template": fields{"spec": one}}}}
	if limit, named := m.fields["backoffLimit"]; named {
		spec["failurePolicy"] = fields{"maxRestarts": limit}
	}
	return spec
}

// trainJobSpec creates a runtime for the job too. If the job names a backoff limit, any lost pod fails the runtime's Job.
func trainJobSpec(m *manifest) fields {
	m.annotateLimit("backoffLimit", v1.BackoffLimitAnnotation)
	template := m.members.DeepCopy()
	template.Spec.Containers[0].Name = "node"
	job := fields{"template": plain(template)}
	if _, named := m.fields["backoffLimit"]; named {
		job["backoffLimit"] = 0
	}
	nodes := fields{"name": "node", "template": fields{"metadata": fields{"labels": fields{"trainer.kubeflow.org/trainjob-ancestor-step": "trainer"}}, "spec": job}}
	m.world.insist(&unstructured.Unstructured{Object: fields{
		"apiVersion": m.form.apiVersion, "kind": "TrainingRuntime", "metadata": fields{"namespace": m.world.name, "name": m.meta.Name},
		"spec": fields{"mlPolicy": fields{"numNodes": 1}, "template": fields{"spec": fields{"replicatedJobs": []any{nodes}}}},
	}})
	spec := fields{"runtimeRef": fields{"kind": "TrainingRuntime", "name": m.meta.Name}, "trainer": fields{"numNodes": m.size}}
	// Trainer's webhook reads runtimes from a cache. Any other error is for the submission to meet, as is a runtime that was deleted.
	_ = wait.PollUntilContextTimeout(m.world.ctx, pollInterval, 10*time.Second, true, func(ctx context.Context) (bool, error) {
		probe := fields{"apiVersion": m.form.apiVersion, "kind": m.form.kind, "metadata": fields{"namespace": m.world.name, "name": "probe"}, "spec": spec}
		return !strings.Contains(fmt.Sprint(cluster.Create(ctx, &unstructured.Unstructured{Object: probe}, client.DryRunAll)), "must be created before"), nil
	})
	if deadline, named := m.fields["activeDeadlineSeconds"]; named {
		spec["activeDeadlineSeconds"] = deadline
	}
	return spec
}

func rayPods(m *manifest) fields {
	head := m.leader.DeepCopy()
	head.Labels[leaderLabel], head.Annotations = "head", nil
	return fields{
		"headGroupSpec":    fields{"template": plain(head)},
		"workerGroupSpecs": []any{fields{"groupName": "gpus", "replicas": m.size, "template": plain(&m.members)}},
	}
}

func rayClusterSpec(m *manifest) fields {
	m.annotateLimit("activeDeadlineSeconds", v1.ActiveDeadlineAnnotation)
	m.annotateLimit("backoffLimit", v1.BackoffLimitAnnotation)
	return rayPods(m)
}

// rayJobSpec has the leader be the submitter. If the job names a backoff limit, the submitter is not retried by itself.
func rayJobSpec(m *manifest) fields {
	spec := fields{"entrypoint": "train", "rayClusterSpec": rayPods(m), "submitterPodTemplate": plain(&m.leader), "shutdownAfterJobFinishes": true}
	if _, named := m.fields["backoffLimit"]; named {
		spec["submitterConfig"] = fields{"backoffLimit": 0}
	}
	maps.Copy(spec, m.fields)
	return spec
}

func podSpec(m *manifest) fields {
	m.annotateLimit("activeDeadlineSeconds", v1.ActiveDeadlineAnnotation)
	m.meta.Labels, m.meta.Annotations = labels.Merge(m.meta.Labels, m.members.Labels), labels.Merge(m.meta.Annotations, m.members.Annotations)
	return plain(&m.members.Spec)
}

func podGroupSpec(m *manifest) fields {
	m.annotateLimit("activeDeadlineSeconds", v1.ActiveDeadlineAnnotation)
	m.annotateLimit("backoffLimit", v1.BackoffLimitAnnotation)
	return fields{"minMember": m.size}
}

// contents returns what a wrapper holds: the objects that it was given, or else a Job.
func (m *manifest) contents() []fields {
	if m.wrapped != nil {
		return m.wrapped
	}
	return []fields{{"apiVersion": "batch/v1", "kind": "Job", "metadata": fields{"name": m.meta.Name}, "spec": jobSpec(m, nil)}}
}

func mcadSpec(m *manifest) fields {
	var items []any
	for _, object := range m.contents() {
		item := fields{"generictemplate": object}
		if object["kind"] == "Job" {
			item["completionstatus"] = "Complete"
		}
		items = append(items, item)
	}
	scheduling := fields{"minAvailable": m.size}
	if limit, named := m.fields["backoffLimit"]; named && limit == 0 {
		m.annotateLimit("backoffLimit", v1.BackoffLimitAnnotation)
	} else if named {
		scheduling["requeuing"] = fields{"maxNumRequeuings": limit}
	}
	if deadline, named := m.fields["activeDeadlineSeconds"]; named {
		scheduling["dispatchDuration"] = fields{"limit": deadline}
	}
	return fields{"resources": fields{"GenericItems": items}, "schedulingSpec": scheduling}
}

const wrapperSetting = "workload.codeflare.dev.appwrapper/"

func wrapperSpec(m *manifest) fields {
	m.annotateLimit("activeDeadlineSeconds", v1.ActiveDeadlineAnnotation)
	m.annotateLimit("backoffLimit", wrapperSetting+"retryLimit")
	var components []any
	for _, object := range m.contents() {
		components = append(components, fields{"template": object})
	}
	return fields{"components": components}
}

// slug is the form's title as the name of a job.
func (f *form) slug() string {
	return strings.ToLower(strings.NewReplacer(" ", "-", "'", "").Replace(f.title))
}

func (f *form) resource() string { return strings.ToLower(f.kind) + "s" }

func (f *form) groupResource() string {
	group, _, _ := strings.Cut(f.apiVersion, "/")
	return f.resource() + "." + group
}
