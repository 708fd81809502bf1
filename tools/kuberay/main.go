// Command kuberay runs KubeRay's controllers of RayJobs and RayClusters for the sandbox.
//
// Simulated pods run no Ray, so a server on loopback answers for every cluster's dashboard. It reports a Ray job as succeeded once
// the job's submitter has.
//
//	kuberay --kubeconfig=FILE
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"net/http"
	"net/http/httptest"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	"github.com/ray-project/kuberay/ray-operator/controllers/ray"
	"github.com/ray-project/kuberay/ray-operator/controllers/ray/utils"
	"github.com/ray-project/kuberay/ray-operator/controllers/ray/utils/dashboardclient"
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
)

const workers = 4

func main() {
	flag.Parse()
	ctrl.SetLogger(klog.Background())
	klog.Exit(run(context.Background()))
}

func run(ctx context.Context) error {
	if err := rayv1.AddToScheme(scheme.Scheme); err != nil {
		return err
	}
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Metrics: server.Options{BindAddress: "0"}})
	if err != nil {
		return err
	}
	dashboard := httptest.NewServer(dashboardOf(mgr.GetClient()))
	defer dashboard.Close()
	err = errors.Join(
		ray.NewReconciler(mgr, ray.RayClusterReconcilerOptions{}).SetupWithManager(mgr, workers),
		ray.NewRayJobReconciler(ctx, mgr, ray.RayJobReconcilerOptions{}, clients{dashboard: dashboard}).SetupWithManager(mgr, workers))
	if err != nil {
		return err
	}
	return mgr.Start(ctx)
}

func dashboardOf(c client.Reader) http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /{namespace}/{job}/api/jobs/{id}", func(w http.ResponseWriter, r *http.Request) {
		status, submitter := rayv1.JobStatusRunning, &batchv1.Job{}
		if c.Get(r.Context(), client.ObjectKey{Namespace: r.PathValue("namespace"), Name: r.PathValue("job")}, submitter) == nil && submitter.Status.Succeeded > 0 {
			status = rayv1.JobStatusSucceeded
		}
		_ = json.NewEncoder(w).Encode(map[string]rayv1.JobStatus{"status": status}) // The operator asks again.
	})
	routes.HandleFunc("POST /{namespace}/{job}/api/jobs/{id}/stop", func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(map[string]bool{"stopped": true})
	})
	return routes
}

// clients points the operator at the local dashboard. Only RayServices use the rest of the interface.
type clients struct {
	utils.ClientProvider
	dashboard *httptest.Server
}

func (c clients) GetDashboardClient(context.Context, ctrl.Manager) func(*rayv1.RayCluster, string) (dashboardclient.RayDashboardClientInterface, error) {
	return func(cluster *rayv1.RayCluster, _ string) (dashboardclient.RayDashboardClientInterface, error) {
		dashboard := &dashboardclient.RayDashboardClient{}
		dashboard.InitClient(c.dashboard.Client(), c.dashboard.URL+"/"+cluster.Namespace+"/"+cluster.Labels[utils.RayOriginatedFromCRNameLabelKey], "")
		return dashboard, nil
	}
}
