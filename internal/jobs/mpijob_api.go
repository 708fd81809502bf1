package jobs

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// mpiFields is the part of a kubeflow.org/v2beta1 MPIJob that we read. MPIJobs
// are watched unstructured, so that one that doesn't decode harms no other.
type mpiFields struct {
	Spec struct {
		LauncherCreationPolicy string `json:"launcherCreationPolicy"`
		RunPolicy              struct {
			Suspend        bool   `json:"suspend"`
			CleanPodPolicy string `json:"cleanPodPolicy"`
			ManagedBy      string `json:"managedBy"`
		} `json:"runPolicy"`
		Replicas map[string]mpiReplicas `json:"mpiReplicaSpecs"`
	} `json:"spec"`
	Status mpiStatus `json:"status"`
}

type mpiReplicas struct {
	Replicas      *int32               `json:"replicas"`
	RestartPolicy corev1.RestartPolicy `json:"restartPolicy"`
	// Template leaves out the pod's spec, which is decoded only for planning.
	Template struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
	} `json:"template"`
}

type mpiStatus struct {
	CompletionTime *metav1.Time   `json:"completionTime"`
	Conditions     []mpiCondition `json:"conditions"`
	Replicas       map[string]struct {
		Succeeded int32 `json:"succeeded"`
	} `json:"replicaStatuses"`
}

type mpiCondition struct {
	Type               string                 `json:"type"`
	Status             corev1.ConditionStatus `json:"status"`
	Reason             string                 `json:"reason,omitempty"`
	Message            string                 `json:"message,omitempty"`
	LastUpdateTime     metav1.Time            `json:"lastUpdateTime,omitzero"`
	LastTransitionTime metav1.Time            `json:"lastTransitionTime,omitzero"`
}

func (s *mpiStatus) condition(kind string) *mpiCondition {
	for i := range s.Conditions {
		if s.Conditions[i].Type == kind && s.Conditions[i].Status == corev1.ConditionTrue {
			return &s.Conditions[i]
		}
	}
	return nil
}
