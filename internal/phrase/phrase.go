// Package phrase words the numbers in messages, so that they read alike everywhere.
package phrase

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"
)

// Count words a number of things: "1 pod", "3 pods".
func Count[N int | int32 | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Resources words a resource list: "4 cpu, 8 nvidia.com/gpu".
func Resources(list corev1.ResourceList) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(list)) {
		if amount := list[name]; !amount.IsZero() {
			parts = append(parts, amount.String()+" "+string(name))
		}
	}
	if len(parts) == 0 {
		return "no requests"
	}
	return strings.Join(parts, ", ")
}

// Flavors words the flavors of a gang's pod sets: "flavor h100", or "flavors a100, h100".
func Flavors(byPodSet map[string]string) string {
	names := slices.Compact(slices.Sorted(maps.Values(byPodSet)))
	if len(names) == 1 {
		return "flavor " + names[0]
	}
	return "flavors " + strings.Join(names, ", ")
}

// Seconds words a whole number of seconds: "1m30s".
func Seconds[N int32 | int64](n N) string {
	return (time.Duration(n) * time.Second).String()
}

// Percent words a fraction: "97.5%".
func Percent(fraction float64) string { return fmt.Sprintf("%.1f%%", 100*fraction) }

// Time words an instant, in UTC because readers are in any zone.
func Time(t time.Time) string {
	return t.UTC().Format("2006-01-02 15:04:05 UTC")
}

var terminalCodes = regexp.MustCompile(`\x1b\[[0-?]*[ -/]*[@-~]`)

// Text makes any bytes safe to store and to print: valid UTF-8 with no control characters but line feeds and tabs.
func Text(raw string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r':
			return '\n'
		case r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)):
			return utf8.RuneError
		default:
			return r
		}
	}, terminalCodes.ReplaceAllString(strings.ReplaceAll(raw, "\r\n", "\n"), ""))
}

// Line is Text on one line, for a table.
func Line(raw string) string { return strings.Join(strings.Fields(Text(raw)), " ") }

// MaxMessageBytes is what an Event's note holds.
const MaxMessageBytes = 1024

// Clip cuts a message to MaxMessageBytes, between characters.
func Clip(message string) string {
	const ellipsis = "..."
	if len(message) <= MaxMessageBytes {
		return message
	}
	end := MaxMessageBytes - len(ellipsis)
	for end > 0 && !utf8.RuneStart(message[end]) {
		end--
	}
	return message[:end] + ellipsis
}
