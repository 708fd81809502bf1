package cli

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/duration"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/cli/overview"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// listing is one run of the list command.
type listing struct {
	*commands
	output      *output
	table       table
	queue       string
	watch, mine bool
	// submitter is the user's name, with --mine.
	submitter string
	// shown holds what was last printed for each gang, without the columns that change as time passes.
	shown map[types.UID]string
}

func (c *commands) list() *cobra.Command {
	l := &listing{commands: c, table: newTable(c.Out), shown: map[types.UID]string{}}
	command := &cobra.Command{
		Use: "list", Aliases: []string{"ls"}, Short: "List jobs: those that run, then each queue's line, then those that have ended",
		Example: "  kubectl batch list --mine\n  kubectl batch list -A --queue research --watch",
		Args:    cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions, RunE: c.connected(l.run),
	}
	l.output = addOutputFlag(command)
	c.addAllNamespacesFlag(command)
	command.Flags().StringVarP(&l.queue, "queue", "q", "", "list only the jobs that name this queue")
	command.Flags().BoolVarP(&l.watch, "watch", "w", false, "after the list, print each job that changes")
	command.Flags().BoolVar(&l.mine, "mine", false, "list only the jobs that you have submitted")
	utilruntime.Must(command.RegisterFlagCompletionFunc("queue", c.completeQueues))
	return command
}

func (l *listing) run(ctx context.Context, _ []string) error {
	scope := []client.ListOption{client.InNamespace(l.namespace)}
	if l.queue != "" {
		scope = append(scope, client.MatchingFields{"spec.queue": l.queue})
	}
	if l.mine {
		me, err := l.whoAmI(ctx)
		if l.submitter = me.Username; err != nil {
			return err
		}
	}
	var list v1.GangList
	if err := l.client.List(ctx, &list, scope...); err != nil {
		return err
	}
	list.Items = slices.DeleteFunc(list.Items, func(gang v1.Gang) bool { return l.hides(&gang) })
	slices.SortFunc(list.Items, func(a, b v1.Gang) int { return overview.Compare(&a, &b) })
	switch {
	case l.output.printer != nil && !l.watch:
		return l.print(l.output, &list)
	case len(list.Items) == 0 && !l.watch && l.allNamespaces:
		l.note("No jobs found.")
		return nil
	case len(list.Items) == 0 && !l.watch:
		l.note("No jobs found in namespace %s.", l.namespace)
		return nil
	case l.output.printer == nil:
		l.row(cells("NAMESPACE", "JOB", "QUEUE", "PHASE", "REASON", "PODS", "NEEDS", "POSITION", "START", "LIKELY", "RUNTIME", "AGE"),
			cells("PRIORITY", "ATTEMPTS", "FAILURES", "SUBMITTER", "MESSAGE"))
	}
	for i := range list.Items {
		if err := l.show(&list.Items[i], false); err != nil {
			return err
		}
	}
	if err := l.table.flush(); err != nil || !l.watch {
		return err
	}
	return l.showChanges(ctx, scope)
}

func (l *listing) showChanges(ctx context.Context, scope []client.ListOption) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	_, err := l.follow(ctx, &v1.Gang{}, &v1.GangList{}, func(gang client.Object, gone bool) {
		err := l.show(gang.(*v1.Gang), gone)
		if err == nil {
			err = l.table.flush()
		}
		if err != nil {
			stop(err)
		}
	}, scope...)
	if err != nil {
		return err
	}
	<-ctx.Done()
	return context.Cause(ctx)
}

func (l *listing) hides(gang *v1.Gang) bool { return l.mine && gang.Spec.Submitter != l.submitter }

// show prints a gang, unless that would repeat its last line.
func (l *listing) show(gang *v1.Gang, gone bool) error {
	status := &gang.Status
	news := fmt.Sprintln(status.Phase, status.Reason, status.Attempts, status.Failures, status.Outlook.Position, status.Outlook.LikelyStart, status.Outlook.EstimatedStart)
	if l.output.printer != nil {
		news = gang.ResourceVersion
	} else if l.output.wide() {
		news += status.Message
	}
	repeats := l.shown[gang.UID] == news
	if l.shown[gang.UID] = news; gone {
		delete(l.shown, gang.UID)
	}
	if repeats || l.hides(gang) {
		return nil
	}
	if l.output.printer != nil {
		return l.print(l.output, gang)
	}

	now, position := time.Now(), ""
	if status.Outlook.Position > 0 {
		position = fmt.Sprint(status.Outlook.Position)
	}
	l.row(cells(gang.Namespace, overview.JobName(gang), gang.Spec.Queue, status.Phase, status.Reason, gangs.Size(gang), overview.Needs(gang), position,
		overview.Until(status.Outlook.EstimatedStart, now), overview.Until(status.Outlook.LikelyStart, now),
		overview.Ran(gang, now), duration.HumanDuration(max(0, now.Sub(gang.Spec.QueuedAt.Time)))),
		cells(gang.Spec.Priority, status.Attempts, status.Failures, gang.Spec.Submitter, status.Message))
	return nil
}

// row prints one row. The first cell is the namespace, which is shown only with -A.
func (l *listing) row(always, wide []string) {
	if !l.allNamespaces {
		always = always[1:]
	}
	if l.output.wide() {
		always = append(always, wide...)
	}
	l.table.row(always...)
}
