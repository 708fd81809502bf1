package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/install"
	"batchlifecycle.dev/batch-lifecycle/internal/install/policies"
	"batchlifecycle.dev/batch-lifecycle/internal/jobkind"
)

// maxKindMiB is far above any JobKind, and below what the API server takes for one object.
const maxKindMiB = 1

func kindCommand() *cobra.Command {
	var file, namespace string
	command := &cobra.Command{
		Use:     "kind -f FILE",
		Short:   "Print the policies and the RBAC that a JobKind needs, with the JobKind",
		Long:    "Checks each JobKind in a file, and prints what an admin must apply for it. It needs no cluster.",
		Example: "  batch-lifecycle kind -f examples/kinds/xgboostjob.yaml | kubectl apply --server-side -f -",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if len(validation.IsDNS1123Label(namespace)) > 0 {
				return fmt.Errorf("%q is no namespace's name", namespace)
			}
			return readFile(command, file, func(in io.Reader) error {
				manifests, err := manifestsFor(in, namespace)
				if err == nil {
					_, err = command.OutOrStdout().Write(manifests)
				}
				return err
			})
		},
	}
	command.Flags().StringVarP(&file, "filename", "f", "", "the file with the JobKinds, or - for standard input")
	command.Flags().StringVar(&namespace, "manager-namespace", install.Name, "namespace of the manager's ServiceAccount")
	cobra.CheckErr(command.MarkFlagRequired("filename"))
	return command
}

func manifestsFor(in io.Reader, namespace string) ([]byte, error) {
	kinds, err := readJobKinds(in)
	if err != nil {
		return nil, err
	}
	var manifests [][]byte
	for _, kind := range kinds {
		description, err := jobkind.Describe(kind)
		if err != nil {
			return nil, fmt.Errorf("the JobKind %q is invalid: %w", kind.Name, err)
		}
		needs, renderErr := policies.ForKind(description, namespace)
		// The file may have come from kubectl get.
		bare := v1.JobKind{TypeMeta: kind.TypeMeta, Spec: kind.Spec}
		bare.Name, bare.Labels, bare.Annotations = kind.Name, kind.Labels, kind.Annotations
		itself, err := yaml.Marshal(&bare)
		if err := errors.Join(renderErr, err); err != nil {
			return nil, err
		}
		manifests = append(manifests, needs, itself)
	}
	return bytes.Join(manifests, []byte("---\n")), nil
}

func readJobKinds(in io.Reader) (kinds []*v1.JobKind, _ error) {
	documents, err := readDocuments(in, maxKindMiB)
	if err != nil {
		return nil, err
	} else if len(documents) == 0 {
		return nil, errors.New("it holds no JobKind")
	}
	decoder := serializer.NewCodecFactory(install.Scheme(), serializer.EnableStrict).UniversalDeserializer()
	for _, document := range documents {
		object, found, err := decoder.Decode(document, nil, nil)
		if err != nil {
			return nil, err
		}
		kind, is := object.(*v1.JobKind)
		if !is {
			return nil, fmt.Errorf("it holds a %s, which is no JobKind", found.Kind)
		}
		kinds = append(kinds, kind)
	}
	return kinds, nil
}
