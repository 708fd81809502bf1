package browser

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/chromedp/chromedp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

var _ = Describe("The dashboard", Ordered, func() {
	It("shows the tree, the line, the nodes and a job's attempts, and follows changes", func(ctx SpecContext) {
		page := open(serve())
		Eventually(page.text).WithArguments("#queues").Should(MatchRegexp(`(?s)lab.*language.*32 nvidia.com/gpu · 40 guaranteed.*vision.*40 nvidia.com/gpu · 32 guaranteed · limit 48`))
		Eventually(page.text).WithArguments("#waiting").Should(MatchRegexp(`(?s)1\s+job/pretrain\s+language\s+language\s+32 nvidia.com/gpu.*in 5h5\dm\s+NoRoom\s+needs 4 main pods`))
		Expect(page.text("#ended")).To(ContainSubstring("BackoffLimitExceeded"))
		page.saveScreenshot()

		By("pointing at the chart")
		page.click("canvas", 0.4, 0.04)
		Eventually(page.text).WithArguments("#story").Should(ContainSubstring("job/finetune in namespace language"))

		By("opening a job that crashed")
		page.click("#ended a", 0.5, 0.5)
		Eventually(page.text).WithArguments("#story").Should(MatchRegexp(`(?s)Attempt 1: .*exit code 139.*` + lastWords))

		By("changing the cluster")
		Expect(box.Kubectl(ctx, "", "batch", "pause", "pretrain", "--namespace=language")).Error().NotTo(HaveOccurred())
		Eventually(page.text).WithArguments("#waiting").Should(MatchRegexp(`job/pretrain.*Paused`))
	})

	It("works with one namespace's rights", func(ctx SpecContext) {
		Expect(box.Kubectl(ctx, "", "create", "rolebinding", "viewer", "--clusterrole=view", "--serviceaccount=vision:default", "--namespace=vision")).Error().NotTo(HaveOccurred())
		kubeconfig, err := box.KubeconfigOf(ctx, "vision", "default")
		Expect(err).NotTo(HaveOccurred())
		Expect(box.Kubectl(ctx, "", "config", "set-context", "--current", "--namespace=vision", "--kubeconfig="+kubeconfig)).Error().NotTo(HaveOccurred())
		page := open(serve("--kubeconfig=" + kubeconfig))
		Eventually(page.text).WithArguments("body").Should(And(ContainSubstring("namespace vision"), ContainSubstring("job/segment"),
			ContainSubstring("40 nvidia.com/gpu"), ContainSubstring("You may not read Queues"), Not(ContainSubstring("finetune"))))
	})

	It("answers only to a GET of its own address, by its own name", func(ctx SpecContext) {
		address := serve()
		status := func(method, address, host string) int {
			request, err := http.NewRequestWithContext(ctx, method, address, nil)
			Expect(err).NotTo(HaveOccurred())
			request.Host = host
			response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
			Expect(err).NotTo(HaveOccurred())
			Expect(response.Body.Close()).To(Succeed())
			return response.StatusCode
		}
		parsed, err := url.Parse(address)
		Expect(err).NotTo(HaveOccurred())
		Expect(parsed.Hostname()).To(Equal("127.0.0.1"))
		Expect(status(http.MethodGet, address+"state", "localhost:9000")).To(Equal(http.StatusOK))
		Expect(status(http.MethodGet, address+"state", "localhost.example.com:"+parsed.Port())).To(Equal(http.StatusForbidden))
		Expect(status(http.MethodPost, address+"state", parsed.Host)).To(Equal(http.StatusMethodNotAllowed))
		Expect(status(http.MethodGet, strings.TrimSuffix(address, parsed.Path)+"/state", parsed.Host)).To(Equal(http.StatusNotFound))
	})

	Context("with 5,000 gangs of any content", func() {
		const markup = `<img src=x onerror="document.title='run'"><b>bold</b>`

		BeforeAll(func(ctx SpecContext) {
			manager.Kill() // These have no jobs, so it would delete them.
			var creators errgroup.Group
			creators.SetLimit(16)
			for i := range 5000 {
				creators.Go(func() error { return box.Create(ctx, madeUpGang(i, markup)) })
			}
			Expect(creators.Wait()).To(Succeed())
		})

		It("shows a page at a time, finds any, and keeps text as text", func() {
			page := open(serve("--namespace=default"))
			Eventually(page.text).WithArguments("#waiting h2").Should(Equal("Waiting (4000)"))
			Expect(page.count("*")).To(BeNumerically("<", 1000))
			page.click("#waiting button", 0.5, 0.5)
			Eventually(page.count).WithArguments("#waiting tbody tr").Should(Equal(225))

			page.run(chromedp.SendKeys("#filter", "-4321"))
			Eventually(page.text).WithArguments("#waiting").Should(And(ContainSubstring("Waiting (1)"), ContainSubstring(markup)))
			page.click("#waiting a", 0.5, 0.5)
			Eventually(page.text).WithArguments("#story pre").Should(Equal(markup))
			Expect(page.count("img, b")).To(BeZero())
		})
	})
})

// madeUpGang returns a Gang with the given text wherever a user can put some. Every fifth runs, on a node of its own.
func madeUpGang(i int, text string) *v1.Gang {
	name, now := fmt.Sprint("made-up-", i), metav1.NewMicroTime(time.Now())
	gang := &v1.Gang{
		ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: name},
		Spec:       v1.GangSpec{Job: v1.JobReference{Kind: "Job", Name: text + name}, Queue: text, QueuedAt: now, PodSets: []v1.PodSet{fixture.PodSet(text, 1, 8)}},
		Status: v1.GangStatus{Phase: v1.GangQueued, Reason: v1.Reason(text), Message: text, History: []v1.Attempt{
			{Number: 1, AdmittedAt: now, Reason: v1.ReasonMemberFailed, Message: text, Members: []v1.MemberRecord{{Pod: text, Node: text, Log: text}}},
		}},
	}
	if i%5 == 0 {
		gang.Status.Phase, gang.Status.Placement = v1.GangRunning, &v1.Placement{Nodes: []string{text + name}}
	}
	return gang
}
