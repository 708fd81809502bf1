package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/time/rate"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/clock"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/retention"
)

const progressInterval = 5 * time.Second

type sweepOptions struct {
	rule                        retention.Rule
	kinds                       []string
	selector, namespaceSelector string
	output                      string
	rate                        float64
}

func sweepCommand(cluster *connection) *cobra.Command {
	var o sweepOptions
	command := &cobra.Command{
		Use:   "sweep --kind KIND --max-age AGE",
		Short: "Delete old jobs with their pods, once",
		Long: `Makes one pass by the rules of a RetentionPolicy, in every namespace unless one
is named. It needs none of batch-lifecycle's CRDs. It exits with 1 if a job that
was due could not be deleted.`,
		Example: "  batch-lifecycle sweep --kind MPIJob --max-age 168h --dry-run",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := o.complete(); err != nil {
				return err
			}
			config, err := cluster.config()
			if err != nil {
				return err
			}
			sweeper, err := retention.NewSweeper(config, clock.RealClock{}, o.rate)
			if err != nil {
				return err
			}
			return o.sweep(command.Context(), sweeper, command.OutOrStdout(), command.ErrOrStderr())
		},
	}
	flags := command.Flags()
	flags.StringSliceVar(&o.kinds, "kind", nil, "kinds to sweep, each as Kind or Kind.group")
	flags.Func("max-age", "delete finished jobs this `long` after their creation, such as 168h", ageFlag(&o.rule.MaxAge))
	flags.Func("ttl-after-finished", "delete jobs this `long` after their end", ageFlag(&o.rule.AfterFinished))
	flags.Func("ttl-after-failed", "delete failed jobs this `long` after their end, in place of --ttl-after-finished", ageFlag(&o.rule.AfterFailed))
	flags.BoolVar(&o.rule.IncludeUnfinished, "include-unfinished", false, "let --max-age delete jobs that still wait or run")
	flags.BoolVar(&o.rule.DryRun, "dry-run", false, "list what is due, and delete nothing")
	flags.StringVarP(&o.rule.Namespace, "namespace", "n", "", "sweep this namespace alone")
	flags.StringVar(&o.namespaceSelector, "namespace-selector", "", "label selector for the namespaces")
	flags.StringVarP(&o.selector, "selector", "l", "", "label selector for the jobs")
	flags.StringVarP(&o.output, "output", "o", "table", "table or json")
	flags.Float64Var(&o.rate, "rate", retention.DefaultRate, "jobs to delete each second, at most")
	command.MarkFlagsOneRequired("kind")
	command.MarkFlagsOneRequired("max-age", "ttl-after-finished", "ttl-after-failed")
	return command
}

func ageFlag(age **time.Duration) func(string) error {
	return func(text string) error {
		parsed, err := time.ParseDuration(text)
		if err != nil || parsed < 0 {
			return errors.New("write it in hours, minutes or seconds, such as 168h for a week")
		}
		*age = &parsed
		return nil
	}
}

func (o *sweepOptions) complete() (err error) {
	if o.rule.Jobs, err = labels.Parse(o.selector); err != nil {
		return fmt.Errorf("--selector: %w", err)
	}
	if o.rule.Namespaces, err = labels.Parse(o.namespaceSelector); err != nil {
		return fmt.Errorf("--namespace-selector: %w", err)
	}
	switch {
	case len(o.kinds) == 0:
		return errors.New("--kind names no kind")
	case o.rule.IncludeUnfinished && o.rule.MaxAge == nil:
		return errors.New("--include-unfinished needs --max-age")
	case o.output != "table" && o.output != "json":
		return fmt.Errorf("--output is table or json, not %q", o.output)
	default:
		return nil
	}
}

func (o *sweepOptions) sweep(ctx context.Context, sweeper *retention.Sweeper, stdout, stderr io.Writer) error {
	kinds, err := sweeper.Resolve(o.kinds)
	if err != nil {
		return err
	}
	run, seen, printer := &v1.SweepRun{StartedAt: metav1.Now()}, 0, newSweepPrinter(o.output, stdout)
	progress := rate.Sometimes{Interval: progressInterval}
	progress.Do(func() {})
	tell := func() { _, _ = fmt.Fprintf(stderr, "So far: %s\n", summarize(run, seen)) }
	observer := retention.Observer{
		Swept: func(job v1.SweptJob) {
			retention.Tally(run, job)
			printer.job(job)
			progress.Do(tell)
		},
		Page: func(jobs int) {
			seen += jobs
			printer.flush()
			progress.Do(tell)
		},
	}
	var failures []error
	for _, kind := range kinds {
		_, err := sweeper.Sweep(ctx, &o.rule, kind, observer)
		failures = append(failures, err)
	}
	if run.Refused > 0 {
		failures = append(failures, fmt.Errorf("%s could not be deleted", phrase.Count(run.Refused, "job")))
	}
	return errors.Join(append(failures, printer.finish(run, seen))...)
}
