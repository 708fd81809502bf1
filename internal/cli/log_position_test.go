package cli

import (
	"strings"
	"testing"
	"testing/iotest"

	. "github.com/onsi/gomega"
)

func TestALogThatIsCutAnywhereIsPrintedOnce(t *testing.T) {
	const log = "2030-01-01T00:00:00.1Z a b\n2030-01-01T00:00:00.2Z \n2030-01-01T00:00:00.2Z same instant\n2030-01-01T00:00:01.0Z prompt> "
	for cut := range len(log) + 1 {
		g := NewWithT(t)
		var out strings.Builder
		var position logPosition
		g.Expect(position.print(&out, iotest.OneByteReader(strings.NewReader(log[:cut])))).To(Succeed())
		g.Expect(position.print(&out, strings.NewReader("end of an earlier line\n"+log))).To(Succeed())
		g.Expect(out.String()).To(Equal("a b\n\nsame instant\nprompt> "), "cut at %d", cut)
	}
}
