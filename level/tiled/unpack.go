package tiled

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"

	"github.com/loikka/loikka/level"
	"github.com/loikka/loikka/level/internal/classify"
)

// unpacker decodes cells as a stream, so data that unpacks to too much is
// stopped at the first cell too many. It keeps its decoders for the next chunk.
type unpacker struct {
	gzip   gzip.Reader
	zlib   io.ReadCloser
	zstd   *zstd.Decoder
	buffer [1 << 14]byte
}

func (u *unpacker) unpack(text, encoding, compression string, rows *classify.Rows) error {
	switch encoding {
	case "", "csv":
		return rows.AddList(text)
	case "base64":
	default:
		return fmt.Errorf("the encoding %.40q is unknown; Tiled has csv and base64", encoding)
	}
	stream, err := u.inflate(base64.NewDecoder(base64.StdEncoding, unspaced{strings.NewReader(text)}), compression)
	for kept := 0; err == nil; {
		var n int
		n, err = stream.Read(u.buffer[kept:])
		data := u.buffer[:kept+n]
		for ; len(data) >= 4; data = data[4:] {
			if err := rows.Add(binary.LittleEndian.Uint32(data)); err != nil {
				return err
			}
		}
		kept = copy(u.buffer[:], data)
		if errors.Is(err, io.EOF) && kept > 0 {
			err = io.ErrUnexpectedEOF
		}
	}
	if !errors.Is(err, io.EOF) {
		return fmt.Errorf("the %s data cannot be read: %w", strings.TrimSpace("base64 "+classify.Short(compression)), err)
	}
	return rows.Close()
}

func (u *unpacker) inflate(packed io.Reader, compression string) (stream io.Reader, err error) {
	switch compression {
	case "":
		return packed, nil
	case "gzip":
		return &u.gzip, u.gzip.Reset(packed)
	case "zlib":
		if resetter, ok := u.zlib.(zlib.Resetter); ok {
			return u.zlib, resetter.Reset(packed, nil)
		}
		u.zlib, err = zlib.NewReader(packed)
		return u.zlib, err
	case "zstd":
		if u.zstd == nil { // with no concurrency it starts no goroutines, and needs no closing
			if u.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(8*level.MaxCells)); err != nil {
				return nil, err
			}
		}
		return u.zstd, u.zstd.Reset(packed)
	}
	return nil, errors.New("that compression is unknown; Tiled has gzip, zlib and zstd")
}

// unspaced drops the white space that indents base64.
type unspaced struct{ io.Reader }

func (u unspaced) Read(p []byte) (n int, err error) {
	for n == 0 && err == nil && len(p) > 0 {
		var read int
		read, err = u.Reader.Read(p)
		for _, c := range p[:read] {
			if c > ' ' {
				p[n] = c
				n++
			}
		}
	}
	return n, err
}
