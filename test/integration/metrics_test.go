package integration

import (
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/install"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

func scrape(box *sandbox.Sandbox, token string) (string, error) {
	request, err := http.NewRequest(http.MethodGet, box.Metrics, nil)
	if err != nil {
		return "", err
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := (&http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return "", err
	}
	defer func() { Expect(response.Body.Close()).To(Succeed()) }()
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("status %d", response.StatusCode)
	}
	body, err := io.ReadAll(response.Body)
	return string(body), err
}

// scraperToken applies the shipped manifests, less the Prometheus Operator's kinds, and returns the token that the ServiceMonitor names.
func (w *world) scraperToken() string {
	GinkgoHelper()
	_, err := cluster.Kubectl(w.ctx, "", "apply", "--server-side", "--kustomize=manifests/monitoring")
	Expect(err).To(MatchError(ContainSubstring(`no matches for kind "ServiceMonitor"`)))
	secret := &corev1.Secret{}
	Eventually(func() ([]byte, error) {
		err := cluster.Get(w.ctx, client.ObjectKey{Namespace: install.Name, Name: "batch-lifecycle-scraper"}, secret)
		return secret.Data["token"], err
	}).ShouldNot(BeEmpty())
	return string(secret.Data["token"])
}

func metricsNamedIn(text string) []string {
	return regexp.MustCompile(`batchlifecycle_[a-z_]+`).FindAllString(text, -1)
}

var _ = Describe("The metrics", Serial, func() {
	It("are for those who may read them, count each thing once, and include all that the manifests and the manual name", func() {
		w := newWorld(1, gpuLimit(8), forceDeleteAfter(1), func(queue *v1.QueueSpec) { queue.Guaranteed = queue.Limit })
		box, token := managers[cluster.Kubeconfig].box, w.scraperToken()
		nobody, err := w.kubectl("", "create", "token", "default")
		Expect(err).NotTo(HaveOccurred())
		Expect(scrape(box, "")).Error().To(MatchError("status 401"))
		Expect(scrape(box, strings.TrimSpace(nobody))).Error().To(MatchError("status 403"))

		victim := w.job("victim", 2, 4).hangsFor(30).start()
		urgent := w.mpiJob("urgent", 1, 8).priority("high").start()
		// Left in line, the victim could take the room between the two attempts.
		victim.setPaused(true)
		victim.await(v1.GangPaused, v1.ReasonPaused)
		w.exit(urgent.workers()[0], 1)
		Eventually(urgent.status).Should(HaveField("Failures", int32(1)))
		urgent.awaitAttempt(2)
		w.job("waits", 1, 8).submit().await(v1.GangQueued, v1.ReasonQueueFull)
		Eventually(w.retain(v1.RetentionSpec{Kinds: []string{"Job"}, MaxAgeSeconds: atOnce})).Should(HaveField("NextRunAt", Not(BeNil())))

		var text string
		for _, sample := range []string{
			`queue_usage{queue="Q",resource="nvidia.com/gpu"} 8`, `queue_limit{queue="Q",resource="nvidia.com/gpu"} 8`,
			`gangs{phase="Running",queue="Q"} 1`, `gangs{phase="Paused",queue="Q"} 1`, `oldest_wait_seconds{queue="Q"} [0-9]+\.[0-9]+`,
			`admission_wait_seconds_count{queue="Q"} 3`, `preemptions_total{queue="Q"} 1`, `force_deleted_pods_total{queue="Q"} 2`, `stuck_stops{queue="Q"} 0`,
			`lost_work_resource_seconds_total{queue="Q",resource="nvidia.com/gpu"} [0-9]+\.[0-9]+`,
			`requeues_total{queue="Q",reason="Preempted"} 1`, `requeues_total{queue="Q",reason="MemberFailed"} 1`, `requeues_total{queue="Q",reason="NodeLost"} 0`,
			`sweep_last_run_jobs{outcome="Spared",policy="Q[a-z0-9]+"} 3`,
		} {
			Eventually(func() (string, error) {
				text, err = scrape(box, token)
				return strings.Join(regexp.MustCompile(".*"+w.name+".*").FindAllString(text, -1), "\n") + "\n", err
			}).Should(MatchRegexp("batchlifecycle_%s\n", strings.ReplaceAll(sample, `"Q`, `"`+w.name)))
		}
		Expect(regexp.MustCompile(`(?m)^batchlifecycle_.*(namespace|job|gang)=`).FindString(text)).To(BeEmpty())

		served := metricsNamedIn(text)
		for _, file := range []string{"manifests/monitoring/alerts.yaml", "manifests/monitoring/batch-lifecycle.json", "docs/monitoring.md"} {
			written, err := os.ReadFile(filepath.Join(cluster.Root, file))
			Expect(err).NotTo(HaveOccurred())
			Expect(metricsNamedIn(string(written))).To(HaveEach(BeElementOf(served)), file)
			if filepath.Ext(file) == ".md" {
				for _, family := range regexp.MustCompile(`# TYPE (batchlifecycle_\S+)`).FindAllStringSubmatch(text, -1) {
					Expect(metricsNamedIn(string(written))).To(ContainElement(family[1]))
				}
			}
		}
	})
})
