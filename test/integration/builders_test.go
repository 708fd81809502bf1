package integration

import (
	"maps"
	"strconv"

	. "github.com/onsi/gomega"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// manifest is a job that has not been submitted, of either kind.
type manifest struct {
	world *world
	mpi   bool
	meta  metav1.ObjectMeta
	size  int32
	// members is a Job's template, or that of an MPIJob's workers.
	members, launcher corev1.PodTemplateSpec
	// fields go into a Job's spec or an MPIJob's runPolicy; extra, into the spec of either.
	fields, extra map[string]any
}

// kind makes the manifest of a job with the given number of GPU pods.
type kind func(w *world, name string, pods int32, gpusEach int64) *manifest

var kinds = map[string]kind{"Job": (*world).job, "MPIJob": (*world).mpiJob}

func (w *world) job(name string, pods int32, gpusEach int64) *manifest {
	return &manifest{
		world: w, size: pods, members: podOf(gpusEach), launcher: podOf(0), fields: map[string]any{}, extra: map[string]any{},
		meta: metav1.ObjectMeta{Namespace: w.name, Name: name, Labels: map[string]string{v1.QueueLabel: w.name}},
	}
}

func (w *world) mpiJob(name string, workers int32, gpusEach int64) *manifest {
	m := w.job(name, workers, gpusEach)
	m.mpi = true
	m.members.Spec.RestartPolicy, m.launcher.Spec.RestartPolicy = "", ""
	return m
}

func podOf(gpus int64) corev1.PodTemplateSpec {
	container := corev1.Container{Name: "main", Image: "simulated"}
	if gpus > 0 {
		container.Resources.Limits = corev1.ResourceList{sandbox.GPU: *resource.NewQuantity(gpus, resource.DecimalSI)}
	}
	return corev1.PodTemplateSpec{Spec: corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever, Containers: []corev1.Container{container}}}
}

func (m *manifest) set(field string, value any) *manifest {
	m.fields[field] = value
	return m
}

func (m *manifest) setInSpec(field string, value any) *manifest {
	m.extra[field] = value
	return m
}

func (m *manifest) annotate(key, value string) *manifest {
	metav1.SetMetaDataAnnotation(&m.meta, key, value)
	return m
}

func (m *manifest) pods(edit func(*corev1.PodSpec)) *manifest {
	edit(&m.members.Spec)
	return m
}

func (m *manifest) priority(class string) *manifest {
	m.members.Spec.PriorityClassName = class
	return m
}

// script sets one of the sandbox's annotations on the GPU pods.
func (m *manifest) script(key, value string) *manifest {
	metav1.SetMetaDataAnnotation(&m.members.ObjectMeta, key, value)
	return m
}

func (m *manifest) succeedsAfter(duration string) *manifest {
	if m.mpi {
		metav1.SetMetaDataAnnotation(&m.launcher.ObjectMeta, sandbox.RunFor, duration)
		return m
	}
	return m.script(sandbox.RunFor, duration)
}

func (m *manifest) crashes(code int) *manifest {
	return m.script(sandbox.RunFor, "300ms").script(sandbox.ExitCode, strconv.Itoa(code))
}

func (m *manifest) hangsFor(graceSeconds int64) *manifest {
	m.members.Spec.TerminationGracePeriodSeconds = &graceSeconds
	return m.script(sandbox.NeverTerminate, "true")
}

func (m *manifest) object() *unstructured.Unstructured {
	object := &unstructured.Unstructured{Object: map[string]any{"metadata": plain(&m.meta)}}
	var spec map[string]any
	if m.mpi {
		object.SetAPIVersion("kubeflow.org/v2beta1")
		object.SetKind("MPIJob")
		spec = map[string]any{"mpiReplicaSpecs": map[string]any{
			"Launcher": map[string]any{"template": plain(&m.launcher)},
			"Worker":   map[string]any{"template": plain(&m.members), "replicas": m.size},
		}}
		if len(m.fields) > 0 {
			spec["runPolicy"] = m.fields
		}
	} else {
		object.SetGroupVersionKind(batchv1.SchemeGroupVersion.WithKind("Job"))
		spec = map[string]any{"template": plain(&m.members), "parallelism": m.size, "completions": m.size}
		maps.Copy(spec, m.fields)
	}
	maps.Copy(spec, m.extra)
	object.Object["spec"] = spec
	return object
}

func (m *manifest) text() string {
	text, err := m.object().MarshalJSON()
	Expect(err).NotTo(HaveOccurred())
	return string(text)
}

func plain(typed any) map[string]any {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(typed)
	Expect(err).NotTo(HaveOccurred())
	return fields
}
