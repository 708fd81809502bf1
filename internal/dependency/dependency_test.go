package dependency_test

import (
	"testing"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/dependency"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

func job(name string) v1.JobReference {
	return v1.JobReference{Kind: "Job", Name: name, UID: types.UID(name)}
}

func TestParseKeepsTheRecordAndIgnoresSpelling(t *testing.T) {
	recorded := []v1.Dependency{{Name: "prep", Job: new(job("prep")), Outcome: v1.GangSucceeded}, {Name: "dropped"}}
	annotations := map[string]string{v1.AfterAnnotation: " prep,MPIJob/train,\r\n prep, ", v1.AfterAnyAnnotation: "prep, fetch"}
	NewWithT(t).Expect(dependency.Parse(annotations, recorded)).To(Equal([]v1.Dependency{recorded[0], {Name: "mpijob/train"}, {Name: "fetch", AnyEnd: true}}))
}

func TestFollow(t *testing.T) {
	today, yesterday := job("prep"), v1.JobReference{Kind: "Job", Name: "prep", UID: "yesterday"}
	other := v1.JobReference{Kind: "MPIJob", Name: "prep", UID: "other"}
	for name, row := range map[string]struct {
		recorded  v1.Dependency
		namesakes []dependency.Job
		reason    v1.Reason
		message   string
	}{
		"no such job":                    {v1.Dependency{}, nil, v1.ReasonDependency, "no such job yet"},
		"no such job, any end":           {v1.Dependency{AnyEnd: true}, nil, v1.ReasonDependency, "no such job yet"},
		"it runs":                        {v1.Dependency{}, []dependency.Job{{JobReference: today}}, v1.ReasonDependency, "waits for job/prep to succeed"},
		"it has succeeded":               {v1.Dependency{}, []dependency.Job{{JobReference: today, Outcome: v1.GangSucceeded}}, "", ""},
		"it has failed":                  {v1.Dependency{}, []dependency.Job{{JobReference: today, Outcome: v1.GangFailed, Reason: "Why"}}, v1.ReasonDependencyFailed, "failed with Why"},
		"it has failed, any end":         {v1.Dependency{AnyEnd: true}, []dependency.Job{{JobReference: today, Outcome: v1.GangFailed}}, "", ""},
		"deleted after its success":      {v1.Dependency{Job: &today, Outcome: v1.GangSucceeded}, nil, "", ""},
		"deleted before its end":         {v1.Dependency{Job: &today}, nil, v1.ReasonDependency, "was deleted"},
		"deleted before its end, any":    {v1.Dependency{Job: &today, AnyEnd: true}, nil, "", ""},
		"a new job has taken its name":   {v1.Dependency{Job: &yesterday, Outcome: v1.GangSucceeded}, []dependency.Job{{JobReference: today}}, v1.ReasonDependency, "waits for"},
		"two kinds have the name":        {v1.Dependency{}, []dependency.Job{{JobReference: today}, {JobReference: other}}, v1.ReasonDependency, "job/prep or mpijob/prep"},
		"a later namesake of other kind": {v1.Dependency{Job: &today}, []dependency.Job{{JobReference: other}, {JobReference: today, Outcome: v1.GangSucceeded}}, "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			row.recorded.Name = "prep"
			cause := dependency.Follow(&row.recorded, row.namesakes)
			if row.reason == "" {
				NewWithT(t).Expect(cause).To(BeNil())
			} else {
				NewWithT(t).Expect(cause).To(And(HaveField("Reason", row.reason), HaveField("Message", ContainSubstring(row.message))))
			}
		})
	}
}

func TestAFailureComesBeforeAnyWait(t *testing.T) {
	g, waits, failed := NewWithT(t), &lifecycle.Cause{Reason: v1.ReasonDependency, Message: "waits"}, &lifecycle.Cause{Reason: v1.ReasonDependencyFailed}
	g.Expect(dependency.Combine([]*lifecycle.Cause{nil, waits, failed})).To(Equal(failed))
	g.Expect(dependency.Combine([]*lifecycle.Cause{waits, nil, waits}).Message).To(Equal("waits; it waits for 1 more"))
	g.Expect(dependency.Combine([]*lifecycle.Cause{nil})).To(BeNil())
}

func TestCycleNamesOnlyTheJobsOnIt(t *testing.T) {
	g, after := NewWithT(t), map[string][]string{"a": {"side", "b"}, "b": {"c"}, "c": {"a"}, "behind": {"a"}, "self": {"self"}}
	of := func(waiter v1.JobReference) (dependencies []v1.Dependency) {
		for _, name := range after[waiter.Name] {
			dependencies = append(dependencies, v1.Dependency{Name: name, Job: new(job(name))})
		}
		return dependencies
	}
	g.Expect(dependency.Cycle(job("a"), of).Message).To(HaveSuffix(": job/a after job/b after job/c after job/a"))
	g.Expect(dependency.Cycle(job("self"), of).Message).To(HaveSuffix(": job/self after job/self"))
	g.Expect(dependency.Cycle(job("behind"), of)).To(BeNil())
}
