package collide

// publicMoment has the fields of package world's Moment, which this package cannot name.
type publicMoment = struct {
	Tick     int
	Open     uint64
	Switches [16]int32
}

// MomentOf returns a copy of package world's Moment.
func MomentOf[M ~publicMoment](m M) Moment {
	fields := publicMoment(m)
	return Moment{Tick: fields.Tick, Open: fields.Open, Switches: fields.Switches}
}
