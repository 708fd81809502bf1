// Package monitoring tests the shipped alerts and Grafana dashboard with a real Prometheus.
package monitoring

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"
	"github.com/prometheus/common/model"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/yaml"

	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

const shipped = "../../manifests/monitoring/"

func TestMonitoring(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(3 * time.Minute)
	SetDefaultEventuallyPollingInterval(500 * time.Millisecond)
	log.SetLogger(GinkgoLogr)
	RunSpecs(t, "Monitoring")
}

func read(path string) []byte {
	GinkgoHelper()
	text, err := os.ReadFile(path)
	Expect(err).NotTo(HaveOccurred())
	return text
}

// withRules returns a new folder that has the shipped alerts as rules.yaml.
func withRules() string {
	GinkgoHelper()
	var rule struct{ Spec json.RawMessage }
	dir := GinkgoT().TempDir()
	Expect(yaml.Unmarshal(read(shipped+"alerts.yaml"), &rule)).To(Succeed())
	Expect(os.WriteFile(filepath.Join(dir, "rules.yaml"), rule.Spec, 0o600)).To(Succeed())
	return dir
}

// startPrometheus has Prometheus scrape a manager as the shipped ServiceMonitor says. It returns a function that runs a query.
func startPrometheus(ctx context.Context, box *sandbox.Sandbox) func(query string) (model.Vector, error) {
	GinkgoHelper()
	_, err := box.Kubectl(ctx, "", "apply", "--server-side", "--kustomize=manifests/monitoring")
	Expect(err).To(MatchError(ContainSubstring(`no matches for kind "ServiceMonitor"`)))
	token, err := box.Kubectl(ctx, "", "create", "token", "batch-lifecycle-scraper", "--namespace=batch-lifecycle")
	Expect(err).NotTo(HaveOccurred())
	target, err := url.Parse(box.Metrics)
	Expect(err).NotTo(HaveOccurred())
	dir := withRules()
	Expect(os.WriteFile(filepath.Join(dir, "prometheus.yaml"), fmt.Appendf(nil, `
global: {scrape_interval: 1s, evaluation_interval: 1s}
rule_files: [rules.yaml]
scrape_configs:
  - {job_name: manager, scheme: https, tls_config: {insecure_skip_verify: true}, authorization: {credentials: %q}, static_configs: [{targets: [%q]}]}
`, strings.TrimSpace(token), target.Host), 0o600)).To(Succeed())

	prometheus, err := gexec.Start(exec.Command("prometheus", "--config.file="+filepath.Join(dir, "prometheus.yaml"), "--storage.tsdb.path="+filepath.Join(dir, "data"),
		"--web.listen-address=127.0.0.1:0"), GinkgoWriter, GinkgoWriter)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(func() { Eventually(prometheus.Terminate()).Should(gexec.Exit()) })
	listening := `"Listening on".* address=(127.0.0.1:\d+)`
	Eventually(prometheus.Err).Should(gbytes.Say(listening))
	address := "http://" + string(regexp.MustCompile(listening).FindSubmatch(prometheus.Err.Contents())[1])
	return func(query string) (samples model.Vector, _ error) {
		output, err := exec.Command("promtool", "query", "instant", "--format=json", address, query).Output()
		if err != nil {
			return nil, err
		}
		err = json.Unmarshal(output, &samples)
		return samples, err
	}
}

var _ = Describe("Every alert", func() {
	It("fires at its time, and no sooner", func() {
		dir, tests := withRules(), read("testdata/alerts.yaml")
		for _, alert := range regexp.MustCompile(`alert: (\w+)`).FindAllStringSubmatch(string(read(shipped+"alerts.yaml")), -1) {
			Expect(string(tests)).To(MatchRegexp(`alertname: %s\n.*\n +exp_alerts:\n +- `, alert[1]))
		}
		Expect(os.WriteFile(filepath.Join(dir, "tests.yaml"), tests, 0o600)).To(Succeed())
		output, err := exec.Command("promtool", "test", "rules", filepath.Join(dir, "tests.yaml")).CombinedOutput()
		Expect(err).NotTo(HaveOccurred(), string(output))
	})
})

var _ = Describe("Every query of the Grafana dashboard", func() {
	It("returns data once a job has preempted another", func(ctx context.Context) {
		box, err := sandbox.Start(ctx, sandbox.Options{})
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(box.Stop)
		kubectl := func(args ...string) {
			GinkgoHelper()
			Expect(box.Kubectl(ctx, "", args...)).Error().NotTo(HaveOccurred())
		}
		Expect(box.StartManager(ctx)).Error().NotTo(HaveOccurred())
		Expect(box.AddNode(ctx, "gpu-1", 8, nil), box.AddNode(ctx, "gpu-2", 0, nil)).To(Succeed())
		kubectl("apply", "--filename=test/monitoring/testdata/cluster.yaml")
		query := startPrometheus(ctx, box)
		Eventually(query).WithArguments("batchlifecycle_queue_limit").ShouldNot(BeEmpty())

		for _, name := range []string{"first", "second", "third"} {
			kubectl("batch", "run", name, "--queue=research", "--image=simulated", "--gpus=8")
		}
		Eventually(query).WithArguments("batchlifecycle_used_resource_seconds_total").ShouldNot(BeEmpty())
		kubectl("batch", "priority", "second", "urgent")
		kubectl("taint", "node", "gpu-2", "example.com/unhealthy=true:NoSchedule")

		var dashboard struct {
			Panels []struct{ Targets []struct{ Expr string } }
		}
		Expect(json.Unmarshal(read(shipped+"batch-lifecycle.json"), &dashboard)).To(Succeed())
		Expect(len(dashboard.Panels)).To(BeNumerically(">", 10))
		for _, panel := range dashboard.Panels {
			for _, target := range panel.Targets {
				expression := strings.NewReplacer("$queue", ".*", "$resource", "nvidia.com/gpu").Replace(target.Expr)
				Eventually(query).WithArguments(expression).Should(ContainElement(Satisfy(func(sample *model.Sample) bool { return !math.IsNaN(float64(sample.Value)) })), expression)
			}
		}
		Expect(query("ALERTS")).To(Not(ContainElement(HaveField("Metric", HaveKeyWithValue(model.LabelName("alertstate"), model.LabelValue("firing"))))))
	})
})
