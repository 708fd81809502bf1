// Package lifecycle is the state machine of a gang: a job whose pods start and stop together.
//
//	Queued ──▶ Starting ──▶ Running ──▶ Stopping ──▶ Succeeded | Failed
//	  ▲            └───────────────────────▲ │
//	  └──────── Backoff | Paused ◀───────────┘
//
// The package makes no API call and reads no clock. A controller uses it in four steps:
//
//  1. Put the job's limits in the Gang, with [ResolveLimits].
//  2. Describe the job, its pods, their nodes and the planner's decision in an [Observation]. [MemberOf] reads a pod.
//  3. Call [Step], and store the Gang that it returns.
//  4. Carry out the actions of the [Result], and call Step again at its Wake time or when anything changes.
//
// Step decides from the present state alone, and the caller stores before it acts.
// So a step can be repeated after a crash at any point.
package lifecycle
