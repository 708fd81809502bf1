package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/spf13/pflag"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	resources "k8s.io/apiserver/pkg/quota/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

const (
	runContainer = "main"
	// shellGraceSeconds is short because a shell ignores SIGTERM, and would keep its GPUs for the whole grace period.
	shellGraceSeconds = 3
)

// jobFlags describe the Job that the run command submits.
type jobFlags struct {
	queue, image, time, labels, gpuResource string
	pods, completions                       int32
	gpus                                    uint16
	cpu, memory                             resource.QuantityValue
	env                                     []string
	stdin, tty                              bool
}

func (f *jobFlags) add(flags *pflag.FlagSet) {
	flags.StringVarP(&f.queue, "queue", "q", "", "the Queue; by default the namespace's default queue")
	flags.StringVar(&f.image, "image", "", "the container image")
	flags.Int32Var(&f.pods, "pods", 1, "how many pods run at once; each has its number in $JOB_COMPLETION_INDEX")
	flags.Int32Var(&f.completions, "completions", 0, "for a sweep, how many pods run in all; by default as many as --pods")
	flags.Uint16Var(&f.gpus, "gpus", 0, "the GPUs of each pod")
	flags.StringVar(&f.gpuResource, "gpu-resource", "nvidia.com/gpu", "the resource that --gpus asks for")
	flags.Var(&f.cpu, "cpu", "the CPUs that each pod requests, such as 4")
	flags.Var(&f.memory, "memory", "the memory that each pod requests, such as 16Gi")
	flags.StringVar(&f.time, "time", "", "the deadline, such as 90m or 2h; by default the Queue's")
	flags.StringArrayVar(&f.env, "env", nil, "a variable as NAME=VALUE; repeat the flag for more")
	flags.StringVarP(&f.labels, "labels", "l", "", "the job's labels, such as project=ablation,owner=me")
	flags.BoolVarP(&f.stdin, "stdin", "i", false, "wait for the job, attach to it, and end it on exit")
	flags.BoolVarP(&f.tty, "tty", "t", false, "give it a terminal; implies -i")
}

func (f *jobFlags) interactive() bool { return f.stdin || f.tty }

func (f *jobFlags) job(name string, command []string) (*batchv1.Job, error) {
	completions := cmp.Or(f.completions, f.pods)
	switch {
	case f.image == "":
		return nil, errors.New("name an image with --image")
	case f.pods < 1:
		return nil, errors.New("--pods must be 1 or more")
	case completions < f.pods:
		return nil, errors.New("--completions must be at least --pods")
	case f.interactive() && completions > 1:
		return nil, errors.New("-i and -t attach to one pod, so leave out --pods and --completions")
	}
	container, err := f.container(command)
	if err != nil {
		return nil, err
	}
	job := &batchv1.Job{
		TypeMeta: metav1.TypeMeta{APIVersion: batchv1.SchemeGroupVersion.String(), Kind: "Job"}, ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec: batchv1.JobSpec{
			Parallelism: &f.pods, Completions: &completions, CompletionMode: new(batchv1.IndexedCompletion),
			Template: corev1.PodTemplateSpec{Spec: corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever, Containers: []corev1.Container{container}}},
		},
	}
	if job.Labels, err = labels.ConvertSelectorToLabelsMap(f.labels); err != nil {
		return nil, fmt.Errorf("--labels: %w", err)
	}
	if f.queue != "" {
		job.Labels[v1.QueueLabel] = f.queue
	}
	if f.time != "" {
		deadline, err := parseLength(f.time)
		if err != nil {
			return nil, fmt.Errorf("--time is %q; %w", f.time, err)
		}
		job.Spec.ActiveDeadlineSeconds = new(int64(deadline / time.Second))
	}
	if f.interactive() { // Nobody would be attached to a second pod.
		job.Spec.BackoffLimit, job.Spec.Template.Spec.TerminationGracePeriodSeconds = new(int32(0)), new(int64(shellGraceSeconds))
	}
	return job, nil
}

func (f *jobFlags) container(command []string) (corev1.Container, error) {
	if at := slices.IndexFunc(slices.Concat(command, f.env), func(word string) bool { return !utf8.ValidString(word) }); at >= 0 {
		return corev1.Container{}, fmt.Errorf("%q is not UTF-8, so Kubernetes could not store it", slices.Concat(command, f.env)[at])
	}
	container := corev1.Container{Name: runContainer, Image: f.image, Stdin: f.interactive(), StdinOnce: f.interactive(), TTY: f.tty}
	for _, word := range command {
		container.Command = append(container.Command, literal(word))
	}
	for _, written := range f.env {
		name, value, found := strings.Cut(written, "=")
		if !found {
			return container, fmt.Errorf("--env takes NAME=VALUE, not %q", written)
		}
		container.Env = append(container.Env, corev1.EnvVar{Name: name, Value: literal(value)})
	}
	container.Resources.Requests = resources.RemoveZeros(corev1.ResourceList{corev1.ResourceCPU: f.cpu.Quantity, corev1.ResourceMemory: f.memory.Quantity})
	if f.gpus > 0 {
		container.Resources.Limits = corev1.ResourceList{corev1.ResourceName(f.gpuResource): *resource.NewQuantity(int64(f.gpus), resource.DecimalSI)}
	}
	return container, nil
}

// literal keeps a kubelet from expanding $(NAME), and from turning $$ into $.
func literal(word string) string { return strings.ReplaceAll(word, "$", "$$") }
