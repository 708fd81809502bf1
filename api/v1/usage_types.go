package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// ClusterUsageRecord says what the gangs of one namespace used in a span of time. Only the manager writes it. It outlives the jobs,
// the Queues and the namespace.
//
// +kubebuilder:object:root=true
// +kubebuilder:metadata:annotations={"helm.sh/resource-policy=keep","argocd.argoproj.io/sync-options=Prune=false,Delete=false","kustomize.toolkit.fluxcd.io/prune=disabled"}
// +kubebuilder:resource:scope=Cluster
// +kubebuilder:selectablefield:JSONPath=`.usage.namespace`
// +kubebuilder:printcolumn:name="From",type=string,JSONPath=`.usage.from`
// +kubebuilder:printcolumn:name="Until",type=string,JSONPath=`.usage.until`
type ClusterUsageRecord struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// usage is what was used.
	Usage Usage `json:"usage"`
	// namespaceUID is the UID that the namespace had. A later namespace of the same name gets no copy of the record.
	// +optional
	NamespaceUID types.UID `json:"namespaceUID,omitempty"`
}

// UsageRecord is the copy of a ClusterUsageRecord in the namespace that it is about, for those who may view that namespace.
//
// +kubebuilder:object:root=true
// +kubebuilder:printcolumn:name="From",type=string,JSONPath=`.usage.from`
// +kubebuilder:printcolumn:name="Until",type=string,JSONPath=`.usage.until`
type UsageRecord struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitzero"`

	// usage is what was used.
	Usage Usage `json:"usage"`
}

// Usage is what the gangs of one namespace used in a span of time. To add up records, first leave out each record whose span lies
// within the span of another record of its namespace. Such a record has been rolled up, and is about to be deleted.
type Usage struct {
	// namespace names the namespace of the gangs.
	Namespace string `json:"namespace"`
	// from is where the span begins, and where the span of the namespace's previous record ends.
	From metav1.Time `json:"from"`
	// until is where the span ends.
	Until metav1.Time `json:"until"`
	// rows holds the amounts. A row for a date before the span adds to what an earlier record says of that date, as when work that
	// was done then is lost later.
	// +optional
	// +listType=atomic
	Rows []UsageRow `json:"rows,omitempty"`
}

// UsageRow is what one user's gangs used in one queue and on one flavor, on one date.
type UsageRow struct {
	// date is a day in UTC, such as 2030-01-02. Once the days are rolled up, it is a month, such as 2030-01.
	Date string `json:"date"`
	// queue names the Queue.
	Queue string `json:"queue"`
	// user names the submitter. It is unset if the submitter is not known.
	// +optional
	User string `json:"user,omitempty"`
	// flavor names the Flavor. It is unset for pods that had none.
	// +optional
	Flavor string `json:"flavor,omitempty"`
	// resourceSeconds sums each pod's requests, multiplied by the seconds for which the pod had a node.
	// +optional
	ResourceSeconds corev1.ResourceList `json:"resourceSeconds,omitempty"`
	// lostResourceSeconds is the part of resourceSeconds that was lost to preemptions and faults.
	// +optional
	LostResourceSeconds corev1.ResourceList `json:"lostResourceSeconds,omitempty"`
	// preemptedResourceSeconds is the part of lostResourceSeconds that was lost to preemptions and NodeReservations.
	// +optional
	PreemptedResourceSeconds corev1.ResourceList `json:"preemptedResourceSeconds,omitempty"`
	// startupResourceSeconds is the part of resourceSeconds in which pods waited for their gangs to run, and which was not lost.
	// +optional
	StartupResourceSeconds corev1.ResourceList `json:"startupResourceSeconds,omitempty"`
}

// Budget caps what a queue uses in a period. Once any of its resources is spent, the queue admits nothing until the period ends.
// Running gangs continue.
type Budget struct {
	// period is Day, Week or Month. A period begins at midnight UTC, and a week on Monday.
	Period BudgetPeriod `json:"period"`
	// resourceHours is the most that may be used of each resource, as requests multiplied by hours.
	// +kubebuilder:validation:Type=object
	// +kubebuilder:validation:MinProperties=1
	// +kubebuilder:validation:MaxProperties=64
	// +kubebuilder:validation:XValidation:rule="self.all(name, name in ['cpu', 'memory', 'ephemeral-storage', 'pods'] || name.startsWith('hugepages-') || (name.contains('/') && !name.startsWith('requests.') && !name.startsWith('limits.')))",message="name each resource as a pod requests it, such as cpu, memory or nvidia.com/gpu"
	ResourceHours corev1.ResourceList `json:"resourceHours"`
}

// BudgetPeriod is the time after which a budget is whole again.
// +kubebuilder:validation:Enum=Day;Week;Month
type BudgetPeriod string

// The periods of a budget.
const (
	BudgetDay   BudgetPeriod = "Day"
	BudgetWeek  BudgetPeriod = "Week"
	BudgetMonth BudgetPeriod = "Month"
)

// BudgetStatus shows how much of a budget is spent.
type BudgetStatus struct {
	// spentPercent is the part that is spent of the budget's scarcest resource. Running gangs can take it past 100.
	SpentPercent int32 `json:"spentPercent"`
	// periodEnds is when the budget is whole again.
	PeriodEnds metav1.Time `json:"periodEnds"`
}

// ClusterUsageRecordList is a list of ClusterUsageRecords.
// +kubebuilder:object:root=true
type ClusterUsageRecordList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []ClusterUsageRecord `json:"items"`
}

// UsageRecordList is a list of UsageRecords.
// +kubebuilder:object:root=true
type UsageRecordList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitzero"`
	Items           []UsageRecord `json:"items"`
}
