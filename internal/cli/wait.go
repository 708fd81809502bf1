package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/cli/overview"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

func (c *commands) wait() *cobra.Command {
	command := c.jobCommand("wait JOB", "Follow a job through its retries, and exit with 0 if it succeeds or 1 if it fails", "  kubectl batch wait train --timeout 12h")
	timeout := command.Flags().Duration("timeout", 0, "give up after this long, with exit code 2; by default never")
	command.RunE = c.connected(func(ctx context.Context, args []string) error {
		if *timeout > 0 {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, *timeout)
			defer cancel()
		}
		err := c.awaitEnd(ctx, args[0])
		if errors.Is(ctx.Err(), context.DeadlineExceeded) && err != nil && !errors.Is(err, errJobFailed) {
			return fmt.Errorf("%s did not end within %s", args[0], *timeout)
		}
		return err
	})
	return command
}

// awaitEnd waits for a job to end. It keeps waiting while the manager is down, and if the Gang is deleted and created again.
func (c *commands) awaitEnd(ctx context.Context, job string) error {
	var told string
	tell := func(news, line string) {
		if news != told {
			c.say("%s %s", time.Now().Format(time.TimeOnly), line)
		}
		told = news
	}
	var followed types.UID
	for ctx.Err() == nil {
		gang, err := c.find(ctx, job)
		switch {
		case followed != "" && (errors.Is(err, errNoJob) || (err == nil && gang.Spec.Job.UID != followed)):
			tell("deleted", job+" was deleted")
			return errJobFailed
		case errors.Is(err, errNoGangYet):
			tell(err.Error(), err.Error())
			continue
		case err != nil:
			return err
		}
		followed = gang.Spec.Job.UID
		if gang, err = c.untilEndedOrGone(ctx, gang, tell); err != nil {
			return err
		}
		switch gang.Status.Phase {
		case v1.GangSucceeded:
			return nil
		case v1.GangFailed:
			return errJobFailed
		}
	}
	return ctx.Err()
}

// untilEndedOrGone watches a Gang until it ends or is deleted, and returns its last state.
func (c *commands) untilEndedOrGone(ctx context.Context, gang *v1.Gang, tell func(news, line string)) (*v1.Gang, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	last, over := make(chan *v1.Gang, 1), false
	feed, err := c.follow(ctx, &v1.Gang{}, &v1.GangList{}, func(object client.Object, gone bool) {
		if gang := object.(*v1.Gang); !over {
			tell(progress(gang))
			if over = gone || gangs.Ended(gang); over {
				last <- gang
			}
		}
	}, client.InNamespace(gang.Namespace), client.MatchingFields{"metadata.name": gang.Name})
	if err != nil {
		return nil, err
	}
	if len(feed.List()) == 0 && len(last) == 0 {
		return gang, nil
	}
	select {
	case gang = <-last:
		return gang, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// progress returns a line that describes a gang's state, and in news the part whose change is worth printing. news leaves out the
// message and the estimated start, whose numbers change whenever other jobs do.
func progress(gang *v1.Gang) (news, line string) {
	status := &gang.Status
	line = fmt.Sprintf("%s (%s): %s", status.Phase, status.Reason, status.Message)
	if status.Outlook.Position > 0 {
		line += fmt.Sprintf("; position %d", status.Outlook.Position)
	}
	if start := cmp.Or(status.Outlook.LikelyStart, status.Outlook.EstimatedStart); start != nil {
		line += "; likely starts " + overview.Until(start, time.Now())
	}
	return fmt.Sprintln(status.Phase, status.Reason, status.Attempts, status.Failures, status.Outlook.Position), line
}
