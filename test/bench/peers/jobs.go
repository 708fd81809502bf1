package main

import (
	"context"
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"batchlifecycle.dev/batch-lifecycle/test/fixture"
)

// job is a Job whose pods run until they are deleted.
type job struct {
	name, priorityClass string
	pods, gpus          int
	// claims has each pod claim one device through DRA, in place of its GPUs.
	claims bool
}

// alike returns jobs that differ in their names alone.
func alike(count int, model job) []job {
	jobs := make([]job, count)
	for i := range jobs {
		jobs[i] = model
		jobs[i].name = fmt.Sprint(model.name, "-", i)
	}
	return jobs
}

func (j job) object() *batchv1.Job {
	spec := corev1.PodSpec{
		RestartPolicy: corev1.RestartPolicyNever, PriorityClassName: j.priorityClass,
		Containers: []corev1.Container{{Name: "main", Image: "simulated", Resources: corev1.ResourceRequirements{Limits: fixture.GPUs(j.gpus)}}},
	}
	if j.claims {
		spec.ResourceClaims = []corev1.PodResourceClaim{{Name: "gpu", ResourceClaimTemplateName: new(claimTemplate)}}
		// Volcano does not schedule a pod that requests nothing as part of a gang.
		spec.Containers[0].Resources = corev1.ResourceRequirements{
			Claims: []corev1.ResourceClaim{{Name: "gpu"}}, Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("1")},
		}
	}
	return &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: j.name},
		Spec:       batchv1.JobSpec{Parallelism: new(int32(j.pods)), Completions: new(int32(j.pods)), Template: corev1.PodTemplateSpec{Spec: spec}},
	}
}

func (t *trial) submit(ctx context.Context, j job) error {
	object := j.object()
	if group := t.enqueue(object); group != nil {
		if err := t.box.Create(ctx, group); err != nil {
			return err
		}
	}
	_, err := t.api.BatchV1().Jobs(object.Namespace).Create(ctx, object, metav1.CreateOptions{})
	return err
}

// timeToRun submits jobs together, and returns the time until all their pods run.
func (t *trial) timeToRun(ctx context.Context, jobs ...job) (time.Duration, error) {
	began := time.Now()
	if err := inParallel(len(jobs), func(i int) error { return t.submit(ctx, jobs[i]) }); err != nil {
		return 0, err
	}
	for _, j := range jobs {
		if err := t.running.await(ctx, j.name, j.pods); err != nil {
			return 0, err
		}
	}
	return time.Since(began), nil
}

// remove deletes jobs, and waits until their pods are gone.
func (t *trial) remove(ctx context.Context, jobs ...job) error {
	for _, j := range jobs {
		object := j.object()
		if err := t.api.BatchV1().Jobs(object.Namespace).Delete(ctx, j.name, metav1.DeleteOptions{PropagationPolicy: new(metav1.DeletePropagationBackground)}); err != nil {
			return err
		}
		if group := t.enqueue(object); group != nil {
			if err := t.box.Delete(ctx, group); err != nil {
				return err
			}
		}
	}
	for _, j := range jobs {
		if err := t.running.await(ctx, j.name, 0); err != nil {
			return err
		}
	}
	return nil
}
