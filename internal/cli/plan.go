package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/rand"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/cli-runtime/pkg/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/cli/overview"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/spelling"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

func (c *commands) plan() *cobra.Command {
	command := &cobra.Command{
		Use: "plan -f FILE", Short: "Ask whether a job would start now, when otherwise, and what it would evict",
		Long:    "Ask the manager's planner about each job in a manifest, by itself. Nothing runs or is evicted.",
		Example: "  kubectl batch plan -f job.yaml", Args: cobra.NoArgs, PreRun: func(*cobra.Command, []string) { c.submits = true },
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	files := command.Flags().StringSliceP("filename", "f", nil, "the manifest, or - for standard input")
	utilruntime.Must(command.MarkFlagRequired("filename"))
	output := addOutputFlag(command)
	command.RunE = c.connected(func(ctx context.Context, _ []string) error {
		jobs, err := c.readJobs(ctx, *files)
		if err != nil {
			return err
		}
		// An error for one job doesn't keep the other jobs from being planned.
		var trouble error
		for _, job := range jobs {
			if err := c.planOne(ctx, job, output); ctx.Err() != nil {
				return ctx.Err()
			} else if trouble == nil {
				trouble = err
			} else if err != nil {
				c.note("error: %v", err)
			}
		}
		return trouble
	})
	return command
}

func (c *commands) planOne(ctx context.Context, job *unstructured.Unstructured, output *output) error {
	name := strings.ToLower(job.GetKind()) + "/" + job.GetName() + job.GetGenerateName()
	switch request, err := c.askAbout(ctx, job); {
	case err != nil:
		return err
	case request.Status.Reason == v1.ReasonInvalidJob:
		return fmt.Errorf("%s: %s", name, request.Status.Message)
	case output.printer != nil:
		return c.print(output, request)
	default:
		return c.tellPlan(ctx, name, request)
	}
}

// readJobs returns the jobs in the manifests, and skips all other objects.
func (c *commands) readJobs(ctx context.Context, files []string) (jobs []*unstructured.Unstructured, err error) {
	infos, err := resource.NewLocalBuilder().Unstructured().FilenameParam(false, &resource.FilenameOptions{Filenames: files}).Flatten().Do().Infos()
	if err != nil {
		return nil, err
	}
	kinds, err := c.queuedKinds(ctx)
	if err != nil {
		return nil, err
	}
	var others []schema.GroupKind
	for _, info := range infos {
		job := info.Object.(*unstructured.Unstructured)
		switch kind := job.GroupVersionKind().GroupKind(); {
		case !slices.Contains(kinds, kind):
			others = append(others, kind)
			continue
		case job.GetNamespace() == "":
			job.SetNamespace(c.namespace)
		case c.namespaceIsFlag && job.GetNamespace() != c.namespace:
			return nil, fmt.Errorf("%s is in namespace %s, and --namespace says %s", job.GetName(), job.GetNamespace(), c.namespace)
		}
		jobs = append(jobs, job)
	}
	if len(jobs) == 0 {
		return nil, fmt.Errorf("%s holds no kind of job that can be queued%s", strings.Join(files, ", "), suggestKind(others, kinds))
	}
	return jobs, nil
}

// suggestKind names the kinds that were found, and the queued kind that is most like the first of them.
func suggestKind(found, queued []schema.GroupKind) string {
	if len(found) == 0 {
		return ""
	}
	names := func(kinds []schema.GroupKind) (names []string) {
		for _, kind := range kinds {
			names = append(names, kind.String())
		}
		return slices.Compact(names)
	}
	return fmt.Sprintf(": it has %s; the nearest to %s that this cluster queues is %s", strings.Join(names(found), ", "), found[0], spelling.Nearest(found[0].String(), names(queued)))
}

// askAbout returns the answered PlanRequest for a job.
func (c *commands) askAbout(ctx context.Context, job *unstructured.Unstructured) (*v1.PlanRequest, error) {
	if err := c.submitDry(ctx, job); err != nil {
		return nil, err
	}
	return c.ask(ctx, job.GetNamespace(), v1.PlanRequestSpec{Job: runtime.RawExtension{Object: job}})
}

// ask creates a PlanRequest, waits for the answer, and deletes the request. It returns the answered request.
func (c *commands) ask(ctx context.Context, namespace string, spec v1.PlanRequestSpec) (_ *v1.PlanRequest, err error) {
	// Choosing the name here lets the request be deleted even if the reply to its creation is lost.
	request := &v1.PlanRequest{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "plan-" + rand.String(12)}, Spec: spec}
	key := client.ObjectKeyFromObject(request)
	lasting, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*managerPatience)
	defer cancel()
	defer func() {
		// If this fails, the manager deletes the request later.
		_ = c.client.Delete(lasting, &v1.PlanRequest{ObjectMeta: metav1.ObjectMeta{Namespace: key.Namespace, Name: key.Name}})
	}()
	if err := c.client.Create(lasting, request); err != nil {
		return nil, err
	}
	err = wait.PollUntilContextTimeout(ctx, pollInterval, 2*managerPatience, false, func(ctx context.Context) (bool, error) {
		err := c.client.Get(ctx, key, request)
		return request.Status.Reason != "", err
	})
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("the manager did not answer within %s; check that it runs", 2*managerPatience)
	}
	return request, err
}

// submitDry creates a job in a dry run. That gives the job its defaults and its namespace's default queue, and shows whether the API
// server would refuse the job.
func (c *commands) submitDry(ctx context.Context, job *unstructured.Unstructured) error {
	job.SetResourceVersion("")
	options := []client.CreateOption{client.DryRunAll, client.FieldValidation(metav1.FieldValidationStrict)}
	err := c.client.Create(ctx, job, options...)
	if apierrors.IsAlreadyExists(err) {
		job.SetName("plan-" + rand.String(5))
		err = c.client.Create(ctx, job, options...)
	}
	job.SetManagedFields(nil)
	return err
}

func (c *commands) tellPlan(ctx context.Context, job string, request *v1.PlanRequest) error {
	plan, t := &request.Status, newTable(c.Out)
	switch {
	case plan.Reason == v1.ReasonAdmitted:
		c.say("%s would start now.", job)
	case plan.Reason == v1.ReasonPreempting && len(plan.Victims) == 0:
		c.say("%s would start once the gangs in its way, which are stopping already, have gone.", job)
	case plan.Reason == v1.ReasonPreempting:
		c.say("%s would evict %s, and start once the gangs in its way have stopped.", job, phrase.Count(len(plan.Victims), "job"))
	default:
		c.say("%s would wait (%s).", job, plan.Reason)
	}
	t.row(cells("Queue:", plan.Queue)...)
	if plan.Message != "" {
		t.row(cells("Why:", plan.Message)...)
	}
	if plan.Position > 0 {
		t.row(cells("Position:", plan.Position)...)
		for _, fact := range overview.Starts(v1.Outlook{Position: plan.Position, LikelyStart: plan.LikelyStart, EstimatedStart: plan.EstimatedStart}, time.Now()) {
			t.row(cells(fact.Label+":", fact.Text)...)
		}
	}
	if room := plan.Placement; room != nil {
		t.row(cells("Place:", fmt.Sprintf("%s on %s: %s", phrase.Count(len(gangs.Assignments(room)), "pod"), phrase.Count(len(room.Nodes), "node"), overview.Nodes(room.Nodes)))...)
	}
	if len(plan.Flavors) > 0 {
		t.row(cells("Hardware:", phrase.Flavors(plan.Flavors))...)
	}
	names := c.nameVictims(ctx, request)
	for _, victim := range plan.Victims {
		t.row(cells("Evicts:", fmt.Sprintf("%s, of queue %s: %s that would lose %s of work",
			names[victim.UID], victim.Queue, phrase.Count(victim.Pods, "pod"), phrase.Seconds(victim.UnsavedSeconds)))...)
	}
	return t.flush()
}

// nameVictims returns a name for each victim, by UID. A victim whose Gang the user may not read gets a placeholder.
func (c *commands) nameVictims(ctx context.Context, request *v1.PlanRequest) map[types.UID]string {
	names := map[types.UID]string{}
	for _, victim := range request.Status.Victims {
		names[victim.UID] = "a job that you can't see"
	}
	var visible v1.GangList
	if len(names) > 0 && c.client.List(ctx, &visible) != nil {
		// If this fails too, the victims keep their placeholders.
		_ = c.client.List(ctx, &visible, client.InNamespace(request.Namespace))
	}
	for i, gang := range visible.Items {
		names[gang.UID] = overview.JobName(&visible.Items[i]) + " in namespace " + gang.Namespace
	}
	return names
}
