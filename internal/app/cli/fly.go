package cli

import (
	"fmt"
	"net/http"
	"net/url"

	"github.com/loikka/loikka/flight"
	"github.com/loikka/loikka/internal/app/site"
)

// flyPort is also the one that the docs give to adb reverse.
const flyPort = 8643

type flyCmd struct {
	serveFlags
	TLS  bool    `help:"Serve over HTTPS to your whole network, for a headset. It will warn of the self-signed certificate."`
	Bird string  `placeholder:"NAME" help:"Start as arcade, jackdaw, harris-hawk, black-vulture or swim."`
	Seed *uint32 `placeholder:"N" help:"Which city and course; 1 unless given."`
}

func (*flyCmd) Help() string {
	return fmt.Sprintf(`WebXR needs HTTPS or localhost. For a headset, use --tls, or with a cable:
adb reverse tcp:%[1]d tcp:%[1]d, and open http://localhost:%[1]d in it.

  loikka fly
  loikka fly --bird jackdaw --seed 7
  loikka fly --tls`, flyPort)
}

func (c *flyCmd) Run(a *app) error {
	query := url.Values{}
	if c.Bird != "" {
		if _, err := flight.Preset(c.Bird); err != nil {
			return fmt.Errorf("--bird: %w", err)
		}
		query.Set("bird", c.Bird)
	}
	if c.Seed != nil {
		query.Set("seed", fmt.Sprint(*c.Seed))
	}
	// The page reads its choices from its address, so that an exported one can be given them too.
	withChoices := func(files site.Files) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/" && r.URL.RawQuery == "" && len(query) > 0 {
				http.Redirect(w, r, "/?"+query.Encode(), http.StatusFound)
				return
			}
			files.ServeHTTP(w, r)
		})
	}
	return a.serve(c.serveFlags, page{name: "fly", port: flyPort, tls: c.TLS, handler: withChoices})
}
