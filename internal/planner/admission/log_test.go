package admission_test

import (
	"strings"
	"testing"

	"github.com/go-logr/logr"
	"github.com/go-logr/logr/funcr"
	. "github.com/onsi/gomega"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

func TestTheLogTellsWhyThisGangTheseNodesAndTheseVictims(t *testing.T) {
	logAt := func(verbosity int) (lines []string) {
		logger := funcr.New(func(_, line string) { lines = append(lines, line) }, funcr.Options{Verbosity: verbosity})
		w := newWorld(logr.NewContext(t.Context(), logger), 1, v1.QueueSpec{})
		w.start("low", 0, 1, 4)
		w.start("urgent", 9, 1, 8)
		return lines
	}
	says := func(parts ...string) OmegaMatcher { return MatchRegexp(strings.Join(parts, ".*")) }
	g := NewWithT(t)
	g.Expect(logAt(2)).NotTo(ContainElement(says("Admitting gang")))
	g.Expect(logAt(3)).To(ContainElements(
		says("Admitting gang", "low", "fairShares", `"gangsTriedBefore"=0`, "main on 0: avoided=0", "roomForPods=2.00"),
		says("Evicting gang", "low", "urgent", "LowerPriority", "WorkLost", `"candidates"=1`),
		says("Gang waits", "urgent", "Preempting")))
}
