package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

const (
	startTimeout = time.Minute
	logTailBytes = 4000
)

// Process is one of the sandbox's programs.
type Process struct {
	command *exec.Cmd
	exited  chan struct{}
	killed  atomic.Bool
	// log is shared by all runs of the program. This one's part begins at logStart.
	log      string
	logStart int64
}

func (s *Sandbox) run(program string, args ...string) (*Process, error) {
	p := &Process{log: s.path(filepath.Base(program) + ".log"), exited: make(chan struct{})}
	log, err := os.OpenFile(p.log, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	if p.logStart, err = log.Seek(0, io.SeekEnd); err != nil {
		return nil, errors.Join(err, log.Close())
	}
	if version := s.options.EmulatedVersion; version != "" && strings.HasPrefix(program, "kube-") {
		args = append(args, "--emulated-version="+version)
	}
	p.command = exec.Command(filepath.Join(s.root, "bin", program), args...)
	p.command.Stdout, p.command.Stderr, p.command.SysProcAttr = log, log, processAttributes()
	// Nothing of the user's environment, such as KUBECONFIG or a proxy, may lead a program out of the sandbox.
	// Volcano opens a socket in the last of these directories.
	p.command.Env = []string{"HOME=" + s.Dir, "TMPDIR=" + s.Dir, "DEBUG_SOCKET_DIR=" + s.Dir}
	if err := errors.Join(p.command.Start(), log.Close()); err != nil {
		return nil, fmt.Errorf("%w; run `make build tools`", err)
	}
	go func() {
		_ = p.command.Wait() // The log tells why.
		close(p.exited)
	}()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.processes = append(s.processes, p)
	return p, nil
}

// Kill ends the process at once, as a crash would, and waits until it is gone.
func (p *Process) Kill() {
	p.killed.Store(true)
	_ = p.command.Process.Kill() // It may have exited already.
	<-p.exited
}

// PID returns the process's id.
func (p *Process) PID() int { return p.command.Process.Pid }

// Exited is closed once the process has ended.
func (p *Process) Exited() <-chan struct{} { return p.exited }

// Crash returns the end of the log if the process has exited without being killed, and otherwise "".
func (p *Process) Crash() string {
	select {
	case <-p.exited:
		if !p.killed.Load() {
			return fmt.Sprintf("%s exited unasked, with %s; its log ends:\n%s", filepath.Base(p.command.Path), p.command.ProcessState, p.logTail())
		}
	default:
	}
	return ""
}

func (p *Process) logTail() string {
	log := p.Log()
	return log[max(0, len(log)-logTailBytes):]
}

// Log returns what the program has logged since the process started.
func (p *Process) Log() string {
	log, err := os.ReadFile(p.log)
	if err != nil {
		return err.Error()
	}
	return string(log[p.logStart:])
}

// await waits until a check passes, and gives up if the process exits.
func (p *Process) await(ctx context.Context, check func(context.Context) error) error {
	var last error
	err := wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, startTimeout, true, func(ctx context.Context) (bool, error) {
		select {
		case <-p.exited:
			return false, errors.New("it exited")
		default:
		}
		if err := check(ctx); ctx.Err() == nil {
			last = err
		}
		return last == nil, ctx.Err()
	})
	if err != nil {
		return fmt.Errorf("waiting for %s: %w\n%s", filepath.Base(p.command.Path), errors.Join(err, last), p.logTail())
	}
	return nil
}

// answers returns a check that a URL answers with 200.
func answers(c *http.Client, url string) func(context.Context) error {
	return func(ctx context.Context) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
		if err != nil {
			return err
		}
		response, err := c.Do(request)
		if err != nil {
			return err
		}
		if response.StatusCode != http.StatusOK {
			err = fmt.Errorf("%s: %s", url, response.Status)
		}
		return errors.Join(err, response.Body.Close())
	}
}
