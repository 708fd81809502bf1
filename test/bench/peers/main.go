// Command peers runs the same scenarios on bare kube-scheduler, Kueue, Volcano, KAI and
// two versions of batch-lifecycle, each on fresh sandboxes, and reports how they compare.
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

type options struct {
	rounds             int
	systems, scenarios []string
	chart, profiles    string
	timeout            time.Duration
}

func main() {
	var o options
	pflag.IntVar(&o.rounds, "rounds", 5, "how often each system runs each scenario")
	pflag.StringSliceVar(&o.systems, "systems", nil, "run only these: bare, kueue, kueue-tas, volcano, kai, last-release, batch-lifecycle")
	pflag.StringSliceVar(&o.scenarios, "scenarios", nil, "run only these: latency, burst, urgent, backlog, large, claims")
	pflag.StringVar(&o.chart, "chart", "", "draw a chart into this SVG file")
	pflag.StringVar(&o.profiles, "profiles", "", "save profiles of the API server and the manager, and counts of requests, into this directory")
	pflag.DurationVar(&o.timeout, "timeout", 20*time.Minute, "how long one system may take on one sandbox")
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
	err := errors.Join(runRounds(ctx, o, measured), measured.print(os.Stdout))
	if o.chart == "" || ctx.Err() != nil {
		return err
	}
	return errors.Join(err, measured.draw(o.chart))
}

// runRounds goes on after a trial has failed, and returns every failure.
func runRounds(ctx context.Context, o options, measured results) (failures error) {
	for round := range o.rounds {
		for _, course := range courses {
			// Each round starts with another system, so that none always follows the same one.
			first := round % len(systems)
			for _, system := range slices.Concat(systems[first:], systems[:first]) {
				own := course
				own.scenarios = slices.DeleteFunc(slices.Clone(course.scenarios), func(s scenario) bool {
					return !chosen(o.systems, system.name) || !chosen(o.scenarios, s.name) || !chosen(s.only, system.name)
				})
				if len(own.scenarios) == 0 || ctx.Err() != nil {
					continue
				}
				fmt.Fprintf(os.Stderr, "round %d of %d: %s on %d nodes\n", round+1, o.rounds, system.name, course.nodes)
				if err := runTrial(ctx, o, system, own, measured); err != nil {
					failures = errors.Join(failures, fmt.Errorf("%s in round %d: %w", system.name, round+1, err))
				}
			}
		}
	}
	return failures
}

// chosen reports whether a list has a name. An empty one has all.
func chosen(names []string, name string) bool { return len(names) == 0 || slices.Contains(names, name) }
