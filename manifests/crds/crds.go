// Package crds gives programs the CRDs that they check files against.
package crds

import _ "embed"

// Queues is the CRD of Queue.
//
//go:embed batchlifecycle.dev_queues.yaml
var Queues []byte
