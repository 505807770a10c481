package cli

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loikka/loikka/internal/testing/testkit"
)

// ask sends a request to a server of the test's own. headers are names and values in turn.
func ask(t *testing.T, method, url, body string, headers ...string) (status int, answer string) {
	t.Helper()
	request := testkit.Must(http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body)))
	for ; len(headers) > 0; headers = headers[2:] {
		if request.Header.Set(headers[0], headers[1]); headers[0] == "Host" {
			request.Host = headers[1]
		}
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	return response.StatusCode, string(testkit.Must(io.ReadAll(response.Body)))
}

func TestTheServerServesOnlyItsOwn(t *testing.T) {
	const original, tuned = "jump.height = 60\n", `{"tile": 16, "jump.height": 70}`
	level, file := testkit.File(t, "a.txt", "SG\n##"), testkit.File(t, "p.toml", original)
	url := serving(t, "play", level, "--preset", file)
	for _, c := range []struct {
		method, path, body string
		headers            []string
		want               int
	}{
		{"GET", "", "", nil, 200},
		{"GET", "sim.wasm", "", []string{"Host", "localhost:1"}, 200},
		{"GET", "setup.json", "", []string{"Host", "other.example"}, 403},
		{"GET", "setup.json", "", []string{"Origin", "http://other.example"}, 403},
		{"GET", "setup.json", "", []string{"Sec-Fetch-Site", "cross-site"}, 403},
		{"GET", "go.mod", "", nil, 404},
		{"GET", strings.TrimPrefix(filepath.ToSlash(level), "/"), "", nil, 404},
		{"PUT", "index.html", "x", nil, 405},
		{"POST", "preset", tuned, nil, 404},
		{"PUT", "preset", tuned, []string{"Origin", "http://other.example"}, 403},
		{"PUT", "preset", tuned, []string{"Origin", "null"}, 403},
		{"PUT", "preset", `{"tile": 16, "jump.height": -1}`, nil, 400},
		{"PUT", "preset", "{", nil, 400},
	} {
		if status, _ := ask(t, c.method, url+c.path, c.body, c.headers...); status != c.want {
			t.Errorf("%s /%s %v: %d, want %d", c.method, c.path, c.headers, status, c.want)
		}
	}
	if got := string(testkit.Must(os.ReadFile(file))); got != original {
		t.Fatalf("a refused request wrote %q", got)
	}
	if status, answer := ask(t, "PUT", url+"preset", tuned, "Origin", strings.TrimSuffix(url, "/")); status != 200 {
		t.Fatalf("saving: %d %s", status, answer)
	}
	if _, setup := ask(t, "GET", url+"setup.json", ""); !strings.Contains(setup, `"jump.height":70`) {
		t.Error("the saved preset is not what is served")
	}
	if status, _ := ask(t, "PUT", serving(t, "play")+"preset", tuned); status != 404 {
		t.Errorf("with no preset file, saving gives %d", status)
	}
}

func TestALegendReloadsItsLevels(t *testing.T) {
	legend := testkit.File(t, "l.legend", "char x: solid")
	url := serving(t, "play", testkit.File(t, "a.txt", "Sx\n##"), "--legend", legend)
	testkit.Must(0, os.WriteFile(legend, []byte("char x: solid tag=reloaded"), 0o600))
	if _, setup := ask(t, "GET", url+"setup.json", ""); !strings.Contains(setup, `"tag":"reloaded"`) {
		t.Error("the level was not read again")
	}
}

func TestPlayRefusesBadInput(t *testing.T) {
	loikka(t, "play", testkit.File(t, "a.txt", "..\n##")).exits(2, "a.txt", "no start")
	loikka(t, "play", "missing.txt", testkit.File(t, "b.txt", "S?\n##")).exits(2, "missing.txt", "b.txt:1:2")
	loikka(t, "play", "--addr", "nowhere").exits(2, "HOST:PORT")
	loikka(t, "export", filepath.Dir(testkit.File(t, "index.html", "mine"))).exits(2, "another site")
}

func TestAMissingToolIsNamed(t *testing.T) {
	empty := t.TempDir()
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData", "PATH"} {
		t.Setenv(name, empty)
	}
	loikka(t, "play", "--addr", "127.0.0.1:0", "--no-open").exits(2, "the go command")
	for _, name := range []string{"go", "go.exe"} {
		testkit.Must(0, os.WriteFile(filepath.Join(empty, name), nil, 0o700))
	}
	loikka(t, "fly", "--addr", "127.0.0.1:0", "--no-open").exits(2, "the npm command")
}
