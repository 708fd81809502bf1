// Command demo plays a short story on a sandbox, and narrates it from the jobs' Events.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

const (
	nodes       = 4
	gpusPerNode = 8
)

func main() {
	stay := flag.Bool("stay", false, "keep the sandbox up after the story, for your own jobs")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	err := run(ctx, *stay)
	interrupted := ctx.Err() != nil
	stop()
	if err != nil && !interrupted {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, stay bool) (err error) {
	fmt.Printf("Starting Kubernetes on loopback, with mpi-operator and %d simulated nodes of %d GPUs.\n", nodes, gpusPerNode)
	box, err := sandbox.Start(ctx, sandbox.Options{})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, box.Stop()) }()
	if err := box.StartMPIOperator(ctx); err != nil {
		return err
	}
	if _, err := box.StartManager(ctx); err != nil {
		return err
	}
	for i := range nodes {
		if err := box.AddNode(ctx, fmt.Sprintf("gpu-%d", i+1), gpusPerNode, nil); err != nil {
			return err
		}
	}
	if stay {
		// It starts first, so that the story can be watched there.
		dashboard := box.Command(ctx, "kubectl-batch", "dashboard")
		dashboard.Stdout, dashboard.Stderr = os.Stdout, os.Stderr
		if err := dashboard.Start(); err != nil {
			return err
		}
	}
	if err := play(ctx, box.Cluster); err != nil {
		return err
	}
	if !stay {
		fmt.Println("\nTo watch it in the dashboard, and then try your own jobs: make demo STAY=1")
		return nil
	}
	fmt.Printf("\nThe sandbox stays up until Ctrl-C. In another terminal:\n\n  export KUBECONFIG=%s PATH=%s:$PATH\n  kubectl batch why crashing\n  kubectl batch dashboard\n",
		box.Kubeconfig, filepath.Join(box.Root, "bin"))
	<-ctx.Done()
	return nil
}
