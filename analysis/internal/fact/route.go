package fact

import "slices"

// A Route is a site and, while that is in a helper, the call that leads to it: innermost first.
type Route []Site

// UserCall returns the end of the route that is in the user's code.
func (r Route) UserCall() Site { return r[len(r)-1] }

// RoutesTo returns one route for each call in the user's code that leads to a site.
func (f *Facts) RoutesTo(site Site) (routes []Route) {
	seen := map[*Context]bool{}
	for pending := []Route{{site}}; len(pending) > 0; pending = pending[1:] {
		route := pending[0]
		c := route.UserCall().Context
		if !IsHelper(c.Plan.Header) || len(f.Callers(c)) == 0 || len(route) > maxRoute {
			routes = append(routes, route)
			continue
		}
		for i := 0; !seen[c] && i < len(f.Callers(c)); i++ {
			pending = append(pending, append(slices.Clip(route), f.Callers(c)[i]))
		}
		seen[c] = true
	}
	if len(routes) == 0 { // helpers that only call each other
		return []Route{{site}}
	}
	return routes
}

// maxRoute is far more helpers than Clang nests.
const maxRoute = 32
