// Package podtemplate finds, reads and edits the pod templates in objects of any kind.
package podtemplate

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"batchlifecycle.dev/batch-lifecycle/internal/jobkind/decode"
)

// MaxDepth is how far down an object a pod template may lie.
const MaxDepth = 32

// Path leads to a pod template. Each step is a field name or a list index. The path of a Pod is empty.
type Path []string

var declaredPath = regexp.MustCompile(`^template(\.[^.\[\]]+|\[[0-9]{1,9}\])*$`)

// Parse reads a path as an AppWrapper declares it, such as "template.spec.groups[0].template".
func Parse(text string) (Path, error) {
	if !declaredPath.MatchString(text) {
		return nil, fmt.Errorf(`the path %.100q is not like "template.spec.groups[0].template"`, text)
	}
	steps := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(".[]", r) })[1:]
	if len(steps) > MaxDepth {
		return nil, fmt.Errorf("the path %.100q is more than %d steps long", text, MaxDepth)
	}
	return steps, nil
}

// String is the inverse of Parse.
func (p Path) String() string {
	var text strings.Builder
	text.WriteString("template")
	for _, step := range p {
		if _, err := strconv.ParseUint(step, 10, 30); err == nil {
			text.WriteString("[" + step + "]")
		} else {
			text.WriteString("." + step)
		}
	}
	return text.String()
}

// Value returns whatever is at the path, or nil.
func (p Path) Value(object map[string]any) any {
	var at any = object
	for _, step := range p {
		switch parent := at.(type) {
		case map[string]any:
			at = parent[step]
		case []any:
			at = nil
			// Accept only one spelling of an index, so that two paths to the same template are equal.
			if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(parent) && step == strconv.Itoa(i) {
				at = parent[i]
			}
		default:
			at = nil
		}
	}
	return at
}

func (p Path) in(object map[string]any) (map[string]any, error) {
	found, isObject := p.Value(object).(map[string]any)
	if !isObject {
		return nil, fmt.Errorf("%s is missing", p.field())
	}
	return found, nil
}

func (p Path) field() string {
	if len(p) == 0 {
		return "the pod"
	}
	return strings.TrimPrefix(p.String(), "template.")
}

// Read returns a copy of the template at the path.
func (p Path) Read(object map[string]any) (*corev1.PodTemplateSpec, error) {
	written, err := p.in(object)
	if err != nil {
		return nil, err
	}
	template := &corev1.PodTemplateSpec{}
	if err := decode.Into(written, template); err != nil {
		return nil, fmt.Errorf("%s: %w", p.field(), err)
	}
	if len(template.Spec.Containers) == 0 {
		return nil, fmt.Errorf("%s has no containers", p.field())
	}
	return template, nil
}

// Edit changes the labels and annotations of the template at the path, in place.
func (p Path) Edit(object map[string]any, edit func(*metav1.ObjectMeta)) error {
	written, err := p.in(object)
	if err != nil {
		return err
	}
	metadata, _ := written["metadata"].(map[string]any)
	var typed metav1.ObjectMeta
	if err := decode.Into(metadata, &typed); err != nil {
		return fmt.Errorf("the metadata of %s: %w", p.field(), err)
	}
	edit(&typed)
	if metadata == nil {
		written["metadata"] = map[string]any{}
	}
	return errors.Join(
		unstructured.SetNestedStringMap(written, typed.Labels, "metadata", "labels"),
		unstructured.SetNestedStringMap(written, typed.Annotations, "metadata", "annotations"))
}

// Found is a pod template, with the number in the field "replicas" beside it, if there is one.
type Found struct {
	Path     Path
	Replicas *int64
}

// Find returns what looks like a pod template in an object, in the order of its keys.
func Find(object map[string]any) []Found {
	return find(object, nil, nil)
}

func find(value any, path Path, replicas *int64) (found []Found) {
	if len(path) > MaxDepth {
		return nil
	}
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			found = append(found, find(item, append(path, strconv.Itoa(i)), nil)...)
		}
	case map[string]any:
		spec, _ := value["spec"].(map[string]any)
		if _, isTemplate := spec["containers"].([]any); isTemplate {
			return []Found{{Path: slices.Clone(path), Replicas: replicas}}
		}
		replicas = nil
		if count, counted := value["replicas"].(int64); counted {
			replicas = &count
		}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			found = append(found, find(value[key], append(path, key), replicas)...)
		}
	}
	return found
}

// SupplyVolumes declares each volume that a container uses and the template leaves to its operator.
func SupplyVolumes(spec *corev1.PodSpec) {
	declared := map[string]bool{}
	for _, volume := range spec.Volumes {
		declared[volume.Name] = true
	}
	for _, containers := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
		for i := range containers {
			for _, mount := range containers[i].VolumeMounts {
				if !declared[mount.Name] {
					declared[mount.Name] = true
					spec.Volumes = append(spec.Volumes, corev1.Volume{Name: mount.Name})
				}
			}
			// A block device needs a claim, which can't be made up for a dry run. So drop the devices whose volume is not declared.
			containers[i].VolumeDevices = slices.DeleteFunc(containers[i].VolumeDevices, func(device corev1.VolumeDevice) bool { return !declared[device.Name] })
		}
	}
}
