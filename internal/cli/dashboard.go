package cli

import (
	"context"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/cli/dashboard"
)

func (c *commands) dashboard() *cobra.Command {
	command := &cobra.Command{
		Use: "dashboard", Short: "Serve a live, read-only page of the queues and jobs on this machine",
		Long: "Serve a live, read-only page on loopback. Without -n or -A it shows every namespace if you may see them, and otherwise your own.",
		Args: cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions,
	}
	port := command.Flags().Uint16("port", 0, "the port on 127.0.0.1; by default a free one")
	c.addAllNamespacesFlag(command)
	command.RunE = c.connected(func(ctx context.Context, _ []string) error {
		board := &dashboard.Board{}
		if err := c.feed(ctx, board); err != nil {
			return err
		}
		return board.Serve(ctx, *port, func(url string) { c.say("The dashboard is at %s until Ctrl-C.", url) })
	})
	return command
}

// feed connects a board to the Gangs, Queues and nodes that the user may read.
func (c *commands) feed(ctx context.Context, board *dashboard.Board) error {
	changed := func(client.Object, bool) { board.Changed() }
	if c.namespaceIsFlag {
		board.Namespace = c.namespace
	}
	jobs, err := c.follow(ctx, &v1.Gang{}, &v1.GangList{}, changed, client.InNamespace(board.Namespace))
	if apierrors.IsForbidden(err) && board.Namespace != c.namespace {
		board.Namespace = c.namespace
		jobs, err = c.follow(ctx, &v1.Gang{}, &v1.GangList{}, changed, client.InNamespace(board.Namespace))
	}
	if err != nil {
		return err
	}
	board.Gangs = jobs

	if queues, err := c.follow(ctx, &v1.Queue{}, &v1.QueueList{}, changed); err == nil {
		board.Queues = queues
	} else if !apierrors.IsForbidden(err) {
		return err
	}
	nodeList := &metav1.PartialObjectMetadataList{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "NodeList"}}
	if nodes, err := c.follow(ctx, &metav1.PartialObjectMetadata{}, nodeList, changed); err == nil {
		board.Nodes = nodes
	} else if !apierrors.IsForbidden(err) {
		return err
	}
	return nil
}
