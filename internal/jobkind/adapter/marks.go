package adapter

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	podutil "k8s.io/kubernetes/pkg/api/v1/pod"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/podtemplate"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/noderules"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// Marks are the labels and annotations that the pods of an attempt carry.
type Marks struct {
	Gang            string
	Attempt         int32
	MaxGraceSeconds int32
	// Deadline is when the attempt will be stopped, as its annotation holds it. It is empty if no stop is known.
	Deadline string
	// Size is how many pods of its elastic set the job is to keep at once, or 0.
	Size int32
	// Pins are the annotations that keep an autoscaler from removing a pod's node.
	Pins map[string]string
	// Rules holds the selectors and tolerations that each pod set gets. encoded holds the same as annotations.
	Rules   map[string]noderules.Rules
	encoded map[string]string
}

// pins are the annotations for Karpenter and cluster-autoscaler. Without them, consolidating one node would restart a whole gang.
var pins = map[string]string{"karpenter.sh/do-not-disrupt": "true", "cluster-autoscaler.kubernetes.io/safe-to-evict": "false"}

// MarksOf returns the marks of a gang's newest attempt. rulesOf returns the rules of the gang's Queue and of a flavor, which may be "".
func MarksOf(gang *v1.Gang, job metav1.Object, rulesOf func(flavor string) noderules.Rules) Marks {
	marks := Marks{Gang: gang.Name, Attempt: gang.Status.Attempts, MaxGraceSeconds: lifecycle.MaxGraceSeconds(gang.Status.Limits), Pins: maps.Clone(pins)}
	marks.Size, marks.Deadline = gangs.WantedSize(gang), DeadlineOf(gang)
	maps.DeleteFunc(marks.Pins, func(key, value string) bool { return cmp.Or(job.GetAnnotations()[key], value) != value })
	marks.Rules, marks.encoded = map[string]noderules.Rules{}, map[string]string{}
	for _, set := range gang.Spec.PodSets {
		marks.Rules[set.Name] = rulesOf(gang.Status.Flavors[set.Name])
		marks.encoded[set.Name] = marks.Rules[set.Name].Encode(set.Constraints.NodeSelector)
	}
	return marks
}

// DeadlineOf returns the value of the deadline annotation for a gang's members, or "".
func DeadlineOf(gang *v1.Gang) string {
	if at := gangs.StopsAt(gang); gangs.Active(gang) && !at.Equal(gangs.Never) {
		return at.UTC().Format(time.RFC3339)
	}
	return ""
}

var (
	markLabels      = []string{v1.GangLabel, v1.PodSetLabel}
	markAnnotations = []string{v1.AttemptAnnotation, v1.MaxGraceAnnotation, v1.DeadlineAnnotation, v1.NodeRulesAnnotation}
)

// Apply puts the marks on a pod template.
func (m Marks) Apply(template *metav1.ObjectMeta, podSet string) {
	m.label(template, podSet)
	if delete(template.Annotations, v1.NodeRulesAnnotation); m.encoded[podSet] != "" {
		template.Annotations[v1.NodeRulesAnnotation] = m.encoded[podSet]
	}
}

// applyToPod puts the marks on a pod that exists, which no admission policy will change any more.
func (m Marks) applyToPod(pod *corev1.Pod, podSet string) {
	m.label(&pod.ObjectMeta, podSet)
	m.Rules[podSet].Apply(&pod.Spec)
}

func (m Marks) label(template *metav1.ObjectMeta, podSet string) {
	metav1.SetMetaDataLabel(template, v1.GangLabel, m.Gang)
	metav1.SetMetaDataLabel(template, v1.PodSetLabel, podSet)
	metav1.SetMetaDataAnnotation(template, v1.AttemptAnnotation, strconv.Itoa(int(m.Attempt)))
	metav1.SetMetaDataAnnotation(template, v1.MaxGraceAnnotation, strconv.Itoa(int(m.MaxGraceSeconds)))
	if delete(template.Annotations, v1.DeadlineAnnotation); m.Deadline != "" {
		template.Annotations[v1.DeadlineAnnotation] = m.Deadline
	}
	for key, value := range m.Pins {
		metav1.SetMetaDataAnnotation(template, key, cmp.Or(template.Annotations[key], value))
	}
}

func unmark(template *metav1.ObjectMeta) {
	maps.DeleteFunc(template.Labels, func(key, _ string) bool { return slices.Contains(markLabels, key) })
	maps.DeleteFunc(template.Annotations, func(key, value string) bool {
		return slices.Contains(markAnnotations, key) || (pins[key] != "" && pins[key] == value)
	})
}

// ReadTemplate returns a template without our marks, with the labels and volumes that its operator would add.
func ReadTemplate(object *unstructured.Unstructured, path podtemplate.Path, labels map[string]string) (*corev1.PodTemplateSpec, error) {
	template, err := path.Read(object.Object)
	if err != nil {
		return nil, err
	}
	unmark(&template.ObjectMeta)
	for key, value := range labels {
		metav1.SetMetaDataLabel(&template.ObjectMeta, key, value)
	}
	podtemplate.SupplyVolumes(&template.Spec)
	return template, nil
}

// CountPods counts the pods of an attempt and a set that match.
func CountPods(pods []*corev1.Pod, attempt int32, podSet string, matches func(*corev1.Pod) bool) (count int32) {
	for _, pod := range pods {
		if pod.Labels[v1.PodSetLabel] == podSet && gangs.AttemptOf(pod) == attempt && matches(pod) {
			count++
		}
	}
	return count
}

// PodLives reports whether a pod has yet to end.
func PodLives(pod *corev1.Pod) bool { return !podutil.IsPodTerminal(pod) }

// PodSucceeded reports whether a pod has succeeded. A pod that is being deleted doesn't count, as it may exit with 0 when told to
// stop.
func PodSucceeded(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded && pod.DeletionTimestamp == nil
}
