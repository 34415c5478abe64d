package workspace

import (
	"cmp"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// A URI names a document exactly as the editor spells it, since editors know their documents by that spelling.
type URI string

// A uriKey is the same for all spellings of one URI: "file:///C:/é.ll" and "file:///c%3A/%C3%A9.ll".
type uriKey struct{ scheme, host, path, query string }

var driveLetter = regexp.MustCompile(`^/[A-Za-z]:`)

func (u URI) key() uriKey {
	parsed, err := url.Parse(string(u))
	if err != nil {
		return uriKey{path: string(u)}
	}
	name := cmp.Or(parsed.Path, parsed.Opaque)
	if drive := driveLetter.FindString(name); drive != "" {
		name = strings.ToLower(drive) + name[len(drive):]
	}
	return uriKey{parsed.Scheme, strings.ToLower(parsed.Host), name, parsed.RawQuery}
}

// Is reports whether two URIs name one document.
func (u URI) Is(other URI) bool { return u.key() == other.key() }

// Path returns the file that u names, if it names one.
func (u URI) Path() (string, bool) {
	key := u.key()
	name := key.path
	switch {
	case key.scheme != "file":
		return "", false
	case key.host != "" && key.host != "localhost":
		name = "//" + key.host + name
	case driveLetter.MatchString(name):
		name = name[1:]
	}
	return filepath.FromSlash(name), true
}

// Base returns the last element of u's path.
func (u URI) Base() string { return path.Base(u.key().path) }

// FileURI returns the URI of an absolute path.
func FileURI(name string) URI {
	file := url.URL{Scheme: "file", Path: filepath.ToSlash(name)}
	if share, isShare := strings.CutPrefix(file.Path, "//"); isShare {
		file.Host, file.Path, _ = strings.Cut(share, "/")
	}
	file.Path = "/" + strings.TrimPrefix(file.Path, "/")
	return URI(file.String())
}

// moved returns what u becomes when a file or folder is renamed, if that affects it.
func (u URI) moved(from, to URI) (URI, bool) {
	key, old := u.key(), from.key()
	if key == old {
		return to, true
	}
	rest, isInside := strings.CutPrefix(key.path, old.path+"/")
	if !isInside || key.scheme != old.scheme || key.host != old.host {
		return u, false
	}
	return to + URI((&url.URL{Path: "/" + rest}).EscapedPath()), true
}
