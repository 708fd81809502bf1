package browser

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// The specs share one cluster, which each group leaves fuller.
var _ = Describe("The dashboard", Ordered, ContinueOnFailure, func() {
	Context("of a small cluster", smallCluster)
	Context("when something freezes", freezes)
	Context("of 200 nodes", manyNodes)
	Context("of 1,000 nodes and 5,000 jobs", largeCluster)
})

func kubectl(args ...string) string {
	GinkgoHelper()
	output, err := box.Kubectl(context.Background(), "", args...)
	Expect(err).NotTo(HaveOccurred())
	return output
}

// row selects something in a node's row of the timeline.
func row(node, within string) string { return fmt.Sprintf(`.row[data-key="%s"] %s`, node, within) }

func smallCluster() {
	It("shows the tree, the line, the nodes and the usage, and follows changes", func() {
		Eventually(kubectl).WithArguments("batch", "usage", "-A").Should(ContainSubstring("language"))
		page := open(serve())
		Eventually(page.text).WithArguments("#queues").Should(MatchRegexp(`(?s)lab.*language.*32 nvidia.com/gpu · 40 guaranteed.*vision.*40 nvidia.com/gpu · 32 guaranteed · limit 48`))
		Eventually(page.text).WithArguments("#waiting").Should(MatchRegexp(`(?s)1\s+job/pretrain\s+language\s+language\s+32 nvidia.com/gpu.*in 5h5\dm\s+NoRoom\s+needs 4 main pods`))
		Expect(page.text("#ended")).To(ContainSubstring("BackoffLimitExceeded"))
		Eventually(page.text).WithArguments("#usage").Should(MatchRegexp(`(?s)Hours of nvidia.com/gpu on each day.*Goodput: \d.*language`))
		page.saveScreenshot("dashboard")

		page.click(`.running[title^="job/finetune"]`)
		Eventually(page.text).WithArguments("#story").Should(ContainSubstring("job/finetune in namespace language"))
		kubectl("batch", "pause", "evaluate", "--namespace=language")
		Eventually(page.text).WithArguments("#waiting").Should(MatchRegexp(`job/evaluate.*Paused`))
	})

	It("draws the nodes of the jobs that a filter or -n leaves out as taken", func() {
		for _, address := range []string{serve() + "#q=vision", serve("--namespace=vision")} {
			page := open(address)
			Eventually(page.count).WithArguments(".box.taken").Should(Equal(4))
			Expect(page.count(".box.running")).To(Equal(6))
			Expect(page.text("#admitted")).NotTo(ContainSubstring("finetune"))
		}
	})

	It("makes no claim about what one namespace's rights can't show", func(ctx SpecContext) {
		kubectl("create", "rolebinding", "viewer", "--clusterrole=view", "--serviceaccount=vision:default", "--namespace=vision")
		kubeconfig, err := box.KubeconfigOf(ctx, "vision", "default")
		Expect(err).NotTo(HaveOccurred())
		kubectl("config", "set-context", "--current", "--namespace=vision", "--kubeconfig="+kubeconfig)
		page := open(serve("--kubeconfig=" + kubeconfig))
		Eventually(page.text).WithArguments("body").Should(And(ContainSubstring("namespace vision"), ContainSubstring("job/segment"), ContainSubstring("40 nvidia.com/gpu"),
			ContainSubstring("You may not read Queues"), ContainSubstring("You may not read Nodes"), Not(ContainSubstring("finetune")), Not(ContainSubstring("borrowed"))))
		Expect(page.count(".bar")).To(BeZero())
		page.saveScreenshot("one-namespace")
	})

	It("shows a booking beyond the horizon as later", func() {
		page := open(serve() + "#hours=1")
		Eventually(page.text).WithArguments(".booked.later").Should(MatchRegexp(`job/pretrain in 5h5\dm →`))
		Expect(page.count(".box.booked:not(.later)")).To(BeZero())

		By("counting a later reservation, which hides nothing")
		start := time.Now().Add(30 * 24 * time.Hour)
		reservation := &v1.NodeReservation{ObjectMeta: metav1.ObjectMeta{Name: "later"}, Spec: v1.NodeReservationSpec{Start: metav1.NewTime(start), End: metav1.NewTime(start.Add(time.Hour))}}
		Expect(box.Create(context.Background(), reservation)).To(Succeed())
		Eventually(page.text).WithArguments(".booked.later").Should(MatchRegexp(`job/pretrain in 5h5\dm, \+1 →`))
		kubectl("delete", "nodereservation", "later")
	})

	It("keeps the focus on a job while the rows above it go", func() {
		for _, name := range []string{"row-1", "row-2"} {
			kubectl("batch", "run", name, "--queue=lab", "--image=simulated")
		}
		page := open(serve() + "#q=row-")
		Eventually(page.count).WithArguments("#admitted tbody a").Should(Equal(2))
		Expect(page.truth(`($('#admitted tbody tr:last-child a').focus(), true)`)).To(BeTrue())
		first, err := page.text("#admitted tbody a")
		Expect(err).NotTo(HaveOccurred())
		kubectl("delete", first)
		Eventually(page.count).WithArguments("#admitted tbody a").Should(Equal(1))
		Expect(page.truth(`document.activeElement === $('#admitted tbody a')`)).To(BeTrue())
		kubectl("delete", "jobs", "row-1", "row-2", "--ignore-not-found")
	})

	It("gives a box the height of its share of the node", func() {
		kubectl("batch", "run", "tiny", "--namespace=default", "--queue=lab", "--image=simulated")
		page := open(serve() + "#zoom=56")
		share := func(job string) (float64, error) {
			return page.number(fmt.Sprintf(`(box => box.offsetHeight / box.parentNode.offsetHeight)($('.running[title^="job/%s"]'))`, job))
		}
		Eventually(share).WithArguments("tiny").Should(BeNumerically("<", 0.1))
		Expect(share("finetune")).To(BeNumerically("~", 1, 0.05))
		page.choose("zoom", "")
		Eventually(share).WithArguments("sweep-a").Should(BeNumerically("~", 0.5, 0.05))
		kubectl("delete", "job", "tiny")
	})

	It("keeps the first of seven attempts, names the gap, shows each crashed pod, and opens logs at their end", func() {
		kubectl("batch", "run", "restless", "--queue=lab", "--image=simulated", "--pods=3")
		for attempt := 1; attempt < 7; attempt++ {
			Eventually(kubectl).WithArguments("batch", "why", "restless").Should(MatchRegexp(`(?s)State: +Running.*Attempt %d: `, attempt))
			kubectl("batch", "requeue", "restless")
		}
		page := open(serve() + "#q=restless")
		Eventually(page.count).WithArguments("#admitted tbody a").Should(Equal(1))
		page.click("#admitted tbody a")
		Eventually(page.text).WithArguments("#story").Should(MatchRegexp(`(?s)Attempt 1: .*Attempts 2 to 3\s+their records are not kept.*Attempt 4: .*Attempt 7: `))

		Eventually(kubectl).WithArguments("batch", "why", "restless").Should(MatchRegexp(`State: +Running`))
		kubectl("annotate", "pods", "--selector=job-name=restless", "sandbox.batchlifecycle.dev/run-for=0s", "sandbox.batchlifecycle.dev/exit-code=1")
		Eventually(page.count).WithArguments("#story article:last-child .failed").Should(Equal(3))
		Expect(page.truth(`[...document.querySelectorAll('pre')].every(log => log.scrollTop > 0 && log.scrollTop + log.clientHeight >= log.scrollHeight - 1)`)).To(BeTrue())
		page.saveScreenshot("story")
	})

	It("keeps the scrolling, the focus and the filter as a person expects", func() {
		page := open(serve(), chromedp.EmulateViewport(1360, 400))
		Eventually(page.count).WithArguments("#admitted tbody a").Should(BeNumerically(">", 4))
		page.run(chromedp.SendKeys("#filter", "job"))
		Eventually(page.truth).WithArguments(`$('#ended tbody a').href.includes('q=job')`).Should(BeTrue())

		By("opening a job by keyboard, and then another")
		Expect(page.truth(`($('#ended tbody a').focus(), scrollY > 0)`)).To(BeTrue())
		scrolled, _ := page.number("scrollY")
		page.run(chromedp.KeyEvent(kb.Enter))
		Eventually(page.text).WithArguments("#story").Should(ContainSubstring(lastWords))
		Expect(page.truth(`document.activeElement === $('#story') && ($('#story').scrollTop = 50, $('#story').scrollTop > 0)`)).To(BeTrue())
		Expect(page.truth(`($('#admitted tbody a').focus({preventScroll: true}), true)`)).To(BeTrue())
		page.run(chromedp.KeyEvent(kb.Enter))
		Eventually(page.text).WithArguments("#story h2").ShouldNot(Equal("job/augment"))
		Expect(page.number(`$('#story').scrollTop`)).To(BeZero())

		By("closing it, and reloading")
		page.run(chromedp.KeyEvent(kb.Escape))
		Eventually(page.truth).WithArguments(`$('#story').hidden && document.activeElement === $('#admitted tbody a')`).Should(BeTrue())
		Expect(page.number("scrollY")).To(Equal(scrolled))
		page.run(chromedp.Reload())
		Eventually(page.number).WithArguments("scrollY").Should(BeNumerically("~", scrolled, 60))
		Expect(page.truth(`$('#filter').value === 'job'`)).To(BeTrue())
	})

	It("gives the times that list gives, whatever the browser's clock says", func() {
		page := open(serve() + "#q=restless")
		Expect(page.truth(`(now => (Date.now = () => now() + 3e6, true))(Date.now)`)).To(BeTrue())
		kubectl("batch", "pause", "restless")
		Eventually(page.text).WithArguments("#waiting").Should(ContainSubstring("Paused"))
		kubectl("batch", "cancel", "restless")
		Eventually(page.text).WithArguments("#ended").Should(ContainSubstring("Cancelled"))
		listed := regexp.MustCompile(`job/restless .* (\S+) +\S+\n`).FindStringSubmatch(kubectl("batch", "list"))
		Expect(page.text(`#ended [data-title="Ran"]`)).To(Equal(listed[1]))
		Expect(page.text(`#ended [data-title="Ago"]`)).To(MatchRegexp(`^\d+s$`))
		page.choose("q", "pretrain")
		Eventually(page.text).WithArguments(`#waiting [data-title="Latest start"]`).Should(MatchRegexp(`^in 5h[45]\dm$`))
		page.click("#waiting tbody a")
		Eventually(page.truth).WithArguments(`$('#story').textContent.includes('after ' + $('#waiting [data-title="Waited"]').textContent + ' of waiting')`).Should(BeTrue())
		Expect(page.truth(`$('#trouble').hidden`)).To(BeTrue())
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
}
