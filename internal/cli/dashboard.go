package cli

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/fields"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/cli/dashboard"
	"batchlifecycle.dev/batch-lifecycle/internal/install"
)

func (c *commands) dashboard() *cobra.Command {
	command := &cobra.Command{
		Use: "dashboard", Short: "Serve a live, read-only page of the queues, nodes and jobs on this machine",
		Long:    "Serve a live, read-only page on loopback. Without -n or -A it shows every namespace if you may see them, and otherwise your own.",
		Example: "  kubectl batch dashboard\n  kubectl batch dashboard --port 8001   # its address then lasts across restarts",
		Args:    cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions,
	}
	port := command.Flags().Uint16("port", 0, "the port on 127.0.0.1; by default a free one")
	c.addAllNamespacesFlag(command)
	command.RunE = c.connected(func(ctx context.Context, _ []string) error {
		// The monotonic clock stops while a laptop sleeps, and the data ages all the same.
		board := &dashboard.Board{Leases: c.managerLeases, Now: func() time.Time { return time.Now().Round(0) }}
		if err := c.feed(ctx, board); err != nil {
			return err
		}
		board.Usage = func(ctx context.Context) ([]*v1.Usage, error) { return c.usageRecords(ctx, board.Namespace) }
		return board.Serve(ctx, *port, func(url string) { c.say("The dashboard is at %s until Ctrl-C.", url) })
	})
	return command
}

// feed connects a board to all that the user may read.
func (c *commands) feed(ctx context.Context, board *dashboard.Board) error {
	unheeded := func(client.Object, bool) {}
	if c.namespaceIsFlag {
		board.Namespace = c.namespace
	}
	jobs, err := c.follow(ctx, &v1.Gang{}, &v1.GangList{}, unheeded)
	if board.SeesAllGangs = err == nil; apierrors.IsForbidden(err) && c.namespace != "" {
		board.Namespace = c.namespace
		jobs, err = c.follow(ctx, &v1.Gang{}, &v1.GangList{}, unheeded, client.InNamespace(board.Namespace))
	}
	if err != nil {
		return err
	}
	board.Gangs = jobs

	ifAllowed := func(into *dashboard.Feed, kind client.Object, list client.ObjectList, scope ...client.ListOption) error {
		feed, err := c.follow(ctx, kind, list, unheeded, scope...)
		if err == nil {
			*into = feed
		} else if apierrors.IsForbidden(err) {
			return nil
		}
		return err
	}
	return errors.Join(
		ifAllowed(&board.Queues, &v1.Queue{}, &v1.QueueList{}),
		ifAllowed(&board.Flavors, &v1.Flavor{}, &v1.FlavorList{}),
		ifAllowed(&board.Records, &v1.NodeRecord{}, &v1.NodeRecordList{}),
		ifAllowed(&board.Reservations, &v1.NodeReservation{}, &v1.NodeReservationList{}),
		ifAllowed(&board.Nodes, &corev1.Node{}, &corev1.NodeList{}),
		ifAllowed(&board.Slices, &resourcev1.ResourceSlice{}, &resourcev1.ResourceSliceList{}),
		ifAllowed(&board.Claims, &resourcev1.ResourceClaim{}, &resourcev1.ResourceClaimList{}),
		ifAllowed(&board.Pods, &corev1.Pod{}, &corev1.PodList{},
			client.MatchingFieldsSelector{Selector: fields.ParseSelectorOrDie("spec.nodeName!=,status.phase!=Succeeded,status.phase!=Failed")}),
	)
}

func (c *commands) managerLeases(ctx context.Context) ([]coordinationv1.Lease, error) {
	var list coordinationv1.LeaseList
	err := c.client.List(ctx, &list, client.MatchingFields{"metadata.name": install.Name})
	if apierrors.IsForbidden(err) { // The API server has answered, at least.
		return nil, nil
	}
	return list.Items, err
}
