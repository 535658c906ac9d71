// Package web serves the browser client. Its TypeScript and CSS sources are embedded, and bundled once at start-up.
//
// Each directory in src/pages is a page: page.json gives its title and routes, main.ts is its script, and an optional
// body.html is its initial content. src/shell/layout.html is the template for all pages. Each page is rendered once for
// each language, so every response is a static file.
package web

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json/v2"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"sync"

	"github.com/baize-billiards/baize/locale"
)

// A Link is shown in the footer of every page.
type Link struct {
	Name string
	URL  string
}

// notFoundPageDirectory holds the page that is served for every unknown path.
const notFoundPageDirectory = "src/pages/missing"

// A page describes one directory in src/pages.
type page struct {
	Title  string   `json:"title"`  // a message code
	Routes []string `json:"routes"` // paths in the form of http.ServeMux patterns

	directory string
	template  *template.Template
	assets    entryAssets
	usedCodes map[string]bool // the message codes, and prefixes of codes, in its scripts
}

// A compiledClient holds the pages and bundled files, which do not depend on the server's configuration.
type compiledClient struct {
	pages  []*page
	assets map[string]*staticFile
}

var getEmbeddedClient = sync.OnceValues(func() (*compiledClient, error) { return compileClient(sources) })

// New returns the handler of every page and asset, to be mounted at the root.
func New(links []Link) (http.Handler, error) {
	c, err := getEmbeddedClient()
	if err != nil {
		return nil, fmt.Errorf("bundling the browser client: %w", err)
	}
	return c.newHandler(links)
}

func compileClient(src fs.FS) (*compiledClient, error) {
	scripts, _ := fs.Glob(src, "src/pages/*/main.ts") // the pattern is valid
	b, err := buildBundle(src, scripts)
	if err != nil {
		return nil, err
	}
	icon, err := fs.ReadFile(src, "src/shell/icon.svg")
	if err != nil {
		return nil, err
	}
	c := &compiledClient{assets: map[string]*staticFile{"icon.svg": newStaticFile("icon.svg", icon, cacheRevalidate)}}
	for name, data := range b.files {
		c.assets[name] = newStaticFile(name, data, cacheForever)
	}
	for _, script := range scripts {
		p := &page{directory: path.Dir(script), assets: b.entries[script], usedCodes: map[string]bool{}}
		if err := p.readSources(src); err != nil {
			return nil, fmt.Errorf("%s: %w", p.directory, err)
		}
		for _, name := range p.assets.allScripts {
			addUsedCodes(p.usedCodes, string(b.files[name]))
		}
		c.pages = append(c.pages, p)
	}
	return c, nil
}

func (p *page) readSources(src fs.FS) error {
	data, err := fs.ReadFile(src, p.directory+"/page.json")
	if err != nil {
		return err
	}
	bodies, _ := fs.Glob(src, p.directory+"/body.html") // none or one
	functions := template.FuncMap{"text": catalog{}.formatHTML, "markup": joinMarkup}
	p.template, err = template.New("layout.html").Funcs(functions).ParseFS(src, append([]string{"src/shell/layout.html"}, bodies...)...)
	return cmp.Or(err, json.Unmarshal(data, p))
}

// renderFiles returns the HTML of p in one language, and adds its messages script to assets.
func (p *page) renderFiles(entries catalog, links []Link, assets map[string]*staticFile) (*staticFile, error) {
	messages, err := entries.compileMessages(p.usedCodes)
	if err != nil {
		return nil, err
	}
	name := fmt.Sprintf("messages-%.6x.js", sha256.Sum256(messages))
	assets[name] = newStaticFile(name, messages, cacheForever)
	var html bytes.Buffer
	err = template.Must(p.template.Clone()).Funcs(template.FuncMap{"text": entries.formatHTML}).Execute(&html, map[string]any{
		"Name": path.Base(p.directory), "Title": p.Title, "Entry": p.assets, "Links": links, "Language": entries.language, "Messages": buildAssetURL(name),
	})
	return newStaticFile("page.html", html.Bytes(), cacheRevalidate), err
}

// A localizedPage holds a page's HTML in each language.
type localizedPage map[*locale.Language]*staticFile

// selectFile returns the HTML in the language of the query parameter "lang", or in English if that is absent or unknown.
func (l localizedPage) selectFile(r *http.Request) *staticFile {
	language, _ := locale.ParseLanguage(r.URL.Query().Get("lang"))
	return l[cmp.Or(language, locale.English)]
}

func (c *compiledClient) newHandler(links []Link) (http.Handler, error) {
	mux, assets := http.NewServeMux(), maps.Clone(c.assets)
	var catalogs []catalog
	for _, language := range locale.ListLanguages() {
		catalogs = append(catalogs, catalog{language, language.ListTemplates("")})
	}
	for _, p := range c.pages {
		files := localizedPage{}
		for _, entries := range catalogs {
			var err error
			if files[entries.language], err = p.renderFiles(entries, links, assets); err != nil {
				return nil, fmt.Errorf("%s: %w", p.directory, err)
			}
		}
		for _, route := range p.Routes {
			mux.HandleFunc("GET "+route, func(w http.ResponseWriter, r *http.Request) { files.selectFile(r).ServeHTTP(w, r) })
		}
		if p.directory == notFoundPageDirectory {
			mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) { files.selectFile(r).serveAsNotFound(w) })
		}
	}
	for name, f := range assets {
		mux.Handle("GET "+buildAssetURL(name), f)
	}
	return mux, nil
}
