package main

import (
	"os"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"
)

func example(g *WithT) string {
	text, err := os.ReadFile("../../examples/kinds/xgboostjob.yaml")
	g.Expect(err).NotTo(HaveOccurred())
	return string(text)
}

func TestKindReadsAFileHoweverItWasSaved(t *testing.T) {
	g := NewWithT(t)
	clean, err := manifestsFor(strings.NewReader(example(g)), "elsewhere")
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(string(clean)).To(And(ContainSubstring("system:serviceaccount:elsewhere:batch-lifecycle"), Not(ContainSubstring("serviceaccount:batch-lifecycle:"))))
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(example(g))
	g.Expect(err).NotTo(HaveOccurred())
	for _, saved := range []string{"\ufeff" + example(g), strings.ReplaceAll(example(g), "\n", "\r\n"), "---\n# Nothing.\n---\n" + example(g) + "---\n", wide} {
		g.Expect(manifestsFor(strings.NewReader(saved), "elsewhere")).To(Equal(clean))
	}
}

func TestKindNamesTheFault(t *testing.T) {
	for name, row := range map[string]struct{ old, new, cause string }{
		"a misspelt field":      {"leader:", "laeder:", `unknown field "spec.laeder"`},
		"a path that is code":   {"spec.runPolicy.suspend", `"spec.a'] || true"`, "spec.suspend: Invalid value"},
		"a path outside spec":   {"each: spec.", "each: status.", "must begin with spec."},
		"a built-in kind":       {"kind: XGBoostJob", "kind: TFJob", "is built in"},
		"a name with no group":  {"name: xgboostjobs.kubeflow.org", "name: xgboost", "must be the name of a CRD"},
		"half a match":          {"{condition: Succeeded}", "{field: status.phase}", "either condition, or field and value"},
		"an unknown limit":      {"backoffLimit,", "retries,", "spec.limits[1]"},
		"another kind":          {"kind: JobKind", "kind: JobKindList", "unknown field"},
		"a file that is no use": {"# Queues", "# " + strings.Repeat("x", maxKindMiB<<20), "larger than 1 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			g := NewWithT(t)
			g.Expect(manifestsFor(strings.NewReader(strings.Replace(example(g), row.old, row.new, 1)), "ns")).Error().To(MatchError(ContainSubstring(row.cause)))
		})
	}
	NewWithT(t).Expect(manifestsFor(strings.NewReader(""), "ns")).Error().To(MatchError("it holds no JobKind"))
}
