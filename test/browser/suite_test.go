// Package browser tests the dashboard in headless Chromium, against a sandbox.
package browser

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"text/template"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/controller-runtime/pkg/log"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

const lastWords, rackLabel = "Segmentation fault in rank 0", "example.com/rack"

var (
	box     *sandbox.Sandbox
	manager *sandbox.Process
	kubelet *httptest.Server
)

func TestBrowser(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(time.Minute)
	SetDefaultEventuallyPollingInterval(100 * time.Millisecond)
	log.SetLogger(GinkgoLogr)
	RunSpecs(t, "Browser")
}

// job is a Job of a team, which has a namespace and a queue of its name.
type job struct {
	Team, Name        string
	Pods, GPUs, Hours int
	Crashes           bool
	// reason is what its Gang comes to show.
	reason v1.Reason
}

func (j job) Seconds() int { return j.Hours * 3600 }

var jobs = []job{
	{"vision", "augment", 1, 8, 1, true, v1.ReasonBackoffLimitExceeded},
	{"language", "finetune", 4, 8, 6, false, v1.ReasonRunning},
	{"vision", "segment", 2, 8, 8, false, v1.ReasonRunning},
	{"vision", "detect", 2, 8, 0, false, v1.ReasonRunning},
	{"vision", "sweep-a", 1, 4, 2, false, v1.ReasonRunning},
	{"vision", "sweep-b", 1, 4, 4, false, v1.ReasonRunning},
	{"language", "pretrain", 4, 8, 2, false, v1.ReasonNoRoom},
	{"language", "evaluate", 2, 8, 9, false, v1.ReasonNoRoom},
	{"vision", "render", 2, 8, 3, false, v1.ReasonQueueFull},
}

var _ = BeforeSuite(func(ctx context.Context) {
	GinkgoT().Setenv("XDG_CACHE_HOME", GinkgoT().TempDir())
	var err error
	box, err = sandbox.Start(ctx, sandbox.Options{})
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(box.Stop)
	manager, err = box.StartManager(ctx, "--leader-elect=true")
	Expect(err).NotTo(HaveOccurred())

	kubelet = httptest.NewTLSServer(http.HandlerFunc(func(out http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintln(out, strings.Repeat("epoch 1\n", 50)+lastWords)
	}))
	DeferCleanup(kubelet.Close)
	for i := range 10 {
		node := fmt.Sprintf("gpu-%02d", i+1)
		Expect(box.AddNode(ctx, node, 8, map[string]string{rackLabel: fmt.Sprint("a", i/5)}), box.SetKubelet(ctx, node, kubelet.Listener.Addr())).To(Succeed())
	}
	Expect(box.Kubectl(ctx, "", "apply", "--filename=test/browser/testdata/teams.yaml")).Error().NotTo(HaveOccurred())
	manifest := template.Must(template.ParseFS(os.DirFS("testdata"), "job.tmpl"))
	for _, j := range jobs {
		var text strings.Builder
		Expect(manifest.Execute(&text, j)).To(Succeed())
		Expect(box.Kubectl(ctx, text.String(), "apply", "--filename=-")).Error().NotTo(HaveOccurred())
		Eventually(func() (string, error) { return box.Kubectl(ctx, "", "batch", "why", j.Name, "--namespace="+j.Team) }).Should(ContainSubstring("(%s)", j.reason))
	}
})
