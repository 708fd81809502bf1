package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/common/model"
	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/accounting"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// usageQuery holds the flags of the usage command.
type usageQuery struct {
	*commands
	since, until, format string
	by                   []string
}

func (c *commands) usage() *cobra.Command {
	q := &usageQuery{commands: c}
	command := &cobra.Command{
		Use: "usage", Short: "Show who has used what, and how much of it was lost to preemptions, faults and start-up",
		Long:    "Show who has used what. A pod that has ended counts within seconds, and one that runs may be up to 10 minutes behind.",
		Example: "  kubectl batch usage --since 7d\n  kubectl batch usage -A --since 2030-01 --until 2030-01 --by queue,flavor -o csv",
		Args:    cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions, RunE: c.connected(q.run),
	}
	flags := command.Flags()
	flags.BoolVarP(&c.allNamespaces, "all-namespaces", "A", false, "show the usage of every namespace, also of those that were deleted")
	flags.StringVar(&q.since, "since", "", "the first day in UTC: a date, a month, or a time ago such as 7d")
	flags.StringVar(&q.until, "until", "", "the last day in UTC, in the same forms")
	flags.StringSliceVar(&q.by, "by", []string{"queue", "user"}, "what to tell apart, of "+strings.Join(keyNames(), ", "))
	flags.StringVarP(&q.format, "output", "o", "", "csv or json, in place of a table")
	utilruntime.Must(command.RegisterFlagCompletionFunc("by", cobra.FixedCompletions(keyNames(), cobra.ShellCompDirectiveNoFileComp)))
	utilruntime.Must(command.RegisterFlagCompletionFunc("output", cobra.FixedCompletions([]string{"csv", "json"}, cobra.ShellCompDirectiveNoFileComp)))
	return command
}

func keyNames() (names []string) {
	for _, key := range accounting.Keys {
		names = append(names, string(key))
	}
	return names
}

func (q *usageQuery) run(ctx context.Context, _ []string) error {
	write := usageWriters[q.format]
	if write == nil {
		return fmt.Errorf("--output must be csv or json, not %q", q.format)
	}
	by, err := q.keys()
	if err != nil {
		return err
	}
	since, until, err := q.period(time.Now())
	if err != nil {
		return err
	}
	records, err := q.usageRecords(ctx, q.namespace)
	if err != nil {
		return err
	}
	report := accounting.Sum(records, by, since, until)
	if len(report.Rows) == 0 && q.format == "" {
		q.note("No usage found.")
		return nil
	}
	if len(report.Rows) > 0 && (report.From.Before(since) || report.Until.After(until)) {
		q.note("Old usage is kept by the month, so this is from %s to %s.", report.From.Format(time.DateOnly), report.Until.Add(-1).Format(time.DateOnly))
	}
	return write(q.Out, by, report.Rows)
}

func (q *usageQuery) keys() (by []accounting.Key, _ error) {
	for _, name := range q.by {
		key := accounting.Key(strings.ToLower(strings.TrimSpace(name)))
		if !slices.Contains(accounting.Keys, key) {
			return nil, fmt.Errorf("--by takes %s, not %q", strings.Join(keyNames(), ", "), name)
		}
		if !slices.Contains(by, key) {
			by = append(by, key)
		}
	}
	return by, nil
}

// period returns the start of the first day, and the end of the last.
func (q *usageQuery) period(now time.Time) (since, until time.Time, err error) {
	if until = gangs.Never; q.until != "" {
		if _, until, err = parseDays("until", q.until, now); err != nil {
			return since, until, err
		}
	}
	if q.since != "" {
		if since, _, err = parseDays("since", q.since, now); err == nil && !since.Before(until) {
			err = fmt.Errorf("--since %s is after --until %s", q.since, q.until)
		}
	}
	return since, until, err
}

// parseDays returns the whole days that a flag's value names.
func parseDays(flag, text string, now time.Time) (from, until time.Time, _ error) {
	if month, err := time.Parse("2006-01", text); err == nil {
		return month, month.AddDate(0, 1, 0), nil
	}
	instant, err := time.Parse(time.DateOnly, text)
	if err != nil {
		instant, err = time.Parse(time.RFC3339, text)
	}
	if ago, agoErr := model.ParseDuration(text); agoErr == nil {
		instant, err = now.Add(-time.Duration(ago)), nil
	}
	if err != nil {
		return from, until, fmt.Errorf("--%s takes a date such as 2030-01-02, a month such as 2030-01, or a time ago such as 7d, not %q", flag, text)
	}
	from = instant.UTC().Truncate(24 * time.Hour)
	return from, from.AddDate(0, 0, 1), nil
}

// usageRecords reads the cluster's records if the user may, as they outlive a namespace. Otherwise it reads the namespace's copies.
func (c *commands) usageRecords(ctx context.Context, namespace string) (records []*v1.Usage, _ error) {
	var originals v1.ClusterUsageRecordList
	var scope []client.ListOption
	if namespace != "" {
		scope = append(scope, client.MatchingFields{"usage.namespace": namespace})
	}
	err := c.client.List(ctx, &originals, scope...)
	for i := range originals.Items {
		records = append(records, &originals.Items[i].Usage)
	}
	if !apierrors.IsForbidden(err) {
		return records, err
	}
	var copies v1.UsageRecordList
	err = c.client.List(ctx, &copies, client.InNamespace(namespace))
	for i := range copies.Items {
		records = append(records, &copies.Items[i].Usage)
	}
	return records, err
}
