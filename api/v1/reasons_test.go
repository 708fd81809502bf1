package v1

import (
	"os"
	"regexp"
	"testing"

	. "github.com/onsi/gomega"
)

func TestTheManualHasARowForEachReasonAndNoOther(t *testing.T) {
	g := NewWithT(t)
	find := func(path, pattern string) map[string]bool {
		text, err := os.ReadFile(path)
		g.Expect(err).NotTo(HaveOccurred())
		found := map[string]bool{}
		for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(text, -1) {
			found[string(match[1])] = true
		}
		return found
	}
	g.Expect(find("../../docs/reasons.md", "(?m)^\\| `(\\w+)` \\|")).To(And(Not(BeEmpty()), BeComparableTo(find("reasons.go", `Reason = "(\w+)"`))))
}
