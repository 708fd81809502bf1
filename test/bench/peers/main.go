// Command peers runs the same scenarios on bare kube-scheduler, Kueue and
// batch-lifecycle, each on fresh sandboxes, and reports how they compare.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/go-logr/logr"
	"github.com/spf13/pflag"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager/signals"
)

// trialTimeout ends a trial in which some job never runs.
const trialTimeout = 20 * time.Minute

type options struct {
	rounds             int
	systems, scenarios []string
	chart              string
}

func main() {
	var o options
	pflag.IntVar(&o.rounds, "rounds", 5, "how often each system runs each scenario")
	pflag.StringSliceVar(&o.systems, "systems", nil, "run only these: bare, kueue, kueue-tas, batch-lifecycle")
	pflag.StringSliceVar(&o.scenarios, "scenarios", nil, "run only these: latency, burst, urgent, backlog, large")
	pflag.StringVar(&o.chart, "chart", "", "draw a chart into this SVG file")
	pflag.Parse()
	log.SetLogger(logr.Discard())
	klog.SetLogger(logr.Discard())
	if err := run(signals.SetupSignalHandler(), o); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// run reports what it has measured even if it is cut short, as an hour may have gone into that.
func run(ctx context.Context, o options) error {
	measured := results{}
	if err := errors.Join(runRounds(ctx, o, measured), measured.print(os.Stdout)); err != nil || o.chart == "" {
		return err
	}
	return measured.draw(o.chart)
}

func runRounds(ctx context.Context, o options, measured results) error {
	for round := range o.rounds {
		for _, course := range courses {
			// Each round starts with another system, so that none always follows the same one.
			first := round % len(systems)
			for _, system := range slices.Concat(systems[first:], systems[:first]) {
				scenarios := slices.DeleteFunc(slices.Clone(course.scenarios), func(s scenario) bool {
					return !chosen(o.systems, system.name) || !chosen(o.scenarios, s.name) || !chosen(s.only, system.name)
				})
				if len(scenarios) == 0 {
					continue
				}
				fmt.Fprintf(os.Stderr, "round %d of %d: %s on %d nodes\n", round+1, o.rounds, system.name, course.nodes)
				if err := runTrial(ctx, system, course.nodes, scenarios, measured); err != nil {
					return fmt.Errorf("%s: %w", system.name, err)
				}
			}
		}
	}
	return nil
}

// chosen reports whether a list has a name. An empty one has all.
func chosen(names []string, name string) bool { return len(names) == 0 || slices.Contains(names, name) }
