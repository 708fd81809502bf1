// Package logtail reads the ends of containers' logs, to save them in a Gang and to tell whether the gang has hung.
package logtail

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	gangs "batchlifecycle.dev/batch-lifecycle/pkg/gang"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

const (
	maxLines, maxBytes = 60, 4096
	// maxRead is the most that is read of a log's last lines. A progress bar can make one line of megabytes.
	maxRead = 4 << 20
	// patience is the longest that a slow kubelet can delay a stop.
	patience = 3 * time.Second
)

// Capture reads the requested logs in parallel, and saves them in the members of the newest attempt. If a log can't be read, the
// member's LogError says why.
func Capture(ctx context.Context, pods corev1client.PodsGetter, gang *v1.Gang, requests []lifecycle.LogRequest) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var readers sync.WaitGroup
	for _, request := range requests {
		member := &gangs.LastAttempt(gang).Members[request.Member]
		readers.Go(func() {
			options := &corev1.PodLogOptions{Container: member.Container, Previous: request.Previous, TailLines: new(int64(maxLines))}
			var log bytes.Buffer
			stream, err := pods.Pods(gang.Namespace).GetLogs(member.Pod, options).Stream(ctx)
			if err == nil {
				_, err = log.ReadFrom(io.LimitReader(stream, maxRead))
				err = errors.Join(err, stream.Close())
			}
			member.Log = cut(log.Bytes())
			switch {
			case err != nil && ctx.Err() != nil:
				member.LogError = "the kubelet did not answer within " + patience.String()
			case err != nil:
				member.LogError = phrase.Clip(err.Error())
			case log.Len() == maxRead:
				member.LogError = "its last lines are over 4 MiB long, so this is not their end"
			}
		})
	}
	readers.Wait()
}

// cut returns the end of a log as plain text.
func cut(log []byte) string {
	text := phrase.Text(string(log[max(0, len(log)-4*maxBytes):]))
	start := max(0, len(text)-maxBytes)
	for start < len(text) && !utf8.RuneStart(text[start]) {
		start++
	}
	return strings.Clone(text[start:])
}
