package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

// sweepPrinter prints jobs a page at a time, so that a long run keeps none of them. Its buffer holds the first error for finish.
type sweepPrinter struct {
	json    bool
	out     *bufio.Writer
	table   *tabwriter.Writer
	printed int
}

func newSweepPrinter(format string, out io.Writer) *sweepPrinter {
	p := &sweepPrinter{json: format == "json", out: bufio.NewWriter(out)}
	p.table = tabwriter.NewWriter(p.out, 0, 0, 3, ' ', 0)
	if p.json {
		_, _ = p.out.WriteString(`{"jobs": [`)
	}
	return p
}

func (p *sweepPrinter) job(job v1.SweptJob) {
	if p.printed++; p.json {
		encoded, _ := json.Marshal(job) // It holds only strings.
		_, _ = fmt.Fprintf(p.out, "%s\n  %s", ","[:min(1, p.printed-1)], encoded)
		return
	}
	if p.printed == 1 {
		_, _ = fmt.Fprintln(p.table, "NAMESPACE\tJOB\tOUTCOME\tREASON")
	}
	_, _ = fmt.Fprintf(p.table, "%s\t%s/%s\t%s\t%s\n", job.Namespace, strings.ToLower(job.Kind), phrase.Line(job.Name), job.Outcome, phrase.Line(job.Message))
}

func (p *sweepPrinter) flush() {
	_, _ = p.table.Flush(), p.out.Flush()
}

func (p *sweepPrinter) finish(run *v1.SweepRun, seen int) error {
	p.flush()
	if p.json {
		_, _ = fmt.Fprintf(p.out, "\n], \"seen\": %d, \"deleted\": %d, \"wouldDelete\": %d, \"spared\": %d, \"refused\": %d}\n",
			seen, run.Deleted, run.WouldDelete, run.Spared, run.Refused)
	} else {
		_, _ = fmt.Fprintln(p.out, summarize(run, seen))
	}
	return p.out.Flush()
}

func summarize(run *v1.SweepRun, seen int) string {
	deleted := fmt.Sprintf("%d deleted", run.Deleted)
	if run.WouldDelete > 0 {
		deleted = fmt.Sprintf("%d would be deleted", run.WouldDelete)
	}
	return fmt.Sprintf("%s seen, %s, %d spared, %d refused.", phrase.Count(seen, "job"), deleted, run.Spared, run.Refused)
}
