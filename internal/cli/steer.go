package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/cli/overview"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// order is an annotation to put on a job, with the message to print afterwards. An empty value removes the annotation.
type order struct {
	key, value, done string
	// confirm, if set, waits for the manager's answer, and returns the message. If it fails, the annotation is put back.
	confirm func(context.Context) (done string, _ error)
}

// steering is a command that annotates unfinished jobs, which are named or picked by a selector.
type steering struct {
	verb, short, example string
	// operand names the argument that follows the jobs, if there is one.
	operand string
	decide  func(gang *v1.Gang, annotations map[string]string, operand string) (order, error)
}

func (c *commands) steer(s steering) *cobra.Command {
	command := &cobra.Command{Use: s.verb + " (JOB... | -l SELECTOR)", Short: s.short, Example: s.example, ValidArgsFunction: c.completeJobs}
	selector := command.Flags().StringP("selector", "l", "", "pick the jobs that have not ended by their labels, as in kubectl get")
	operands := 0
	if s.operand != "" {
		command.Use, operands = command.Use+" "+s.operand, 1
	}
	command.Args = func(command *cobra.Command, args []string) error {
		if len(args) < operands || (len(args) > operands) == (*selector != "") {
			return misuse(command)
		}
		return nil
	}
	command.RunE = c.connected(func(ctx context.Context, args []string) error {
		var operand string
		if operands > 0 {
			args, operand = args[:len(args)-1], args[len(args)-1]
		}
		picked, failure := c.pick(ctx, args, *selector)
		for _, gang := range picked {
			if err := c.steerOne(ctx, gang, s, operand); ctx.Err() != nil {
				return ctx.Err()
			} else if err != nil {
				failure = c.report(err)
			}
		}
		return failure
	})
	return command
}

// report prints the error of one job, so that the command can go on with the others.
func (c *commands) report(err error) error {
	c.note("error: %v", err)
	return exitCode(exitTrouble)
}

// pick returns the Gangs of the jobs that are named, or else of those that match a selector. It reports each name that it can't find.
func (c *commands) pick(ctx context.Context, names []string, selector string) (picked []*v1.Gang, failure error) {
	if selector != "" {
		return c.pickByLabels(ctx, selector)
	}
	for _, name := range names {
		if gang, err := c.find(ctx, name); ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			failure = c.report(err)
		} else if !slices.ContainsFunc(picked, func(other *v1.Gang) bool { return other.UID == gang.UID }) {
			picked = append(picked, gang)
		}
	}
	return picked, failure
}

func (c *commands) pickByLabels(ctx context.Context, written string) (picked []*v1.Gang, failure error) {
	selector, err := labels.Parse(written)
	if err != nil {
		return nil, fmt.Errorf("--selector: %w", err)
	} else if selector.Empty() {
		return nil, errors.New("--selector names no label")
	}
	// The jobs are read first, so that a job which has just been submitted is not passed over for lack of a Gang.
	jobs, err := c.listJobs(ctx, selector)
	if err != nil {
		return nil, err
	}
	var list v1.GangList
	if err := c.client.List(ctx, &list, client.InNamespace(c.namespace)); err != nil {
		return nil, err
	}
	slices.SortFunc(list.Items, func(a, b v1.Gang) int { return overview.Compare(&a, &b) })
	// Those that wait go first. Otherwise each would start in the room of the one that was stopped before it.
	for i := range slices.Backward(list.Items) {
		if gang := &list.Items[i]; jobs[gang.Spec.Job.UID] != "" && !gangs.Ended(gang) {
			picked = append(picked, gang)
		}
		delete(jobs, list.Items[i].Spec.Job.UID)
	}
	var noGangYet bool
	for _, name := range slices.Sorted(maps.Values(jobs)) {
		if noGangYet { // The manager is behind, and each job would take as long to say so.
			failure = c.report(fmt.Errorf("%s %w", name, errNoGangYet))
		} else if gang, err := c.find(ctx, name); err == nil {
			picked = append(picked, gang)
		} else if !errors.Is(err, errNoJob) && !errors.Is(err, errGangDeleted) {
			failure, noGangYet = c.report(err), errors.Is(err, errNoGangYet)
		}
	}
	if len(picked) == 0 && failure == nil {
		return nil, fmt.Errorf("no job in namespace %s that has not ended matches %s", c.namespace, selector)
	}
	return picked, failure
}

// listJobs maps the UID of each queued job that matches a selector to its kind and name. It leaves out the kinds that the user may not list.
func (c *commands) listJobs(ctx context.Context, selector labels.Selector) (map[types.UID]string, error) {
	kinds, err := c.queuedKinds(ctx)
	if err != nil {
		return nil, err
	}
	jobs := map[types.UID]string{}
	for _, kind := range kinds {
		list := &metav1.PartialObjectMetadataList{}
		mapping, err := c.client.RESTMapper().RESTMapping(kind)
		if err == nil {
			list.SetGroupVersionKind(mapping.GroupVersionKind)
			err = c.client.List(ctx, list, client.InNamespace(c.namespace), client.MatchingLabelsSelector{Selector: selector})
		}
		if err != nil && !meta.IsNoMatchError(err) && !apierrors.IsForbidden(err) {
			return nil, err
		}
		for _, job := range list.Items {
			if _, held := job.Annotations[v1.OwnBackoffLimitAnnotation]; held && job.Labels[v1.QueueLabel] != "" {
				jobs[job.UID] = kind.String() + "/" + job.Name
			}
		}
	}
	return jobs, nil
}

func (c *commands) steerOne(ctx context.Context, gang *v1.Gang, s steering, operand string) error {
	name, job := overview.JobName(gang), jobOf(gang)
	if gangs.Ended(gang) {
		return fmt.Errorf("%s has ended: %s", name, gang.Status.Message)
	}
	if gang.Status.Memory.Inherited {
		return fmt.Errorf("%s was started by another controller, and runs to its end undisturbed", name)
	}
	if err := c.client.Get(ctx, client.ObjectKeyFromObject(job), job); err != nil {
		return err
	}
	o, err := s.decide(gang, job.Annotations, operand)
	if err != nil {
		return fmt.Errorf("%s %w", name, err)
	}
	before := job.Annotations[o.key]
	if err := c.annotate(ctx, jobOf(gang), o.key, o.value); err != nil {
		return err
	}
	if o.confirm != nil {
		if o.done, err = o.confirm(ctx); err != nil {
			return errors.Join(fmt.Errorf("%s %w", name, err), c.annotate(context.WithoutCancel(ctx), jobOf(gang), o.key, before))
		}
	}
	c.say("%s %s", name, o.done)
	return nil
}

func jobOf(gang *v1.Gang) *metav1.PartialObjectMetadata {
	return &metav1.PartialObjectMetadata{
		TypeMeta:   metav1.TypeMeta{APIVersion: gang.Spec.Job.APIVersion, Kind: gang.Spec.Job.Kind},
		ObjectMeta: metav1.ObjectMeta{Namespace: gang.Namespace, Name: gang.Spec.Job.Name, UID: gang.Spec.Job.UID},
	}
}

// annotate patches a job's annotation. The patch names the UID, so that a newer job of the same name is left alone.
func (c *commands) annotate(ctx context.Context, job client.Object, key, value string) error {
	annotations := map[string]*string{key: nil}
	if value != "" {
		annotations[key] = &value
	}
	patch, err := json.Marshal(map[string]any{"metadata": map[string]any{"uid": job.GetUID(), "annotations": annotations}})
	if err != nil {
		return err
	}
	return c.client.Patch(ctx, job, client.RawPatch(types.MergePatchType, patch))
}
