package integration

import (
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

// sized returns a job of one of some forms, with a random size and priority.
func (l *load) sized(tenant *world, forms ...*form) *manifest {
	f := pick(l.random, forms...)
	if l.withdrawn.Has(f.kind) {
		f = jobForm
	}
	m := f.of(tenant, fmt.Sprint("job-", l.submitted), pick[int32](l.random, 1, 1, 2, 2, 3, 4), pick[int64](l.random, 1, 2, 4, 8))
	return m.set("backoffLimit", 0).priority(pick(l.random, "", "", "", "medium", "high"))
}

// warmUp runs a job of each form that can succeed. A manager begins some watches only at the first job that needs them.
func (l *load) warmUp(ctx context.Context) {
	draw, forms := l.draw, slices.DeleteFunc(slices.Clone(l.forms), func(f *form) bool { return f.endless })
	defer func() { l.draw = draw }()
	l.draw = func(tenant *world, _ *scripted) *manifest {
		return l.sized(tenant, forms[l.submitted%len(forms)]).succeedsAfter("1s")
	}
	l.run(ctx, len(forms))
}

func (l *load) plainJob(tenant *world, _ *scripted) *manifest {
	return l.sized(tenant, l.forms...).succeedsAfter(fmt.Sprint(1+l.random.IntN(6), "s"))
}

func (l *load) variedJob(tenant *world, s *scripted) *manifest {
	random, m := l.random, l.sized(tenant, append([]*form{podForm, sweepForm}, l.forms...)...)
	switch hardware := random.IntN(8); {
	case hardware < 2:
		m.claims(soakTemplate)
	case hardware == 2:
		m.annotate(v1.FlavorsAnnotation, "old, new")
	case hardware == 3:
		m.hardToPlan()
	}
	l.addWishes(m, s)
	// Half the jobs leave everything to the defaults, and have no deadline.
	tuned := l.submitted%2 == 0
	if tuned {
		m.set("activeDeadlineSeconds", 3600).annotate(v1.OnPodFailureAnnotation, "Requeue").annotate(v1.RecoveryTimeoutAnnotation, "15")
	}
	switch script := random.IntN(10); {
	case m.form == podForm || m.form == sweepForm:
		m.succeedsAfter(fmt.Sprint(1+random.IntN(3), "s"))
	case script == 0 && tuned:
		s.reason, s.failures = v1.ReasonBackoffLimitExceeded, 2
		m.set("backoffLimit", 1).crashes(1)
	case (script < 3 && tuned) || (script > 0 && m.form.endless):
		s.reason = v1.ReasonDeadlineExceeded
		m.set("activeDeadlineSeconds", 2+random.IntN(6)).hangsFor(3600)
	case script == 0:
		s.reason = v1.ReasonNotStarted
		m.script(sandbox.NeverStart, "InvalidImageName")
	default:
		m.succeedsAfter(fmt.Sprint(1+random.IntN(6), "s"))
	}
	return m
}

// addWishes has some jobs run after another, use booked nodes, or keep together.
func (l *load) addWishes(m *manifest, s *scripted) {
	wish, annotation, first := l.random.IntN(8), pick(l.random, v1.AfterAnnotation, v1.AfterAnyAnnotation), l.anyJob(seeded(l.random.Uint64()))
	switch {
	case wish < 4 && first != nil && first.name == m.meta.Namespace && first.form != podForm && first.reason != v1.ReasonNotStarted:
		s.after = first
		m.annotate(annotation, strings.ToLower(first.form.kind)+"/"+first.object.GetName())
	case wish == 4:
		m.annotate(v1.EvictableAnnotation, "true")
	case wish == 5:
		m.annotate(v1.TopologyRequiredAnnotation, poolLabel).annotate(v1.TopologyPreferredAnnotation, corev1.LabelHostname)
	}
}
