package browser

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/chromedp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
	"batchlifecycle.dev/batch-lifecycle/test/fixture"
	"batchlifecycle.dev/batch-lifecycle/test/sandbox"
)

func createAll(ctx context.Context, from, until int, object func(int) client.Object) {
	GinkgoHelper()
	var creators errgroup.Group
	creators.SetLimit(16)
	for i := from; i < until; i++ {
		creators.Go(func() error { return box.Create(ctx, object(i)) })
	}
	Expect(creators.Wait()).To(Succeed())
}

func nodeName(i int) string { return fmt.Sprintf("gpu-%02d", i) }

func idleNode(i int) client.Object {
	node := sandbox.Node(nodeName(i), 8, map[string]string{rackLabel: fmt.Sprint("r", i/50), "example.com/gpu": []string{"a100", "h100"}[i%2]})
	node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}
	return node
}

func manyNodes() {
	It("shows each node's state, finds, groups and zooms nodes, and gives their jobs", func(ctx SpecContext) {
		manager.Kill() // The rest is made up, and they would mend it.
		box.StopControllers()
		createAll(ctx, 11, 201, idleNode)
		kubectl("cordon", "gpu-101", "gpu-102")
		kubectl("patch", "node", "gpu-103", "--subresource=status", `--patch={"status": {"conditions": [{"type": "Ready", "status": "Unknown"}]}}`)
		kubectl("apply", "--filename=test/browser/testdata/nodes.yaml")

		page := open(serve())
		Eventually(page.text).WithArguments("#nodes h2").Should(Equal("Nodes (200)"))
		for state, count := range map[string]int{"Cordoned": 2, "NotReady": 1, "SetAside": 1, "Reserved": 0} {
			Eventually(page.count).WithArguments("#map ."+state).Should(Equal(count), state)
		}
		page.choose("nodes", "gpu-10")
		Eventually(page.text).WithArguments("#nodes h2").Should(Equal("Nodes (11 of 200)"))
		Expect(page.text("#timeline")).To(MatchRegexp(`(?s)gpu-101\s+Cordoned.*gpu-103\s+NotReady.*gpu-104\s+other pods.*gpu-105\s+SetAside.*gpu-106\s+reserved: firmware`))
		Expect(page.number(fmt.Sprintf("$(%q).offsetHeight", row("gpu-104", ".taken")))).To(BeNumerically(">", 20))
		page.saveScreenshot("states")
		page.choose("zoom", "56")
		Eventually(page.number).WithArguments(`$('.row').offsetHeight`).Should(BeEquivalentTo(56))

		page.choose("nodes", "")
		page.choose("group", rackLabel)
		Eventually(page.text).WithArguments("#map").Should(MatchRegexp(`(?s)a0: 5 nodes.*r1: 50 nodes`))
		page.choose("group", "(flavor)")
		Eventually(page.text).WithArguments("#map").Should(ContainSubstring("h100: 95 nodes"))
		page.click(`#map [title^="gpu-01,"]`)
		Eventually(page.text).WithArguments("#story").Should(MatchRegexp(`(?s)node/gpu-01.*8 of 8 nvidia.com/gpu.*job/\w+: 8 nvidia.com/gpu`))
	})
}

const markup = `<img src=x onerror="document.title='run'"><b>bold</b>`

func largeCluster() {
	BeforeAll(func(ctx SpecContext) {
		createAll(ctx, 201, 1001, idleNode)
		createAll(ctx, 0, 12, func(i int) client.Object {
			return &v1.Queue{ObjectMeta: metav1.ObjectMeta{Name: teamName(i)}, Spec: v1.QueueSpec{Parent: "lab", Guaranteed: fixture.PodSet("", 1, 640).Requests}}
		})
		createAll(ctx, 0, 5000, func(i int) client.Object { return madeUpGang(i) })
	})

	It("shows a page at a time, finds any job, and keeps text as text", func() {
		page := open(serve("--namespace=default"))
		Eventually(page.text).WithArguments("#waiting h2").Should(Equal("Waiting (4000)"))
		Expect(page.count("#timeline .row")).To(BeNumerically("<", 50))
		Expect(page.count("*")).To(BeNumerically("<", 3000))
		page.saveScreenshot("large")
		Expect(page.truth(`($('#timeline').scrollTop = 1e6, true)`)).To(BeTrue())
		Eventually(page.text).WithArguments("#timeline").Should(ContainSubstring("gpu-1000"))
		page.click("#waiting .more")
		Eventually(page.count).WithArguments("#waiting tbody tr").Should(Equal(225))

		page.run(chromedp.SendKeys("#filter", "-4321"))
		Eventually(page.text).WithArguments("#waiting").Should(And(ContainSubstring("Waiting (1)"), ContainSubstring(markup)))
		page.click("#waiting tbody a")
		Eventually(page.text).WithArguments("#story pre").Should(Equal(markup))
		Expect(page.count("img, b")).To(BeZero())
	})

	for name, width := range map[string]int64{"laptop": 1300, "phone": 375} {
		It("cuts off no long name and no legend on a "+name, func() {
			page := open(serve(), chromedp.EmulateViewport(width, 800))
			Eventually(page.text).WithArguments("#admitted").Should(MatchRegexp(`job/\w{58}-\d{4}`))
			page.saveScreenshot(name)
			Expect(page.truth(`[document.documentElement, ...document.querySelectorAll('section, .legend, #queues .scrolls, td')].every(each => each.scrollWidth <= each.clientWidth + 1)`)).To(BeTrue())
			Expect(page.number(`new Set([...document.querySelectorAll('#queues .dot')].map(dot => dot.style.background)).size`)).To(BeEquivalentTo(15))
		})
	}
}

func teamName(i int) string { return fmt.Sprint("a-team-with-a-long-name-", i%12) }

func longName(i int) string { return fmt.Sprintf("%s-%04d", strings.Repeat("pretraining", 6)[:58], i) }

// madeUpGang returns a Gang with a name of 63 characters. Every fifth runs, and one has markup wherever a user can put text.
func madeUpGang(i int) *v1.Gang {
	name, now, text := longName(i), metav1.NewMicroTime(time.Now().Add(-time.Duration(i)*time.Second)), "needs 1 main pod with 8 nvidia.com/gpu; there is room for 0"
	gang := &v1.Gang{
		ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: name},
		Spec:       v1.GangSpec{Job: v1.JobReference{Kind: "Job", Name: name}, Queue: teamName(i), QueuedAt: now, PodSets: []v1.PodSet{fixture.PodSet("main", 1, 2<<(i%3))}},
		Status:     v1.GangStatus{Phase: v1.GangQueued, Reason: v1.ReasonNoRoom},
	}
	if i == 4321 {
		text = markup
		gang.Spec.Job.Name, gang.Spec.Queue, gang.Spec.PodSets[0].Name, gang.Status.Reason = text+name, text, text, markup
	}
	gang.Status.Message = text
	gang.Status.History = []v1.Attempt{{Number: 1, AdmittedAt: now, Reason: v1.ReasonMemberFailed, Message: text, Members: []v1.MemberRecord{{Pod: text, Node: text, Log: text}}}}
	if i%5 == 0 {
		gang.Status.Phase, gang.Status.Reason, gang.Status.Message = v1.GangRunning, v1.ReasonRunning, "attempt 1 runs with 1 pod"
		gang.Status.Placement = gangs.Placement([]gangs.Assignment{{PodSet: "main", Node: nodeName(11 + i/5%990)}})
		if i%3 > 0 {
			gang.Status.Limits = lifecycle.ResolveLimits(map[string]string{v1.ActiveDeadlineAnnotation: fmt.Sprint(7200 + 600*(i%37))}, lifecycle.JobLimits{}, nil, v1.Limits{})
			gang.Status.Limits.OnPodFailure = v1.ReplacePod
		}
	}
	return gang
}
