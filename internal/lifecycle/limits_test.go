package lifecycle

import (
	"math"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

func TestLimits(t *testing.T) {
	queue := &v1.Queue{Spec: v1.QueueSpec{Lifecycle: v1.LifecyclePolicy{
		BackoffLimit: new(int32(20)), ActiveDeadlineSeconds: new(int32(100)), MaxActiveDeadlineSeconds: new(int32(200)), ForceDeleteAfterSeconds: new(int32(60)),
	}}}
	has := func(field string, value int32, source v1.LimitSource) types.GomegaMatcher {
		return HaveField(field, HaveValue(Equal(v1.Limit{Value: value, Source: source})))
	}
	type notes = map[string]string
	for name, c := range map[string]struct {
		annotations notes
		want        types.GomegaMatcher
	}{
		"the job's own zero wins":    {notes{v1.OwnBackoffLimitAnnotation: "0", v1.BackoffLimitAnnotation: "3"}, has("BackoffLimit", 0, v1.FromJob)},
		"then its annotation":        {notes{v1.OwnBackoffLimitAnnotation: "", v1.BackoffLimitAnnotation: "3"}, has("BackoffLimit", 3, v1.FromAnnotation)},
		"then the queue":             {nil, And(has("BackoffLimit", 20, v1.FromQueue), has("ActiveDeadlineSeconds", 100, v1.FromQueue))},
		"then the default":           {nil, has("StartTimeoutSeconds", 600, v1.FromDefault)},
		"the queue caps a deadline":  {notes{v1.OwnActiveDeadlineAnnotation: "201"}, has("ActiveDeadlineSeconds", 200, v1.FromQueue)},
		"force deletion can be soon": {notes{v1.ForceDeleteAfterAnnotation: "59"}, has("ForceDeleteAfterSeconds", 59, v1.FromAnnotation)},
		"but not late":               {notes{v1.ForceDeleteAfterAnnotation: "61"}, has("ForceDeleteAfterSeconds", 60, v1.FromQueue)},
		"a huge value is capped":     {notes{v1.OwnTTLAnnotation: "9223372036854775807"}, has("TTLSecondsAfterFinished", math.MaxInt32, v1.FromJob)},
		"exit codes may have spaces": {notes{v1.TerminalExitCodesAnnotation: " 2, 64"}, HaveField("TerminalExitCodes", []int32{2, 64})},
	} {
		t.Run(name, func(t *testing.T) {
			limits := Limits(c.annotations, Terms{OnPodFailure: v1.ReplacePod}, &queue.Spec.Lifecycle, v1.Limits{})
			NewWithT(t).Expect(limits).To(c.want)
			NewWithT(t).Expect(Limits(c.annotations, Terms{OnPodFailure: v1.ReplacePod}, nil, limits)).To(Equal(limits), "deleting the Queue changes nothing")
		})
	}
}
