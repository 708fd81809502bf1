package browser

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	"github.com/onsi/gomega/gexec"
)

// start starts a dashboard, and returns its address and its process.
func start(flags ...string) (string, *gexec.Session) {
	GinkgoHelper()
	session, err := gexec.Start(box.Command(context.Background(), "kubectl", append([]string{"batch", "dashboard"}, flags...)...), GinkgoWriter, GinkgoWriter)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(func() { Eventually(session.Interrupt()).Should(gexec.Exit(130)) })
	Eventually(session).Should(gbytes.Say("until Ctrl-C"))
	return regexp.MustCompile(`http://\S+`).FindString(string(session.Out.Contents())), session
}

func serve(flags ...string) string {
	GinkgoHelper()
	address, _ := start(flags...)
	return address
}

type page struct{ ctx context.Context }

// open shows a page in a new browser. The spec fails if the page throws, breaks its own security policy or asks for anything from elsewhere.
func open(address string, first ...chromedp.Action[chromedp.Void]) page {
	GinkgoHelper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	var (
		mu               sync.Mutex
		faults, requests []string
	)
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch event := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, event.ExceptionDetails.Exception.Description)
		case *log.EventEntryAdded:
			if event.Entry.Source != "network" { // Some specs take the server away.
				faults = append(faults, event.Entry.Text)
			}
		case *network.EventRequestWillBeSent:
			requests = append(requests, event.Request.URL)
		}
	}))
	DeferCleanup(func() {
		closeTab()
		stopBrowser()
		mu.Lock()
		defer mu.Unlock()
		Expect(faults).To(BeEmpty())
		Expect(requests).To(HaveEach(Or(HavePrefix(strings.Split(address, "#")[0]), HavePrefix("data:"))))
	})
	p := page{ctx}
	p.run(chromedp.EmulateViewport(1360, 900))
	p.run(append(first, chromedp.Navigate(address))...)
	return p
}

func (p page) run(steps ...chromedp.Action[chromedp.Void]) {
	GinkgoHelper()
	Expect(chromedp.Do(p.ctx, steps...)).To(Succeed())
}

func (p page) text(selector string) (string, error) {
	return chromedp.Run(p.ctx, chromedp.Evaluate[string](fmt.Sprintf("document.querySelector(%q).innerText", selector)))
}

func (p page) count(selector string) (int, error) {
	return chromedp.Run(p.ctx, chromedp.Evaluate[int](fmt.Sprintf("document.querySelectorAll(%q).length", selector)))
}

// number and truth return the value of an expression, in which $ is querySelector.
func (p page) number(expression string) (float64, error) { return evaluate[float64](p, expression) }

func (p page) truth(expression string) (bool, error) { return evaluate[bool](p, expression) }

func evaluate[T any](p page, expression string) (T, error) {
	return chromedp.Run(p.ctx, chromedp.Evaluate[T]("($ => "+expression+")(selector => document.querySelector(selector))"))
}

// choose sets one of the page's controls as a user's choice would.
func (p page) choose(name, value string) {
	GinkgoHelper()
	Expect(p.truth(fmt.Sprintf(`Object.assign($('[name=%s]'), {value: %q}).dispatchEvent(new Event('input', {bubbles: true}))`, name, value))).To(BeTrue())
}

// click clicks on the middle of an element.
func (p page) click(selector string) {
	GinkgoHelper()
	at, err := chromedp.Run(p.ctx, chromedp.Evaluate[[2]float64](fmt.Sprintf(`{
		const element = document.querySelector(%q);
		element.scrollIntoView({block: 'center'});
		const box = element.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2]
	}`, selector)))
	Expect(err).NotTo(HaveOccurred())
	p.run(chromedp.MouseClickXY(at[0], at[1]))
}

// saveScreenshot writes NAME.png into the folder $SCREENSHOTS, if that is set.
func (p page) saveScreenshot(name string) {
	GinkgoHelper()
	if dir := os.Getenv("SCREENSHOTS"); dir != "" {
		image, err := chromedp.Run(p.ctx, chromedp.FullScreenshot(100))
		Expect(err).NotTo(HaveOccurred())
		Expect(os.WriteFile(filepath.Join(dir, name+".png"), image, 0o644)).To(Succeed())
	}
}
