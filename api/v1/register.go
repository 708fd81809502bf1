// Package v1 is the batchlifecycle.dev/v1 API: the kinds Queue, Flavor, Gang, JobKind, NodeReservation, NodeRecord,
// RetentionPolicy, PlanRequest, ClusterUsageRecord and UsageRecord, and the labels and annotations that jobs carry.
//
// +kubebuilder:object:generate=true
// +groupName=batchlifecycle.dev
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion names this API.
var GroupVersion = schema.GroupVersion{Group: "batchlifecycle.dev", Version: "v1"}

// AddToScheme registers this API's kinds.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, &Queue{}, &QueueList{}, &Gang{}, &GangList{}, &RetentionPolicy{}, &RetentionPolicyList{},
		&PlanRequest{}, &PlanRequestList{}, &Flavor{}, &FlavorList{}, &JobKind{}, &JobKindList{},
		&NodeReservation{}, &NodeReservationList{}, &NodeRecord{}, &NodeRecordList{},
		&ClusterUsageRecord{}, &ClusterUsageRecordList{}, &UsageRecord{}, &UsageRecordList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
