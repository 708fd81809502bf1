package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/yaml"
)

const kueueNamespace = "kueue-system"

// kueueConfiguration has Kueue manage Jobs alone, with as many workers as our manager has.
const kueueConfiguration = `
apiVersion: config.kueue.x-k8s.io/v1beta2
kind: Configuration
namespace: kueue-system
health: {healthProbeBindAddress: "127.0.0.1:%s"}
metrics: {bindAddress: "0"}
webhook: {host: 127.0.0.1, port: %s, certDir: %q}
leaderElection: {leaderElect: false}
clientConnection: {qps: %d, burst: %d}
controller:
  groupKindConcurrency: {Job.batch: 32, Pod: 32, Workload.kueue.x-k8s.io: 32}
integrations: {frameworks: [batch/job]}
resources:
  deviceClassMappings: [{name: %s, deviceClassNames: [%[6]s]}]
featureGates: {VisibilityOnDemand: false}
`

// StartKueue installs Kueue from what `make bench` puts in bin/, runs it on loopback, and waits until it is ready.
// Kueue counts the devices of one DeviceClass, as a resource of the same name.
func (s *Sandbox) StartKueue(ctx context.Context, deviceClass string) (*Process, error) {
	ports, err := freePorts(2)
	if err != nil {
		return nil, err
	}
	probes, webhooks := ports[0], "https://"+loopback+":"+ports[1]
	configuration := fmt.Appendf(nil, kueueConfiguration, probes, ports[1], s.Dir, s.qps(), 2*s.qps(), deviceClass)
	err = errors.Join(s.write("kueue.yaml", configuration), s.certifyKueue(ctx), s.installKueueKinds(ctx, webhooks), s.installKueueWebhooks(ctx, webhooks))
	if err != nil {
		return nil, err
	}
	process, err := s.run("kueue", "--kubeconfig="+s.Kubeconfig, "--config="+s.path("kueue.yaml"), "--zap-log-level=error")
	if err != nil {
		return nil, err
	}
	return process, process.await(ctx, answers(http.DefaultClient, "http://"+loopback+":"+probes+"/readyz"))
}

// certifyKueue supplies a certificate that holds on loopback. It also has the names that Kueue looks for, so Kueue keeps it.
func (s *Sandbox) certifyKueue(ctx context.Context) error {
	certificate, key, err := cert.GenerateSelfSignedCertKey(loopback, nil, []string{"kueue-ca", "kueue-webhook-service." + kueueNamespace + ".svc"})
	return errors.Join(err, s.write("tls.crt", certificate), s.write("tls.key", key),
		s.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: kueueNamespace}}),
		s.Create(ctx, &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Namespace: kueueNamespace, Name: "kueue-webhook-server-cert"},
			Data:       map[string][]byte{"ca.crt": certificate, "ca.key": key, "tls.crt": certificate, "tls.key": key},
		}))
}

func (s *Sandbox) installKueueKinds(ctx context.Context, webhooks string) error {
	if err := s.Install(ctx, "--filename=bin/peer-manifests/kueue/crd/bases"); err != nil {
		return err
	}
	args := []string{"patch", "crd", "--type=merge", fmt.Sprintf(
		`--patch={"spec": {"conversion": {"strategy": "Webhook", "webhook": {"clientConfig": {"url": %q}, "conversionReviewVersions": ["v1"]}}}}`, webhooks+"/convert")}
	for _, converted := range []string{"clusterqueues", "cohorts", "localqueues", "multikueueclusters", "workloads"} {
		args = append(args, converted+".kueue.x-k8s.io")
	}
	_, err := s.Kubectl(ctx, "", args...)
	return err
}

// installKueueWebhooks leaves out those of other kinds than Jobs and Kueue's own, so that no pod pays for one.
func (s *Sandbox) installKueueWebhooks(ctx context.Context, webhooks string) error {
	manifests, err := os.ReadFile(filepath.Join(s.root, "bin", "peer-manifests", "kueue", "webhook", "manifests.yaml"))
	if err != nil {
		return err
	}
	for document := range strings.SplitSeq(strings.TrimPrefix(string(manifests), "---\n"), "\n---\n") {
		var config admissionv1.MutatingWebhookConfiguration // It has every field of the validating kind too.
		if err := yaml.Unmarshal([]byte(document), &config); err != nil {
			return err
		}
		config.Name = "kueue-" + config.Name
		config.Webhooks = slices.DeleteFunc(config.Webhooks, func(hook admissionv1.MutatingWebhook) bool {
			return !slices.Contains([]string{"batch", "kueue.x-k8s.io"}, hook.Rules[0].APIGroups[0])
		})
		for i, hook := range config.Webhooks {
			config.Webhooks[i].ClientConfig = admissionv1.WebhookClientConfig{URL: new(webhooks + *hook.ClientConfig.Service.Path)}
		}
		text, err := json.Marshal(config)
		if err != nil {
			return err
		}
		if _, err := s.Kubectl(ctx, string(text), "create", "--filename=-"); err != nil {
			return err
		}
	}
	return nil
}
