package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/cli-runtime/pkg/printers"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

// output is the flag -o.
type output struct {
	format string
	// printer is nil unless the format is JSON or YAML.
	printer printers.ResourcePrinter
}

var formats = []string{"json", "yaml", "wide"}

func addOutputFlag(command *cobra.Command) *output {
	o := &output{}
	command.Flags().VarP(o, "output", "o", "one of "+strings.Join(formats, ", "))
	utilruntime.Must(command.RegisterFlagCompletionFunc("output", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp)))
	return o
}

func (o *output) String() string { return o.format }
func (*output) Type() string     { return "format" }
func (o *output) wide() bool     { return o.format == "wide" }

func (o *output) Set(format string) (err error) {
	if !slices.Contains(formats, format) {
		return errors.New("it must be one of " + strings.Join(formats, ", "))
	}
	if o.format, o.printer = format, nil; !o.wide() {
		o.printer, err = genericclioptions.NewJSONYamlPrintFlags().ToPrinter(format)
	}
	return err
}

// print writes an object or a list as JSON or YAML. It fills in the kinds, which the client leaves empty.
func (c *commands) print(o *output, object runtime.Object) error {
	setKind := func(object runtime.Object) error {
		kind, err := apiutil.GVKForObject(object, c.scheme)
		object.GetObjectKind().SetGroupVersionKind(kind)
		return err
	}
	object = object.DeepCopyObject()
	err := setKind(object)
	if meta.IsListType(object) {
		err = errors.Join(err, meta.EachListItem(object, setKind))
	}
	return cmp.Or(err, o.printer.PrintObj(object, c.Out))
}

// table aligns columns as kubectl does, also across flushes.
type table struct {
	writer interface {
		io.Writer
		Flush() error
	}
}

func newTable(out io.Writer) table { return table{printers.GetNewTabWriter(out)} }

// row writes one row. The cells must already be sanitized, as by cells.
func (t table) row(cells ...string) {
	_, _ = fmt.Fprintln(t.writer, strings.Join(cells, "\t")) // Flush reports a failed write.
}

func (t table) flush() error { return t.writer.Flush() }

// cells formats each value as sanitized text on one line. An empty value becomes a dash.
func cells(values ...any) (texts []string) {
	for _, value := range values {
		texts = append(texts, cmp.Or(phrase.Line(fmt.Sprint(value)), "-"))
	}
	return texts
}
