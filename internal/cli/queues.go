package cli

import (
	"context"
	"math"
	"strings"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/cli/overview"
)

func (c *commands) queues() *cobra.Command {
	command := &cobra.Command{
		Use: "queues", Short: "Show the tree of queues, with their use against guarantee and limit",
		Long: "Show the tree of queues. In a bar, █ is used within the guarantee, ▒ is borrowed, ─ is guaranteed and idle, and · is the rest of the limit.",
		Args: cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions,
	}
	output := addOutputFlag(command)
	command.RunE = c.connected(func(ctx context.Context, _ []string) error {
		var list v1.QueueList
		switch err := c.client.List(ctx, &list); {
		case err != nil:
			return err
		case output.printer != nil:
			return c.print(output, &list)
		case len(list.Items) == 0:
			c.note("No queues found.")
			return nil
		}
		var queues []*v1.Queue
		for i := range list.Items {
			queues = append(queues, &list.Items[i])
		}
		return drawTree(newTable(c.Out), overview.Tree(queues), output.wide())
	})
	return command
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
		for _, use := range queue.Uses {
			if use.Flavor != "" {
				use.Resource += corev1.ResourceName(" (" + use.Flavor + ")")
			}
			row(head, cells(use.Resource, &use.Used, amount(use.Guaranteed), amount(use.Limit), drawBar(use.Bar)), queue.Problem)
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
