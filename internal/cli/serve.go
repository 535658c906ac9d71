package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"strings"
	"time"

	"github.com/baize-billiards/baize/internal/httpserver"
	"github.com/baize-billiards/baize/web"
)

// shutdownTimeout bounds the wait for in-flight requests at shutdown. Docker sends SIGKILL after 10 s.
const shutdownTimeout = 5 * time.Second

// newSiteHandler is a variable so that storage tests can start servers without bundling the client.
var newSiteHandler = web.New

type serveCmd struct {
	databaseFlag
	Listen    string     `default:"127.0.0.1:8088" env:"BAIZE_LISTEN" placeholder:"HOST:PORT" help:"Where to listen. The default, ${default}, serves only this machine; :8088 lets friends in."`
	Table     string     `placeholder:"NAME|FILE" help:"The default table of the games that it suits: a name, or a file that holds a table object."`
	Link      []string   `sep:"none" placeholder:"NAME=URL" help:"Add a link to the footer of every page."`
	URL       []string   `name:"url" env:"BAIZE_URL" help:"A public address of this server, such as https://pool.example.com. Invitations use the first."`
	Proxy     bool       `env:"BAIZE_PROXY" help:"Trust X-Forwarded-For, because every request comes through your proxy."`
	Workers   uint8      `placeholder:"N" help:"Cores for bots and the coach. By default, all but one."`
	LogFormat string     `default:"text" enum:"text,json" env:"BAIZE_LOG_FORMAT" help:"The log's format: text or json."`
	LogLevel  slog.Level `default:"info" help:"The minimum log level: debug (every request), info, warn or error."`
}

func (c *serveCmd) Run(s streams) error {
	config, err := c.buildConfig(s)
	if err != nil {
		return err
	}
	signalCtx, restoreSignals := newSignalContext()
	defer restoreSignals()
	server, err := httpserver.StartServer(signalCtx, config)
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintln(s.out, "Baize is ready at", server.GetLocalURL())
	for _, address := range server.ListPublicURLs() {
		_, _ = fmt.Fprintln(s.out, "Friends can use", address)
	}

	select {
	case err = <-server.ServeErrors():
	case <-signalCtx.Done():
	}
	config.Log.Info("stopping")
	ctx, cancel := context.WithTimeout(context.Background(), shutdownTimeout)
	defer cancel()
	return errors.Join(err, server.Shutdown(ctx))
}

func (c *serveCmd) buildConfig(s streams) (config httpserver.Config, err error) {
	config = httpserver.Config{Listen: c.Listen, DB: c.resolveLocation(), BehindProxy: c.Proxy, WorkerCount: int(c.Workers)}
	options := &slog.HandlerOptions{Level: c.LogLevel}
	if config.Log = slog.New(slog.NewTextHandler(s.err, options)); c.LogFormat == "json" {
		config.Log = slog.New(slog.NewJSONHandler(s.err, options))
	}
	if c.Table != "" {
		if config.Table, err = readTable(c.Table); err != nil {
			return config, err
		}
	}
	for _, address := range c.URL {
		publicURL, err := url.Parse(address)
		if err != nil || publicURL.Host == "" || publicURL.Scheme != "http" && publicURL.Scheme != "https" || strings.Trim(publicURL.Path, "/") != "" {
			return config, fmt.Errorf("--url is %q; it must be like https://pool.example.com, with no path", address)
		}
		config.PublicURLs = append(config.PublicURLs, publicURL)
	}
	var links []web.Link
	for _, link := range c.Link {
		name, address, ok := strings.Cut(link, "=")
		if !ok {
			return config, fmt.Errorf("--link is %q; it must be NAME=URL", link)
		}
		links = append(links, web.Link{Name: strings.TrimSpace(name), URL: strings.TrimSpace(address)})
	}
	config.Site, err = newSiteHandler(links)
	return config, err
}
