// Package decode converts user input that no API server has validated into typed values, in bounded time and memory.
package decode

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
)

const (
	// maxMaps bounds memory: an empty map takes two bytes of JSON, but may decode into a struct of a thousand bytes.
	maxMaps    = 50_000
	maxNesting = 100
)

// absurdNumber matches text that would take minutes to parse or to add, if it were taken for a quantity.
var absurdNumber = regexp.MustCompile(`^\s*[+-]?([0-9.]{64}|[0-9.]*[eE][+-]?[0-9]{3,}\s*$)`)

// Into decodes written into the value that typed points to.
func Into(written map[string]any, typed any) error {
	var s survey
	if err := s.visit(written, 1); err != nil {
		return err
	}
	if s.absurd != "" {
		// Such text may be harmless, such as a commit hash. To find out, decode a copy in which the text is replaced by a plain word.
		// Only a quantity field rejects that word.
		err := runtime.DefaultUnstructuredConverter.FromUnstructured(spoil(written).(map[string]any), typed)
		if errors.Is(err, resource.ErrFormatWrong) {
			return fmt.Errorf("a quantity such as %.40q has too many digits: the most is 63, and 2 in the exponent", s.absurd)
		} else if err != nil {
			return err
		}
	}
	return runtime.DefaultUnstructuredConverter.FromUnstructured(written, typed)
}

// SpecAndStatus decodes an object's spec and status. The status is decoded even if the spec is invalid, so that the error can be
// reported in the status.
func SpecAndStatus(object *unstructured.Unstructured, spec, status any) error {
	writtenSpec, _ := object.Object["spec"].(map[string]any)
	writtenStatus, _ := object.Object["status"].(map[string]any)
	return cmp.Or(Into(writtenSpec, spec), Into(writtenStatus, status))
}

type survey struct {
	maps int
	// absurd is the text that matches absurdNumber and sorts last, so that the error message is the same each time.
	absurd string
}

func (s *survey) visit(value any, depth int) error {
	if depth > maxNesting {
		return fmt.Errorf("it is nested more than %d levels deep", maxNesting)
	}
	switch value := value.(type) {
	case string:
		if absurdNumber.MatchString(value) {
			s.absurd = max(s.absurd, value)
		}
	case []any:
		for _, item := range value {
			// A null in a list becomes a whole struct too.
			if item == nil {
				item = map[string]any(nil)
			}
			if err := s.visit(item, depth+1); err != nil {
				return err
			}
		}
	case map[string]any:
		if s.maps++; s.maps > maxMaps {
			return fmt.Errorf("it holds more than %d maps", maxMaps)
		}
		for _, item := range value {
			if err := s.visit(item, depth+1); err != nil {
				return err
			}
		}
	}
	return nil
}

func spoil(value any) any {
	switch value := value.(type) {
	case string:
		if absurdNumber.MatchString(value) {
			return "spoilt"
		}
	case []any:
		spoilt := make([]any, len(value))
		for i, item := range value {
			spoilt[i] = spoil(item)
		}
		return spoilt
	case map[string]any:
		spoilt := make(map[string]any, len(value))
		for key, item := range value {
			spoilt[key] = spoil(item)
		}
		return spoilt
	}
	return value
}
