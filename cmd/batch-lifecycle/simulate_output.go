package main

import (
	"fmt"
	"io"
	"text/tabwriter"

	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/simulate/replay"
)

func printResult(out io.Writer, r *replay.Result) error {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	row := func(format string, values ...any) { _, _ = fmt.Fprintf(table, format+"\n", values...) } // Flush reports a failed write.
	row("Policy:\t%s", r.Policy)
	row("Jobs:\t%d, of which %d ended", r.Jobs, r.Jobs-r.Unfinished)
	row("Utilisation:\t%.1f%% over %.1f hours", 100*r.Utilisation, (r.Span[1] - r.Span[0]).Hours())
	row("Stops:\t%s and %s, which lost %.1f GPU-hours", phrase.Count(r.Evictions, "eviction"), phrase.Count(r.Interruptions, "interruption"), r.LostGPUHours)
	if e := r.Estimates; e.Jobs > 0 {
		row("Likely starts:\tfor %d of the %s that waited; the median is off by %.2f hours, in a wait of %.2f", e.Jobs, phrase.Count(e.Waited, "job"), e.MedianErrorHours, e.MedianWaitHours)
	}
	row("\nGPUS\tJOBS\tMEAN WAIT\tLONGEST WAIT")
	for _, size := range r.Waits {
		row("%d\t%d\t%.2f h\t%.2f h", size.GPUs, size.Jobs, size.MeanHours, size.MaxHours)
	}
	row("\nQUEUE\tJOBS\tMEAN WAIT\tLONGEST WAIT\tGPU-HOURS")
	for _, queue := range r.Queues {
		row("%s\t%d\t%.2f h\t%.2f h\t%.1f", phrase.Line(queue.Queue), queue.Jobs, queue.MeanHours, queue.MaxHours, queue.GPUHours)
	}
	return table.Flush()
}
