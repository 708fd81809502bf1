package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
)

func probeTemplate(container string) string {
	return fmt.Sprintf(`{"spec": {"restartPolicy": "Never", "containers": [{"name": %q, "image": "probe"}]}}`, container)
}

// StartMPIOperator installs the v2beta1 MPIJob CRD and runs its operator.
func (s *Sandbox) StartMPIOperator(ctx context.Context) error {
	if err := s.Install(ctx, "--filename=bin/crds/mpijob-v2beta1.yaml"); err != nil {
		return err
	}
	_, err := s.run("mpi-operator", "--kubeConfig="+s.Kubeconfig, "--kube-api-qps=500", "--kube-api-burst=1000")
	if err != nil {
		return err
	}
	return s.awaitHold(ctx, "kubeflow.org/v2beta1", "MPIJob", `{"mpiReplicaSpecs": {}}`)
}

// probeOf returns the version of a kind that StartOperators knows, and a spec that its webhook accepts.
func probeOf(kind string) (apiVersion, spec string) {
	roles := v1.KubeflowRoles{Field: "xgbReplicaSpecs", Leaders: []string{"master"}, Container: "xgboost"}
	switch kind {
	case jobkind.JobSet.Kind:
		return jobkind.JobSet.GroupVersion().String(), probeJobs
	case jobkind.TrainJob.Kind:
		return jobkind.TrainJob.GroupVersion().String(), `{"runtimeRef": {"name": "probe"}}`
	case "XGBoostJob":
	default:
		roles = *jobkind.All[slices.IndexFunc(jobkind.All, func(d jobkind.Description) bool { return d.Kind == kind && d.Version == "v1" })].Roles
	}
	role := fmt.Sprintf(`{"replicas": 1, "template": %s}`, probeTemplate(cmp.Or(roles.Container, "probe")))
	return "kubeflow.org/v1", fmt.Sprintf(`{%q: {"Worker": %s, %q: %[2]s}}`, roles.Field, role, strings.ToUpper(roles.Leaders[0][:1])+roles.Leaders[0][1:])
}

var probeJobs = `{"replicatedJobs": [{"name": "probe", "template": {"spec": {"template": ` + probeTemplate("probe") + `}}}]}`

// StartOperators installs kinds of training-operator, JobSet and Trainer, and runs their controllers and
// webhooks. The MPIJob is that of kubeflow.org/v1, which can't share a cluster with v2beta1.
func (s *Sandbox) StartOperators(ctx context.Context, kinds ...string) error {
	for _, kind := range kinds {
		if err := s.Install(ctx, "--filename=bin/upstream/"+kind+".yaml"); err != nil {
			return err
		}
	}
	if slices.Contains(kinds, jobkind.TrainJob.Kind) {
		runtime := `{"apiVersion": "trainer.kubeflow.org/v1alpha1", "kind": "ClusterTrainingRuntime", "metadata": {"name": "probe"}, "spec": {"template": {"spec": ` + probeJobs + `}}}`
		if _, err := s.Kubectl(ctx, runtime, "apply", "--filename=-"); err != nil {
			return err
		}
	}
	args := []string{"--kubeconfig=" + s.Kubeconfig, "--webhooks=" + filepath.Join(s.root, "bin", "upstream", "webhooks")}
	operators, err := s.run("operators", append(args, kinds...)...)
	if err != nil {
		return err
	}
	err = operators.await(ctx, func(context.Context) error {
		if !strings.Contains(operators.Log(), "Starting workers") {
			return errors.New("its controllers have not started")
		}
		return nil
	})
	for _, kind := range kinds {
		if err == nil {
			apiVersion, spec := probeOf(kind)
			err = s.awaitHold(ctx, apiVersion, kind, spec)
		}
	}
	return err
}

// StartKubeRay installs RayJob and RayCluster, and runs their controllers.
func (s *Sandbox) StartKubeRay(ctx context.Context) error {
	if err := s.Install(ctx, "--filename=bin/upstream/Ray.yaml"); err != nil {
		return err
	}
	if _, err := s.run("kuberay", "--kubeconfig="+s.Kubeconfig); err != nil {
		return err
	}
	cluster := `{"headGroupSpec": {"template": ` + probeTemplate("probe") + `}}`
	return errors.Join(s.awaitHold(ctx, "ray.io/v1", "RayCluster", cluster), s.awaitHold(ctx, "ray.io/v1", "RayJob", `{"rayClusterSpec": `+cluster+`}`))
}

// InstallJobKinds applies what `batch-lifecycle kind` prints for some JobKinds, as an admin would.
func (c *Cluster) InstallJobKinds(ctx context.Context, file, stdin string) error {
	manifests, err := c.Run(ctx, "batch-lifecycle", stdin, "kind", "--filename="+file)
	if err == nil {
		_, err = c.Kubectl(ctx, manifests, "apply", "--server-side", "--filename=-")
	}
	return err
}

// InstallAppWrappers installs the shipped CRD or, given a version, that version's upstream CRD.
func (s *Sandbox) InstallAppWrappers(ctx context.Context, upstream string) error {
	source := s.shipped("appwrapper")
	if upstream != "" {
		source = "--filename=bin/upstream/AppWrapper-" + upstream + ".yaml"
	}
	if err := s.Install(ctx, source); err != nil {
		return err
	}
	if upstream == "v1beta1" {
		return s.awaitHold(ctx, "workload.codeflare.dev/v1beta1", "AppWrapper", `{"resources": {}}`)
	}
	return s.awaitHold(ctx, "workload.codeflare.dev/v1beta2", "AppWrapper", `{"components": []}`)
}

// InstallPodGroups installs scheduler-plugins' PodGroup CRD, and the policy that gates their pods.
func (s *Sandbox) InstallPodGroups(ctx context.Context) error {
	if err := s.Install(ctx, "--filename=bin/upstream/PodGroup.yaml"); err != nil {
		return err
	}
	if err := errors.Join(s.Install(ctx, s.shipped("podgroup")), s.awaitHold(ctx, "scheduling.x-k8s.io/v1alpha1", "PodGroup", `{"minMember": 1}`)); err != nil {
		return err
	}
	group := fmt.Sprintf(`{"apiVersion": "scheduling.x-k8s.io/v1alpha1", "kind": "PodGroup", "metadata": {"name": "probe", "labels": {%q: "probe"}}}`, v1.QueueLabel)
	if _, err := s.Kubectl(ctx, group, "create", "--filename=-"); err != nil {
		return err
	}
	err := s.APIServer.await(ctx, func(ctx context.Context) error {
		output, err := s.Kubectl(ctx, "", "run", "probe", "--image=probe", "--labels=scheduling.x-k8s.io/pod-group=probe", "--dry-run=server", "--output=json")
		if err == nil && !strings.Contains(output, v1.AdmissionGate) {
			err = errors.New("the admission policy does not gate pods yet")
		}
		return err
	})
	_, deleteErr := s.Kubectl(ctx, group, "delete", "--filename=-")
	return errors.Join(err, deleteErr)
}
