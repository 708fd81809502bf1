package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	kubectlterm "k8s.io/kubectl/pkg/util/term"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// firstDecisionPatience is how long run waits to tell what has become of a job.
const firstDecisionPatience = 2 * time.Second

// submission is one run of the run command.
type submission struct {
	*commands
	jobFlags
	output *output
	dryRun string
}

func (c *commands) run() *cobra.Command {
	s := &submission{commands: c}
	command := &cobra.Command{
		Use: "run NAME --image IMAGE [-- COMMAND...]", Short: "Submit a Job from one line, or get a shell on some GPUs",
		Example: "  kubectl batch run train --queue research --image trainer --pods 4 --gpus 8 --time 12h -- python train.py\n" +
			"  kubectl batch run rates --queue research --image trainer --pods 8 --completions 100 -- sh -c 'try $JOB_COMPLETION_INDEX'\n" +
			"  kubectl batch run debug --queue research --image trainer --gpus 1 --time 2h -it -- bash",
		ValidArgsFunction: cobra.NoFileCompletions,
		Args: func(command *cobra.Command, args []string) error {
			if dash := command.ArgsLenAtDash(); dash != 1 && (dash >= 0 || len(args) != 1) {
				return misuse(command)
			}
			return nil
		},
		RunE: func(command *cobra.Command, args []string) error {
			return s.submit(command.Context(), args[0], args[1:])
		},
	}
	flags := command.Flags()
	s.add(flags)
	s.output = addOutputFlag(command)
	flags.StringVar(&s.dryRun, "dry-run", "none", "submit nothing: client only builds the Job, and server has the API server check it")
	flags.Lookup("dry-run").NoOptDefVal = "client"
	utilruntime.Must(command.RegisterFlagCompletionFunc("queue", c.completeQueues))
	return command
}

func (s *submission) submit(ctx context.Context, name string, command []string) error {
	// A container runtime detaches from a terminal whose input has ended, and leaves the command running.
	if s.tty && s.dryRun == "none" && !(kubectlterm.TTY{In: s.In}).IsTerminalIn() {
		s.note("The input is not a terminal, so -t is taken for -i.")
		s.stdin, s.tty = true, false
	}
	job, err := s.job(name, command)
	switch {
	case err != nil:
		return err
	case s.dryRun == "client":
		if s.flags.Namespace != nil {
			job.Namespace = *s.flags.Namespace
		}
		return s.tell(job, "would be submitted (dry run)")
	case s.dryRun != "server" && s.dryRun != "none":
		return fmt.Errorf("--dry-run takes client or server, not %q", s.dryRun)
	}
	s.submits = true
	if err := s.connect(); err != nil {
		return err
	}
	job.Namespace = s.namespace
	checked, err := s.check(ctx, job)
	if err != nil {
		return err
	} else if s.dryRun == "server" {
		return s.tell(checked, "would be submitted (server dry run)")
	}
	if s.interactive() {
		job.Annotations = map[string]string{v1.HeartbeatAnnotation: time.Now().UTC().Format(time.RFC3339)}
	}
	// After a Ctrl-C in mid-request, the job's UID would not be known, and the job could not be cancelled.
	if err := s.client.Create(context.WithoutCancel(ctx), job); err != nil {
		return err
	}
	if s.interactive() {
		return (&session{commands: s.commands, job: job, tty: s.tty}).run(ctx)
	}
	if err := s.tell(job, "submitted to queue "+job.Labels[v1.QueueLabel]); err != nil || s.output.printer != nil {
		return err
	}
	s.tellFirstDecision(ctx, job)
	return nil
}

// check creates the job in a dry run, which shows whether a queue would hold it.
func (s *submission) check(ctx context.Context, job *batchv1.Job) (*batchv1.Job, error) {
	checked := job.DeepCopy()
	switch err := s.client.Create(ctx, checked, client.DryRunAll); {
	case apierrors.IsAlreadyExists(err):
		return nil, fmt.Errorf("namespace %s has a Job named %s already; choose another name, or run: kubectl delete job %[2]s -n %[1]s", job.Namespace, job.Name)
	case err != nil:
		return nil, err
	case checked.Labels[v1.QueueLabel] == "":
		return nil, errors.New("name a queue with --queue, as namespace " + job.Namespace + " has no default queue; kubectl batch queues lists them")
	default:
		return checked, nil
	}
}

func (s *submission) tell(job *batchv1.Job, done string) error {
	if s.output.printer == nil {
		s.say("job/%s %s", job.Name, done)
		return nil
	}
	job.ManagedFields = nil
	return s.print(s.output, job)
}

func (s *submission) tellFirstDecision(ctx context.Context, job *batchv1.Job) {
	gang := &v1.Gang{}
	err := wait.PollUntilContextTimeout(ctx, pollInterval/4, firstDecisionPatience, false, func(ctx context.Context) (bool, error) {
		err := s.client.Get(ctx, gangKeyOf(job), gang)
		return err == nil && gang.Status.Reason != v1.ReasonSubmitted, client.IgnoreNotFound(err)
	})
	if _, line := progress(gang); err == nil {
		s.note("%s", line)
	}
}

func gangKeyOf(job *batchv1.Job) client.ObjectKey {
	return client.ObjectKey{Namespace: job.Namespace, Name: gangs.Name(v1.JobReference{APIVersion: batchv1.SchemeGroupVersion.String(), Kind: "Job", Name: job.Name, UID: job.UID})}
}
