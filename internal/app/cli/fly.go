package cli

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/fly"
	"github.com/loikka/loikka/internal/app/flyserver"
	"github.com/loikka/loikka/internal/app/site"
	"github.com/loikka/loikka/internal/format/words"
	"github.com/loikka/loikka/preset"
)

// flyPort is also the one that the docs give to adb reverse.
const flyPort = 8643

// flightFlags say where to fly, and as what. Embed them in a command.
type flightFlags struct {
	Scene string  `arg:"" optional:"" help:"A .glb or .gltf file, or city or valley."`
	Bird  string  `placeholder:"NAME|FILE" help:"arcade, jackdaw, harris-hawk, black-vulture, swim, or a file that the page saved."`
	Seed  *uint32 `placeholder:"N" help:"Which city or valley, and its course; 1 unless given."`
}

// sceneFile returns the scene's path, or nothing for a place that is made from a seed.
func (f *flightFlags) sceneFile() (string, error) {
	switch _, missing := os.Stat(f.Scene); {
	case f.Scene == "" || slices.Contains(fly.PlaceNames(), f.Scene):
		return "", nil
	case missing != nil && !strings.ContainsAny(f.Scene, `./\`):
		return "", fmt.Errorf("%w, and no file has that name", words.Unknown("place", f.Scene, fly.PlaceNames()))
	case f.Seed != nil:
		return "", fmt.Errorf("--seed is for the city and the valley, and not for %s", f.Scene)
	}
	return f.Scene, nil
}

func loadBird(nameOrPath string) (flight.Params, error) {
	p, err := preset.LoadFlight(nameOrPath)
	if err != nil {
		return p, fmt.Errorf("--bird: %w", err)
	}
	return p, nil
}

type flyCmd struct {
	flightFlags
	serveFlags
	TLS bool `help:"Serve over HTTPS to your whole network, for a headset. It will warn of the self-signed certificate."`
}

func (*flyCmd) Help() string {
	return fmt.Sprintf(`WebXR needs HTTPS or localhost. For a headset, use --tls, or with a cable:
adb reverse tcp:%[1]d tcp:%[1]d, and open http://localhost:%[1]d in it.

  loikka fly
  loikka fly valley --bird jackdaw --seed 7
  loikka fly canyon.glb     (reloads on each save)
  loikka fly --tls`, flyPort)
}

func (c *flyCmd) Run(a *app) error {
	query := url.Values{}
	var tuned *fly.Preset
	if slices.Contains(flight.PresetNames(), c.Bird) {
		query.Set("bird", c.Bird)
	} else if c.Bird != "" {
		p, err := loadBird(c.Bird)
		if err != nil {
			return err
		}
		tuned = new(fly.PresetOf(filepath.Base(c.Bird), p))
	}
	file, err := c.sceneFile()
	if err != nil {
		return err
	}
	server, err := flyserver.New(file, tuned, a.warnf)
	if err != nil {
		return err
	}
	if file == "" && c.Scene != "" {
		query.Set("place", c.Scene)
	}
	if c.Seed != nil {
		query.Set("seed", fmt.Sprint(*c.Seed))
	}
	// The page reads its choices from its address, so that an exported one can be given them too.
	withChoices := func(files site.Files) http.Handler {
		handler := server.Handler(files)
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/" && r.URL.RawQuery == "" && len(query) > 0 {
				http.Redirect(w, r, "/?"+query.Encode(), http.StatusFound)
				return
			}
			handler.ServeHTTP(w, r)
		})
	}
	return a.serve(c.serveFlags, page{name: "fly", port: flyPort, tls: c.TLS, handler: withChoices})
}
