package load_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/loikka/loikka/internal/testing/testkit"
	"github.com/loikka/loikka/level/load"
)

// noise returns cells of which a third are 1, with a separator after each and another after each row.
func noise(cols, rows int, empty, full, gap, end string) string {
	random := rand.New(rand.NewPCG(1, 2))
	var all strings.Builder
	for i := range cols * rows {
		all.WriteString([]string{full, empty, empty}[random.IntN(3)])
		if i+1 < cols*rows {
			all.WriteString(gap)
		}
		if (i+1)%cols == 0 {
			all.WriteString(end)
		}
	}
	return all.String()
}

func deflated(raw []byte) string {
	var packed bytes.Buffer
	w := testkit.Must(zlib.NewWriterLevel(&packed, zlib.BestSpeed))
	testkit.Must(w.Write(raw))
	if err := w.Close(); err != nil {
		panic(err)
	}
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

func tmxOf(cols, rows int, body string) string {
	return fmt.Sprintf(`<map width="%d" height="%d" tilewidth="16" tileheight="16">%s</map>`, cols, rows, body)
}

func ldtkOf(cols, rows int, layers string) string {
	return fmt.Sprintf(`{"jsonVersion":"1.5.3","defs":{"layers":[{"uid":1,"intGridValues":[{"value":1,"identifier":"wall"}]}]},
		"levels":[{"identifier":"A","pxWid":%d,"pxHei":%d,"layerInstances":[%s]}]}`, 16*cols, 16*rows, layers)
}

// listOf writes an item for each of n places.
func listOf(n int, format, gap string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf(format, i%1000*16, i/1000*16)
	}
	return strings.Join(items, gap)
}

// formats makes a level of each format, with one object for every 128 cells where it has objects.
var formats = []struct {
	name  string
	write func(cols, rows int) string
}{
	{"text", func(cols, rows int) string { return noise(cols, rows, ".", "#", "", "\n") }},
	{"tmx-csv", func(cols, rows int) string {
		return tmxOf(cols, rows, `<layer name="Ground"><data encoding="csv">`+noise(cols, rows, "0", "1", ",", "\n")+`</data></layer><objectgroup>`+
			listOf(cols*rows/128, `<object type="Coin" x="%d" y="%d" width="8" height="8"/>`, "\n")+`</objectgroup>`)
	}},
	{"tmx-zlib", func(cols, rows int) string {
		gid := func(n uint32) string { return string(binary.LittleEndian.AppendUint32(nil, n)) }
		return tmxOf(cols, rows, `<layer name="Ground"><data encoding="base64" compression="zlib">`+deflated([]byte(noise(cols, rows, gid(0), gid(1), "", "")))+`</data></layer>`)
	}},
	{"tiled-json", func(cols, rows int) string {
		return fmt.Sprintf(`{"width":%d,"height":%d,"tilewidth":16,"tileheight":16,"layers":[{"type":"tilelayer","name":"Ground","data":[%s]},{"type":"objectgroup","objects":[%s]}]}`,
			cols, rows, noise(cols, rows, "0", "1", ", ", "\n"), listOf(cols*rows/128, `{"type":"Coin","x":%d,"y":%d,"width":8,"height":8}`, ",\n"))
	}},
	{"ldtk", func(cols, rows int) string {
		return ldtkOf(cols, rows, fmt.Sprintf(`{"__type":"IntGrid","layerDefUid":1,"__gridSize":16,"__cWid":%d,"__cHei":%d,"intGridCsv":[%s]},
			{"__type":"Entities","__gridSize":16,"entityInstances":[%s]}`,
			cols, rows, noise(cols, rows, "0", "1", ",", "\n"), listOf(cols*rows/128, `{"__identifier":"Coin","px":[%d,%d],"width":8,"height":8}`, ",\n")))
	}},
}

// cost reads a level, and returns the time and the bytes that it took.
func cost(t testing.TB, files fstest.MapFS, name string) (seconds, allocated float64) {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := time.Now()
	if _, err := load.FS(files, name, nil); err != nil {
		t.Fatal(err)
	}
	seconds = time.Since(start).Seconds()
	runtime.ReadMemStats(&after)
	return seconds, float64(after.TotalAlloc - before.TotalAlloc)
}

func twoSizes(write func(cols, rows int) string, cols, rows int) fstest.MapFS {
	return fstest.MapFS{"small": {Data: []byte(write(cols, rows))}, "large": {Data: []byte(write(cols, 10*rows))}}
}

func TestMemoryGrowsInStep(t *testing.T) {
	for _, format := range formats {
		files := twoSizes(format.write, 256, 64)
		_, small := cost(t, files, "small")
		if _, large := cost(t, files, "large"); large > 13*small {
			t.Errorf("%s: ten times the size allocates %.1f times as much", format.name, large/small)
		}
	}
}

// BenchmarkTenTimesTheSize reads 4096×400 cells and 4096×4000 in turn, and reports the ratios of the best times and of the bytes allocated.
func BenchmarkTenTimesTheSize(b *testing.B) {
	for _, format := range formats {
		b.Run(format.name, func(b *testing.B) {
			files := twoSizes(format.write, 4096, 400)
			best, allocated := map[string]float64{"small": 1e9, "large": 1e9}, map[string]float64{}
			for b.Loop() {
				for name := range best {
					seconds, spent := cost(b, files, name)
					best[name], allocated[name] = min(best[name], seconds), spent
				}
			}
			b.ReportMetric(best["large"]/best["small"], "×time")
			b.ReportMetric(allocated["large"]/allocated["small"], "×memory")
			b.ReportMetric(best["large"], "s-large")
			b.ReportMetric(float64(len(files["large"].Data))/(1<<20), "MiB-file")
		})
	}
}
