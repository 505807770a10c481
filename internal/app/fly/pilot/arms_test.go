package pilot_test

import (
	"math"
	"testing"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly/pilot"
)

func TestAPersonCouldMakeTheStrokes(t *testing.T) {
	var arms pilot.Arms
	var lowest, highest, before float64
	strokes := 0
	for range 20 * flight.TickRate {
		hand := arms.Tick(pilot.Controls{Flap: true}, 1.5).Right.Position
		if math.Abs(hand.Len()-0.75) > 1e-6 {
			t.Fatalf("the hand at %v has left its arm", hand)
		}
		if before > 0 && hand.Y <= 0 {
			strokes++
		}
		lowest, highest, before = min(lowest, hand.Y), max(highest, hand.Y), hand.Y
	}
	if height := highest - lowest; strokes != 30 || math.Abs(height-0.6) > 1e-3 {
		t.Errorf("%d strokes of %v m in 20 s, want 30 of 0.6", strokes, height)
	}
}

func TestATapIsOneWholeStroke(t *testing.T) {
	var arms pilot.Arms
	travel, before := 0.0, 0.0
	for tick := range 300 {
		y := arms.Tick(pilot.Controls{Flap: tick == 0, Bank: math.NaN()}, 1.5).Left.Position.Y
		travel, before = travel+math.Abs(y-before), y
	}
	if math.Abs(travel-1.2) > 0.01 || before != 0 {
		t.Errorf("the hand went %v m and ended at %v", travel, before)
	}
}
