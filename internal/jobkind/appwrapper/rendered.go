package appwrapper

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/adapter"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// A TrainJob has no pod templates until its operator has rendered them. So a waiting wrapper creates its TrainJob suspended, and the
// attempt resumes it. A stop deletes it like any other component.

// unrendered reports whether the component's pod templates are yet to be rendered.
func (c *component) unrendered() bool {
	return c.rendered && (c.job == nil || c.job.State().Unrendered)
}

// awaitsStart reports whether the component was created for the next attempt, which has not resumed it yet.
func (c *component) awaitsStart() bool {
	return c.rendered && c.exists() && gangs.AttemptOf(c.live) == 0
}

func (c *component) planRendered(taken map[string]bool) error {
	if c.unrendered() {
		return nil
	}
	if err := c.inferPodTemplates(c.job); err != nil {
		c.podTemplates = nil
		return err
	}
	c.nameTemplates(taken)
	return nil
}

// startRendered resumes the components that were created suspended.
func (w *wrapper) startRendered(ctx context.Context, c client.Client, marks adapter.Marks) error {
	for _, part := range w.components {
		job, rendered := part.job.(adapter.Rendered)
		if !rendered || !part.awaitsStart() {
			continue
		}
		err := job.Start(ctx, c, marks.Attempt, func(template *metav1.ObjectMeta, role string) {
			w.label(part, template)
			for _, s := range part.podTemplates {
				if s.role == role {
					marks.Apply(template, s.Name)
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}
