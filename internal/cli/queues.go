package cli

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/cli/overview"
)

func (c *commands) queues() *cobra.Command {
	command := &cobra.Command{
		Use: "queues", Short: "Show the tree of queues, with their use against guarantee and limit",
		Long: "Show the tree of queues or, if you may not read Queues, those that take your jobs in this namespace.\n" +
			"In a bar, █ is used within the guarantee, ▒ is borrowed, ─ is guaranteed and idle, and · is the rest of the limit.",
		Example: "  kubectl batch queues\n  kubectl batch queues -o wide", Args: cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions,
	}
	output := addOutputFlag(command)
	command.RunE = c.connected(func(ctx context.Context, _ []string) error {
		if output.printer != nil {
			var list v1.QueueList
			if err := c.client.List(ctx, &list); apierrors.IsForbidden(err) {
				return c.printVisibleQueues(ctx, output)
			} else if err != nil {
				return err
			}
			return c.print(output, &list)
		}
		queues, err := c.visibleQueues(ctx)
		if err != nil {
			return err
		} else if len(queues) == 0 {
			c.note("No queues found.")
			return nil
		}
		return drawTree(newTable(c.Out), overview.Tree(queues), output.wide())
	})
	return command
}

// printVisibleQueues prints the manager's answer for a user who may not read Queues.
func (c *commands) printVisibleQueues(ctx context.Context, output *output) error {
	queues, err := c.visibleQueues(ctx)
	if err != nil {
		return err
	}
	return c.print(output, &v1.PlanRequest{Status: v1.Plan{Queues: queues}})
}

// visibleQueues returns every Queue. If the user may not read them, it asks the manager for those that the user may submit to.
func (c *commands) visibleQueues(ctx context.Context) ([]v1.QueueSummary, error) {
	var list v1.QueueList
	refusal := c.client.List(ctx, &list)
	if !apierrors.IsForbidden(refusal) {
		return overview.Summarize(list.Items), refusal
	}
	me, err := c.whoAmI(ctx)
	if err != nil {
		return nil, err
	}
	request, err := c.ask(ctx, cmp.Or(c.namespace, metav1.NamespaceDefault), v1.PlanRequestSpec{QueuesOf: &me})
	if apierrors.IsForbidden(err) {
		return nil, fmt.Errorf("%w; with the role edit in a namespace, you would see the queues that take its jobs", refusal)
	} else if err != nil {
		return nil, err
	}
	return request.Status.Queues, nil
}

func drawTree(t table, tree []overview.Queue, wide bool) error {
	row := func(queue, use []string, problem string) {
		if wide {
			use = append(use, cells(problem)...)
		}
		t.row(append(queue, use...)...)
	}
	row(cells("QUEUE", "STATE", "ADMITTED", "WAITING"), cells("RESOURCE", "USED", "GUARANTEED", "LIMIT", "USE"), "PROBLEM")
	for _, queue := range tree {
		head := cells(queue.Name, queue.State, queue.Admitted, queue.Waiting)
		head[0] = strings.Repeat("  ", queue.Depth) + head[0]
		if len(queue.Uses) == 0 {
			row(head, cells("", "", "", "", ""), queue.Problem)
		}
		for i, use := range queue.Uses {
			if use.Flavor != "" {
				use.Resource += corev1.ResourceName(" (" + use.Flavor + ")")
			}
			row(head, cells(use.Resource, &use.Used, amount(use.Guaranteed), amount(use.Limit), drawBar(queue.Bars[i])), queue.Problem)
			head, queue.Problem = make([]string, len(head)), ""
		}
	}
	return t.flush()
}

func amount(quantity *resource.Quantity) string {
	if quantity == nil {
		return ""
	}
	return quantity.String()
}

func drawBar(bar overview.Bar) string {
	const width = 20
	length := func(fraction float64) int { return min(max(0, int(math.Ceil(fraction*width-1e-9))), width) }
	used, guaranteed := length(bar.Used), length(bar.Guaranteed)
	return strings.Repeat("█", min(used, guaranteed)) + strings.Repeat("▒", max(0, used-guaranteed)) +
		strings.Repeat("─", max(0, guaranteed-used)) + strings.Repeat("·", width-max(used, guaranteed))
}
