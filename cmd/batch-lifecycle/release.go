package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"batchlifecycle.dev/batch-lifecycle/internal/install"
	"batchlifecycle.dev/batch-lifecycle/internal/install/release"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

func releaseCommand(cluster *connection) *cobra.Command {
	var dryRun bool
	var namespace string
	command := &cobra.Command{
		Use:   "release",
		Short: "Hand every job back to its own operator, ahead of an uninstall",
		Long: `Stops the manager, turns the admission policies off, gives every job its own
limits back and removes the Gangs' finalizers. Running jobs go on. Waiting jobs
stay suspended, and are listed. It needs a cluster admin's rights.`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			c, err := cluster.client()
			if err != nil {
				return err
			}
			report, err := release.Run(command.Context(), c, namespace, dryRun)
			if err != nil && len(report.Jobs) == 0 {
				return err
			}
			return errors.Join(err, printReport(command.OutOrStdout(), report, dryRun))
		},
	}
	command.Flags().StringVar(&namespace, "manager-namespace", install.Name, "namespace of the manager's Deployment")
	command.Flags().BoolVar(&dryRun, "dry-run", false, "show what would be released, and change nothing")
	return command
}

func printReport(out io.Writer, report release.Report, dryRun bool) error {
	var text strings.Builder
	held := 0
	text.WriteString("NAMESPACE\tJOB\tSTATE\tOWN LIMITS\n")
	for _, job := range report.Jobs {
		var limits []string
		for _, field := range slices.Sorted(maps.Keys(job.Limits)) {
			limits = append(limits, fmt.Sprintf("%s=%d", field, job.Limits[field]))
		}
		fmt.Fprintf(&text, "%s\t%s/%s\t%s\t%s\n", job.Namespace, strings.ToLower(job.Kind), job.Name, job.State, strings.Join(limits, " "))
		if job.State == release.Held {
			held++
		}
	}
	verb := "Released"
	if dryRun {
		verb = "Nothing was changed. Would release"
	}
	fmt.Fprintf(&text, "\n%s %s, replacing %s that waited for the scheduler.\n", verb, phrase.Count(len(report.Jobs), "job"), phrase.Count(report.Pods, "pod"))
	if held > 0 {
		fmt.Fprintf(&text, "%d held: to start one with no queue, set its suspend to false.\n", held)
	}
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	_, err := io.WriteString(table, text.String())
	return errors.Join(err, table.Flush())
}
