package appwrapper

import (
	"errors"
	"maps"
	"math"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"
	resources "k8s.io/apiserver/pkg/quota/v1"
	"k8s.io/utils/ptr"

	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/decode"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

type v1beta1 struct {
	Spec struct {
		Priority  *int32  `json:"priority"`
		Slope     float64 `json:"priorityslope"`
		Resources struct {
			Items []genericItem `json:"GenericItems"`
			// Typed can be set only under MCAD's own CRD.
			Typed []struct{} `json:"Items"`
		} `json:"resources"`
		Scheduling struct {
			MinAvailable int64      `json:"minAvailable"`
			Requeuing    *requeuing `json:"requeuing"`
			Duration     struct {
				Limit int64 `json:"limit"`
			} `json:"dispatchDuration"`
		} `json:"schedulingSpec"`
	} `json:"spec"`
	Status v1beta1Status `json:"status"`
}

type genericItem struct {
	Template   map[string]any `json:"generictemplate"`
	Completion string         `json:"completionstatus"`
	Pods       []struct {
		Replicas int64               `json:"replicas"`
		Requests corev1.ResourceList `json:"requests"`
		Limits   corev1.ResourceList `json:"limits"`
	} `json:"custompodresources"`
}

type requeuing struct {
	Seconds             *int64  `json:"timeInSeconds"`
	MaxSeconds          int64   `json:"maxTimeInSeconds"`
	Growth              *string `json:"growthType"`
	MaxRequeuings       int64   `json:"maxNumRequeuings"`
	ForceDeletionAfter  int64   `json:"forceDeletionTimeInSeconds"`
	PauseBeforeDispatch *int64  `json:"pauseTimeInSeconds"`
}

func readV1beta1(object *unstructured.Unstructured, failures int32) (*Wrapper, error) {
	var written v1beta1
	err := decode.SpecAndStatus(object, &written.Spec, &written.Status)
	spec, scheduling := &written.Spec, &written.Spec.Scheduling
	w := &Wrapper{
		Labels:    map[string]string{"appwrapper.mcad.ibm.com": object.GetName()},
		JobLimits: lifecycle.JobLimits{Priority: spec.Priority, Slope: spec.Slope, ActiveDeadlineSeconds: positive(scheduling.Duration.Limit)},
		Traits:    lifecycle.Traits{Quorum: new(clamp(scheduling.MinAvailable))},
		Retention: lifecycle.Retention{AfterSuccess: math.MaxInt32 * time.Second},
		Status:    written.status,
	}
	w.Dispatched, w.Outcome = written.Status.reported()
	if r := scheduling.Requeuing; r != nil {
		w.JobLimits.BackoffLimit = new(ptr.Deref(positive(r.MaxRequeuings), math.MaxInt32))
		w.JobLimits.ForceDeleteAfterSeconds = positive(r.ForceDeletionAfter)
		if r.PauseBeforeDispatch != nil {
			w.JobLimits.RetryPauseSeconds = new(clamp(*r.PauseBeforeDispatch))
		}
		if scheduling.MinAvailable > 0 {
			w.JobLimits.StartTimeoutSeconds = positive(r.wait(failures))
		}
	}
	for i, item := range spec.Resources.Items {
		w.Components = append(w.Components, item.component(object, i))
	}
	if err == nil && len(spec.Resources.Typed) > 0 && !w.Dispatched && gangs.AttemptOf(object) == 0 {
		err = errors.New("spec.resources.Items is not supported; put its objects in GenericItems")
	}
	return w, err
}

// wait returns the seconds that an attempt has to reach minAvailable, after the given number of requeuings.
func (r *requeuing) wait(requeuings int32) int64 {
	wait := int64(clamp(ptr.Deref(r.Seconds, 300)))
	switch ptr.Deref(r.Growth, "exponential") {
	case "exponential":
		wait <<= min(requeuings, 31)
	case "linear":
		wait *= int64(requeuings) + 1
	}
	if r.MaxSeconds > 0 {
		wait = min(wait, r.MaxSeconds)
	}
	return wait
}

func (item genericItem) component(wrapper *unstructured.Unstructured, index int) Component {
	c := newComponent(wrapper, index, item.Template)
	name := c.Object.GetName()
	c.Object.SetName(strings.TrimRight(name[:min(len(name), validation.LabelValueMaxLength)], "-."))
	c.Labels = map[string]string{"resourceName": c.Object.GetName()}
	for condition := range strings.SplitSeq(item.Completion, ",") {
		if condition = strings.ToLower(strings.TrimSpace(condition)); condition != "" {
			c.Completion = append(c.Completion, condition)
		}
	}
	for _, pods := range item.Pods {
		requests := resources.RemoveZeros(pods.Limits)
		maps.Copy(requests, resources.RemoveZeros(pods.Requests))
		maps.DeleteFunc(requests, func(name corev1.ResourceName, amount resource.Quantity) bool {
			return amount.Sign() < 0 || name == corev1.ResourcePods // Each member always counts as one pod.
		})
		c.PodSets = append(c.PodSets, PodSet{Replicas: clamp(pods.Replicas), Requests: requests})
	}
	return c
}

func clamp(value int64) int32 { return int32(min(max(0, value), math.MaxInt32)) }

// positive returns nil for a value of 0 or less, because v1beta1 treats 0 as unset.
func positive(value int64) *int32 {
	if value <= 0 {
		return nil
	}
	return new(clamp(value))
}
