// Package policies renders the admission policies and the RBAC that depend on the kinds of job: the manifests for the built-in kinds,
// and what one JobKind needs.
package policies

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path"
	"strings"
	"text/template"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/yaml"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/install"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

//go:embed templates
var templates embed.FS

// LayoutAnnotation is on a JobKind's policies. It is a digest of the parts of the description that they were made from.
const LayoutAnnotation = "batchlifecycle.dev/layout"

// BuiltIn returns the manifests for the built-in kinds, by their paths below manifests/.
func BuiltIn() (map[string][]byte, error) {
	policies, policiesErr := fs.Glob(templates, "templates/policies/*")
	roles, err := fs.Glob(templates, "templates/rbac/*")
	files := map[string][]byte{}
	for _, source := range append(policies, roles...) {
		name := strings.TrimPrefix(source, "templates/")
		text, renderErr := render(name, jobkind.All, install.Name)
		files[name], err = text, errors.Join(err, renderErr)
	}
	return files, errors.Join(policiesErr, err)
}

// ForKind returns the policies and the RBAC of a kind that a JobKind describes, for a manager in a namespace.
func ForKind(kind jobkind.Description, namespace string) ([]byte, error) {
	names := []string{"policies/hold-jobs.yaml", "policies/check-jobs.yaml", "policies/check-copies.yaml", "policies/warn-jobs.yaml"}
	if kind.Revivable {
		names = append(names, "policies/defer-failure.yaml")
	}
	if kind.CanBeElastic() {
		names = append(names, "policies/size-jobs.yaml")
	}
	var documents [][]byte
	for _, name := range append(names, "jobkind-rbac.yaml") {
		text, err := render(name, kinds{kind}, namespace)
		if err != nil {
			return nil, err
		}
		documents = append(documents, text)
	}
	return bytes.Join(documents, []byte("---\n")), nil
}

// Objects returns the metadata of the policies and the bindings that ForKind renders.
func Objects(kind jobkind.Description) (objects []metav1.PartialObjectMetadata, _ error) {
	text, err := ForKind(kind, install.Name)
	for decoder := yaml.NewYAMLToJSONDecoder(bytes.NewReader(text)); err == nil; {
		var object metav1.PartialObjectMetadata
		if err = decoder.Decode(&object); strings.Contains(object.Kind, "AdmissionPolicy") {
			objects = append(objects, object)
		}
	}
	if errors.Is(err, io.EOF) {
		return objects, nil
	}
	return nil, err
}

func render(name string, all kinds, namespace string) ([]byte, error) {
	// The policies of a JobKind have its name in theirs, and show which description they were made from.
	suffix, annotations := ".batchlifecycle.dev", ""
	if d := all[0]; len(all) == 1 {
		suffix = "." + d.Resource() + "." + d.Group + suffix
		annotations = fmt.Sprintf("\n  annotations: {%s: %q}", LayoutAnnotation, gangs.Digest(d.Version, d.Kind, d.Suspend, all.limitNames(d), all.SizeFields(), all.TemplateLists()))
	}
	parsed, err := template.New(path.Base(name)).Funcs(template.FuncMap{
		"rules": rules, "grant": grant, "list": list, "limits": func() []limit { return limits }, "placeholder": func() int { return math.MaxInt32 },
		"name":      func(policy string) string { return policy + suffix },
		"metadata":  func(policy string) string { return "metadata:\n  name: " + policy + suffix + annotations },
		"namespace": func() string { return namespace },
		"manager":   func() string { return "'system:serviceaccount:" + namespace + ":" + install.Name + "'" },
		"builtIn":   func() kinds { return jobkind.All },
		"submitter": func() submitterCEL { return submitter },
	}).ParseFS(templates, "templates/"+name)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = parsed.Execute(&text, all)
	return text.Bytes(), err
}

// limit is a field of a job's run policy, and the annotation that keeps the job's own value.
type limit struct {
	Field      v1.LimitField
	Annotation string
}

var limits = []limit{
	{v1.BackoffLimitField, v1.OwnBackoffLimitAnnotation},
	{v1.DeadlineField, v1.OwnActiveDeadlineAnnotation},
	{v1.TTLField, v1.OwnTTLAnnotation},
}

// rules returns an admission policy's resource rules, one for each API group.
func rules(all kinds, subresource, operations string) string {
	var text strings.Builder
	for _, group := range all.byGroup() {
		fmt.Fprintf(&text, "\n      - apiGroups: [%q]\n        apiVersions: %s\n        resources: %s\n        operations: [%s]",
			group[0].Group, list(group.versions()), list(group.resources(subresource)), operations)
	}
	return text.String()
}

// grant returns a role's rules, one for each API group.
func grant(all kinds, subresource, verbs string) string {
	var text strings.Builder
	for _, group := range all.byGroup() {
		fmt.Fprintf(&text, "\n  - apiGroups: [%q]\n    resources: %s\n    verbs: [%s]", group[0].Group, list(group.resources(subresource)), verbs)
	}
	return text.String()
}

// list returns a list of names, in CEL and in YAML.
func list(names []string) string {
	if len(names) == 0 {
		return "[]"
	}
	return "['" + strings.Join(names, "', '") + "']"
}
