// Command mpi-operator runs the upstream MPIJob controller for the sandbox.
// The upstream command always listens on port 8080 of every address, so two
// sandboxes could not share a machine. This one takes its flags and listens on nothing.
package main

import (
	"context"
	"flag"
	"net"
	"reflect"
	"time"

	"github.com/kubeflow/mpi-operator/cmd/mpi-operator/app/options"
	"github.com/kubeflow/mpi-operator/pkg/client/clientset/versioned"
	mpischeme "github.com/kubeflow/mpi-operator/pkg/client/clientset/versioned/scheme"
	"github.com/kubeflow/mpi-operator/pkg/client/informers/externalversions"
	"github.com/kubeflow/mpi-operator/pkg/controller"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/klog/v2"
)

func main() {
	settings := options.NewServerOption()
	settings.AddFlags(flag.CommandLine)
	flag.Parse()
	klog.Exit(run(context.Background(), settings))
}

func run(ctx context.Context, settings *options.ServerOption) error {
	config, err := clientcmd.BuildConfigFromFlags(settings.MasterURL, settings.Kubeconfig)
	if err != nil {
		return err
	}
	config.QPS, config.Burst = float32(settings.QPS), settings.Burst
	config.Dial = dial
	if err := mpischeme.AddToScheme(scheme.Scheme); err != nil {
		return err
	}
	kube, mpi := kubernetes.NewForConfigOrDie(config), versioned.NewForConfigOrDie(config)
	builtIn, custom := informers.NewSharedInformerFactory(kube, 0), externalversions.NewSharedInformerFactory(mpi, 0)
	core := builtIn.Core().V1()
	operator, err := controller.NewMPIJobController(ctx, kube, mpi, nil, nil,
		core.ConfigMaps(), core.Secrets(), core.Services(), builtIn.Batch().V1().Jobs(), core.Pods(),
		builtIn.Scheduling().V1().PriorityClasses(), custom.Kubeflow().V2beta1().MPIJobs(), settings)
	if err != nil {
		return err
	}
	boundRetries(operator)
	builtIn.Start(ctx.Done())
	custom.Start(ctx.Done())
	return operator.Run(settings.Threadiness, ctx.Done())
}

// boundRetries has the operator retry within a second, which no flag can ask for. Upstream doubles a job's delay for each event
// since the last good sync, so one conflict after a burst of events leaves the job alone for up to 1,000 s.
func boundRetries(operator *controller.MPIJobController) {
	field := reflect.ValueOf(operator).Elem().FieldByName("queue")
	queue := workqueue.NewTypedRateLimitingQueue(workqueue.NewTypedItemExponentialFailureRateLimiter[any](5*time.Millisecond, time.Second))
	reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem().Set(reflect.ValueOf(queue))
}

// dial gives the connection a large receive buffer. Linux's first is only two
// loopback segments, so a burst of events can close the window, and the API server
// then waits for seconds on its probe timer.
func dial(ctx context.Context, network, address string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return conn, conn.(*net.TCPConn).SetReadBuffer(4 << 20)
}
