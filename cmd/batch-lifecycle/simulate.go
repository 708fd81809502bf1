package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime/debug"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/time/rate"

	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/simulate/replay"
)

const maxSimulatedNodes, maxSimulatedGPUs = 20_000, 1024

// simulation holds the flags of the simulate command.
type simulation struct {
	*cobra.Command
	jobs, nodes, faults, policy, format, chart string
	queues                                     []string
}

func simulateCommand() *cobra.Command {
	s := &simulation{}
	s.Command = &cobra.Command{
		Use:   "simulate --jobs FILE --nodes 64x8",
		Short: "Replay a trace of jobs in virtual time, with no cluster",
		Long: "Replays a CSV file of jobs through the real planner and state machine.\n" +
			"Jobs have the columns submit_s, gpus and duration_s, and may have name, queue, user, priority, deadline_s and checkpoint_s.",
		Example: "  batch-lifecycle simulate --jobs examples/trace.csv --nodes 4x8 -f examples/two-teams.yaml",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return s.run() },
	}
	flags := s.Flags()
	flags.StringVar(&s.jobs, "jobs", "", "the CSV file with the jobs, or - for standard input")
	flags.StringVar(&s.nodes, "nodes", "", "the number of nodes and the GPUs of each, such as 64x8")
	flags.StringArrayVarP(&s.queues, "filename", "f", nil, "a file with Queues; any other queue gets the defaults")
	flags.StringVar(&s.faults, "faults", "", "a CSV file with the columns node, start_s and end_s")
	flags.StringVar(&s.policy, "policy", string(replay.Planner), "or first-fit or strict, to compare with")
	flags.StringVarP(&s.format, "output", "o", "", "json, in place of tables")
	flags.StringVar(&s.chart, "chart", "", "an SVG file in which to draw each queue's GPUs over time")
	cobra.CheckErr(errors.Join(s.MarkFlagRequired("jobs"), s.MarkFlagRequired("nodes")))
	return s.Command
}

func (s *simulation) run() error {
	setup, err := s.readFlags()
	if err == nil {
		err = s.readFiles(&setup)
	}
	if err != nil {
		return err
	}
	debug.SetGCPercent(400) // A replay makes much garbage, and keeps little.
	sometimes := rate.Sometimes{Interval: 2 * time.Second}
	setup.Progress = func(ended int) {
		sometimes.Do(func() { s.note(fmt.Sprintf("%d of %d jobs have ended", ended, len(setup.Jobs))) })
	}
	result, err := replay.Run(s.Context(), setup)
	if err != nil {
		return err
	}
	if result.Unfinished > 0 {
		s.note(phrase.Count(result.Unfinished, "job") + " never ended: too large for the nodes or for a limit, or in a queue that admits nothing")
	}
	if s.format == "json" {
		encoder := json.NewEncoder(s.OutOrStdout())
		encoder.SetIndent("", "    ")
		err = encoder.Encode(result)
	} else {
		err = printResult(s.OutOrStdout(), result)
	}
	if err != nil || s.chart == "" {
		return err
	}
	var svg bytes.Buffer
	if err := result.Draw(&svg, setup.Nodes*setup.GPUsPerNode); err != nil {
		return err
	}
	return os.WriteFile(s.chart, svg.Bytes(), 0o644)
}

var nodesFlag = regexp.MustCompile(`^(\d{1,6})[xX×](\d{1,6})$`)

func (s *simulation) readFlags() (setup replay.Setup, _ error) {
	if size := nodesFlag.FindStringSubmatch(s.nodes); size != nil {
		setup.Nodes, _ = strconv.Atoi(size[1])
		setup.GPUsPerNode, _ = strconv.Atoi(size[2])
	}
	switch setup.Policy = replay.Policy(s.policy); {
	case setup.Nodes < 1 || setup.Nodes > maxSimulatedNodes || setup.GPUsPerNode < 1 || setup.GPUsPerNode > maxSimulatedGPUs:
		return setup, fmt.Errorf("--nodes is %q, and must be like 64x8: up to %d nodes of up to %d GPUs", s.nodes, maxSimulatedNodes, maxSimulatedGPUs)
	case !slices.Contains([]replay.Policy{replay.Planner, replay.FirstFit, replay.Strict}, setup.Policy):
		return setup, fmt.Errorf("--policy is %q, and must be %s, %s or %s", s.policy, replay.Planner, replay.FirstFit, replay.Strict)
	case s.format != "" && s.format != "json":
		return setup, fmt.Errorf("--output is %q, and can only be json", s.format)
	default:
		return setup, nil
	}
}

func (s *simulation) readFiles(setup *replay.Setup) error {
	read := func(name string, parse func(io.Reader) (notes []string, err error)) error {
		return readFile(s.Command, name, func(in io.Reader) error {
			notes, err := parse(in)
			for _, note := range notes {
				if err == nil {
					s.note(name + ": " + note)
				}
			}
			return err
		})
	}
	err := read(s.jobs, func(in io.Reader) (notes []string, err error) {
		setup.Jobs, notes, err = replay.ReadJobs(in)
		return notes, err
	})
	if err == nil && s.faults != "" {
		err = read(s.faults, func(in io.Reader) (notes []string, err error) {
			setup.Faults, notes, err = replay.ReadFaults(in, setup.Nodes)
			return notes, err
		})
	}
	for _, name := range s.queues {
		if err == nil {
			err = read(name, func(in io.Reader) ([]string, error) {
				queues, err := readQueues(in)
				setup.Queues = append(setup.Queues, queues...)
				return simplify(queues), err
			})
		}
	}
	if err != nil || len(s.queues) == 0 {
		return err
	}
	if setup.Policy != replay.Planner {
		s.note(fmt.Sprintf("the policy %s ignores the Queues", setup.Policy))
	} else if missing := missingQueues(setup); len(missing) > 0 {
		s.note(fmt.Sprintf("no Queue is given for %s, such as %q, so those get the defaults", phrase.Count(len(missing), "name"), missing[0]))
	}
	return checkQueues(setup.Queues)
}

func (s *simulation) note(text string) { s.PrintErrln(phrase.Line(text)) }
