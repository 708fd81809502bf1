// Command operators runs the upstream controllers and webhooks of
// training-operator, JobSet and Kubeflow Trainer for the sandbox. Their own commands expect a
// Service and listen on every address; this one serves its webhooks on loopback.
//
//	operators --kubeconfig=FILE --webhooks=DIRECTORY KIND...
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"

	trainerconfig "github.com/kubeflow/trainer/v2/pkg/apis/config/v1alpha1"
	trainer "github.com/kubeflow/trainer/v2/pkg/apis/trainer/v1alpha1"
	trainercontrollers "github.com/kubeflow/trainer/v2/pkg/controller"
	trainerruntimes "github.com/kubeflow/trainer/v2/pkg/runtime/core"
	trainerwebhooks "github.com/kubeflow/trainer/v2/pkg/webhooks"
	kubeflow "github.com/kubeflow/training-operator/pkg/apis/kubeflow.org/v1"
	trainingconfig "github.com/kubeflow/training-operator/pkg/config"
	training "github.com/kubeflow/training-operator/pkg/controller.v1"
	"github.com/kubeflow/training-operator/pkg/controller.v1/common"
	trainingwebhooks "github.com/kubeflow/training-operator/pkg/webhooks"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
	jobset "sigs.k8s.io/jobset/api/jobset/v1alpha2"
	jobsetcontrollers "sigs.k8s.io/jobset/pkg/controllers"
	jobsetwebhooks "sigs.k8s.io/jobset/pkg/webhooks"
)

func main() {
	manifests := flag.String("webhooks", "", "directory of the upstream webhook configurations")
	flag.Parse()
	ctrl.SetLogger(klog.Background())
	klog.Exit(run(context.Background(), *manifests, flag.Args()))
}

func run(ctx context.Context, manifests string, kinds []string) error {
	hooks := envtest.WebhookInstallOptions{Paths: []string{manifests}, LocalServingHost: "127.0.0.1"}
	if err := errors.Join(kubeflow.AddToScheme(scheme.Scheme), jobset.AddToScheme(scheme.Scheme), trainer.AddToScheme(scheme.Scheme), hooks.PrepWithoutInstalling()); err != nil {
		return err
	}
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{
		Metrics:       server.Options{BindAddress: "0"},
		WebhookServer: webhook.NewServer(webhook.Options{Host: hooks.LocalServingHost, Port: hooks.LocalServingPort, CertDir: hooks.LocalServingCertDir}),
	})
	if err != nil {
		return err
	}
	for _, kind := range kinds {
		if err := setUp(ctx, mgr, kind); err != nil {
			return fmt.Errorf("%s: %w", kind, err)
		}
	}
	if err := register(ctx, mgr.GetClient(), &hooks, kinds); err != nil {
		return err
	}
	return mgr.Start(ctx)
}

func setUp(ctx context.Context, mgr ctrl.Manager, kind string) error {
	if kind == "JobSet" {
		return errors.Join(
			jobsetcontrollers.SetupJobSetIndexes(ctx, mgr.GetFieldIndexer()),
			jobsetcontrollers.NewJobSetReconciler(mgr.GetClient(), mgr.GetScheme(), mgr.GetEventRecorder("jobset")).SetupWithManager(mgr),
			jobsetcontrollers.SetupPodIndexes(ctx, mgr.GetFieldIndexer()),
			jobsetcontrollers.NewPodReconciler(mgr.GetClient(), mgr.GetScheme(), mgr.GetEventRecorder("pod")).SetupWithManager(mgr),
			jobsetwebhooks.Setup(mgr))
	}
	if kind == "TrainJob" {
		return setUpTrainer(ctx, mgr)
	}
	reconciler, known := training.SupportedSchemeReconciler[kind]
	if !known {
		return errors.New("no operator has this kind")
	}
	trainingconfig.Config.PyTorchInitContainerImage, trainingconfig.Config.MPIKubectlDeliveryImage = "simulated", "simulated"
	return errors.Join(reconciler(mgr, common.GenNonGangSchedulerSetupFunc(), 1), trainingwebhooks.SupportedSchemeWebhook[kind](mgr))
}

func setUpTrainer(ctx context.Context, mgr ctrl.Manager) error {
	runtimes, err := trainerruntimes.New(ctx, mgr.GetClient(), mgr.GetFieldIndexer(), &trainerconfig.Configuration{})
	if err != nil {
		return err
	}
	_, controllersErr := trainercontrollers.SetupControllers(mgr, runtimes, controller.Options{})
	_, webhooksErr := trainerwebhooks.Setup(mgr, runtimes)
	return errors.Join(controllersErr, webhooksErr)
}

// register installs the webhooks of the given kinds. Those for pods are JobSet's, and see only its pods.
func register(ctx context.Context, c client.Client, hooks *envtest.WebhookInstallOptions, kinds []string) error {
	foreign := func(rules []admissionv1.RuleWithOperations) bool {
		return !slices.ContainsFunc(kinds, func(kind string) bool {
			return rules[0].Resources[0] == strings.ToLower(kind)+"s" || (rules[0].Resources[0] == "pods" && kind == "JobSet")
		})
	}
	narrow := func(rules []admissionv1.RuleWithOperations) *metav1.LabelSelector {
		if rules[0].Resources[0] != "pods" {
			return nil
		}
		return &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{{Key: jobset.JobKey, Operator: metav1.LabelSelectorOpExists}}}
	}
	var failures []error
	for _, config := range hooks.MutatingWebhooks {
		config.GenerateName, config.Name = config.Name, ""
		config.Webhooks = slices.DeleteFunc(config.Webhooks, func(hook admissionv1.MutatingWebhook) bool { return foreign(hook.Rules) })
		for i := range config.Webhooks {
			config.Webhooks[i].ObjectSelector = narrow(config.Webhooks[i].Rules)
		}
		failures = append(failures, c.Create(ctx, config))
	}
	for _, config := range hooks.ValidatingWebhooks {
		config.GenerateName, config.Name = config.Name, ""
		config.Webhooks = slices.DeleteFunc(config.Webhooks, func(hook admissionv1.ValidatingWebhook) bool { return foreign(hook.Rules) })
		for i := range config.Webhooks {
			config.Webhooks[i].ObjectSelector = narrow(config.Webhooks[i].Rules)
		}
		failures = append(failures, c.Create(ctx, config))
	}
	return errors.Join(failures...)
}
