package phrase

import (
	"strings"
	"testing"
	"unicode/utf8"

	. "github.com/onsi/gomega"
)

func TestClipKeepsWholeCharacters(t *testing.T) {
	for padding := range 4 {
		clipped := Clip(strings.Repeat("x", padding) + strings.Repeat("語", MaxMessageBytes))
		NewWithT(t).Expect(utf8.ValidString(clipped)).To(BeTrue())
		NewWithT(t).Expect(len(clipped)).To(BeNumerically("~", MaxMessageBytes-1, 1))
	}
}
