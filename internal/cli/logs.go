package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/wait"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/cli/overview"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

const (
	// maxFollowed bounds the streams that are open at once.
	maxFollowed = 64
	// longestLine is the length at which a line is split. A progress bar may never print a newline.
	longestLine = 64 << 10
)

// logReader is one run of the logs command.
type logReader struct {
	*commands
	attempt        int32
	pod, container string
	tail           int64
	follows        bool

	pods    corev1client.PodInterface
	saved   []v1.MemberRecord
	writing sync.Mutex
}

func (c *commands) logs() *cobra.Command {
	r := &logReader{commands: c}
	command := c.jobCommand("logs JOB", "Print the logs of a job's pods, or their saved ends once the pods are gone",
		"  kubectl batch logs train --follow\n  kubectl batch logs train --attempt 1 --pod worker-0")
	command.RunE = c.connected(r.run)
	flags := command.Flags()
	flags.Int32Var(&r.attempt, "attempt", 0, "the number of the attempt; by default the latest")
	flags.StringVar(&r.pod, "pod", "", "print only the pods whose names contain this")
	flags.StringVarP(&r.container, "container", "c", "", "the container of live pods; by default as in kubectl logs")
	flags.Int64Var(&r.tail, "tail", -1, "print only so many of each log's last lines")
	flags.BoolVarP(&r.follows, "follow", "f", false, "go on printing until the attempt's pods end")
	return command
}

func (r *logReader) run(ctx context.Context, args []string) error {
	gang, err := r.find(ctx, args[0])
	if err != nil {
		return err
	}
	name, attempts := overview.JobName(gang), gang.Status.Attempts
	if r.attempt = cmp.Or(r.attempt, attempts); attempts == 0 {
		return fmt.Errorf("%s has not started: %s", name, gang.Status.Message)
	} else if r.attempt < 1 || r.attempt > attempts {
		return fmt.Errorf("%s has had %s", name, phrase.Count(attempts, "attempt"))
	}
	if gang.Status.Memory.Inherited {
		return fmt.Errorf("%s was started by another controller, so its pods are not known; use kubectl logs", name)
	}
	core, err := corev1client.NewForConfig(r.config)
	if err != nil {
		return err
	}
	r.pods, r.saved = core.Pods(gang.Namespace), r.savedLogs(gang)
	live, pending, err := r.listPods(ctx, gang)
	if err != nil && (!apierrors.IsForbidden(err) || len(r.saved) == 0) {
		return err
	}
	switch {
	case len(live)+len(r.saved) == 0 && (pending == 0 || !r.follows):
		return fmt.Errorf("attempt %d of %s has no started pod%s, and no saved log", r.attempt, name, r.filter())
	case r.follows && len(live)+pending > maxFollowed:
		return fmt.Errorf("%d pods are too many to follow; choose up to %d with --pod", len(live)+pending, maxFollowed)
	}
	return r.printAll(ctx, gang, live, pending)
}

func (r *logReader) printAll(ctx context.Context, gang *v1.Gang, live []corev1.Pod, pending int) error {
	for _, member := range r.saved {
		if !slices.ContainsFunc(live, func(pod corev1.Pod) bool { return pod.Name == member.Pod }) {
			r.printSaved(member)
		}
	}
	if r.follows && len(live)+pending > 0 {
		return r.followAll(ctx, gang)
	}
	var first error
	for i := range live {
		first = cmp.Or(first, r.printPod(ctx, &live[i]))
	}
	return first
}

// followAll follows each pod's log from when the pod starts. It returns once every log has ended and no pod is pending.
func (r *logReader) followAll(ctx context.Context, gang *v1.Gang) error {
	var readers errgroup.Group
	var open atomic.Int32
	followed := sets.New[types.UID]()
	err := wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) {
		live, pending, err := r.listPods(ctx, gang)
		for _, pod := range live {
			if !followed.Has(pod.UID) {
				followed.Insert(pod.UID)
				open.Add(1)
				readers.Go(func() error {
					defer open.Add(-1)
					return r.printPod(ctx, &pod)
				})
			}
		}
		return pending == 0 && open.Load() == 0, err
	})
	return cmp.Or(readers.Wait(), err)
}

// printPod prints a pod's log. If the live log can't be read, it prints the saved log instead.
func (r *logReader) printPod(ctx context.Context, pod *corev1.Pod) error {
	err := r.printLive(ctx, pod)
	if at := slices.IndexFunc(r.saved, func(member v1.MemberRecord) bool { return member.Pod == pod.Name }); err != nil && at >= 0 && r.container == "" {
		r.printSaved(r.saved[at])
		return nil
	}
	return err
}

func (r *logReader) filter() string {
	if r.pod == "" {
		return ""
	}
	return " with " + r.pod + " in its name"
}

func (r *logReader) savedLogs(gang *v1.Gang) (saved []v1.MemberRecord) {
	for _, attempt := range gang.Status.History {
		for _, member := range attempt.Members {
			if attempt.Number == r.attempt && member.Log != "" && strings.Contains(member.Pod, r.pod) {
				saved = append(saved, member)
			}
		}
	}
	return saved
}

// listPods returns the selected pods that have a log, and counts the selected pods that have not started yet.
func (r *logReader) listPods(ctx context.Context, gang *v1.Gang) (live []corev1.Pod, pending int, err error) {
	list, err := r.pods.List(ctx, metav1.ListOptions{LabelSelector: labels.Set{v1.GangLabel: gang.Name}.String()})
	if err != nil {
		return nil, 0, err
	}
	begunInit := func(status corev1.ContainerStatus) bool {
		return status.Name == r.container && (status.State.Waiting == nil || status.RestartCount > 0)
	}
	for _, pod := range list.Items {
		switch {
		case pod.Annotations[v1.AttemptAnnotation] != fmt.Sprint(r.attempt) || !strings.Contains(pod.Name, r.pod):
		case pod.Status.Phase == corev1.PodPending && !slices.ContainsFunc(pod.Status.InitContainerStatuses, begunInit):
			pending++
		case pod.Spec.NodeName != "":
			live = append(live, pod)
		}
	}
	slices.SortFunc(live, func(a, b corev1.Pod) int {
		return cmp.Or(cmp.Compare(a.Labels[v1.PodSetLabel], b.Labels[v1.PodSetLabel]), gangs.ByRank(a.Name, b.Name))
	})
	return live, pending, nil
}

func (r *logReader) printSaved(member v1.MemberRecord) {
	r.note("The log of %s is the end that was saved.", member.Pod)
	lines := slices.Collect(strings.Lines(member.Log))
	if r.tail >= 0 {
		lines = lines[max(0, int64(len(lines))-r.tail):]
	}
	r.printLines(member.Pod, strings.Join(lines, ""))
}

func (r *logReader) printLive(ctx context.Context, pod *corev1.Pod) error {
	options := &corev1.PodLogOptions{
		Container: cmp.Or(r.container, pod.Annotations["kubectl.kubernetes.io/default-container"], pod.Spec.Containers[0].Name), Follow: r.follows,
	}
	if r.tail >= 0 {
		options.TailLines = &r.tail
	}
	stream, err := r.pods.GetLogs(pod.Name, options).Stream(ctx)
	if err != nil {
		return fmt.Errorf("pod %s: %w", pod.Name, err)
	}
	for lines := bufio.NewReaderSize(stream, longestLine); err == nil || errors.Is(err, bufio.ErrBufferFull); {
		var line []byte
		line, err = lines.ReadSlice('\n')
		r.printLines(pod.Name, string(line))
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return errors.Join(err, stream.Close())
}

func (r *logReader) printLines(pod, raw string) {
	r.writing.Lock()
	defer r.writing.Unlock()
	for line := range strings.Lines(phrase.Text(raw)) {
		_, _ = fmt.Fprintf(r.Out, "[%s] %s\n", phrase.Line(pod), strings.TrimSuffix(line, "\n"))
	}
}
