// Package backup saves the project's own objects, and creates them again in a cluster whose jobs and namespaces have new UIDs.
package backup

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// Format is the version of a backup's layout.
const Format = 1

// Backup is the content of a backup file.
type Backup struct {
	Format int         `json:"batchLifecycleBackup"`
	Time   metav1.Time `json:"time"`

	Queues              v1.QueueList              `json:"queues"`
	Flavors             v1.FlavorList             `json:"flavors"`
	JobKinds            v1.JobKindList            `json:"jobKinds"`
	NodeReservations    v1.NodeReservationList    `json:"nodeReservations"`
	NodeRecords         v1.NodeRecordList         `json:"nodeRecords"`
	RetentionPolicies   v1.RetentionPolicyList    `json:"retentionPolicies"`
	ClusterUsageRecords v1.ClusterUsageRecordList `json:"clusterUsageRecords"`
	Gangs               v1.GangList               `json:"gangs"`
}

func (b *Backup) lists() []client.ObjectList {
	return []client.ObjectList{&b.Queues, &b.Flavors, &b.JobKinds, &b.NodeReservations, &b.NodeRecords, &b.RetentionPolicies, &b.ClusterUsageRecords, &b.Gangs}
}

// Take reads every object that can't be derived from others.
func Take(ctx context.Context, c client.Reader, now time.Time) (*Backup, error) {
	b := &Backup{Format: Format, Time: metav1.NewTime(now)}
	for _, list := range b.lists() {
		if err := c.List(ctx, list); err != nil {
			return nil, err
		}
	}
	return b, nil
}
