package retention

import (
	"errors"
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // The image has no zone files.

	"github.com/robfig/cron/v3"
)

// schedule is a cron line in a time zone.
type schedule struct {
	line cron.Schedule
	zone *time.Location
}

// parseSchedule returns nil for an empty line, but checks the zone all the same.
func parseSchedule(line, zoneName string) (*schedule, error) {
	zone, err := time.LoadLocation(zoneName)
	if err != nil || zoneName == "Local" {
		return nil, fmt.Errorf("timeZone: %q is not an IANA name, such as Europe/Oslo", zoneName)
	}
	if line = strings.TrimSpace(line); line == "" {
		return nil, nil
	}
	if strings.Contains(line, "TZ=") || strings.HasPrefix(line, "@every") {
		return nil, errors.New("schedule: write five fields, such as \"0 0 * * *\", and put the zone in timeZone")
	}
	parsed, err := cron.ParseStandard(line)
	if err != nil {
		return nil, fmt.Errorf("schedule: %w", err)
	}
	// Search from the start of a leap year, so that every date that exists is within the library's search horizon.
	if parsed.Next(time.Date(2028, 1, 1, 0, 0, 0, 0, time.UTC)).IsZero() {
		return nil, fmt.Errorf("schedule: %q names a day that never comes", line)
	}
	return &schedule{line: parsed, zone: zone}, nil
}

// next returns the first run after an instant. The cron line is read in wall-clock time. A time that daylight saving repeats runs
// once. A time that daylight saving skips runs when the clock jumps.
func (s *schedule) next(after time.Time) time.Time {
	for wall := onWall(after.In(s.zone), time.UTC); ; {
		wall = s.line.Next(wall)
		run := onWall(wall, s.zone)
		if shown := onWall(run, time.UTC); shown.Before(wall) {
			_, run = run.ZoneBounds()
		} else if shown.After(wall) {
			run, _ = run.ZoneBounds()
		}
		if run.After(after) {
			return run
		}
	}
}

// onWall returns the instant at which a wall clock in zone shows the same date and time as t.
func onWall(t time.Time, zone *time.Location) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, zone)
}
