// Package sandbox runs a real Kubernetes control plane on loopback, with
// simulated nodes, from the programs that `make build tools` puts in bin/.
// It needs no Docker and no root.
package sandbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/install"
)

// Cluster is an administrator's connection to a sandbox.
type Cluster struct {
	client.WithWatch
	Config *rest.Config
	// Kubeconfig is the path of the administrator's kubeconfig; Root, that of the repository.
	Kubeconfig, Root string
}

// Connect returns a connection to a cluster that runs already.
func Connect(kubeconfig string) (*Cluster, error) {
	root, err := findRoot()
	if err != nil {
		return nil, err
	}
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		return nil, err
	}
	config.QPS = -1
	c, err := client.NewWithWatch(config, client.Options{Scheme: install.Scheme()})
	return &Cluster{WithWatch: c, Config: config, Kubeconfig: kubeconfig, Root: root}, err
}

// Kubectl runs kubectl on the cluster.
func (c *Cluster) Kubectl(ctx context.Context, stdin string, args ...string) (string, error) {
	return c.Run(ctx, "kubectl", stdin, args...)
}

// Command returns a command that runs one of bin/'s programs on the cluster, in the repository's root.
func (c *Cluster) Command(ctx context.Context, program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, filepath.Join(c.Root, "bin", program), args...)
	command.Dir = c.Root
	command.Env = append(os.Environ(), "KUBECONFIG="+c.Kubeconfig, "KUBECACHEDIR="+filepath.Join(filepath.Dir(c.Kubeconfig), "kubectl"),
		"PATH="+filepath.Join(c.Root, "bin")+string(filepath.ListSeparator)+os.Getenv("PATH"))
	return command
}

// Run runs a Command. It returns the output, which an error includes too.
func (c *Cluster) Run(ctx context.Context, program, stdin string, args ...string) (string, error) {
	command := c.Command(ctx, program, args...)
	command.Stdin = strings.NewReader(stdin)
	output, err := command.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s %s: %w: %s", program, strings.Join(args, " "), err, bytes.TrimSpace(output))
	}
	return string(output), err
}

// CheckHold fails unless the admission policies would hold a job. The API server takes a moment to load
// a new policy, and looks for new kinds' schemas only every 5 s.
func (c *Cluster) CheckHold(ctx context.Context, manifest string) error {
	output, err := c.Kubectl(ctx, manifest, "create", "--dry-run=server", "--validate=false", "--output=json", "--filename=-")
	if err == nil && !strings.Contains(output, v1.OwnBackoffLimitAnnotation) {
		err = errors.New("the admission policies do not hold the job yet")
	}
	return err
}

// Sandbox is a cluster and the processes that make it.
type Sandbox struct {
	*Cluster
	// Dir holds its data, and a log for each program.
	Dir string
	// Metrics is the URL of the metrics of the manager that was started last.
	Metrics string
	// Profiles is the URL below which that manager serves Go's profiles, if it is measured and not the last release's.
	Profiles string
	// APIServer and Scheduler are the stock kube-apiserver and kube-scheduler.
	APIServer, Scheduler *Process

	root, etcd string
	options    Options
	proxies    []*httptest.Server

	mu        sync.Mutex
	processes []*Process
	token     string
}

// Options vary a sandbox.
type Options struct {
	// EmulatedVersion, such as "1.36", has the control plane act as an older Kubernetes.
	EmulatedVersion string
	// Bare starts the API server alone, with nothing installed.
	Bare bool
	// Stock starts the whole control plane, with nothing installed.
	Stock bool
	// Measured is for benchmarks: no client meets its rate limit, and nodes start untainted and seldom report.
	Measured bool
	// NativeGangs turns on the feature gates of Kubernetes' own gang API.
	NativeGangs bool
	// Released installs the last release from bin/last-release, and runs its manager, until Upgrade is called.
	Released bool
	// Manager names another build of the manager in bin/.
	Manager string
	// EventTTL is how long Events are kept, if not for an hour.
	EventTTL time.Duration
	// Stored are objects that are in etcd before any controller starts.
	Stored []*unstructured.Unstructured
}

// qps returns the rate limit of each client.
func (s *Sandbox) qps() int {
	if s.options.Measured {
		return 10_000
	}
	return 500
}

// RateLimits returns the flags that give a program the same rate limits as the control plane's.
func (s *Sandbox) RateLimits() []string {
	return []string{fmt.Sprint("--kube-api-qps=", s.qps()), fmt.Sprint("--kube-api-burst=", 2*s.qps())}
}

// Start starts the control plane and kwok, and installs the shipped manifests.
// It has no nodes and no manager yet. Stop it when done.
func Start(ctx context.Context, options Options) (*Sandbox, error) {
	root, err := findRoot()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "batch-lifecycle-sandbox-")
	if err != nil {
		return nil, err
	}
	s := &Sandbox{Dir: dir, root: root, options: options}
	steps := []func(context.Context) error{s.startAPIServer}
	if !options.Bare && !options.Stock {
		steps = append(steps, s.installManifests)
	}
	if !options.Bare {
		steps = append(steps, s.restore, s.startControllers)
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return nil, errors.Join(err, s.Stop())
		}
	}
	return s, nil
}

// Stop ends every process and removes the sandbox's files.
func (s *Sandbox) Stop() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, process := range slices.Backward(s.processes) {
		process.Kill()
	}
	for _, proxy := range s.proxies {
		proxy.Close()
	}
	return os.RemoveAll(s.Dir)
}

// KubeconfigOf returns the path of a kubeconfig that acts as a ServiceAccount.
func (s *Sandbox) KubeconfigOf(ctx context.Context, namespace, account string) (string, error) {
	token, err := s.tokenOf(ctx, namespace, account)
	if err != nil {
		return "", err
	}
	return s.writeKubeconfig(account, s.Config.Host, token)
}

func (s *Sandbox) tokenOf(ctx context.Context, namespace, account string) (string, error) {
	token, err := s.Kubectl(ctx, "", "create", "token", account, "--namespace="+namespace, "--duration=720h")
	if err != nil {
		return "", err
	}
	return strings.TrimSpace(token), nil
}

func (s *Sandbox) managerToken(ctx context.Context) (token string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.token == "" {
		s.token, err = s.tokenOf(ctx, install.Name, install.Name)
	}
	return s.token, err
}

// ManagerLog returns the path of the log that all managers write to.
func (s *Sandbox) ManagerLog() string { return s.path(filepath.Base(s.manager()) + ".log") }

// StartManager runs `batch-lifecycle run` under its shipped ServiceAccount, and waits until it is ready.
func (s *Sandbox) StartManager(ctx context.Context, flags ...string) (*Process, error) {
	token, err := s.managerToken(ctx)
	if err != nil {
		return nil, err
	}
	kubeconfig, kubeconfigErr := s.writeKubeconfig(install.Name, s.Config.Host, token)
	ports, err := freePorts(3)
	if err := errors.Join(kubeconfigErr, err); err != nil {
		return nil, err
	}
	probes, metrics := loopback+":"+ports[0], loopback+":"+ports[1]
	s.Metrics = "https://" + metrics + "/metrics"
	if s.options.Measured && !s.options.Released {
		profiles := loopback + ":" + ports[2]
		s.Profiles, flags = "http://"+profiles+"/debug/pprof/", append(flags, "--pprof-bind-address="+profiles)
	}
	process, err := s.run(s.manager(), append([]string{
		"run", "--kubeconfig=" + kubeconfig, "--leader-elect=false", "--health-probe-bind-address=" + probes, "--metrics-bind-address=" + metrics,
	}, flags...)...)
	if err != nil {
		return nil, err
	}
	return process, process.await(ctx, answers(http.DefaultClient, "http://"+probes+"/readyz"))
}

func (s *Sandbox) installManifests(ctx context.Context) error {
	if err := s.Install(ctx, s.shipped("")); err != nil {
		return err
	}
	// Simulated nodes run nothing, so the manager is a process of the sandbox's instead.
	if _, err := s.Kubectl(ctx, "", "scale", "deployment", install.Name, "--namespace="+install.Name, "--replicas=0"); err != nil {
		return err
	}
	return s.awaitHold(ctx, "batch/v1", "Job", `{"template": `+probeTemplate("probe")+`}`)
}

// Install applies what a flag of kubectl's names, and waits until every CRD is served.
func (s *Sandbox) Install(ctx context.Context, source string) error {
	if _, err := s.Kubectl(ctx, "", "apply", "--server-side", "--force-conflicts", source); err != nil {
		return err
	}
	// kubectl wait fails, rather than waits, on a CRD that has no conditions yet.
	return s.APIServer.await(ctx, func(ctx context.Context) error {
		_, err := s.Kubectl(ctx, "", "wait", "--for=condition=Established", "crd", "--all")
		return err
	})
}

// awaitHold waits until the admission policies hold a kind of job.
func (s *Sandbox) awaitHold(ctx context.Context, apiVersion, kind, spec string) error {
	job := fmt.Sprintf(`{"apiVersion": %q, "kind": %q, "metadata": {"name": "probe", "labels": {%q: "probe"}}, "spec": %s}`, apiVersion, kind, v1.QueueLabel, spec)
	return s.APIServer.await(ctx, func(ctx context.Context) error { return s.CheckHold(ctx, job) })
}

// findRoot returns the repository's root, at or above the working directory.
func findRoot() (string, error) {
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "bin", "kubectl")); err == nil {
			return dir, nil
		}
	}
	return "", errors.Join(err, errors.New("bin/kubectl was not found: run `make build tools` in the repository"))
}
