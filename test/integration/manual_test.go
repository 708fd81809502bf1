package integration

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = It("runs the README's first example", Serial, func() {
	w := newWorld(1)
	Expect(w.kubectl("", "apply", "--filename=examples/first.yaml")).Error().NotTo(HaveOccurred())
	w.existing(jobForm, "hello").awaitAttempt(1)
	Expect(w.kubectl("", "delete", "--filename=examples/first.yaml")).Error().NotTo(HaveOccurred())
})

var _ = It("has every test that the page on guarantees names", func() {
	page, err := os.ReadFile(filepath.Join(cluster.Root, "docs/guarantees.md"))
	Expect(err).NotTo(HaveOccurred())
	var source strings.Builder
	for _, pattern := range []string{"test/integration/*_test.go", "pkg/*/*_test.go", "internal/*/*_test.go", "internal/*/*/*_test.go"} {
		files, err := filepath.Glob(filepath.Join(cluster.Root, pattern))
		Expect(err).NotTo(HaveOccurred())
		for _, file := range files {
			text, err := os.ReadFile(file)
			Expect(err).NotTo(HaveOccurred())
			source.Write(text)
		}
	}
	paragraphs := regexp.MustCompile(`(?s)\nTests: .*?\n\n`).FindAllString(string(page), -1)
	Expect(len(paragraphs)).To(BeNumerically(">=", 8))
	for _, name := range regexp.MustCompile("[*`]([^*`]+)[*`]").FindAllStringSubmatch(strings.Join(paragraphs, ""), -1) {
		Expect(strings.Contains(source.String(), name[1])).To(BeTrue(), name[1])
	}
})
