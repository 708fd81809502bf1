apiVersion: v2
name: batch-lifecycle
description: A queue and scheduler that runs batch jobs as whole gangs
type: application
version: 0.1.0
kubeVersion: ">=1.36.0-0"
