package adapter

import (
	"cmp"
	"context"
	"fmt"
	"math"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/decode"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/podtemplate"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// rayCluster adapts a RayCluster, or the cluster in a RayJob. It adds to the description what KubeRay computes.
type rayCluster struct {
	*describedJob
	spec rayClusterSpec
}

type rayClusterSpec struct {
	Autoscales        bool `json:"enableInTreeAutoscaling"`
	AutoscalerOptions struct {
		Resources *corev1.ResourceRequirements `json:"resources"`
	} `json:"autoscalerOptions"`
}

type rayWorkerGroup struct {
	Replicas    int32  `json:"replicas"`
	MinReplicas int32  `json:"minReplicas"`
	MaxReplicas *int32 `json:"maxReplicas"`
	NumOfHosts  *int32 `json:"numOfHosts"`
	Suspend     bool   `json:"suspend"`
}

func adaptRayCluster(object *unstructured.Unstructured, related Related) *rayCluster {
	return readRayCluster(adaptDescribed(jobkind.RayCluster, object, related), "spec")
}

// readRayCluster counts the workers. A cluster that scales itself gets room for its maximum, because nothing could make it wait for more.
func readRayCluster(job *describedJob, spec v1.FieldPath) *rayCluster {
	j := &rayCluster{describedJob: job}
	j.decode(pathOf(spec), &j.spec)
	for i := range j.sets {
		set, group := &j.sets[i], rayWorkerGroup{}
		if set.entry == nil {
			continue
		}
		j.decode(set.entry, &group)
		most := ptr.Deref(group.MaxReplicas, math.MaxInt32)
		replicas := max(group.MinReplicas, min(group.Replicas, most))
		// A wrapper that was written for another queue may give no maximum. Its cluster then keeps the size that it starts with.
		if j.spec.Autoscales && (most < math.MaxInt32 || !j.related.wrapped) {
			replicas, set.Arrival = most, v1.ArriveOneByOne
		}
		if set.Count = ClampCount(int64(replicas) * int64(ptr.Deref(group.NumOfHosts, 1))); group.Suspend {
			set.Count = 0
		}
		if j.spec.Autoscales && set.Count > gangs.MaxMembers {
			j.fault = cmp.Or(j.fault, fmt.Errorf("it scales itself, and so is given room for the most workers that it may have; set maxReplicas of its group %s", set.Name))
		}
	}
	return j
}

func (j *rayCluster) decode(path podtemplate.Path, into any) {
	written, _ := path.Value(j.object.Object).(map[string]any)
	j.fault = cmp.Or(j.fault, decode.Into(written, into))
}

func (j *rayCluster) Template(set string) (*corev1.PodTemplateSpec, error) {
	nodeType, group := "worker", set
	if set == jobkind.RayHead {
		nodeType, group = "head", "headgroup"
	}
	labels := map[string]string{"ray.io/is-ray-node": "yes", "ray.io/node-type": nodeType, "ray.io/group": group}
	if j.kind.Kind == jobkind.RayCluster.Kind {
		labels["ray.io/cluster"] = j.object.GetName()
	}
	template, err := ReadTemplate(j.object, j.TemplatePath(set), labels)
	switch {
	case err != nil:
		return nil, err
	case set != jobkind.RayHead:
		template.Spec.InitContainers = append(template.Spec.InitContainers, addedContainer(template, "wait-gcs-ready", guaranteed("200m", "256Mi")))
	case j.spec.Autoscales:
		template.Spec.Containers = append(template.Spec.Containers, addedContainer(template, "autoscaler", ptr.Deref(j.spec.AutoscalerOptions.Resources, guaranteed("500m", "512Mi"))))
	}
	return template, nil
}

// addedContainer returns a container that the operator adds to a pod, as far as it matters to placement.
func addedContainer(to *corev1.PodTemplateSpec, name string, resources corev1.ResourceRequirements) corev1.Container {
	return corev1.Container{Name: name, Image: to.Spec.Containers[0].Image, Resources: resources}
}

func guaranteed(cpu, memory string) corev1.ResourceRequirements {
	amounts := corev1.ResourceList{corev1.ResourceCPU: resource.MustParse(cpu), corev1.ResourceMemory: resource.MustParse(memory)}
	return corev1.ResourceRequirements{Requests: amounts, Limits: amounts}
}

func (j *rayCluster) State() lifecycle.Job {
	state := j.describedJob.State()
	managedBy, _ := pathOf("spec.managedBy").Value(j.object.Object).(string)
	state.FixedNames, state.Inadmissible = false, cmp.Or(state.Inadmissible, runElsewhere(managedBy, "ray.io/kuberay-operator"))
	for _, set := range j.sets {
		if j.spec.Autoscales && set.entry != nil {
			state.Deferred = append(state.Deferred, set.Name)
		}
	}
	return state
}

// FailureAction takes the deletion of a worker for scaling down, if the cluster scales itself.
func (j *rayCluster) FailureAction(pod *corev1.Pod) lifecycle.FailureAction {
	if j.spec.Autoscales && pod.Labels["ray.io/node-type"] == "worker" && pod.DeletionTimestamp != nil {
		return lifecycle.PartFinished
	}
	return lifecycle.CountFailure
}

// Resume pins no node of a cluster that never ends, because the node could never be consolidated.
func (j *rayCluster) Resume(ctx context.Context, c client.Client, marks Marks) error {
	if j.Limits().LongLived {
		marks.Pins = nil
	}
	return j.describedJob.Resume(ctx, c, marks)
}
