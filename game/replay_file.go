package game

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/loikka/loikka/internal/format/presettext"
	"github.com/loikka/loikka/internal/format/textfile"
	"github.com/loikka/loikka/internal/format/trace"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/platformer"
)

// replayVersion is that of a level with things that change, with edges of its own, or with rooms. Any other is stored as version 1.
const replayVersion = 2

// replayFile is a replay in JSON. The names and forms of its fields never change.
type replayFile struct {
	Version int               `json:"loikka_replay"`
	End     ending            `json:"end"`
	Own     []string          `json:"own,omitempty"`
	Buttons []string          `json:"buttons"` // runs, such as "12 right jump"
	Params  presettext.Values `json:"params"`
	Unit    float64           `json:"unit,omitempty"`
	Level   json.RawMessage   `json:"level"`
	Start   []byte            `json:"start"`
	Marks   []byte            `json:"marks"`
}

// Marshal returns the replay's file, which every later version opens.
func (r *Replay) Marshal() ([]byte, error) {
	if r.err != nil {
		return nil, r.err
	}
	if len(r.Inputs) > trace.MaxTicks {
		return nil, fmt.Errorf("a replay of %d ticks is too long; the limit is %d", len(r.Inputs), trace.MaxTicks)
	}
	f := replayFile{Version: 1, Unit: r.unit, End: r.end, Own: r.own, Buttons: formatButtons(r.Inputs), Params: presettext.ValuesOf(r.Params), Marks: r.marks}
	if r.unit != 0 {
		f.Version = replayVersion
	}
	if r.Params.Body.Squeeze == platformer.Default().Scaled(r.Params.Tile).Body.Squeeze {
		delete(f.Params, "body.squeeze") // version 1 began without it
	}
	if r.Params.Body.Guide == 0 {
		delete(f.Params, "body.guide") // likewise
	}
	var levelErr, startErr error
	f.Level, levelErr = json.Marshal(r.Level)
	f.Start, startErr = r.Start.MarshalBinary()
	data, err := json.Marshal(f)
	if err == nil && len(data) >= textfile.MaxSize {
		err = fmt.Errorf("the replay is larger than the limit of %d MiB", textfile.MaxSize>>20)
	}
	return append(data, '\n'), errors.Join(levelErr, startErr, err)
}

// ParseReplay reads a replay's file. name is for messages.
func ParseReplay(name string, data []byte) (*Replay, error) {
	text := textfile.Decode(data)
	var f replayFile
	err := json.Unmarshal([]byte(text), &f)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, textfile.Errorf(name, textfile.LineAt(text, syntax.Offset), "this is no replay, or a damaged one: %w", err)
	}
	misfit, _ := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case misfit != nil && misfit.Field != "" && f.Version <= replayVersion:
		return nil, textfile.Errorf(name, textfile.LineAt(text, misfit.Offset), "the replay is damaged: %q cannot hold this %.40s", misfit.Field, misfit.Value)
	case f.Version == 0:
		err = errors.New(`this is no replay: it has no "loikka_replay" version`)
	case f.Version < 0 || f.Version > replayVersion:
		err = fmt.Errorf("the replay has version %d; this Loikka reads up to %d", f.Version, replayVersion)
	}
	r := &Replay{Level: &level.Level{}, own: f.Own, unit: f.Unit, marks: f.Marks, end: f.End}
	if err == nil {
		err = r.decode(&f)
	}
	if err != nil {
		return nil, &textfile.Error{File: name, Err: err}
	}
	return r, nil
}

func (r *Replay) decode(f *replayFile) (err error) {
	if len(f.Level) == 0 || bytes.Equal(f.Level, []byte("null")) || f.Params["tile"] == nil {
		return errors.New("the replay lacks its level or its parameters")
	}
	if err := json.Unmarshal(f.Level, r.Level); err != nil {
		return fmt.Errorf("level: %w", err)
	}
	if err := r.Start.UnmarshalBinary(f.Start); err != nil {
		return fmt.Errorf("start: %w", err)
	}
	if r.Inputs, err = parseButtons(f.Buttons); err != nil {
		return fmt.Errorf("buttons: %w", err)
	}
	// Without these it would seem to go differently, when it is only damaged.
	if !slices.Contains(outcomeNames, f.End.Outcome) {
		return fmt.Errorf("the replay does not say how it ended: %.40q is no outcome", f.End.Outcome)
	}
	if len(f.Marks) == 0 && len(r.Inputs) > 0 {
		return errors.New(`the replay lacks "marks", its checksums`)
	}
	r.Params, err = f.Params.Params()
	return err
}

func formatButtons(inputs []platformer.Input) []string {
	runs := []string{}
	for len(inputs) > 0 {
		in, ticks := inputs[0], 1
		for ticks < len(inputs) && inputs[ticks] == in {
			ticks++
		}
		fields := []string{strconv.Itoa(ticks)}
		for i, held := range trace.Buttons(&in) {
			if *held {
				fields = append(fields, trace.ButtonNames()[i])
			}
		}
		if in.Axis != 0 {
			fields = append(fields, fmt.Sprint("axis=", in.Axis))
		}
		if in.Extra != 0 {
			fields = append(fields, fmt.Sprint("extra=", in.Extra))
		}
		runs, inputs = append(runs, strings.Join(fields, " ")), inputs[ticks:]
	}
	return runs
}

func parseButtons(runs []string) (inputs []platformer.Input, err error) {
	for _, run := range runs {
		count, held, _ := strings.Cut(run, " ")
		ticks, err := strconv.Atoi(count)
		if err != nil || ticks < 1 || ticks > trace.MaxTicks-len(inputs) {
			return nil, fmt.Errorf("%.40q must start with a count of ticks, and all may come to %d", run, trace.MaxTicks)
		}
		var in platformer.Input
		for field := range strings.FieldsSeq(held) {
			if err := press(&in, field); err != nil {
				return nil, err
			}
		}
		inputs = append(inputs, slices.Repeat([]platformer.Input{in}, ticks)...)
	}
	return inputs, nil
}

func press(in *platformer.Input, field string) error {
	key, value, _ := strings.Cut(field, "=")
	n, err := strconv.Atoi(value)
	switch i := slices.Index(trace.ButtonNames(), field); {
	case i >= 0:
		*trace.Buttons(in)[i] = true
	case key == "axis" && err == nil && n == int(int8(n)):
		in.Axis = int8(n)
	case key == "extra" && err == nil && n == int(uint8(n)):
		in.Extra = uint8(n)
	default:
		return words.Unknown("button", field, trace.ButtonNames())
	}
	return nil
}
