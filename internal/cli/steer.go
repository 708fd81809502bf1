package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/cli/overview"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// maxDeadline is the longest deadline that an annotation can hold.
const maxDeadline = 999_999_999 * time.Second

// order is an annotation to put on a job, with the message to print afterwards. An empty value removes the annotation.
type order struct{ key, value, done string }

// steer returns a command's function that annotates an unfinished job.
func (c *commands) steer(decide func(gang *v1.Gang, annotations map[string]string, args []string) (order, error)) func(*cobra.Command, []string) error {
	return c.connected(func(ctx context.Context, args []string) error {
		gang, err := c.find(ctx, args[0])
		if err != nil {
			return err
		}
		name, reference := overview.JobName(gang), gang.Spec.Job
		if gangs.Ended(gang) {
			return fmt.Errorf("%s has ended: %s", name, gang.Status.Message)
		}
		if gang.Status.Memory.Inherited {
			return fmt.Errorf("%s was started by another controller, and runs to its end undisturbed", name)
		}
		job := &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: reference.APIVersion, Kind: reference.Kind}}
		if err := c.client.Get(ctx, client.ObjectKey{Namespace: gang.Namespace, Name: reference.Name}, job); err != nil {
			return err
		}
		o, err := decide(gang, job.Annotations, args[1:])
		if err != nil {
			return fmt.Errorf("%s %w", name, err)
		}
		if err := c.annotate(ctx, job, reference.UID, o); err != nil {
			return err
		}
		c.say("%s %s", name, o.done)
		return nil
	})
}

// annotate patches a job's annotation. The patch names the UID, so that a newer job of the same name is left alone.
func (c *commands) annotate(ctx context.Context, job client.Object, uid types.UID, o order) error {
	var value *string
	if o.value != "" {
		value = &o.value
	}
	patch, err := json.Marshal(map[string]any{"metadata": map[string]any{"uid": uid, "annotations": map[string]*string{o.key: value}}})
	if err != nil {
		return err
	}
	return c.client.Patch(ctx, job, client.RawPatch(types.MergePatchType, patch))
}

var errUnresumable = errors.New("could not start again: it has pods that no controller would create again, or no completions and a pod that has succeeded")

func (c *commands) pause() *cobra.Command {
	command := c.jobCommand("pause JOB", "Stop a job and keep it out of line. This costs no retry")
	command.RunE = c.steer(func(gang *v1.Gang, _ map[string]string, _ []string) (order, error) {
		if gang.Spec.Unresumable {
			return order{}, errUnresumable
		}
		return order{v1.PausedAnnotation, "true", "paused"}, nil
	})
	return command
}

func (c *commands) resume() *cobra.Command {
	command := c.jobCommand("resume JOB", "Put a paused job back in line, at the place that it had")
	command.RunE = c.steer(func(gang *v1.Gang, annotations map[string]string, _ []string) (order, error) {
		if annotations[v1.PausedAnnotation] == "true" && annotations[v1.OwnSuspendAnnotation] == "true" {
			return order{v1.PausedAnnotation, "", "is still paused by its suspend field; resume it once more to lift that too"}, nil
		}
		if annotations[v1.PausedAnnotation] == "true" {
			return order{v1.PausedAnnotation, "", "resumed"}, nil
		}
		if annotations[v1.OwnSuspendAnnotation] == "true" {
			return order{v1.OwnSuspendAnnotation, "", "resumed"}, nil
		}
		if gang.Status.Phase == v1.GangPaused && gang.Spec.Job.Kind == "AppWrapper" {
			return order{}, errors.New("is held by its spec.suspend; set that to false")
		}
		return order{v1.PausedAnnotation, "", "was not paused"}, nil
	})
	return command
}

func (c *commands) requeue() *cobra.Command {
	command := c.jobCommand("requeue JOB", "Stop a job's attempt and start another. This costs no retry")
	command.RunE = c.steer(func(gang *v1.Gang, _ map[string]string, _ []string) (order, error) {
		if !gangs.Active(gang) {
			return order{}, fmt.Errorf("has no attempt to stop: it is %s", gang.Status.Phase)
		}
		if gang.Spec.Unresumable {
			return order{}, errUnresumable
		}
		return order{v1.RequeueAnnotation, fmt.Sprint(gang.Status.Attempts), "requeued"}, nil
	})
	return command
}

func (c *commands) extend() *cobra.Command {
	command := c.jobCommand("extend JOB DURATION", "Add to a job's deadline, such as 90m or 2h")
	command.Args = takes(2)
	command.RunE = c.steer(func(gang *v1.Gang, annotations map[string]string, args []string) (order, error) {
		more, err := time.ParseDuration(args[0])
		if err != nil || more < time.Second {
			return order{}, fmt.Errorf("can't be extended by %q; write a second or more, as in 90m or 2h", args[0])
		}
		return extension(gang, annotations, more.Truncate(time.Second))
	})
	return command
}

func extension(gang *v1.Gang, annotations map[string]string, more time.Duration) (order, error) {
	limits := &gang.Status.Limits
	if limits.ActiveDeadlineSeconds == nil {
		return order{}, errors.New("has no deadline")
	}
	if stop := gang.Status.Memory.Stop; stop != nil && stop.Next != v1.GangQueued {
		return order{}, errors.New("is ending: " + stop.Message)
	}
	key := v1.ActiveDeadlineAnnotation
	if limits.ActiveDeadlineSeconds.Source == v1.FromJob {
		key = v1.OwnActiveDeadlineAnnotation
	}
	// Read the annotation too, because the Gang may not yet show an extension that was made a moment ago.
	written, _ := time.ParseDuration(annotations[key] + "s")
	present, ceiling := max(written, time.Duration(limits.ActiveDeadlineSeconds.Value)*time.Second), maxDeadline
	if limits.MaxActiveDeadlineSeconds != nil {
		ceiling = min(ceiling, time.Duration(limits.MaxActiveDeadlineSeconds.Value)*time.Second)
	}
	if more > ceiling-present {
		return order{}, fmt.Errorf("has a deadline of %s, and queue %s allows at most %s", min(present, ceiling), gang.Spec.Queue, ceiling)
	}
	deadline := present + more
	done := fmt.Sprintf("extended: its deadline is %s, of which %s is left", deadline, deadline-gangs.RunTime(gang, time.Now()))
	if len(gang.Status.Memory.Passed) > 0 {
		done += "; a waiting job's booking counts on the old deadline, so past that it is requeued if that job needs its room"
	}
	return order{key, fmt.Sprint(int64(deadline / time.Second)), done}, nil
}
