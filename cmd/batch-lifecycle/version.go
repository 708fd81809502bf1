package main

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"batchlifecycle.dev/batch-lifecycle/internal/install"
)

// version is set by the Makefile.
var version = "dev"

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			_, err := fmt.Fprintf(command.OutOrStdout(), "batch-lifecycle %s, for Kubernetes %s and later (%s %s/%s)\n",
				version, install.OldestKubernetes, runtime.Version(), runtime.GOOS, runtime.GOARCH)
			return err
		},
	}
}
