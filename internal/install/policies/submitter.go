package policies

import (
	"strings"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// submitterCEL holds the expressions by which several policies must agree on who submitted a job.
type submitterCEL struct {
	// Key is the annotation's key. Own is its value for the user who makes the request.
	Key, Own string
	// OfNewJob is an optional value for a job that is being held for the first time.
	OfNewJob string
	// Kept says that a job that was held keeps the submitter that it has. An unknown submitter would pass the list of any queue that the
	// job is moved to.
	Kept string
}

// A job keeps the submitter from its template only if one of Kubernetes' own controllers creates it. Anyone can name an owner, but only
// its controller and admins may update its finalizers. Not every cluster runs its controllers under a name that begins with "system:".
var submitter = func() submitterCEL {
	const key = "'" + v1.SubmittedByAnnotation + "'"
	const own = `('{"username":' + strings.quote(request.userInfo.username)
		+ ',"groups":[' + request.userInfo.?groups.orValue([]).map(group, strings.quote(group)).join(',') + ']}')`
	const ofNewJob = `optional.of(oldObject == null && object.metadata.?annotations[?` + key + `].hasValue()
		&& object.metadata.?ownerReferences.orValue([]).exists(owner, owner.?controller.orValue(false)
		&& owner.kind in ['CronJob', 'ReplicaSet', 'StatefulSet']
		&& (request.userInfo.username.startsWith('system:')
		|| object.metadata.?managedFields.orValue([]).exists(fields, fields.manager == 'kube-controller-manager'))
		&& authorizer.group(owner.kind == 'CronJob' ? 'batch' : 'apps').resource(owner.kind.lowerAscii() + 's')
		.subresource('finalizers').check('update').allowed())
		? string(object.metadata.annotations[` + key + `])
		: ` + own + `)`
	const kept = `(` + key + ` in oldObject.metadata.annotations
		|| object.metadata.?labels[?'batchlifecycle.dev/queue'] == oldObject.metadata.labels[?'batchlifecycle.dev/queue'])`
	indent := strings.NewReplacer("\t\t", "            ").Replace
	return submitterCEL{Key: key, Own: indent(own), OfNewJob: indent(ofNewJob), Kept: indent(kept)}
}()
