package main

import (
	"github.com/spf13/cobra"

	"batchlifecycle.dev/batch-lifecycle/internal/install"
	"batchlifecycle.dev/batch-lifecycle/internal/manager"
	"batchlifecycle.dev/batch-lifecycle/internal/retention"
)

func runCommand(cluster *connection) *cobra.Command {
	var options manager.Options
	command := &cobra.Command{
		Use:   "run",
		Short: "Run the manager: the controllers, the admission loop and the scheduler",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			config, err := cluster.config()
			if err != nil {
				return err
			}
			return manager.Run(command.Context(), config, options)
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.Namespace, "manager-namespace", install.Name, "namespace that the manager runs in, and keeps its lease in")
	flags.BoolVar(&options.LeaderElect, "leader-elect", true, "act only while holding the lease, so that a second replica can stand by")
	flags.BoolVar(&options.CaptureLogs, "capture-logs", true, "keep the ends of a stopped attempt's logs in its Gang")
	flags.Float64Var(&options.SweepRate, "sweep-rate", retention.DefaultRate, "jobs that all RetentionPolicies together delete each second, at most")
	flags.StringVar(&options.HealthProbeAddress, "health-probe-bind-address", ":8081", `address of /healthz and /readyz; "0" turns them off`)
	flags.StringVar(&options.MetricsAddress, "metrics-bind-address", "0", `address of /metrics, served over HTTPS behind Kubernetes authentication; "0" turns it off`)
	flags.StringVar(&options.PprofAddress, "pprof-bind-address", "0", `address of Go's profiles under /debug/pprof, served with no authentication; "0" turns them off`)
	return command
}
