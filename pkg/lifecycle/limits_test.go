package lifecycle

import (
	"math"
	"reflect"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/types"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/timing"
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
			limits := ResolveLimits(c.annotations, JobLimits{OnPodFailure: v1.ReplacePod}, &queue.Spec.Lifecycle, v1.Limits{})
			NewWithT(t).Expect(limits).To(c.want)
			NewWithT(t).Expect(ResolveLimits(c.annotations, JobLimits{OnPodFailure: v1.ReplacePod}, nil, limits)).To(Equal(limits), "deleting the Queue changes nothing")
		})
	}
}

func TestAQueueCapsWhatAJobAsksFor(t *testing.T) {
	queue := &v1.LifecyclePolicy{MaxBackoffLimit: new(int32(3)), MaxStartTimeoutSeconds: new(int32(60))}
	limits := ResolveLimits(map[string]string{v1.OwnBackoffLimitAnnotation: "4", v1.StartTimeoutAnnotation: "61"}, JobLimits{}, queue, v1.Limits{})
	NewWithT(t).Expect([]v1.Limit{limits.BackoffLimit, limits.StartTimeoutSeconds}).To(Equal([]v1.Limit{{Value: 3, Source: v1.FromQueue}, {Value: 60, Source: v1.FromQueue}}))
}

func TestAnEditOfItsQueueNeverTightensAStartedJobsLimits(t *testing.T) {
	ten, hundred := new(int32(10)), new(int32(100))
	for name, c := range map[string]struct {
		before, after v1.LifecyclePolicy
		own           string
		deadline      *int32
		retries       int32
	}{
		"a new default deadline":  {after: v1.LifecyclePolicy{ActiveDeadlineSeconds: ten}, retries: 6},
		"a new cap":               {after: v1.LifecyclePolicy{MaxActiveDeadlineSeconds: ten, MaxBackoffLimit: new(int32(1))}, own: "100", deadline: hundred, retries: 6},
		"fewer retries":           {before: v1.LifecyclePolicy{BackoffLimit: ten}, retries: 10},
		"more of both does apply": {v1.LifecyclePolicy{ActiveDeadlineSeconds: ten}, v1.LifecyclePolicy{ActiveDeadlineSeconds: hundred, BackoffLimit: ten}, "", hundred, 10},
	} {
		t.Run(name, func(t *testing.T) {
			g, annotations := NewWithT(t), map[string]string{v1.OwnActiveDeadlineAnnotation: c.own}
			limits := ResolveLimits(annotations, JobLimits{}, &c.before, v1.Limits{})
			for range 2 {
				limits = NoTighter(ResolveLimits(annotations, JobLimits{}, &c.after, limits), limits, annotations, JobLimits{})
			}
			g.Expect(limits.BackoffLimit.Value).To(Equal(c.retries))
			if c.deadline == nil {
				g.Expect(limits.ActiveDeadlineSeconds).To(BeNil())
			} else {
				g.Expect(limits.ActiveDeadlineSeconds).To(HaveField("Value", *c.deadline))
			}
		})
	}
}

// Whatever the annotations say, no limit is negative or above the queue's cap, and no delay overflows.
func FuzzAnnotationsGiveSaneLimits(f *testing.F) {
	for _, text := range []string{"0", "999999999", "18446744073709551615", "-1", " 7", "1e9", "2, 64,,256", "Requeue"} {
		f.Add(text, int32(40))
	}
	f.Fuzz(func(t *testing.T, text string, failures int32) {
		annotations := map[string]string{}
		for _, key := range []string{
			v1.ActiveDeadlineAnnotation, v1.BackoffLimitAnnotation, v1.TTLAnnotation, v1.StartTimeoutAnnotation, v1.RecoveryTimeoutAnnotation,
			v1.ForceDeleteAfterAnnotation, v1.OnPodFailureAnnotation, v1.TerminalExitCodesAnnotation, v1.OwnActiveDeadlineAnnotation,
		} {
			annotations[key] = text
		}
		limits := ResolveLimits(annotations, JobLimits{OnPodFailure: v1.ReplacePod}, &v1.LifecyclePolicy{MaxActiveDeadlineSeconds: new(int32(60))}, v1.Limits{})
		g := NewWithT(t)
		g.Expect([]v1.Limit{limits.BackoffLimit, limits.StartTimeoutSeconds, limits.RecoveryTimeoutSeconds}).To(HaveEach(HaveField("Value", BeNumerically(">=", 0))))
		g.Expect(limits.ActiveDeadlineSeconds.Value).To(BeNumerically("~", 30, 30))
		g.Expect(limits.ForceDeleteAfterSeconds.Value).To(BeNumerically("~", 300, 300))
		g.Expect(limits.OnPodFailure).To(BeElementOf(v1.ReplacePod, v1.RequeueGang))
		g.Expect(append(limits.TerminalExitCodes, 1)).To(HaveEach(BeNumerically("~", 128, 127)))
		g.Expect(timing.Doubled(seconds(limits.RecoveryTimeoutSeconds), max(1, failures), time.Hour)).To(BeNumerically("~", 30*time.Minute, 30*time.Minute))
	})
}

func TestEveryLimitOutlastsItsQueue(t *testing.T) {
	var policy v1.LifecyclePolicy
	for _, field := range reflect.ValueOf(&policy).Elem().Fields() {
		field.Set(reflect.ValueOf(new(int32(77))))
	}
	NewWithT(t).Expect(rememberedPolicy(ResolveLimits(nil, JobLimits{}, &policy, v1.Limits{}))).To(Equal(policy))
}
