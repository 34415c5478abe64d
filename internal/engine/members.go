package engine

import "dxil-lsp/analysis"

// A Member is a field of a cbuffer or of a structured buffer's element.
type Member struct {
	Name    string   `json:"name"`
	Type    string   `json:"type"`
	Offset  int64    `json:"offset"`
	Size    int64    `json:"size"`
	Used    bool     `json:"used"`
	Members []Member `json:"members,omitempty"`
}

func (s *Shader) membersOf(*analysis.Resource) []Member { return nil }
