package flight

import (
	"encoding/hex"
	"testing"
)

// In this state every field differs from every other, so no two can be swapped unseen.
var goldenBody = body{
	Position: V(1, 2, 3), Velocity: V(4, 5, 6), Heading: 7, Yaw: 8, Tilt: Quat{0.1, 0.2, 0.3, 0.4}, Spin: V(9, 10, 11),
	Arms: [2]arm{
		{Position: V(12, 13, 14), Rotation: Quat{-0.1, -0.2, -0.3, -0.4}, Slack: 0.01, Drop: 15, Tracked: true},
		{Position: V(16, 17, 18), Rotation: Quat{0.15, 0.25, 0.35, 0.45}, Slack: 0.005, Drop: 19},
	},
	Stunned: 20, Mode: Tumbling,
}

// goldenVersion1 is what the first release wrote for goldenBody. Never change it.
const goldenVersion1 = "01000000000000f03f000000000000004000000000000008400000000000001040000000000000144000000000000018400000000000001c" +
	"4000000000000020409a9999999999b93f9a9999999999c93f333333333333d33f9a9999999999d93f000000000000224000000000000024" +
	"40000000000000264000000000000028400000000000002a400000000000002c409a9999999999b9bf9a9999999999c9bf333333333333d3" +
	"bf9a9999999999d9bf7b14ae47e17a843f0000000000002e4001000000000000304000000000000031400000000000003240333333333333" +
	"c33f000000000000d03f666666666666d63fcdccccccccccdc3f7b14ae47e17a743f0000000000003340001400000002"

func TestVersion1IsFrozen(t *testing.T) {
	data, err := State{goldenBody}.MarshalBinary()
	if got := hex.EncodeToString(data); err != nil || got != goldenVersion1 {
		t.Errorf("wrote %s, %v", got, err)
	}
	var s State
	data, _ = hex.DecodeString(goldenVersion1)
	if err := s.UnmarshalBinary(data); err != nil || s.body != goldenBody {
		t.Errorf("read %+v, %v", s, err)
	}
}
