// Package chart tests the Helm chart against the manifests.
package chart

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"
)

// render runs one of bin/'s programs, and returns the objects that it prints by kind and name.
func render(t *testing.T, program string, args ...string) map[string]map[string]any {
	t.Helper()
	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), "bin/"+program, args...)
	command.Dir, command.Stderr = "../..", &complaints
	output, err := command.Output()
	NewWithT(t).Expect(err).NotTo(HaveOccurred(), complaints.String())

	objects := map[string]map[string]any{}
	for decoder := yaml.NewYAMLToJSONDecoder(bytes.NewReader(output)); ; {
		var object unstructured.Unstructured
		if err := decoder.Decode(&object.Object); errors.Is(err, io.EOF) {
			return objects
		} else if err != nil {
			t.Fatal(err)
		}
		if object.Object != nil {
			objects[object.GetKind()+"/"+object.GetName()] = object.Object
		}
	}
}

func helm(t *testing.T, flags ...string) map[string]map[string]any {
	t.Helper()
	return render(t, "helm", append([]string{"template", "charts/batch-lifecycle", "--kube-version=1.36.0", "--namespace=default"}, flags...)...)
}

func TestTheChartInstallsWhatTheManifestsDo(t *testing.T) {
	g, manifests := NewWithT(t), render(t, "kubectl", "kustomize", "manifests")
	g.Expect(manifests).To(HaveKey("Deployment/batch-lifecycle"))
	g.Expect(helm(t)).To(BeComparableTo(manifests))
	g.Expect(helm(t, "--set=crds.install=false")).To(BeComparableTo(render(t, "kubectl", "kustomize", "manifests/manager")))
}

func TestTheChartLeavesItsReleasesOwnNamespaceToHelm(t *testing.T) {
	NewWithT(t).Expect(helm(t, "--namespace=batch-lifecycle")).NotTo(HaveKey("Namespace/batch-lifecycle"))
}

func TestTheManagerMayRunInAnyNamespace(t *testing.T) {
	g := NewWithT(t)
	g.Expect(helm(t, "--set=namespace=ops")).To(HaveKey("Namespace/ops"))
	for _, flag := range []string{"--set=namespace=ops", "--namespace=ops"} {
		written, err := json.Marshal(helm(t, flag))
		g.Expect(string(written), err).To(And(ContainSubstring("system:serviceaccount:ops:"), ContainSubstring("--manager-namespace=ops")))
		g.Expect(regexp.MustCompile(`(namespace":"|namespace=|serviceaccount:)batch-lifecycle`).FindAllString(string(written), -1)).To(BeEmpty())
	}
}

func TestAMistypedValueIsRefused(t *testing.T) {
	for value, named := range map[string]string{"replica=1": "replica", "image.name=mine": "name", "captureLogs=no": "captureLogs", "namespace=Ops": "namespace"} {
		output, err := exec.CommandContext(t.Context(), "../../bin/helm", "template", "../../charts/batch-lifecycle", "--kube-version=1.36.0", "--set="+value).CombinedOutput()
		NewWithT(t).Expect(err).To(HaveOccurred(), value)
		NewWithT(t).Expect(string(output)).To(And(ContainSubstring("schema"), ContainSubstring(named)))
	}
}

func TestEveryValueTakesEffect(t *testing.T) {
	g, objects := NewWithT(t), helm(t, "--set=replicas=1,image.repository=mine,imagePullSecrets[0].name=login",
		"--set-json=image.tag=20300102", // A number in a values file is a float too.
		"--set=resources.limits.memory=8Gi,nodeSelector.pool=system,tolerations[0].operator=Exists,captureLogs=false,verbosity=3")
	var deployment appsv1.Deployment
	g.Expect(runtime.DefaultUnstructuredConverter.FromUnstructured(objects["Deployment/batch-lifecycle"], &deployment)).To(Succeed())
	pod := deployment.Spec.Template.Spec
	g.Expect(deployment.Spec.Replicas).To(HaveValue(BeEquivalentTo(1)))
	g.Expect(pod.Containers[0].Image).To(Equal("mine:20300102"))
	g.Expect(pod.Containers[0].Resources.Limits.Memory().String()).To(Equal("8Gi"))
	g.Expect(pod.ImagePullSecrets).To(ConsistOf(HaveField("Name", "login")))
	g.Expect(pod.NodeSelector).To(Equal(map[string]string{"pool": "system"}))
	g.Expect(pod.Containers[0].Args).To(ContainElements("--capture-logs=false", "-v=3"))
	g.Expect(pod.Tolerations).To(HaveLen(1))
}
