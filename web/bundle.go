package web

import (
	"cmp"
	"embed"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/baize-billiards/baize/diagram"
)

//go:embed src third_party
var sources embed.FS

// assetDirectory is the URL path, without slashes, under which bundled files are served.
const assetDirectory = "assets"

// embeddedNamespace marks the modules that esbuild reads from the embedded sources, not from disk.
const embeddedNamespace = "web"

// sharedModule imports the modules that all entry points share.
const sharedModule = "src/shared.ts"

// packageFiles maps each npm package that the client imports to its copy in the embedded sources.
var packageFiles = map[string]string{
	"@lingui/core":         "third_party/lingui.js",
	"@preact/signals-core": "third_party/signals.js",
	"three":                "third_party/three.js",
}

// palettePath is the path, relative to this package, by which the client imports [diagram.PaletteJSON].
const palettePath = "../diagram/palette.json"

// A bundle is the compiled client. Every file name contains a hash of the file's content.
type bundle struct {
	files   map[string][]byte      // by base name
	entries map[string]entryAssets // by source path
}

// An entryAssets holds the URLs that a page's entry point needs at start-up.
type entryAssets struct {
	Script  string
	Style   string
	Preload []string // the script's static imports, so that they are fetched in one round trip

	allScripts []string // the base names of the script and of everything that it can import, lazily too
}

// buildBundle bundles entryPoints and their imports from src. Each dynamic import becomes a separate chunk.
func buildBundle(src fs.FS, entryPoints []string) (*bundle, error) {
	root, err := filepath.Abs("/")
	if err != nil {
		return nil, err
	}
	result := api.Build(api.BuildOptions{
		EntryPoints:       entryPoints,
		Plugins:           []api.Plugin{newFSPlugin(src)},
		Inject:            []string{sharedModule},
		AbsWorkingDir:     root,
		Outdir:            assetDirectory,
		EntryNames:        "[name]-[hash]",
		ChunkNames:        "[name]-[hash]",
		AssetNames:        "[name]-[hash]",
		PublicPath:        "/" + assetDirectory,
		Bundle:            true,
		Splitting:         true,
		Format:            api.FormatESModule,
		Target:            api.ES2022,
		Engines:           []api.Engine{{Name: api.EngineSafari, Version: "17"}},
		Charset:           api.CharsetUTF8,
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
		Metafile:          true,
	})
	if len(result.Errors) > 0 {
		return nil, errors.New(strings.Join(api.FormatMessages(result.Errors, api.FormatMessagesOptions{}), ""))
	}
	b := &bundle{files: map[string][]byte{}}
	for _, f := range result.OutputFiles {
		b.files[filepath.Base(f.Path)] = f.Contents
	}
	b.entries, err = parseMetafile(result.Metafile)
	return b, err
}

// newFSPlugin returns an esbuild plugin that resolves relative imports and packageFiles in src. An import may omit ".ts".
func newFSPlugin(src fs.FS) api.Plugin {
	loaders := map[string]api.Loader{
		".ts": api.LoaderTS, ".js": api.LoaderJS, ".css": api.LoaderCSS, ".json": api.LoaderJSON, ".svg": api.LoaderFile,
	}
	resolveImport := func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		name := cmp.Or(packageFiles[args.Path], path.Join(path.Dir(args.Importer), args.Path))
		for _, candidate := range []string{name + ".ts", name, name + "/index.ts"} {
			if info, err := fs.Stat(src, candidate); candidate == palettePath || err == nil && !info.IsDir() {
				return api.OnResolveResult{Path: candidate, Namespace: embeddedNamespace}, nil
			}
		}
		return api.OnResolveResult{}, fmt.Errorf("no embedded source is named %q", name)
	}
	loadModule := func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		data, err := fs.ReadFile(src, args.Path)
		if args.Path == palettePath {
			data, err = diagram.PaletteJSON, nil
		}
		return api.OnLoadResult{Contents: new(string(data)), Loader: loaders[path.Ext(args.Path)]}, err
	}
	return api.Plugin{Name: embeddedNamespace, Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: ".*"}, resolveImport)
		build.OnLoad(api.OnLoadOptions{Filter: ".*", Namespace: embeddedNamespace}, loadModule)
	}}
}

// parseMetafile returns the assets of each entry point in esbuild's metafile, keyed by source path.
func parseMetafile(metafile string) (map[string]entryAssets, error) {
	var meta struct {
		Outputs map[string]struct {
			EntryPoint string
			CSSBundle  string
			Imports    []struct{ Path, Kind string }
		}
	}
	if err := json.Unmarshal([]byte(metafile), &meta, json.MatchCaseInsensitiveNames(true)); err != nil {
		return nil, err
	}
	entries := map[string]entryAssets{}
	for name, output := range meta.Outputs {
		if output.EntryPoint == "" {
			continue
		}
		e := entryAssets{Script: buildAssetURL(name)}
		if output.CSSBundle != "" {
			e.Style = buildAssetURL(output.CSSBundle)
		}
		// esbuild lists an entry point's transitive chunk imports as well as its direct ones.
		for _, imported := range output.Imports {
			if url := buildAssetURL(imported.Path); imported.Kind == "import-statement" && !slices.Contains(e.Preload, url) {
				e.Preload = append(e.Preload, url)
			}
		}
		e.allScripts = []string{path.Base(name)}
		for i := 0; i < len(e.allScripts); i++ {
			for _, imported := range meta.Outputs[path.Join(assetDirectory, e.allScripts[i])].Imports {
				if base := path.Base(imported.Path); !slices.Contains(e.allScripts, base) {
					e.allScripts = append(e.allScripts, base)
				}
			}
		}
		entries[strings.TrimPrefix(output.EntryPoint, embeddedNamespace+":")] = e
	}
	return entries, nil
}

func buildAssetURL(outputPath string) string {
	return "/" + assetDirectory + "/" + path.Base(outputPath)
}
