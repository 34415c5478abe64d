package workspace

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
)

// A Kind is a kind of read-only document that the server derives from a file.
type Kind string

// The kinds of derived documents.
const (
	Preview   Kind = "preview"   // a module, lowered
	Selection Kind = "selection" // what the selected lines become
	Listing   Kind = "listing"   // a container or PDB, disassembled
	Embedded  Kind = "embedded"  // an HLSL file that a shader holds
)

var schemes = map[Kind]string{
	Preview:   "dxil-preview",
	Selection: "dxil-preview",
	Listing:   "dxil-listing",
	Embedded:  "dxil-source",
}

// Schemes returns those of virtual documents.
func Schemes() []string { return slices.Compact(slices.Sorted(maps.Values(schemes))) }

// A Recipe is all that a derived document is made from. Its URI holds it, so that a new server can make it again.
type Recipe struct {
	Kind   Kind
	Source URI
	Part   PartID `json:",omitzero"`  // of a Preview
	File   string `json:",omitempty"` // the name of an Embedded
}

// IsPreview reports whether the recipe is for lowered code.
func (r Recipe) IsPreview() bool { return r.Kind == Preview || r.Kind == Selection }

// maxPartName keeps a banner with a mangled name in it from making too long a file name.
const maxPartName = 60

// path puts the document beside its source, so that editors can tell apart those of two files of one name.
func (r Recipe) path() string {
	source := path.Join("/", r.Source.key().path)
	switch r.Kind {
	case Listing:
		return source + ".ll"
	case Embedded:
		return source + "/" + portable(path.Base(strings.ReplaceAll(r.File, `\`, "/")))
	}
	stem := strings.TrimSuffix(source, ".ll")
	if r.Part.Name != "" {
		stem += "." + portable(strings.TrimSuffix(r.Part.Name[:min(len(r.Part.Name), maxPartName)], ".ll"))
	}
	if r.Part.Ordinal > 0 {
		stem += "." + strconv.Itoa(r.Part.Ordinal+1)
	}
	if r.Kind == Selection {
		stem += ".selection"
	}
	return stem + ".dxil.ll"
}

// virtualURI spells the recipe in letters and digits, since editors differ in how they escape anything else.
func (r Recipe) virtualURI() URI {
	encoded, _ := json.Marshal(r) // strings always encode
	virtual := url.URL{
		Scheme:   schemes[r.Kind],
		OmitHost: true,
		Path:     strings.ToValidUTF8(r.path(), "\uFFFD"),
		RawQuery: base64.RawURLEncoding.EncodeToString(encoded),
	}
	return URI(virtual.String())
}

// decodeRecipe reverses [Recipe.virtualURI].
func decodeRecipe(uri URI) (Recipe, bool) {
	key := uri.key()
	encoded, err := base64.RawURLEncoding.DecodeString(key.query)
	if err != nil {
		return Recipe{}, false
	}
	recipe := Recipe{Kind: Preview}
	if err := json.Unmarshal(encoded, &recipe); err != nil || schemes[recipe.Kind] != key.scheme {
		return Recipe{}, false
	}
	return recipe, true
}
