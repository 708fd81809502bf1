package cli

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"batchlifecycle.dev/batch-lifecycle/internal/cli/overview"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

// glimpse is how many of the last lines of a failed member's log are shown without -o wide.
const glimpse = 5

func (c *commands) why() *cobra.Command {
	command := c.jobCommand("why JOB", "Say why a job waits, when it may start, and why each attempt stopped", "  kubectl batch why train\n  kubectl batch why mpijob/train -o wide")
	output := addOutputFlag(command)
	command.RunE = c.connected(func(ctx context.Context, args []string) error {
		gang, err := c.find(ctx, args[0])
		if err != nil {
			return err
		}
		if output.printer != nil {
			return c.print(output, gang)
		}
		story, t := overview.Tell(gang, time.Now()), newTable(c.Out)
		for _, fact := range story.Facts {
			t.row(cells(fact.Label+":", fact.Text)...)
		}
		for _, attempt := range story.Attempts {
			tellAttempt(t, attempt, output.wide())
		}
		return t.flush()
	})
	return command
}

// tellAttempt prints an attempt's failed members, and the last lines of the first member's log. If wide is set, it prints every
// recorded member with all its saved log.
func tellAttempt(t table, attempt overview.Attempt, wide bool) {
	t.row()
	t.row(phrase.Line(attempt.Title))
	t.row("  " + phrase.Line(attempt.Cause))
	for i, member := range attempt.Members {
		if !member.Failed && !wide {
			continue
		}
		t.row("  " + phrase.Line(member.Summary))
		lines := slices.Collect(strings.Lines(member.Log))
		if !wide && i > 0 {
			continue
		} else if !wide {
			lines = lines[max(0, len(lines)-glimpse):]
		}
		for _, line := range lines {
			t.row("    | " + strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "    "))
		}
	}
}
