package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"batchlifecycle.dev/batch-lifecycle/internal/install/backup"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

func backupCommand(cluster *connection) *cobra.Command {
	return &cobra.Command{
		Use: "backup", Short: "Print the Queues, the Gangs, the usage and the project's other objects, for restore to read",
		Example: "  batch-lifecycle backup >backup.json", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			c, err := cluster.client()
			if err != nil {
				return err
			}
			taken, err := backup.Take(command.Context(), c, time.Now())
			if err != nil {
				return err
			}
			return json.NewEncoder(command.OutOrStdout()).Encode(taken)
		},
	}
}

func restoreCommand(cluster *connection) *cobra.Command {
	return &cobra.Command{
		Use: "restore FILE", Short: "Create the objects of a backup, and give each Gang to the job of the same name",
		Long:    "Create the objects of a backup that the cluster lacks. Stop the manager first, and restore the namespaces and the jobs.",
		Example: "  batch-lifecycle restore backup.json", Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			saved, err := readBackup(args[0])
			if err != nil {
				return err
			}
			c, err := cluster.client()
			if err != nil {
				return err
			}
			report, err := backup.Restore(command.Context(), c, saved)
			for _, job := range report.Jobless {
				command.PrintErrf("%s does not exist, so its Gang is left out.\n", phrase.Line(job))
			}
			_, printErr := fmt.Fprintf(command.OutOrStdout(), "Created %s, and left %d as they were.\n", phrase.Count(report.Created, "object"), report.Kept)
			return errors.Join(err, printErr)
		},
	}
}

func readBackup(path string) (saved *backup.Backup, _ error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	saved = &backup.Backup{}
	// PowerShell saves a command's output as UTF-16.
	if err = json.NewDecoder(transform.NewReader(file, unicode.BOMOverride(transform.Nop))).Decode(saved); err != nil {
		err = fmt.Errorf("%s is not the output of batch-lifecycle backup: %w", path, err)
	}
	return saved, errors.Join(err, file.Close())
}
