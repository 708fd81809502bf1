// Package accounting does the arithmetic of past use: the rows of the stored records, reports on them, decayed averages and budgets.
// It makes no API call and reads no clock.
package accounting

import (
	"iter"
	"math"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
)

// Amounts holds a number for each resource: what is in use, or that multiplied by seconds.
type Amounts map[corev1.ResourceName]float64

// AmountsOf converts a list of resources.
func AmountsOf(list corev1.ResourceList) Amounts {
	amounts := make(Amounts, len(list))
	for name, amount := range list {
		amounts[name] = amount.AsApproximateFloat64()
	}
	return amounts
}

// Add adds a multiple of other amounts.
func (a Amounts) Add(other Amounts, times float64) {
	for name, amount := range other {
		a[name] += amount * times
	}
}

// Share returns the largest fraction of a capacity that the amounts take in any resource.
func (a Amounts) Share(capacity Amounts) (share float64) {
	for name, amount := range a {
		if total := capacity[name]; total > 0 {
			share = max(share, amount/total)
		}
	}
	return share
}

// list rounds the amounts to thousandths, and leaves out those that are then zero. A day's byte-seconds can exceed an int64.
func (a Amounts) list() corev1.ResourceList {
	list := corev1.ResourceList{}
	for name, amount := range a {
		if amount = round(amount); amount != 0 {
			list[name] = resource.MustParse(strconv.FormatFloat(amount, 'f', -1, 64))
		}
	}
	return list
}

func round(amount float64) float64 { return math.Round(amount*1000) / 1000 }

// Account is what usage is kept by, beside the day.
type Account struct {
	Queue, Namespace, User, Flavor string
}

func (a Account) user() gangs.User { return gangs.UserIn(a.Namespace, a.User) }

const day = 24 * time.Hour

// startOfDay relies on the zero time being a midnight in UTC.
func startOfDay(t time.Time) time.Time { return t.UTC().Truncate(day) }

func startOfMonth(t time.Time) time.Time { return startOfDay(t).AddDate(0, 0, 1-t.UTC().Day()) }

// days cuts a span at each midnight.
func days(from, until time.Time) iter.Seq2[time.Time, time.Time] {
	return func(yield func(time.Time, time.Time) bool) {
		for from.Before(until) {
			end := earlier(startOfDay(from).Add(day), until)
			if !yield(from, end) {
				return
			}
			from = end
		}
	}
}

func earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
