package integration

import (
	"maps"
	"strconv"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

type podTemplate = corev1.PodTemplateSpec

// Labels by which specs find a job's pods, whatever its kind.
const jobLabel, leaderLabel = "example.com/job", "example.com/leader"

// manifest is a job that has not been submitted, of any kind.
type manifest struct {
	world *world
	form  *form
	meta  metav1.ObjectMeta
	size  int32
	// members is the template of the GPU pods; leader, that of a launcher, master or chief.
	members, leader podTemplate
	// fields go into a Job's spec or a runPolicy; extra, into the spec of any kind.
	fields, extra fields
	// wrapped is what a wrapper holds in place of a Job.
	wrapped []fields
	// bare leaves a PodGroup's pods without an owner.
	bare bool
}

func (f *form) of(w *world, name string, pods int32, gpusEach int64) *manifest {
	m := &manifest{
		world: w, form: f, size: pods, members: podOf(gpusEach), leader: podOf(0), fields: fields{}, extra: fields{},
		meta: metav1.ObjectMeta{Namespace: w.name, Name: name, Labels: map[string]string{v1.QueueLabel: w.name}},
	}
	m.members.Labels, m.leader.Labels = map[string]string{jobLabel: name}, map[string]string{jobLabel: name, leaderLabel: "true"}
	return m
}

func (w *world) job(name string, pods int32, gpusEach int64) *manifest {
	return jobForm.of(w, name, pods, gpusEach)
}

func (w *world) mpiJob(name string, workers int32, gpusEach int64) *manifest {
	return mpiJobForm.of(w, name, workers, gpusEach)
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

// inPool keeps the pods that no queue places off the nodes of other specs.
func (m *manifest) inPool() *manifest {
	m.members.Spec.NodeSelector, m.leader.Spec.NodeSelector = map[string]string{poolLabel: m.world.name}, map[string]string{poolLabel: m.world.name}
	return m
}

func (m *manifest) withBarePods() *manifest {
	m.bare = true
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
	if m.form.led {
		metav1.SetMetaDataAnnotation(&m.leader.ObjectMeta, sandbox.RunFor, duration)
		return m
	}
	return m.script(sandbox.RunFor, duration)
}

// crashes has the GPU pods fail. Ray gets over that, so a RayJob's submitter fails instead, as it does when the driver has.
func (m *manifest) crashes(code int) *manifest {
	if m.form == rayJobForm {
		m.leader.Annotations = map[string]string{sandbox.RunFor: "300ms", sandbox.ExitCode: strconv.Itoa(code)}
		return m
	}
	return m.script(sandbox.RunFor, "300ms").script(sandbox.ExitCode, strconv.Itoa(code))
}

func (m *manifest) hangsFor(graceSeconds int64) *manifest {
	m.members.Spec.TerminationGracePeriodSeconds = &graceSeconds
	return m.script(sandbox.NeverTerminate, "true")
}

// wrap fills a wrapper with objects: manifests of other jobs, or YAML.
func (m *manifest) wrap(objects ...any) *manifest {
	for _, object := range objects {
		var written fields
		if inner, isManifest := object.(*manifest); isManifest {
			written = inner.object().Object
		} else {
			Expect(yaml.Unmarshal([]byte(object.(string)), &written)).To(Succeed())
		}
		m.wrapped = append(m.wrapped, written)
	}
	return m
}

func (m *manifest) object() *unstructured.Unstructured {
	spec := m.form.spec(m)
	maps.Copy(spec, m.extra)
	return &unstructured.Unstructured{Object: fields{"apiVersion": m.form.apiVersion, "kind": m.form.kind, "metadata": plain(&m.meta), "spec": spec}}
}

func (m *manifest) text() string {
	text, err := m.object().MarshalJSON()
	Expect(err).NotTo(HaveOccurred())
	return string(text)
}

func plain(typed any) map[string]any {
	written, err := runtime.DefaultUnstructuredConverter.ToUnstructured(typed)
	Expect(err).NotTo(HaveOccurred())
	return written
}
