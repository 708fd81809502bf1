// Command kubectl-batch is the kubectl plugin that shows and steers queued jobs.
package main

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // As in kubectl, so that every kubeconfig works.

	"batchlifecycle.dev/batch-lifecycle/internal/cli"
)

// cleanUpTime bounds the wait after a signal. Discovery and reading standard input can't be cancelled.
const cleanUpTime = 5 * time.Second

var version = "dev"

func main() {
	args := os.Args[1:]
	// kubectl completes a plugin's arguments by running it under this name.
	if strings.HasPrefix(filepath.Base(os.Args[0]), "kubectl_complete-") {
		args = append([]string{cobra.ShellCompRequestCmd}, args...)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, func() {
		stop() // A second Ctrl-C doesn't wait for the clean-up.
		time.AfterFunc(cleanUpTime, func() { os.Exit(cli.ExitInterrupted) })
	})
	os.Exit(cli.Run(ctx, version, args, genericiooptions.IOStreams{In: os.Stdin, Out: os.Stdout, ErrOut: os.Stderr}))
}
