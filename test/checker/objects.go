package checker

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	resourcehelper "k8s.io/component-helpers/resource"
)

// The product's public names, as its manual gives them.
const (
	group             = "batchlifecycle.dev"
	gangLabel         = group + "/gang"
	podSetLabel       = group + "/pod-set"
	attemptAnnotation = group + "/attempt"
	scheduler         = "batch-lifecycle"
)

type pod struct {
	uid             types.UID
	name, node, set string
	// gang has no name unless the pod is labelled.
	gang     types.NamespacedName
	attempt  int
	requests corev1.ResourceList
	restarts int
	// ran says that a container has started; waiting is the reason for which one has not.
	ran     bool
	waiting string
	// graceEnds is zero until it is deleted.
	graceEnds time.Time
	// boundAt and exitedAt are zero until it has a node, and until its containers have exited.
	boundAt, exitedAt                 time.Time
	ours, gated, disrupted, finalized bool
	// rejected says that its kubelet refused it.
	rejected bool
	// job is set for a pod that is queued by itself.
	job   *job
	phase corev1.PodPhase
}

func readPod(p *corev1.Pod) *pod {
	read := &pod{
		uid: p.UID, name: p.Name, node: p.Spec.NodeName, set: p.Labels[podSetLabel], phase: p.Status.Phase,
		gang:     types.NamespacedName{Namespace: p.Namespace, Name: p.Labels[gangLabel]},
		requests: resourcehelper.PodRequests(p, resourcehelper.PodResourcesOptions{}),
		ours:     p.Spec.SchedulerName == scheduler && p.Labels[gangLabel] != "",
		gated:    len(p.Spec.SchedulingGates) > 0, finalized: len(p.Finalizers) > 0,
		disrupted: slices.ContainsFunc(p.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == corev1.DisruptionTarget }),
	}
	if _, held := p.Annotations[group+"/own-backoff-limit"]; held && (read.gang.Name == "" || strings.HasPrefix(read.gang.Name, "pod-")) {
		read.job = &job{
			uid: p.UID, name: types.NamespacedName{Namespace: p.Namespace, Name: p.Name}, held: true, lenient: true,
			deleted: p.DeletionTimestamp != nil, succeeded: read.phase == corev1.PodSucceeded, failed: read.phase == corev1.PodFailed,
		}
	}
	read.rejected = strings.HasPrefix(p.Status.Message, "Pod was rejected")
	read.requests[corev1.ResourcePods] = *resource.NewQuantity(1, resource.DecimalSI)
	read.attempt, _ = strconv.Atoi(p.Annotations[attemptAnnotation])
	if p.DeletionTimestamp != nil {
		read.graceEnds = p.DeletionTimestamp.Time
	}
	read.boundAt, read.exitedAt = timesOf(p)
	read.ran = read.phase == corev1.PodRunning || read.phase == corev1.PodSucceeded
	for _, container := range slices.Concat(p.Status.InitContainerStatuses, p.Status.ContainerStatuses) {
		read.restarts += int(container.RestartCount)
		ended := container.State.Terminated
		read.ran = read.ran || container.State.Running != nil || (ended != nil && ended.Reason != "ContainerStatusUnknown") || container.RestartCount > 0
		if container.State.Waiting != nil {
			read.waiting = container.State.Waiting.Reason
		}
	}
	return read
}

func (p *pod) live() bool    { return p.phase != corev1.PodSucceeded && p.phase != corev1.PodFailed }
func (p *pod) runs() bool    { return p.live() && p.node != "" }
func (p *pod) deleted() bool { return !p.graceEnds.IsZero() }

func (p *pod) hopeless() bool { return p.live() && p.waiting == "InvalidImageName" }

func (p *pod) stuck() bool {
	return p.live() && slices.Contains([]string{"ErrImagePull", "ImagePullBackOff", "InvalidImageName", "CreateContainerConfigError"}, p.waiting)
}

type node struct {
	name                  string
	labels                map[string]string
	allocatable           corev1.ResourceList
	healthy, outOfService bool
}

func readNode(n *corev1.Node) *node {
	ready := slices.ContainsFunc(n.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
	})
	return &node{
		name: n.Name, labels: n.Labels, allocatable: n.Status.Allocatable, healthy: ready && !n.Spec.Unschedulable && len(n.Spec.Taints) == 0,
		outOfService: slices.ContainsFunc(n.Spec.Taints, func(taint corev1.Taint) bool { return taint.Key == corev1.TaintNodeOutOfService }),
	}
}

type metadata struct {
	Namespace, Name   string
	UID               types.UID
	Generation        int64
	Finalizers        []string
	DeletionTimestamp *time.Time
}

type queue struct {
	Metadata metadata
	Spec     struct {
		Parent            string
		Limit, Guaranteed corev1.ResourceList
		LimitPerUser      corev1.ResourceList
		Flavors           []struct {
			Name              string
			Limit, Guaranteed corev1.ResourceList
		}
	}
}

type limit struct {
	Value  int
	Source string
}

func (l *limit) chosen() bool { return l.Source != "Default" }

func (l *limit) duration() time.Duration { return time.Duration(l.Value) * time.Second }

type placement struct {
	Pending bool
	Nodes   []string
	PodSets []struct {
		Name        string
		NodeIndexes []int
	}
}

type podSet struct {
	Name, Arrival string
	Count, Wave   int
	Requests      corev1.ResourceList
	Elastic       *struct{ Min, Max int }
	Claims        []struct{ Charge corev1.ResourceList }
}

func (s podSet) boundWith(other podSet) bool {
	return other.Name == s.Name || (other.Wave == s.Wave && other.Arrival == "" && s.Arrival == "")
}

type gang struct {
	Metadata metadata
	Spec     struct {
		Job struct {
			UID  types.UID
			Kind string
		}
		Surge                  struct{ Replaces string }
		Queue, Fingerprint     string
		Submitter              string
		PodSets                []podSet
		Priority               int
		Evictable, Unresumable bool
	}
	Status struct {
		Phase, Reason                                  string
		Attempts, Failures, Preemptions, ActiveSeconds int
		Placement, Reservation                         *placement
		KeptRoom                                       *struct {
			Placement placement
			Until     time.Time
		}
		Flavors   map[string]string
		NotBefore time.Time
		Limits    struct {
			ActiveDeadlineSeconds, MaxStartTimeoutSeconds                        *limit
			StartTimeoutSeconds, RecoveryTimeoutSeconds, ForceDeleteAfterSeconds limit
			OnPodFailure                                                         string
		}
		History []struct {
			Reason     string
			AdmittedAt time.Time
			RunningAt  *time.Time
		}
		Memory struct {
			Inherited, InLine bool
			Shed              []string
			Stop              struct{ Spare bool }
			Undead            struct{ Until time.Time }
		}
	}
}

func (g *gang) in(phases ...string) bool { return g != nil && slices.Contains(phases, g.Status.Phase) }
func (g *gang) active() bool             { return g.in("Starting", "Running") }
func (g *gang) ended() bool              { return g.in("Succeeded", "Failed") }

// elastic returns the pod set that can grow and shrink, or one with no range.
func (g *gang) elastic() podSet {
	for _, set := range g.Spec.PodSets {
		if set.Elastic != nil {
			return set
		}
	}
	return podSet{}
}

// grows reports whether the gang runs, and has work for more pods.
func (g *gang) grows() bool {
	return g.active() && g.elastic().Elastic != nil && g.elastic().Count < g.elastic().Elastic.Max
}

// decode panics on an object that its own CRD's schema can't describe.
func decode[T any](object *unstructured.Unstructured) *T {
	var decoded T
	text, err := object.MarshalJSON()
	if err == nil {
		err = json.Unmarshal(text, &decoded)
	}
	if err != nil {
		panic(err)
	}
	return &decoded
}

type job struct {
	uid  types.UID
	name types.NamespacedName
	// held says that the admission policy has handed it to the manager.
	held, deleted, succeeded, failed bool
	// lenient says that it may have rules of its own by which a pod's failure is none of the job's.
	lenient bool
	// gaveUp says that its operator has failed the attempt.
	gaveUp bool
}

func readJob(object *unstructured.Unstructured) *job {
	spec, _ := json.Marshal(object.Object["spec"])
	_, held := object.GetAnnotations()[group+"/own-backoff-limit"]
	read := &job{
		uid: object.GetUID(), name: types.NamespacedName{Namespace: object.GetNamespace(), Name: object.GetName()},
		held: held && object.GetLabels()[group+"/queue"] != "" && metav1.GetControllerOf(object) == nil, deleted: object.GetDeletionTimestamp() != nil,
		lenient: slices.Contains([]string{"AppWrapper", "PodGroup", "JobSet", "TrainJob", "RayJob", "RayCluster"}, object.GetKind()) || bytes.Contains(spec, []byte(`"podFailurePolicy"`)),
	}
	phase, _, _ := unstructured.NestedString(object.Object, "status", "phase")
	deployment, _, _ := unstructured.NestedString(object.Object, "status", "jobDeploymentStatus")
	states := []any{phase, deployment}
	conditions, _, _ := unstructured.NestedSlice(object.Object, "status", "conditions")
	for _, untyped := range conditions {
		if condition, _ := untyped.(map[string]any); condition["status"] == "True" {
			states = append(states, condition["type"])
		}
	}
	for _, state := range states {
		read.succeeded = read.succeeded || slices.Contains([]any{"Complete", "Completed", "Succeeded", "Finished"}, state)
		read.failed = read.failed || state == "Failed"
		read.gaveUp = read.gaveUp || state == "AttemptFailed"
	}
	return read
}
