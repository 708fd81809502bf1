package placement

import (
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/nodevolumelimits"
	frameworkruntime "k8s.io/kubernetes/pkg/scheduler/framework/runtime"
)

// EmptyListers returns listers for the filter plugins of a cluster that has no API server.
func EmptyListers() []frameworkruntime.Option {
	// The informers are never started, so the client is never called.
	client := kubernetes.New(nil)
	factory := informers.NewSharedInformerFactory(client, 0)
	return []frameworkruntime.Option{
		frameworkruntime.WithClientSet(client),
		frameworkruntime.WithInformerFactory(factory),
		frameworkruntime.WithSharedCSIManager(nodevolumelimits.NewCSIManager(factory.Storage().V1().CSINodes().Lister())),
	}
}
