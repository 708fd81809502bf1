package appwrapper

import (
	"cmp"
	"math"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"

	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/decode"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

const (
	settingPrefix = Group + ".appwrapper/"
	// The longest grace period, and the longest that a succeeded wrapper's objects stay.
	maxPeriod, maxSuccessTTL = 24 * time.Hour, 7 * 24 * time.Hour
)

type v1beta2 struct {
	Spec struct {
		Suspend    bool `json:"suspend"`
		Components []struct {
			Template map[string]any `json:"template"`
			PodSets  []struct {
				Path     string `json:"path"`
				Replicas *int32 `json:"replicas"`
			} `json:"podSets"`
		} `json:"components"`
	} `json:"spec"`
	Status v1beta2Status `json:"status"`
}

// settings are a wrapper's annotations. As upstream, an annotation that doesn't parse counts as unset.
type settings map[string]string

func (s settings) seconds(name string, ceiling time.Duration) *int32 {
	period, err := time.ParseDuration(s[settingPrefix+name])
	if err != nil {
		return nil
	}
	return new(int32(math.Ceil(min(max(0, period), ceiling).Seconds())))
}

func (s settings) period(name string, unset, ceiling time.Duration) time.Duration {
	if seconds := s.seconds(name, ceiling); seconds != nil {
		return time.Duration(*seconds) * time.Second
	}
	return unset
}

func readV1beta2(object *unstructured.Unstructured, _ int32) (*Wrapper, error) {
	var written v1beta2
	err := decode.SpecAndStatus(object, &written.Spec, &written.Status)
	s := settings(object.GetAnnotations())
	w := &Wrapper{
		Labels: map[string]string{Group + "/appwrapper": object.GetName()},
		JobLimits: lifecycle.JobLimits{
			StartTimeoutSeconds:     positive(int64(ptr.Deref(s.seconds("warmupGracePeriodDuration", maxPeriod), 0))),
			RecoveryTimeoutSeconds:  s.seconds("failureGracePeriodDuration", maxPeriod),
			RetryPauseSeconds:       s.seconds("retryPausePeriodDuration", maxPeriod),
			ForceDeleteAfterSeconds: s.seconds("forcefulDeletionGracePeriodDuration", maxPeriod),
			TerminalExitCodes:       lifecycle.ExitCodes(s[settingPrefix+"terminalExitCodes"]),
		},
		Traits: lifecycle.Traits{CreateWithin: *cmp.Or(s.seconds("admissionGracePeriodDuration", maxPeriod), new(int32))},
		Paused: written.Spec.Suspend,
		Retention: lifecycle.Retention{
			AfterSuccess: s.period("successTTLDuration", maxSuccessTTL, maxSuccessTTL),
			AfterFailure: s.period("deletionOnFailureGracePeriodDuration", 0, maxPeriod),
		},
		RetryableExitCodes: lifecycle.ExitCodes(s[settingPrefix+"retryableExitCodes"]),
		Status:             written.status,
	}
	w.Traits.ToleratesFailures = w.JobLimits.RecoveryTimeoutSeconds != nil
	w.Dispatched, w.Outcome = written.Status.reported()
	if limit, err := strconv.ParseInt(s[settingPrefix+"retryLimit"], 10, 64); err == nil {
		w.JobLimits.BackoffLimit = new(clamp(limit))
	}
	for i, component := range written.Spec.Components {
		c := newComponent(object, i, component.Template)
		for _, set := range component.PodSets {
			c.PodSets = append(c.PodSets, PodSet{Path: set.Path, Replicas: max(0, ptr.Deref(set.Replicas, 1))})
		}
		w.Components = append(w.Components, c)
	}
	return w, err
}
