// Command batch-lifecycle queues, places, runs and requeues batch jobs on Kubernetes as whole gangs.
package main

import (
	"flag"
	"os"

	"github.com/spf13/cobra"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager/signals"

	"batchlifecycle.dev/batch-lifecycle/internal/install"
)

func main() {
	log.SetLogger(klog.Background())
	logging := flag.NewFlagSet("logging", flag.ContinueOnError)
	klog.InitFlags(logging)

	root := &cobra.Command{
		Use:          "batch-lifecycle",
		Short:        "Queue, place, run and requeue batch jobs as whole gangs",
		SilenceUsage: true,
	}
	root.PersistentFlags().AddGoFlag(logging.Lookup("v"))
	var cluster connection
	cluster.addFlags(root)
	root.AddCommand(runCommand(&cluster), sweepCommand(&cluster), releaseCommand(&cluster), backupCommand(&cluster), restoreCommand(&cluster),
		kindCommand(), simulateCommand(), versionCommand())

	if root.ExecuteContext(signals.SetupSignalHandler()) != nil {
		os.Exit(1)
	}
}

// connection holds the flags that say how to reach the API server.
type connection struct {
	kubeconfig string
	qps        float32
	burst      int
}

func (c *connection) addFlags(command *cobra.Command) {
	flags := command.PersistentFlags()
	flags.StringVar(&c.kubeconfig, "kubeconfig", "", "path to a kubeconfig; by default as in kubectl, or else the pod's ServiceAccount")
	flags.Float32Var(&c.qps, "kube-api-qps", 200, "requests a second to the API server, for each kind of object")
	flags.IntVar(&c.burst, "kube-api-burst", 400, "requests that may be made at once above that rate")
}

func (c *connection) config() (*rest.Config, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = c.kubeconfig
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, nil).ClientConfig()
	if err != nil {
		return nil, err
	}
	config.QPS, config.Burst = c.qps, c.burst
	// As in kube-scheduler: the API server would compress each event of each watch by itself.
	config.DisableCompression = true
	return config, nil
}

func (c *connection) client() (client.Client, error) {
	config, err := c.config()
	if err != nil {
		return nil, err
	}
	return client.New(config, client.Options{Scheme: install.Scheme()})
}
