package debuginfo

import (
	"path"
	"path/filepath"
	"strings"
)

// normalize gives a path from any system forward slashes, and no "." or needless "..".
func normalize(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if isNetworkPath(name) {
		return "/" + path.Clean(name)
	}
	return path.Clean(name)
}

func isNetworkPath(normalized string) bool { return strings.HasPrefix(normalized, "//") }

func hasDrive(normalized string) bool { return len(normalized) >= 2 && normalized[1] == ':' }

func isAbsolute(normalized string) bool { return path.IsAbs(normalized) || hasDrive(normalized) }

// fullName returns the normalised path at which the compiler saw the file, as far as the debug info tells.
func (f File) fullName() string {
	name := normalize(f.Name)
	if isAbsolute(name) || f.Directory == "" {
		return name
	}
	return normalize(f.Directory + "/" + name)
}

// cutFolder returns what follows a folder in a normalised path. Case does not matter in a path from Windows.
func cutFolder(name, folder string) (rest string, ok bool) {
	if folder == "." {
		return name, !isAbsolute(name)
	}
	prefix := strings.TrimSuffix(folder, "/") + "/"
	if len(name) < len(prefix) {
		return "", false
	}
	head, rest := name[:len(prefix)], name[len(prefix):]
	ignoresCase := hasDrive(name) || isNetworkPath(name)
	return rest, head == prefix || ignoresCase && strings.EqualFold(head, prefix)
}

// mappedPath applies the mapping of the longest folder that holds a file, or returns "".
func (o *Options) mappedPath(name string) (mapped string) {
	longest := -1
	for from, to := range o.FolderMap {
		folder := normalize(from)
		rest, ok := cutFolder(name, folder)
		if ok && len(folder) > longest {
			longest = len(folder)
			mapped = filepath.Join(to, filepath.FromSlash(rest))
		}
	}
	return mapped
}

// statedPaths returns where the debug info and the options say that a file is, best first.
func (o *Options) statedPaths(f File) (paths []string) {
	full := f.fullName()
	if mapped := o.mappedPath(full); mapped != "" {
		paths = append(paths, mapped)
	}
	// Opening a network path would contact a host that the shader chose. A mapping can allow one.
	if local := filepath.FromSlash(full); filepath.IsAbs(local) && !isNetworkPath(full) {
		paths = append(paths, local)
	}
	name := normalize(f.Name)
	if isAbsolute(name) {
		return paths
	}
	if o.ShaderPath != "" {
		paths = append(paths, filepath.Join(filepath.Dir(o.ShaderPath), filepath.FromSlash(name)))
	}
	for _, root := range o.Roots {
		paths = append(paths, filepath.Join(root, filepath.FromSlash(name)))
	}
	return paths
}

// guessedPaths returns where a file may be in a checkout other than the one that was compiled: each tail of its path,
// under the roots and under the folders above the shader.
func (o *Options) guessedPaths(f File) (paths []string) {
	const maxLevels = 8
	folders := append([]string(nil), o.Roots...)
	if o.ShaderPath != "" {
		folder := filepath.Dir(o.ShaderPath)
		for range maxLevels {
			folders = append(folders, folder)
			folder = filepath.Join(folder, "..")
		}
	}
	segments := strings.Split(f.fullName(), "/")
	for start := max(len(segments)-maxLevels, 0); start < len(segments); start++ {
		tail := filepath.Join(segments[start:]...)
		for _, folder := range folders {
			if filepath.IsLocal(tail) {
				paths = append(paths, filepath.Join(folder, tail))
			}
		}
	}
	return paths
}
