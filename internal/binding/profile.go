package binding

import (
	"fmt"
	"slices"

	"k8s.io/kubernetes/pkg/scheduler/apis/config"
	"k8s.io/kubernetes/pkg/scheduler/apis/config/latest"
	"k8s.io/kubernetes/pkg/scheduler/framework/plugins/names"

	v1 "batchlifecycle.dev/batch-lifecycle/api/v1"
)

// Profile returns kube-scheduler's default profile with the plugin added, and
// without DefaultPreemption, which would evict single pods.
func Profile() (config.KubeSchedulerProfile, error) {
	defaults, err := latest.Default()
	if err != nil {
		return config.KubeSchedulerProfile{}, fmt.Errorf("reading kube-scheduler's defaults: %w", err)
	}
	profile := defaults.Profiles[0]
	profile.SchedulerName = v1.SchedulerName
	enabled := &profile.Plugins.MultiPoint.Enabled
	*enabled = slices.DeleteFunc(*enabled, func(plugin config.Plugin) bool {
		return plugin.Name == names.DefaultPreemption || plugin.Name == names.DefaultBinder
	})
	// The plugin runs last at every extension point but Bind, where the default binder must come after the barrier.
	*enabled = append(*enabled, config.Plugin{Name: Name}, config.Plugin{Name: names.DefaultBinder})
	return profile, nil
}
