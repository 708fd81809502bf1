// Package outside tests the public packages as another module would use them.
package outside

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"
)

func TestAnotherModuleRunsTheExamples(t *testing.T) {
	g, module := NewWithT(t), t.TempDir()
	root, err := filepath.Abs("../..")
	g.Expect(err).NotTo(HaveOccurred())
	run := func(args ...string) string {
		t.Helper()
		command := exec.CommandContext(t.Context(), "go", args...)
		command.Dir = module
		output, err := command.CombinedOutput()
		g.Expect(err).NotTo(HaveOccurred(), string(output))
		return string(output)
	}
	for _, name := range []string{"lifecycle", "preemption"} {
		example, err := os.ReadFile(filepath.Join(root, "pkg", name, "example_test.go"))
		g.Expect(errors.Join(err, os.Mkdir(filepath.Join(module, name), 0o755), os.WriteFile(filepath.Join(module, name, "example_test.go"), example, 0o644))).To(Succeed())
	}
	const ours = "batchlifecycle.dev/batch-lifecycle"
	run("mod", "init", "example.com/outside")
	// The one replacement takes the place of a published version.
	run("mod", "edit", "-require="+ours+"@v0.0.0", "-replace="+ours+"="+root)
	run("mod", "tidy")

	g.Expect(run("test", "-v", "./...")).To(And(ContainSubstring("--- PASS: ExampleStep"), ContainSubstring("--- PASS: ExampleVictims")))
	g.Expect(run("list", "-deps", "-test", "./...")).NotTo(ContainSubstring("k8s.io/kubernetes"))
}
