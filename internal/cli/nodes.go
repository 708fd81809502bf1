package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/cli/overview"
	"batchlifecycle.dev/batch-lifecycle/internal/nodehealth"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

// jobsNamed is how many of a node's jobs are named without -o wide.
const jobsNamed = 2

func (c *commands) nodes() *cobra.Command {
	command := &cobra.Command{
		Use: "nodes [NODE...]", Short: "Show each node's state, jobs, next reservation and record of failures",
		Long:    "Show each node's state, jobs, next reservation and record of failures. For the nodes that are named, list every incident too.",
		Example: "  kubectl batch nodes\n  kubectl batch nodes gpu-17\n  kubectl batch nodes clear gpu-17",
		Args:    cobra.ArbitraryArgs, ValidArgsFunction: c.completeRecords,
	}
	output := addOutputFlag(command)
	command.RunE = c.connected(func(ctx context.Context, names []string) error {
		nodes, err := c.survey(ctx, names)
		switch {
		case err != nil:
			return err
		case output.printer != nil:
			return c.printNodes(nodes, output.format)
		case len(nodes) == 0:
			c.note("No nodes found.")
			return nil
		default:
			return drawNodes(newTable(c.Out), nodes, output.wide(), len(names) > 0)
		}
	})
	command.AddCommand(&cobra.Command{
		Use: "clear NODE...", Short: "Forget a node's record, as after a repair", Example: "  kubectl batch nodes clear gpu-17",
		Args: cobra.MinimumNArgs(1), ValidArgsFunction: c.completeRecords, RunE: c.connected(func(ctx context.Context, names []string) (err error) {
			for _, name := range names {
				err = errors.Join(err, c.clearNode(ctx, name))
			}
			return err
		}),
	})
	return command
}

// survey describes the nodes that are named, or all.
func (c *commands) survey(ctx context.Context, names []string) ([]overview.Node, error) {
	var (
		nodes        corev1.NodeList
		records      v1.NodeRecordList
		reservations v1.NodeReservationList
		all          v1.GangList
	)
	for _, list := range []client.ObjectList{&nodes, &records, &reservations, &all} {
		if err := c.client.List(ctx, list); err != nil {
			return nil, err
		}
	}
	described := overview.Survey(nodes.Items, records.Items, reservations.Items, all.Items, time.Now())
	for _, name := range names {
		if !slices.ContainsFunc(described, func(n overview.Node) bool { return n.Name == name }) {
			return nil, fmt.Errorf("there is no node named %s", name)
		}
	}
	return slices.DeleteFunc(described, func(n overview.Node) bool { return len(names) > 0 && !slices.Contains(names, n.Name) }), nil
}

func (c *commands) printNodes(nodes []overview.Node, format string) error {
	text, err := json.MarshalIndent(append([]overview.Node{}, nodes...), "", "    ")
	if text = append(text, '\n'); err == nil && format == "yaml" {
		text, err = yaml.JSONToYAML(text)
	}
	if err == nil {
		_, err = c.Out.Write(text)
	}
	return err
}

func drawNodes(t table, nodes []overview.Node, wide, withIncidents bool) error {
	t.row("NODE", "STATE", "JOBS", "RESERVATION", "RISK", "RECORD")
	for _, n := range nodes {
		jobs := n.Jobs
		if !wide && len(jobs) > jobsNamed {
			jobs = append(jobs[:jobsNamed:jobsNamed], fmt.Sprintf("%d more", len(jobs)-jobsNamed))
		}
		t.row(cells(n.Name, strings.Join(n.State, ","), strings.Join(jobs, ", "), n.Reservation, strconv.FormatFloat(n.Risk, 'f', 2, 64), n.Summary(time.Now()))...)
	}
	if !withIncidents || !slices.ContainsFunc(nodes, func(n overview.Node) bool { return len(n.Incidents) > 0 }) {
		return t.flush()
	}
	t.row()
	t.row("NODE", "TIME", "KIND", "COUNTS", "USER", "INCIDENT")
	for _, n := range nodes {
		for _, incident := range n.Incidents {
			counts, user := "yes", ""
			if job := incident.Job; job != nil {
				if user = cmp.Or(job.Owner.Submitter, "<unknown>") + " in " + job.Owner.Namespace; job.OutweighedBy != "" {
					counts = "outweighed"
				} else if !job.RanElsewhere {
					counts = "not yet"
				}
			}
			t.row(cells(n.Name, phrase.Time(incident.At.Time), incident.Kind, counts, user, incident.Message)...)
		}
	}
	return t.flush()
}

// clearNode goes by the times in the record, and not by this machine's clock.
func (c *commands) clearNode(ctx context.Context, name string) error {
	record := &v1.NodeRecord{}
	err := c.client.Get(ctx, types.NamespacedName{Name: name}, record)
	if apierrors.IsNotFound(err) {
		err = c.client.Get(ctx, types.NamespacedName{Name: name}, &corev1.Node{})
	}
	latest := nodehealth.Latest(&record.Status)
	if err != nil {
		return err
	} else if latest.IsZero() {
		c.say("node/%s has no record", name)
		return nil
	}
	cleared := record.DeepCopy()
	cleared.Spec.ClearedUntil = &metav1.Time{Time: latest}
	if err := c.client.Patch(ctx, cleared, client.MergeFrom(record)); err != nil {
		return err
	}
	c.say("node/%s cleared", name)
	return nil
}

func (c *commands) completeRecords(command *cobra.Command, _ []string, _ string) (names []string, _ cobra.ShellCompDirective) {
	var records v1.NodeRecordList
	if c.connect() == nil && c.client.List(command.Context(), &records) == nil {
		for _, record := range records.Items {
			names = append(names, record.Name)
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
