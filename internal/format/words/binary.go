package words

import (
	"encoding"
	"encoding/base64"
	"fmt"
)

// Binary returns a value's binary form as text.
func Binary(v encoding.BinaryMarshaler) ([]byte, error) {
	data, err := v.MarshalBinary()
	return base64.StdEncoding.AppendEncode(nil, data), err
}

// FromBinary reads what Binary wrote.
func FromBinary(v encoding.BinaryUnmarshaler, text []byte) error {
	data, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return fmt.Errorf("a saved state is damaged: %w", err)
	}
	return v.UnmarshalBinary(data)
}
