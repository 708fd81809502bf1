package replay

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxRows  = 2_000_000
	maxBytes = 256 << 20
	// maxSeconds is about 120 years, so a time may count from 1970.
	maxSeconds = 4e9
)

// row is one line of a CSV file. Its methods keep the first error.
type row struct {
	columns map[string]int
	cells   []string
	err     error
}

// readRows calls visit for each line that is not empty. It returns the names of the columns that it does not know.
func readRows(in io.Reader, required, optional []string, visit func(*row)) (unknown []string, _ error) {
	limited := &io.LimitedReader{R: in, N: maxBytes + 1}
	reader := csv.NewReader(transform.NewReader(limited, unicode.BOMOverride(transform.Nop)))
	reader.FieldsPerRecord, reader.TrimLeadingSpace = -1, true
	r, width := &row{}, 0
	for rows := 0; ; rows++ {
		var err error
		switch r.cells, err = reader.Read(); {
		case limited.N == 0 || rows > maxRows:
			return nil, fmt.Errorf("it has more than %d MiB or %d lines", maxBytes>>20, maxRows)
		case errors.Is(err, io.EOF) && r.columns == nil:
			return nil, fmt.Errorf("it is empty; it needs the columns %s", strings.Join(required, ", "))
		case errors.Is(err, io.EOF):
			return unknown, nil
		case err != nil:
			return nil, err
		}
		switch cells := r.trim(); {
		case !utf8.ValidString(strings.Join(r.cells, "")):
			r.err = errors.New("it is not UTF-8; save the file as CSV UTF-8")
		case cells == 0:
		case r.columns == nil:
			width, unknown = cells, r.readHeader(required, optional)
		case cells > width:
			r.err = fmt.Errorf("it has %d cells, and the header has %d; write numbers with no commas", cells, width)
		default:
			visit(r)
		}
		if line, _ := reader.FieldPos(0); r.err != nil {
			return nil, fmt.Errorf("line %d: %w", line, r.err)
		}
	}
}

// trim takes the spaces off each cell, and returns the number of cells up to the last that is not empty.
func (r *row) trim() (cells int) {
	for i := range r.cells {
		if r.cells[i] = strings.TrimSpace(r.cells[i]); r.cells[i] != "" {
			cells = i + 1
		}
	}
	return cells
}

func (r *row) readHeader(required, optional []string) (unknown []string) {
	r.columns = map[string]int{}
	for i, written := range r.cells {
		name := strings.ReplaceAll(strings.ToLower(written), " ", "_")
		switch _, twice := r.columns[name]; {
		case strings.Contains(name, "\r"):
			r.fail("its lines end with carriage returns alone; save the file as CSV UTF-8")
		case name == "":
		case !slices.Contains(required, name) && !slices.Contains(optional, name):
			unknown = append(unknown, written)
		case twice:
			r.fail("the column %s is there twice", name)
		default:
			r.columns[name] = i
		}
	}
	for _, name := range required {
		if _, found := r.columns[name]; !found {
			r.fail("the header %.80q has no column %s; the first line must name the columns, with commas between them", strings.Join(r.cells, ","), name)
		}
	}
	return unknown
}

func (r *row) fail(format string, values ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, values...)
	}
}

func (r *row) text(column string) string {
	if at, found := r.columns[column]; found && at < len(r.cells) {
		return r.cells[at]
	}
	return ""
}

func (r *row) number(column string, least, most float64, what string) float64 {
	value, err := strconv.ParseFloat(r.text(column), 64)
	if err != nil || math.IsNaN(value) || value < least || value > most {
		r.fail("%s is %.40q, and must be %s from %.0f to %.0f, written with no commas or units", column, r.text(column), what, least, most)
	}
	return value
}

func (r *row) seconds(column string) time.Duration {
	return time.Duration(r.number(column, 0, maxSeconds, "a number of seconds") * float64(time.Second)).Round(time.Millisecond)
}

func (r *row) whole(column string, least, most int) int {
	value := r.number(column, float64(least), float64(most), "a whole number")
	if value != math.Trunc(value) {
		r.fail("%s is %.40q, and must be a whole number", column, r.text(column))
	}
	return int(value)
}
