package podtemplate

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/json"
)

const cluster = `{"spec": {
	"head": {"template": {"metadata": null, "spec": {"containers": [{"name": "head"}]}}},
	"workers": [{"replicas": 3, "template": {"spec": {"containers": [{"name": "worker"}]}}}],
	"replicas": 9, "notes": {"spec": {"containers": "none"}}}}`

func parse(g *WithT, text string) (object map[string]any) {
	g.Expect(json.Unmarshal([]byte(text), &object)).To(Succeed())
	return object
}

func TestFindPairsEachTemplateWithTheReplicasBesideIt(t *testing.T) {
	g := NewWithT(t)
	g.Expect(Find(parse(g, cluster))).To(Equal([]Found{
		{Path: Path{"spec", "head", "template"}},
		{Path: Path{"spec", "workers", "0", "template"}, Replicas: new(int64(3))},
	}))
}

func TestAPathThatLeadsNowhereIsNamed(t *testing.T) {
	g := NewWithT(t)
	for text, cause := range map[string]string{
		"spec.head": "is not like", "template..spec": "is not like", "template.spec.workers[-1]": "is not like",
		"template" + strings.Repeat(".a", 33): "more than 32 steps",
		"template.spec.workers[1].template":   "spec.workers[1].template is missing",
		"template.spec.replicas.template":     "is missing",
		"template.spec.head":                  "spec.head has no containers",
		"template.spec.notes":                 "spec.notes: ",
	} {
		path, err := Parse(text)
		if err == nil {
			_, err = path.Read(parse(g, cluster))
		}
		g.Expect(err).To(MatchError(ContainSubstring(cause)), text)
	}
}

func FuzzWhatIsFoundCanBeEditedAndReadBack(f *testing.F) {
	f.Add(cluster, "template.spec.workers[0].template")
	f.Add(`{"spec": {"containers": [{"name": "lone"}]}}`, "template")
	f.Fuzz(func(t *testing.T, text, declared string) {
		var object map[string]any
		if json.Unmarshal([]byte(text), &object) != nil {
			t.Skip()
		}
		found := Find(object)
		if path, err := Parse(declared); err == nil {
			found = append(found, Found{Path: path})
		}
		for _, at := range found {
			if _, err := at.Path.Read(object); err != nil {
				continue
			}
			g := NewWithT(t)
			g.Expect(at.Path.Edit(object, func(meta *metav1.ObjectMeta) { metav1.SetMetaDataLabel(meta, "edited", "true") })).To(Succeed())
			g.Expect(at.Path.Read(object)).To(HaveField("Labels", HaveKey("edited")))
		}
	})
}
