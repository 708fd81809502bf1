package main

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// measure is a figure that a scenario yields.
type measure struct {
	title        string
	moreIsBetter bool
}

var (
	throughput      = &measure{title: "500 Jobs of 4 pods at once, gangs/s", moreIsBetter: true}
	writesPerGang   = &measure{title: "API writes for each gang"}
	ownCPU          = &measure{title: "CPU for each gang in queue and scheduler, ms"}
	serverCPU       = &measure{title: "CPU for each gang in the API server, ms"}
	totalCPU        = &measure{title: "CPU for each gang in all programs, ms"}
	claimThroughput = &measure{title: "200 Jobs of 4 pods with claims, gangs/s", moreIsBetter: true}
	latency         = &measure{title: "8 pods on an idle cluster, ms"}
	largeGang       = &measure{title: "1,000 pods on 1,000 nodes, s"}
	urgentLatency   = &measure{title: "8 urgent pods on a full cluster, ms"}
	restingWrites   = &measure{title: "5,000 waiting, writes in 20 s"}
	restingCPU      = &measure{title: "5,000 waiting, % of a core"}
	restingMemory   = &measure{title: "5,000 waiting, resident MB"}

	measures = []*measure{throughput, writesPerGang, ownCPU, serverCPU, totalCPU, claimThroughput, latency, largeGang, urgentLatency, restingWrites, restingCPU, restingMemory}
)

type series struct {
	*measure
	system string
}

// results holds a sample of each series for each round.
type results map[series]samples

type samples []float64

func (s samples) median() float64 {
	sorted := slices.Sorted(slices.Values(s))
	return (sorted[(len(s)-1)/2] + sorted[len(s)/2]) / 2
}

// figure rounds to three digits, and uses no exponent.
func figure(value float64) string {
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.3g", value), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// print writes a Markdown table: the median with the least and the most, and our median as a multiple of each other one.
func (r results) print(out io.Writer) error {
	names := []string{""}
	for _, system := range systems {
		names = append(names, system.name)
	}
	rows := [][]string{names, slices.Repeat([]string{"---"}, len(names))}
	for _, m := range measures {
		row := []string{m.title}
		for _, system := range systems {
			row = append(row, r.cell(series{m, system.name}))
		}
		rows = append(rows, row)
	}
	for _, row := range rows {
		if _, err := fmt.Fprintf(out, "| %s |\n", strings.Join(row, " | ")); err != nil {
			return err
		}
	}
	return nil
}

func (r results) cell(of series) string {
	values, own := r[of], r[series{of.measure, ours}]
	if len(values) == 0 {
		return ""
	}
	text := fmt.Sprintf("%s (%s–%s)", figure(values.median()), figure(slices.Min(values)), figure(slices.Max(values)))
	if of.system != ours && len(own) > 0 && values.median() > 0 {
		text += fmt.Sprintf(", ×%.2f", own.median()/values.median())
	}
	return text
}
