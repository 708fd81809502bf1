package gang

import (
	"strings"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// User is whom a gang counts against in limits and shares. The zero User stands for every unknown submitter.
type User struct {
	Name string
	// Namespace is set only for a ServiceAccount or a component of Kubernetes. A controller may create jobs for many teams, so it is
	// another user in each namespace.
	Namespace string
}

// UserIn returns the user that a submitter is in a namespace.
func UserIn(namespace, submitter string) User {
	if strings.HasPrefix(submitter, "system:") {
		return User{submitter, namespace}
	}
	return User{Name: submitter}
}

// UserOf returns a gang's user.
func UserOf(gang *v1.Gang) User { return UserIn(gang.Namespace, gang.Spec.Submitter) }
