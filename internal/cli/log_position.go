package cli

import (
	"bufio"
	"bytes"
	"io"
	"iter"
	"strings"
	"time"
)

// logPosition is how far a log has been printed. A byte offset would not outlast a rotation of the log.
type logPosition struct {
	// at is the timestamp of the last line, and printed counts the bytes of the lines with that timestamp.
	at      time.Time
	printed int
}

// print copies what comes after the position in a log with timestamps, without those. It returns only errors of the output.
func (p *logPosition) print(out io.Writer, log io.Reader) error {
	in, from, caughtUp := bufio.NewReader(log), *p, false
	for {
		word, err := in.ReadString(' ')
		if err != nil {
			return nil //nolint:nilerr // Whether the log was cut short shows in the pod's state.
		}
		// A log that is read from an instant on may begin in the middle of a line.
		at, err := time.Parse(time.RFC3339Nano, word[strings.LastIndexByte(word, '\n')+1:len(word)-1])
		if err != nil {
			continue
		}
		caughtUp = caughtUp || at.After(from.at)
		for part := range restOfLine(in) {
			if !caughtUp && at.Before(from.at) {
				continue
			} else if !caughtUp {
				seen := min(from.printed, len(part))
				part, from.printed = part[seen:], from.printed-seen
			}
			if !at.Equal(p.at) {
				*p = logPosition{at: at}
			}
			p.printed += len(part)
			if _, err := out.Write(part); err != nil {
				return err
			}
		}
	}
}

// restOfLine yields a line in parts as they arrive, because a prompt has no newline.
func restOfLine(in *bufio.Reader) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for _, err := in.Peek(1); err == nil; _, err = in.Peek(1) {
			part, _ := in.Peek(in.Buffered())
			end := bytes.IndexByte(part, '\n')
			if end >= 0 {
				part = part[:end+1]
			}
			if _, _ = in.Discard(len(part)); !yield(part) || end >= 0 {
				return
			}
		}
	}
}
