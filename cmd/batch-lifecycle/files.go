package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"
)

// readFile hands a file to a function, and puts the file's name in any error. The name "-" stands for standard input.
func readFile(command *cobra.Command, name string, read func(io.Reader) error) error {
	in := command.InOrStdin()
	if name != "-" {
		opened, err := os.Open(name)
		if err != nil {
			return err
		}
		defer func() { _ = opened.Close() }()
		in = opened
	}
	if err := read(in); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// readDocuments returns the documents of a YAML or JSON file that are not empty.
func readDocuments(in io.Reader, maxMiB int) (documents [][]byte, _ error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(in, unicode.BOMOverride(unicode.UTF8.NewDecoder())), int64(maxMiB)<<20+1))
	if err != nil {
		return nil, err
	} else if len(text) > maxMiB<<20 {
		return nil, fmt.Errorf("it is larger than %d MiB", maxMiB)
	}
	for reader := utilyaml.NewYAMLReader(bufio.NewReader(bytes.NewReader(text))); ; {
		document, err := reader.Read()
		switch written, _ := yaml.YAMLToJSON(document); { // The caller's decoder reports a fault in the YAML.
		case errors.Is(err, io.EOF):
			return documents, nil
		case err != nil:
			return nil, err
		case string(written) != "null":
			documents = append(documents, document)
		}
	}
}
