package accounting

import (
	"cmp"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// monthOnly is the layout of a row's date once the days are rolled up.
const monthOnly = "2006-01"

// Ledger sums use by date and account. Make one with Ledger{}.
type Ledger map[entry]Use

type entry struct {
	date string
	Account
}

// Use is resource-seconds. Lost and Startup are the parts of them that yielded no work, and Preempted is a part of Lost.
type Use struct {
	Seconds, Lost, Preempted, Startup Amounts
}

// Goodput returns the fraction of a resource's time that yielded work which was kept.
func (u Use) Goodput(name corev1.ResourceName) float64 {
	if u.Seconds[name] <= 0 {
		return 0
	}
	return max(0, 1-(u.Lost[name]+u.Startup[name])/u.Seconds[name])
}

func (l Ledger) at(key entry) Use {
	if l[key].Seconds == nil {
		l[key] = Use{Amounts{}, Amounts{}, Amounts{}, Amounts{}}
	}
	return l[key]
}

// AddUse enters amounts as in use for a time. If that time runs backwards, it takes back what was entered for it.
func (l Ledger) AddUse(account Account, amounts Amounts, from, until time.Time) {
	sign := 1.0
	if until.Before(from) {
		from, until, sign = until, from, -1
	}
	for from, until := range days(from, until) {
		l.at(entry{from.UTC().Format(time.DateOnly), account}).Seconds.Add(amounts, sign*until.Sub(from).Seconds())
	}
}

// AddLoss enters the use of amounts for a time as lost, to a preemption or to a fault.
func (l Ledger) AddLoss(account Account, amounts Amounts, from, until time.Time, preempted bool) {
	for from, until := range days(from, until) {
		use := l.at(entry{from.UTC().Format(time.DateOnly), account})
		if use.Lost.Add(amounts, until.Sub(from).Seconds()); preempted {
			use.Preempted.Add(amounts, until.Sub(from).Seconds())
		}
	}
}

// AddStartup enters the use of amounts for a time as spent on starting.
func (l Ledger) AddStartup(account Account, amounts Amounts, from, until time.Time) {
	for from, until := range days(from, until) {
		l.at(entry{from.UTC().Format(time.DateOnly), account}).Startup.Add(amounts, until.Sub(from).Seconds())
	}
}

// AddRecord enters the rows of a record.
func (l Ledger) AddRecord(record *v1.Usage) {
	for _, row := range record.Rows {
		l.addRow(entry{row.Date, accountOf(record, row)}, row)
	}
}

func (l Ledger) addRow(key entry, row v1.UsageRow) {
	sum := l.at(key)
	sum.Seconds.Add(AmountsOf(row.ResourceSeconds), 1)
	sum.Lost.Add(AmountsOf(row.LostResourceSeconds), 1)
	sum.Preempted.Add(AmountsOf(row.PreemptedResourceSeconds), 1)
	sum.Startup.Add(AmountsOf(row.StartupResourceSeconds), 1)
}

func accountOf(record *v1.Usage, row v1.UsageRow) Account {
	return Account{Queue: row.Queue, Namespace: record.Namespace, User: row.User, Flavor: row.Flavor}
}

// Rows returns the rows of a ledger of one namespace.
func (l Ledger) Rows() (rows []v1.UsageRow) {
	for _, key := range l.keys() {
		row := v1.UsageRow{
			Date: key.date, Queue: key.Queue, User: key.User, Flavor: key.Flavor, ResourceSeconds: l[key].Seconds.list(), LostResourceSeconds: l[key].Lost.list(),
			PreemptedResourceSeconds: l[key].Preempted.list(), StartupResourceSeconds: l[key].Startup.list(),
		}
		if len(row.ResourceSeconds)+len(row.LostResourceSeconds)+len(row.StartupResourceSeconds) > 0 {
			rows = append(rows, row)
		}
	}
	return rows
}

func (l Ledger) keys() []entry {
	return slices.SortedFunc(maps.Keys(l), func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.date, b.date), cmp.Compare(a.Queue, b.Queue), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.User, b.User), cmp.Compare(a.Flavor, b.Flavor))
	})
}

// spanOf returns the time that a row's date stands for. It is empty if the date is malformed.
func spanOf(date string) (from, until time.Time) {
	if month, err := time.Parse(monthOnly, date); err == nil {
		return month, month.AddDate(0, 1, 0)
	}
	if midnight, err := time.Parse(time.DateOnly, date); err == nil {
		return midnight, midnight.Add(day)
	}
	return time.Time{}, time.Time{}
}
