package decode

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

func into(g *WithT, text string) (corev1.Container, error) {
	var written map[string]any
	g.Expect(yaml.Unmarshal([]byte(text), &written)).To(Succeed())
	var container corev1.Container
	err := Into(written, &container)
	return container, err
}

func TestWhatWouldTakeTooLongIsRefused(t *testing.T) {
	g := NewWithT(t)
	for text, cause := range map[string]string{
		`resources: {limits: {cpu: "1e-999999999"}}`:                         "too many digits",
		`resources: {limits: {cpu: " -1.5E+999999999 "}}`:                    "too many digits",
		`resources: {limits: {cpu: "` + strings.Repeat("9", 1<<20) + `Ki"}}`: "too many digits",
		`env: [{valueFrom: {resourceFieldRef: {divisor: "1e-999999999"}}}]`:  "too many digits",
		`env: [` + strings.Repeat("{},", maxMaps) + `]`:                      "more than 50000 maps",
		`env: [` + strings.Repeat("null,", maxMaps) + `]`:                    "more than 50000 maps",
		`x: ` + strings.Repeat("[", 100) + strings.Repeat("]", 100):          "more than 100 levels",
	} {
		_, err := into(g, text)
		g.Expect(err).To(MatchError(ContainSubstring(cause)), "%.60s", text)
	}
}

func TestTextThatOnlyLooksLikeANumberIsKept(t *testing.T) {
	g := NewWithT(t)
	container, err := into(g, `{args: ["12e45678"], resources: {limits: {memory: "1e12"}}}`)
	g.Expect(container.Args, err).To(ConsistOf("12e45678"))
	g.Expect(container.Resources.Limits.Memory().Value()).To(BeEquivalentTo(1e12))
}

func TestTheStatusIsReadThoughTheSpecIsAtFault(t *testing.T) {
	var spec, status struct {
		Count int `json:"count"`
	}
	object := &unstructured.Unstructured{Object: map[string]any{"spec": map[string]any{"count": "many"}, "status": map[string]any{"count": int64(2)}}}
	g := NewWithT(t)
	g.Expect(SpecAndStatus(object, &spec, &status)).NotTo(Succeed())
	g.Expect(status.Count).To(Equal(2))
}
