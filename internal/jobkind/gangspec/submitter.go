package gangspec

import (
	"cmp"
	"encoding/json"
	"fmt"

	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
	"batchlifecycle.dev/batch-lifecycle/internal/phrase"
	"batchlifecycle.dev/batch-lifecycle/internal/planner/quota"
	"batchlifecycle.dev/batch-lifecycle/pkg/lifecycle"
)

// submitterOf returns the user that the admission policy has recorded on a job. The name is empty if there is no record.
func submitterOf(job metav1.Object) (user authenticationv1.UserInfo) {
	// CEL quotes some control characters otherwise than JSON. Such a user must not pass for an unknown one.
	if written := job.GetAnnotations()[v1.SubmittedByAnnotation]; json.Unmarshal([]byte(written), &user) != nil {
		user = authenticationv1.UserInfo{Username: written}
	}
	user.Username = phrase.Clip(user.Username)
	return user
}

// checkSubmitter keeps a job out of line unless each of its queues lists its submitter. A job whose submitter is unknown is older than
// any such list.
func (up *update) checkSubmitter(lineage []*v1.Queue) {
	user := submitterOf(up.in.Job.Object())
	if queue := quota.Refusing(lineage, v1.Submitter{Username: user.Username, Groups: user.Groups}); queue != nil && user.Username != "" {
		up.out.State.Inadmissible = cmp.Or(up.out.State.Inadmissible, &lifecycle.Cause{Reason: v1.ReasonSubmitterNotAllowed, Message: fmt.Sprintf(
			"the submitters of queue %s include neither %s nor a group that this user was in at submission", queue.Name, user.Username)})
	}
}
