package nodehealth

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

var now = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

// recordFrom applies each note twice, as a write whose reply is lost does.
func recordFrom(notes ...Note) *v1.NodeRecordStatus {
	if record, _ := NewRecords().Review("n", append(notes, notes...), nil, now); record != nil {
		return &record.Status
	}
	return &v1.NodeRecordStatus{}
}

func TestWhatANodeShows(t *testing.T) {
	type edit = func(*corev1.Node)
	condition := func(kind corev1.NodeConditionType, status corev1.ConditionStatus) edit {
		return func(node *corev1.Node) {
			node.Status.Conditions = append([]corev1.NodeCondition{{Type: kind, Status: status, LastTransitionTime: metav1.NewTime(now)}}, node.Status.Conditions...)
		}
	}
	taint := func(key, value string) edit {
		return func(node *corev1.Node) { node.Spec.Taints = []corev1.Taint{{Key: key, Value: value}} }
	}
	gpus := func(count int) edit { return func(node *corev1.Node) { node.Status.Allocatable = fixture.GPUs(count) } }
	same := func(*corev1.Node) {}
	for name, c := range map[string]struct {
		before, after edit
		want          v1.NodeIncidentKind
	}{
		"a lost heartbeat":              {same, condition(corev1.NodeReady, "Unknown"), v1.IncidentNotReady},
		"a reboot under a cordon":       {func(node *corev1.Node) { node.Spec.Unschedulable = true }, condition(corev1.NodeReady, "Unknown"), ""},
		"an unhealthy device":           {same, gpus(7), v1.IncidentDevicesLost},
		"a device plugin's restart":     {same, gpus(0), ""},
		"a problem":                     {condition("KernelDeadlock", "False"), condition("KernelDeadlock", "True"), v1.IncidentCondition},
		"a problem, named for health":   {condition("GpuUnhealthy", "False"), condition("GpuUnhealthy", "True"), v1.IncidentCondition},
		"a new problem":                 {same, condition("GpuXidError", "True"), v1.IncidentCondition},
		"a check that fails":            {condition("AcceleratedHardwareReady", "True"), condition("AcceleratedHardwareReady", "False"), v1.IncidentCondition},
		"a check that passes":           {condition("GpuHealthy", "False"), condition("GpuHealthy", "True"), ""},
		"a new agent's first report":    {same, condition("EtcdIsVoter", "True"), ""},
		"pressure from pods":            {condition(corev1.NodeDiskPressure, "False"), condition(corev1.NodeDiskPressure, "True"), ""},
		"a detector's taint":            {same, taint("example.com/node-health-status", "Unschedulable"), v1.IncidentTaint},
		"a taint that dedicates":        {same, taint("dedicated", "default"), ""},
		"an autoscaler's taint":         {same, taint("ToBeDeletedByClusterAutoscaler", ""), ""},
		"a taint that it had all along": {taint("faulty", ""), same, ""},
	} {
		t.Run(name, func(t *testing.T) {
			before := fixture.Node("n", 8)
			condition(corev1.NodeReady, "True")(before)
			c.before(before)
			after := before.DeepCopy()
			c.after(after)
			if len(after.Status.Conditions) > 2 {
				after.Status.Conditions = append(after.Status.Conditions[:1], after.Status.Conditions[2:]...)
			}
			want := BeEmpty()
			if c.want != "" {
				want = ConsistOf(HaveField("Kind", c.want))
			}
			NewWithT(t).Expect(recordFrom(NodeNotes(before, after, now)...).Incidents).To(want)
		})
	}
}

func TestATaintedDeviceIsLost(t *testing.T) {
	g, node, before := NewWithT(t), fixture.Node("n", 0), fixture.Slice(fixture.Driver, "n", 8)
	node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}
	after := before.DeepCopy()
	after.Spec.Devices[3].Taints = []resourcev1.DeviceTaint{{Key: "example.com/xid", Effect: resourcev1.DeviceTaintEffectNoSchedule}}
	g.Expect(recordFrom(SliceNotes(node, before, after, now)...).Incidents).To(ConsistOf(HaveField("Message", HaveSuffix("from 8 to 7"))))
	g.Expect(SliceNotes(node, after, before, now)).To(BeEmpty())
	g.Expect(SliceNotes(node, before, fixture.Slice(fixture.Driver, "n", 0), now)).To(BeEmpty(), "its driver restarts")
	node.Spec.Unschedulable = true
	g.Expect(SliceNotes(node, before, after, now)).To(BeEmpty(), "it is under repair")
}

func TestAFaultFadesFromItsRepairAndIsForgotten(t *testing.T) {
	g := NewWithT(t)
	record := recordFrom(Lost("n", now.Add(-20*day), ""), incidentNote("n", v1.IncidentTaint, now.Add(-20*day+time.Minute), ""), Back("n", now))
	g.Expect(Risk(record, now)).To(Equal(1.0), "two signs of one fault count once")
	g.Expect(Risk(record, now.Add(7*day))).To(BeNumerically("~", 0.33, 0.01))
	g.Expect(recordFrom(Lost("n", now.Add(-91*day), "")).Incidents).To(BeEmpty())
}

func TestAUserIsNoSecondWitnessThroughAServiceAccount(t *testing.T) {
	person, account := v1.JobOwner{Namespace: "a", Submitter: "person"}, v1.JobOwner{Namespace: "a", Submitter: "system:serviceaccount:a:robot"}
	for _, c := range []struct {
		owners []v1.JobOwner
		want   int
	}{
		{[]v1.JobOwner{account, person, {Namespace: "a"}, {Namespace: "a", Submitter: "system:serviceaccount:a:other"}}, 1},
		{[]v1.JobOwner{account, person, {Namespace: "b", Submitter: "person"}, {Namespace: "b", Submitter: "system:serviceaccount:b:robot"}}, 1},
		{[]v1.JobOwner{person, {Namespace: "a", Submitter: "colleague"}}, 2},
		{[]v1.JobOwner{account, {Namespace: "b", Submitter: account.Submitter}}, 2},
	} {
		var strikes []*v1.NodeIncident
		for _, owner := range c.owners {
			strikes = append(strikes, &v1.NodeIncident{Job: &v1.IncidentJob{Owner: owner}})
		}
		NewWithT(t).Expect(witnessesOf(strikes)).To(HaveLen(c.want), "%v", c.owners)
	}
}
