// Package cli holds the commands of `kubectl batch`. The commands act with the user's own rights. The package does not import the
// scheduler.
package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	authenticationv1 "k8s.io/api/authentication/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	clientscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

// The exit codes, besides 0.
const (
	exitJobFailed   = 1
	exitTrouble     = 2
	ExitInterrupted = 130
)

// exitCode ends a command whose outcome has been printed already, so no error is shown.
type exitCode int

func (code exitCode) Error() string { return fmt.Sprint("exit code ", int(code)) }

const errJobFailed exitCode = exitJobFailed

// Run carries out a command line, and returns its exit code.
func Run(ctx context.Context, version string, args []string, streams genericiooptions.IOStreams) int {
	// Discard logs, or the clients would log each error before returning it.
	klog.SetLogger(logr.Discard())
	log.SetLogger(logr.Discard())

	c := &commands{IOStreams: streams, flags: genericclioptions.NewConfigFlags(true), scheme: runtime.NewScheme()}
	utilruntime.Must(errors.Join(v1.AddToScheme(c.scheme), clientscheme.AddToScheme(c.scheme)))
	root := &cobra.Command{
		Use: "kubectl-batch", Short: "Submit, show and steer jobs that run through batch-lifecycle", Version: version,
		Example:      "  kubectl batch run hello --queue research --image busybox -- echo hello\n  kubectl batch why hello",
		Annotations:  map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl batch"},
		SilenceUsage: true, SilenceErrors: true, CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	c.flags.AddFlags(root.PersistentFlags())
	c.completeFlags(root)
	root.AddCommand(c.run(), c.plan(), c.list(), c.queues(), c.nodes(), c.why(), c.logs(), c.wait(), c.usage(), c.dashboard(),
		c.pause(), c.resume(), c.requeue(), c.extend(), c.priority(), c.cancel())
	root.SetArgs(args)
	root.SetOut(streams.Out)
	root.SetErr(streams.ErrOut)

	var code exitCode
	switch err := root.ExecuteContext(ctx); {
	case err == nil:
		return 0
	case errors.As(err, &code):
		return int(code)
	case ctx.Err() != nil:
		return ExitInterrupted
	case apierrors.IsForbidden(err) && c.namespace == metav1.NamespaceDefault && !c.namespaceIsFlag:
		c.note("error: %v; if your team has a namespace of its own, name it with -n", err)
		return exitTrouble
	default:
		c.note("error: %v", err)
		return exitTrouble
	}
}

// commands holds what all commands share.
type commands struct {
	genericiooptions.IOStreams
	flags  *genericclioptions.ConfigFlags
	scheme *runtime.Scheme
	// allNamespaces is the flag -A. Not every command has this flag.
	allNamespaces bool
	// submits says that the command creates jobs, so that the API server's warnings are for its user.
	submits bool

	// connect sets the following fields. namespace is empty with -A.
	config          *rest.Config
	client          client.WithWatch
	namespace       string
	namespaceIsFlag bool
}

// connected wraps a command's function, so that the client is connected before the function runs.
func (c *commands) connected(run func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		if err := c.connect(); err != nil {
			return err
		}
		return run(command.Context(), args)
	}
}

func (c *commands) connect() (err error) {
	if c.config, err = c.flags.ToRESTConfig(); err != nil {
		return err
	}
	if c.namespace, c.namespaceIsFlag, err = c.flags.ToRawKubeConfigLoader().Namespace(); err != nil {
		return err
	}
	if c.allNamespaces {
		c.namespace = ""
	}
	c.config.QPS, c.config.WarningHandler = -1, rest.NoWarnings{}
	if c.submits {
		c.config.WarningHandler = rest.NewWarningWriter(c.ErrOut, rest.WarningWriterOptions{Deduplicate: true})
	}
	if c.client, err = client.NewWithWatch(c.config, client.Options{Scheme: c.scheme, FieldOwner: "kubectl-batch"}); err != nil {
		return err
	}
	if _, err = c.client.IsObjectNamespaced(&v1.Gang{}); meta.IsNoMatchError(err) {
		return fmt.Errorf("batch-lifecycle is not installed in the cluster at %s", c.config.Host)
	} else if err != nil {
		return fmt.Errorf("can't use the cluster at %s: %w", c.config.Host, innermost(err))
	}
	return nil
}

// whoAmI returns the user as the API server sees them.
func (c *commands) whoAmI(ctx context.Context) (v1.Submitter, error) {
	review := &authenticationv1.SelfSubjectReview{}
	err := c.client.Create(ctx, review)
	return v1.Submitter{Username: review.Status.UserInfo.Username, Groups: review.Status.UserInfo.Groups}, err
}

// innermost unwraps an error to its root cause. The outer layers of a discovery error mean nothing to a user.
func innermost(err error) error {
	for inner := errors.Unwrap(err); inner != nil; inner = errors.Unwrap(err) {
		err = inner
	}
	return err
}

func (c *commands) addAllNamespacesFlag(command *cobra.Command) {
	command.Flags().BoolVarP(&c.allNamespaces, "all-namespaces", "A", false, "show the jobs of every namespace")
}

// say prints one line to standard output, and note prints one to standard error. Both sanitize the line, which may quote text that
// other users wrote.
func (c *commands) say(format string, values ...any) {
	_, _ = fmt.Fprintln(c.Out, phrase.Line(fmt.Sprintf(format, values...)))
}

func (c *commands) note(format string, values ...any) {
	_, _ = fmt.Fprintln(c.ErrOut, phrase.Line(fmt.Sprintf(format, values...)))
}
