package cli

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/cli/overview"
)

// jobCommand returns a command whose one argument is a job.
func (c *commands) jobCommand(use, short, example string) *cobra.Command {
	return &cobra.Command{
		Use: use, Short: short, Example: example,
		Args: func(command *cobra.Command, args []string) error {
			if len(args) != 1 {
				return misuse(command)
			}
			return nil
		},
		ValidArgsFunction: func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return offer(nil, typed)
			}
			return c.completeJobs(command, args, typed)
		},
	}
}

func misuse(command *cobra.Command) error {
	return fmt.Errorf("write it as: kubectl batch %s", command.Use)
}

func (c *commands) completeJobs(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	var list v1.GangList
	if c.connect() != nil || c.client.List(command.Context(), &list, client.InNamespace(c.namespace)) != nil {
		return offer(nil, typed)
	}
	var names []string
	for i, gang := range list.Items {
		if strings.Contains(typed, "/") {
			names = append(names, overview.JobName(&list.Items[i]))
		} else {
			names = append(names, gang.Spec.Job.Name)
		}
	}
	return offer(slices.DeleteFunc(names, func(name string) bool { return slices.Contains(args, name) }), typed)
}

func (c *commands) completeQueues(command *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names []string
	if c.connect() == nil {
		queues, _ := c.visibleQueues(command.Context()) // A failure offers no names.
		for _, queue := range queues {
			names = append(names, queue.Name)
		}
	}
	return offer(names, typed)
}

func (c *commands) completeNames(listKind schema.GroupVersionKind) cobra.CompletionFunc {
	return func(command *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		list := &metav1.PartialObjectMetadataList{}
		list.SetGroupVersionKind(listKind)
		var names []string
		if c.connect() == nil && c.client.List(command.Context(), list) == nil {
			for _, item := range list.Items {
				names = append(names, item.Name)
			}
		}
		return offer(names, typed)
	}
}

func (c *commands) completeFlags(root *cobra.Command) {
	utilruntime.Must(root.RegisterFlagCompletionFunc("namespace", c.completeNames(schema.GroupVersionKind{Version: "v1", Kind: "NamespaceList"})))
	utilruntime.Must(root.RegisterFlagCompletionFunc("context", func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		config, _ := c.flags.ToRawKubeConfigLoader().RawConfig() // An unreadable kubeconfig offers no contexts.
		return offer(slices.Collect(maps.Keys(config.Contexts)), typed)
	}))
}

func offer(names []string, typed string) ([]string, cobra.ShellCompDirective) {
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return !strings.HasPrefix(name, typed) }), cobra.ShellCompDirectiveNoFileComp
}
