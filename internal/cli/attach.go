package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"sync/atomic"

	"golang.org/x/term"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes/scheme"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/remotecommand"
	kubectlterm "k8s.io/kubectl/pkg/util/term"
)

// attach joins the user's streams to a pod's command until either side ends. It returns the command's exit code as an error.
func (s *session) attach(ctx context.Context, pod *corev1.Pod) error {
	core, err := corev1client.NewForConfig(s.config)
	if err != nil {
		return err
	}
	// What the command has printed so far is only in its log.
	printLog := func(skip int64) (printed int64) {
		if log, err := core.Pods(pod.Namespace).GetLogs(pod.Name, &corev1.PodLogOptions{Container: runContainer}).Stream(ctx); err == nil {
			_, _ = io.CopyN(io.Discard, log, skip)
			printed, _ = io.Copy(s.Out, log)
			_ = log.Close() // It was only read.
		}
		return printed
	}
	printed := printLog(0)
	if stateOf(pod).Running != nil {
		err = s.stream(ctx, core, pod)
	}
	exit := s.exitOf(ctx, pod)
	switch {
	case exit == nil:
		return cmp.Or(ctx.Err(), fmt.Errorf("lost pod %s: %w", pod.Name, cmp.Or(err, errors.New("it was stopped, or the connection broke"))))
	case !s.relayed.Load(): // It may have ended before the connection was made.
		printLog(printed)
	}
	if exit.Reason == "StartError" {
		s.note("%s", exit.Message)
	}
	if exit.ExitCode != 0 {
		return exitCode(exit.ExitCode)
	}
	return nil
}

func (s *session) stream(ctx context.Context, core *corev1client.CoreV1Client, pod *corev1.Pod) error {
	address := core.RESTClient().Get().Namespace(pod.Namespace).Resource("pods").Name(pod.Name).SubResource("attach").
		VersionedParams(&corev1.PodAttachOptions{Container: runContainer, Stdin: true, Stdout: true, Stderr: !s.tty, TTY: s.tty}, scheme.ParameterCodec).URL()
	executor, err := remotecommand.NewWebSocketExecutor(s.config, http.MethodGet, address.String())
	if err != nil {
		return err
	}
	options := remotecommand.StreamOptions{Stdin: s.In, Stdout: noting{s.Out, &s.relayed}, Tty: s.tty}
	if !s.tty {
		options.Stderr = noting{s.ErrOut, &s.relayed}
	} else if in, isFile := s.In.(*os.File); isFile && term.IsTerminal(int(in.Fd())) {
		s.note("Attached to pod %s on node %s. If you see no prompt, press Enter.", pod.Name, pod.Spec.NodeName)
		cooked, err := term.MakeRaw(int(in.Fd()))
		if err != nil {
			return err
		}
		defer func() { _ = term.Restore(int(in.Fd()), cooked) }() // A terminal that has hung up can't be restored.
		screen := kubectlterm.TTY{Out: s.Out}
		if sizes := screen.MonitorSize(screen.GetSize()); sizes != nil {
			options.TerminalSizeQueue = sizeQueue{sizes}
		}
	}
	return executor.StreamWithContext(ctx, options)
}

// noting is a writer that sets a flag when it is used.
type noting struct {
	io.Writer
	used *atomic.Bool
}

func (n noting) Write(data []byte) (int, error) {
	n.used.Store(true)
	return n.Writer.Write(data)
}

// sizeQueue converts between two libraries' names for a terminal's size.
type sizeQueue struct{ kubectlterm.TerminalSizeQueue }

func (q sizeQueue) Next() *remotecommand.TerminalSize {
	return (*remotecommand.TerminalSize)(q.TerminalSizeQueue.Next())
}
