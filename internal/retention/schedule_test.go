package retention

import (
	"fmt"
	"testing"
	"time"

	. "github.com/onsi/gomega"
)

// Santiago changes its clocks at midnight, and Lord Howe by half an hour.
func TestADailyRunComesOnceADayThroughDaylightSaving(t *testing.T) {
	g := NewWithT(t)
	for _, zone := range []string{"UTC", "America/New_York", "Europe/Berlin", "America/Santiago", "Australia/Lord_Howe"} {
		for _, at := range [][2]int{{0, 0}, {1, 30}, {2, 0}, {2, 15}, {3, 0}, {23, 30}} {
			s, err := parseSchedule(fmt.Sprintf("%d %d * * *", at[1], at[0]), zone)
			g.Expect(err).NotTo(HaveOccurred())
			run := time.Date(2029, 12, 31, 23, 59, 0, 0, s.zone)
			for day := 1; day <= 365; day++ {
				run = s.next(run)
				late := onWall(run.In(s.zone), time.UTC).Sub(time.Date(2030, 1, day, at[0], at[1], 0, 0, time.UTC))
				g.Expect(late).To(And(BeNumerically(">=", 0), BeNumerically("<=", time.Hour)), "%s %v, day %d", zone, at, day)
			}
		}
	}
}

func TestABadScheduleIsNamed(t *testing.T) {
	for _, c := range [][3]string{
		{"0 0 * *", "", "expected exactly 5 fields"}, {"0 0 30 2 *", "", "never comes"}, {"TZ=UTC", "", "put the zone in timeZone"},
		{"@every 1s", "", "write five fields"}, {"", "Local", "not an IANA name"}, {"@daily", "../etc", "not an IANA name"},
	} {
		_, err := parseSchedule(c[0], c[1])
		NewWithT(t).Expect(err).To(MatchError(ContainSubstring(c[2])))
	}
}
