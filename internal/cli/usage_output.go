package cli

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"batchlifecycle.dev/batch-lifecycle/internal/accounting"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
)

// usageWriters holds a writer for each value of the flag -o.
var usageWriters = map[string]func(io.Writer, []accounting.Key, []accounting.ReportRow) error{
	"": writeUsageTable, "csv": writeUsageCSV, "json": writeUsageJSON,
}

// partNames name the results of partsOf, in CSV and in JSON.
var partNames = []string{"resourceSeconds", "lostResourceSeconds", "preemptedResourceSeconds", "startupResourceSeconds"}

func partsOf(row accounting.ReportRow) []accounting.Amounts {
	return []accounting.Amounts{row.Seconds, row.Lost, row.Preempted, row.Startup}
}

func writeUsageTable(out io.Writer, by []accounting.Key, rows []accounting.ReportRow) error {
	t := newTable(out)
	var head []string
	for _, key := range by {
		head = append(head, strings.ToUpper(string(key)))
	}
	t.row(append(head, "RESOURCE", "HOURS", "LOST", "PREEMPTED", "STARTUP", "GOODPUT")...)
	for _, row := range rows {
		head = head[:0]
		for i, value := range row.Values {
			if by[i] == accounting.ByUser {
				value = cmp.Or(value, "<unknown>")
			}
			head = append(head, cells(value)...)
		}
		for _, name := range slices.Sorted(maps.Keys(row.Seconds)) {
			label, unit := string(name), 3600.0
			if name == corev1.ResourceMemory || name == corev1.ResourceEphemeralStorage || strings.HasPrefix(label, corev1.ResourceHugePagesPrefix) {
				label, unit = label+" (Gi)", unit*(1<<30)
			}
			line := slices.Concat(head, cells(label))
			for _, part := range partsOf(row) {
				line = append(line, strconv.FormatFloat(part[name]/unit, 'f', 2, 64))
			}
			t.row(append(line, phrase.Percent(row.Goodput(name)))...)
		}
	}
	return t.flush()
}

func writeUsageCSV(out io.Writer, by []accounting.Key, rows []accounting.ReportRow) error {
	var head []string
	for _, key := range by {
		head = append(head, string(key))
	}
	lines := [][]string{slices.Concat(head, []string{"resource"}, partNames)}
	for _, row := range rows {
		for _, name := range slices.Sorted(maps.Keys(row.Seconds)) {
			var line []string
			for _, text := range append(slices.Clip(row.Values), string(name)) {
				line = append(line, asText(text))
			}
			for _, part := range partsOf(row) {
				line = append(line, strconv.FormatFloat(part[name], 'f', -1, 64))
			}
			lines = append(lines, line)
		}
	}
	return csv.NewWriter(out).WriteAll(lines)
}

// formulaStart matches where a spreadsheet might see a formula begin. Some split a line at semicolons.
var formulaStart = regexp.MustCompile(`(^|;)( ?["]*[=+\-@＝＋－＠])`)

// asText keeps a spreadsheet from taking a name for a formula.
func asText(name string) string { return formulaStart.ReplaceAllString(phrase.Line(name), "$1'$2") }

func writeUsageJSON(out io.Writer, by []accounting.Key, rows []accounting.ReportRow) error {
	objects := make([]map[string]any, len(rows))
	for i, row := range rows {
		objects[i] = map[string]any{}
		for at, part := range partsOf(row) {
			objects[i][partNames[at]] = part
		}
		for at, key := range by {
			objects[i][string(key)] = row.Values[at]
		}
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "    ")
	return encoder.Encode(objects)
}
