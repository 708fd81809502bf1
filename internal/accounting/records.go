package accounting

import (
	"cmp"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

const (
	// A record is written again and again, so once it has rowsToClose rows, the next day begins another.
	rowsToClose = 200
	// maxRolledUpRows keeps a rolled-up record far below etcd's limit of size.
	maxRolledUpRows = 2000
)

// ExpiredBefore returns the time before which use is forgotten: the start of the month that was 13 months ago.
func ExpiredBefore(now time.Time) time.Time { return startOfMonth(now).AddDate(0, -13, 0) }

// RolledUpBefore returns the time before which use is kept by the month. This month and the last two are kept by the day.
func RolledUpBefore(now time.Time) time.Time { return startOfMonth(now).AddDate(0, -2, 0) }

// Continues reports whether use up to a time goes into a namespace's newest record, and not into a new record.
func Continues(newest *v1.Usage, until time.Time) bool {
	last := newest.Until.Time
	return startOfMonth(last).Equal(startOfMonth(until)) && (len(newest.Rows) < rowsToClose || startOfDay(last).Equal(startOfDay(until)))
}

// Current sorts records by namespace and time, and leaves out those that have been rolled up into another.
func Current(records []*v1.Usage) (current []*v1.Usage) {
	for _, record := range slices.SortedFunc(slices.Values(records), ByTime) {
		if last := len(current) - 1; last < 0 || !Covers(current[last], record) {
			current = append(current, record)
		}
	}
	return current
}

// ByTime orders records by namespace and time. A record comes before those that it covers.
func ByTime(a, b *v1.Usage) int {
	return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), a.From.Compare(b.From.Time), b.Until.Compare(a.Until.Time))
}

// Covers reports whether a record has all that a record has which comes after it by ByTime.
func Covers(record, next *v1.Usage) bool {
	return record.Namespace == next.Namespace && !next.Until.After(record.Until.Time)
}

// RollUp joins the first of one namespace's current records, as far as they end in one month, and sums their rows by month. It
// returns the result, and how many records that covers.
func RollUp(records []*v1.Usage) (rolled v1.Usage, covered int) {
	first, months := records[0], Ledger{}
	for _, record := range records {
		if covered > 0 && (!startOfMonth(record.Until.Time).Equal(startOfMonth(first.Until.Time)) || len(months) >= maxRolledUpRows) {
			break
		}
		for _, row := range record.Rows {
			from, _ := spanOf(row.Date)
			months.addRow(entry{from.Format(monthOnly), accountOf(record, row)}, row)
		}
		covered++
	}
	return v1.Usage{Namespace: first.Namespace, From: first.From, Until: metav1.NewTime(records[covered-1].Until.Time), Rows: months.Rows()}, covered
}

// AddRecord takes in what a current record says. Each row's use counts as spread evenly over the part of its date that the record spans.
func (h *History) AddRecord(record *v1.Usage) {
	for _, row := range record.Rows {
		from, until := spanOf(row.Date)
		if record.From.Time.Before(until) && record.Until.After(from) {
			from, until = later(from, record.From.Time), earlier(until, record.Until.Time)
		}
		if seconds := AmountsOf(row.ResourceSeconds); from.Before(until) {
			h.edit(accountOf(record, row), func(p *past) {
				p.advance(until)
				p.addSpan(seconds, from, until)
			})
		}
	}
}

// addSpan adds the seconds of a day, or of a month that is too old to be kept by the day.
func (p *past) addSpan(seconds Amounts, from, until time.Time) {
	p.spanFor(from, until).Add(seconds, 1)
	clear(p.averages)
}
