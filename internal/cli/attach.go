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
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/scheme"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/remotecommand"
	kubectlterm "k8s.io/kubectl/pkg/util/term"
	"k8s.io/streaming/pkg/httpstream"
)

// attachment joins the user's streams to the command in one pod.
type attachment struct {
	*session
	core *corev1client.CoreV1Client
	pod  *corev1.Pod
}

// attach lasts until the command or the connection ends. It returns the command's exit code as an error.
func (s *session) attach(ctx context.Context, pod *corev1.Pod) error {
	core, err := corev1client.NewForConfig(s.config)
	if err != nil {
		return err
	}
	a := attachment{s, core, pod}
	relay := a.relayPipes
	if s.tty {
		relay = a.relayTerminal
	}
	exit, err := relay(ctx)
	switch {
	case exit == nil:
		return cmp.Or(ctx.Err(), fmt.Errorf("lost pod %s: %w", pod.Name, cmp.Or(err, errors.New("it was stopped, or the connection broke"))))
	case exit.Reason == "StartError":
		s.note("%s", exit.Message)
	case err != nil:
		return fmt.Errorf("the command exited with code %d, but some of its output is missing: %w", exit.ExitCode, err)
	}
	if exit.ExitCode != 0 {
		return exitCode(exit.ExitCode)
	}
	return nil
}

// relayPipes takes the output from the log, because an attachment misses what was printed before it was made.
func (a attachment) relayPipes(ctx context.Context) (*corev1.ContainerStateTerminated, error) {
	following, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if pod := a.pod.DeepCopy(); stateOf(pod).Running != nil {
		go func() {
			// A command that has lost its input would wait for ever.
			if err := a.stream(following, pod, remotecommand.StreamOptions{Stdin: a.In}); err != nil && a.exitOf(following, pod) == nil {
				stop(err)
			}
		}()
	}
	// A kubelet ends a request for a log after four hours, in the same way as when the command has exited.
	var position logPosition
	for {
		err := a.followLog(following, &position)
		exit := a.exitOf(ctx, a.pod)
		if err = cmp.Or(context.Cause(following), err); err != nil || (exit == nil && a.pod.DeletionTimestamp != nil) {
			return exit, err
		} else if exit != nil {
			_ = a.followLog(following, &position) // The pod may be gone by now, and there is rarely more.
			return exit, nil
		}
	}
}

func (a attachment) followLog(ctx context.Context, position *logPosition) error {
	options := &corev1.PodLogOptions{Container: runContainer, Follow: true, Timestamps: true}
	if !position.at.IsZero() {
		options.SinceTime = &metav1.Time{Time: position.at}
	}
	log, err := a.core.Pods(a.pod.Namespace).GetLogs(a.pod.Name, options).Stream(ctx)
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }() // It was only read.
	return position.print(a.Out, log)
}

// relayTerminal prints what the command has printed so far, and then hands the terminal to it.
func (a attachment) relayTerminal(ctx context.Context) (_ *corev1.ContainerStateTerminated, err error) {
	printed, _ := a.printLog(ctx, 0) // A shell is of use without its first prompt.
	var relayed atomic.Bool
	if stateOf(a.pod).Running != nil {
		a.note("Attached to pod %s on node %s. If you see no prompt, press Enter.", a.pod.Name, a.pod.Spec.NodeName)
		err = a.streamRaw(ctx, remotecommand.StreamOptions{Stdin: a.In, Stdout: noting{a.Out, &relayed}, Tty: true})
	}
	exit := a.exitOf(ctx, a.pod)
	switch {
	case exit == nil:
		return nil, err
	case relayed.Load():
		return exit, nil
	default: // It may have ended before the connection was made.
		_, err = a.printLog(ctx, printed)
		return exit, err
	}
}

func (a attachment) printLog(ctx context.Context, skip int64) (printed int64, _ error) {
	log, err := a.core.Pods(a.pod.Namespace).GetLogs(a.pod.Name, &corev1.PodLogOptions{Container: runContainer}).Stream(ctx)
	if err != nil {
		return 0, err
	}
	defer func() { _ = log.Close() }() // It was only read.
	if _, err := io.CopyN(io.Discard, log, skip); err != nil {
		return 0, err
	}
	return io.Copy(a.Out, log)
}

// streamRaw streams with the terminal in raw mode, and passes its size on.
func (a attachment) streamRaw(ctx context.Context, options remotecommand.StreamOptions) error {
	keyboard := int(a.In.(*os.File).Fd())
	cooked, err := term.MakeRaw(keyboard)
	if err != nil {
		return err
	}
	defer func() { _ = term.Restore(keyboard, cooked) }() // A terminal that has hung up can't be restored.
	screen := kubectlterm.TTY{Out: a.Out}
	if sizes := screen.MonitorSize(screen.GetSize()); sizes != nil {
		options.TerminalSizeQueue = sizeQueue{sizes}
	}
	return a.stream(ctx, a.pod, options)
}

// stream attaches by the same two protocols as kubectl, as some proxies pass only one.
func (a attachment) stream(ctx context.Context, pod *corev1.Pod, options remotecommand.StreamOptions) error {
	address := a.core.RESTClient().Get().Namespace(pod.Namespace).Resource("pods").Name(pod.Name).SubResource("attach").
		VersionedParams(&corev1.PodAttachOptions{Container: runContainer, Stdin: true, Stdout: options.Tty, TTY: options.Tty}, scheme.ParameterCodec).URL()
	websocket, err := remotecommand.NewWebSocketExecutor(a.config, http.MethodGet, address.String())
	if err != nil {
		return err
	}
	spdy, err := remotecommand.NewSPDYExecutor(a.config, http.MethodPost, address)
	if err != nil {
		return err
	}
	executor, err := remotecommand.NewFallbackExecutor(websocket, spdy, func(err error) bool {
		return httpstream.IsUpgradeFailure(err) || httpstream.IsHTTPSProxyError(err)
	})
	if err != nil {
		return err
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
