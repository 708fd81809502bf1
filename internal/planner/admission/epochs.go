package admission

// epochs count the changes that can alter what would fit on empty nodes. Each concerns only some gangs.
type epochs struct {
	// all counts the changes to nodes, Queues, Flavors, DeviceClasses and ResourceQuotas.
	all int
	// storage counts those to volumes and their drivers. slices counts those to ResourceSlices.
	storage, slices int
}

// epochOf returns a number that changes with everything that concerns a gang.
func (s *snapshot) epochOf(e *entry) int {
	epoch := s.epochs.all
	if e.hasVolumes {
		epoch += s.epochs.storage
	}
	if e.hasDevices {
		epoch += s.epochs.slices
	}
	return epoch
}

func (s *snapshot) nextEpoch() {
	s.epochs.all++
	s.changed = true
}

// perEpoch is an answer that holds until an epoch ends.
type perEpoch[T any] struct {
	value T
	epoch int
}

func (p *perEpoch[T]) get(epoch int, compute func() T) T {
	if p.epoch != epoch {
		p.value, p.epoch = compute(), epoch
	}
	return p.value
}
