package accounting

import (
	"slices"
	"time"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// Key is something that a report can tell use apart by.
type Key string

// The keys of a report.
const (
	ByDate      Key = "date"
	ByQueue     Key = "queue"
	ByNamespace Key = "namespace"
	ByUser      Key = "user"
	ByFlavor    Key = "flavor"
)

// Keys lists every Key.
var Keys = []Key{ByDate, ByQueue, ByNamespace, ByUser, ByFlavor}

func (e *entry) field(key Key) *string {
	return map[Key]*string{ByDate: &e.date, ByQueue: &e.Queue, ByNamespace: &e.Namespace, ByUser: &e.User, ByFlavor: &e.Flavor}[key]
}

// Report is use in a time, summed by some keys.
type Report struct {
	Rows []ReportRow
	// From and Until are the ends of the dates that were summed. They may lie outside the time that was asked for.
	From, Until time.Time
}

// ReportRow is the use that has one value for each of the report's keys.
type ReportRow struct {
	Values []string
	Use
}

// Sum reports on the rows whose dates overlap a time.
func Sum(records []*v1.Usage, by []Key, since, until time.Time) (report Report) {
	sums := Ledger{}
	for _, record := range Current(records) {
		for _, row := range record.Rows {
			begins, ends := spanOf(row.Date)
			if !ends.After(since) || !begins.Before(until) {
				continue
			}
			if len(sums) == 0 {
				report.From = begins
			}
			report.From, report.Until = earlier(report.From, begins), later(report.Until, ends)
			whole, key := entry{row.Date, accountOf(record, row)}, entry{}
			for _, kept := range by {
				*key.field(kept) = *whole.field(kept)
			}
			sums.addRow(key, row)
		}
	}
	for key, use := range sums {
		row := ReportRow{Use: use}
		for _, kept := range by {
			row.Values = append(row.Values, *key.field(kept))
		}
		for name := range use.Seconds {
			for _, part := range []Amounts{use.Seconds, use.Lost, use.Preempted, use.Startup} {
				part[name] = round(part[name])
			}
		}
		report.Rows = append(report.Rows, row)
	}
	slices.SortFunc(report.Rows, func(a, b ReportRow) int { return slices.Compare(a.Values, b.Values) })
	return report
}
