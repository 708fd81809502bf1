package placement

// room returns how many members of a shape fit in a node's free resources. The result is not rounded.
func room(shape *Shape, n *node) float64 {
	total, taken := n.info.Allocatable, n.info.Requested
	members := float64(total.AllowedPodNumber - len(n.info.Pods))
	bound := func(total, taken, wanted int64) {
		// Skip a resource that the node doesn't advertise, because DRA may provide it.
		if wanted > 0 && total > 0 {
			if share := float64(total-taken) / float64(wanted); share < members {
				members = share
			}
		}
	}
	bound(total.MilliCPU, taken.MilliCPU, shape.milliCPU)
	bound(total.Memory, taken.Memory, shape.memory)
	for _, wanted := range shape.scalars {
		bound(total.ScalarResources[wanted.name], taken.ScalarResources[wanted.name], wanted.amount)
	}
	return members
}

// atMost returns an upper bound on the members of a shape that a node can take. The filters may allow fewer.
func atMost(shape *Shape, n *node) int { return max(0, int(room(shape, n))) }
