package server

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"path"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"dxil-lsp/analysis"
	"dxil-lsp/lowering"
)

const previewScheme = "dxil-preview"

// A previewRequest is all that a preview is made from. Its URI holds it, so that one can be made again from nothing.
type previewRequest struct {
	Source   uri.URI
	From, To int // the selected lines, To not included; both zero for the whole module
}

func (r previewRequest) fileName() string {
	name := strings.TrimSuffix(path.Base(r.Source.Path()), ".ll")
	if r.To > 0 {
		name += fmt.Sprintf(".%d-%d", r.From+1, r.To)
	}
	return name + ".dxil.ll"
}

// virtualURI encodes the request in letters and digits, since clients differ in how they escape anything else.
func (r previewRequest) virtualURI() (uri.URI, error) {
	encoded, err := json.Marshal(r)
	if err != nil {
		return "", err
	}
	return uri.From(uri.Components{Scheme: previewScheme, Path: "/" + r.fileName(), Query: base64.RawURLEncoding.EncodeToString(encoded)})
}

func (s *server) requestBehind(u uri.URI) (request previewRequest, err error) {
	if request, ok := s.previews.requestOf(u); ok {
		return request, nil
	}
	encoded, err := base64.RawURLEncoding.DecodeString(u.Query())
	if err != nil || u.Scheme() != previewScheme || json.Unmarshal(encoded, &request) != nil {
		return request, invalidParams("%q is not a preview", u)
	}
	return request, nil
}

func (s *server) render(ctx context.Context, doc *document, settings settings, request previewRequest) (*lowering.Output, error) {
	options, err := settings.loweringOptions()
	if err != nil {
		return nil, err
	} else if doc.refusal != nil {
		return nil, doc.refusal
	}
	output, err := s.previews.lowered(ctx, doc, options)
	if err != nil || request.To == 0 {
		return output, err
	}
	excerpt := &lowering.Output{
		Model: output.Model,
		Lines: []lowering.Line{{Text: fmt.Sprintf("; Lines %d-%d, for shader model %s", request.From+1, request.To, output.Model)}},
	}
	for _, line := range output.Lines {
		if s := line.Source; s != nil && line.InBody && doc.m.StmtLine(s) < request.To && doc.m.StmtEndLine(s) >= request.From {
			excerpt.Lines = append(excerpt.Lines, line)
		}
	}
	if len(excerpt.Lines) == 1 {
		excerpt.Lines = append(excerpt.Lines,
			lowering.Line{Text: "; They leave no instruction of their own: they are folded into others, or nothing uses them."})
	}
	return excerpt, nil
}

// renderOrExplain keeps an open preview truthful when its source can no longer be lowered.
func (s *server) renderOrExplain(ctx context.Context, doc *document, settings settings, request previewRequest) (*lowering.Output, error) {
	output, err := s.render(ctx, doc, settings, request)
	if err != nil && ctx.Err() == nil {
		return &lowering.Output{Lines: []lowering.Line{{Text: "; " + analysis.Printable(err.Error())}}}, nil
	}
	return output, err
}

func (s *server) showPreview(ctx context.Context, request previewRequest) (shown uri.URI, text string, err error) {
	doc, err := documentIn(ctx, request.Source)
	if err != nil {
		return "", "", err
	}
	output, err := s.render(ctx, doc, worldOf(ctx).settings, request)
	if err != nil {
		return "", "", err
	}
	if text = output.Text(); s.offers.virtualDocuments || s.offers.showsPreview {
		shown, err = request.virtualURI()
	} else {
		shown, err = s.previews.writeFile(request, text)
	}
	if err != nil {
		return "", "", err
	}
	s.previews.track(shown, request)
	// In the background, since some clients answer only once the command has.
	s.background("showing the preview", func() error {
		if s.offers.showsPreview {
			return s.conn.Notify(s.ctx, methodShowPreview, protocol.TextDocumentIdentifier{URI: shown})
		}
		// Helix shows documents without saying that it can, so the way to find out is to ask.
		if result, err := s.client.ShowDocument(s.ctx, &protocol.ShowDocumentParams{URI: shown}); err == nil && result != nil && result.Success {
			return nil
		}
		return s.client.ShowMessage(s.ctx, &protocol.ShowMessageParams{Type: protocol.MessageTypeInfo, Message: "The DXIL is in " + string(shown)})
	})
	return shown, text, nil
}

func (s *server) TextDocumentContent(ctx context.Context, params *protocol.TextDocumentContentParams) (*protocol.TextDocumentContentResult, error) {
	request, err := s.requestBehind(params.URI)
	if err != nil {
		return nil, err
	}
	s.previews.track(params.URI, request)
	doc := worldOf(ctx).documents[request.Source]
	if doc == nil {
		return &protocol.TextDocumentContentResult{Text: "; The source of this preview is not open.\n"}, nil
	}
	output, err := s.renderOrExplain(ctx, doc, worldOf(ctx).settings, request)
	if err != nil {
		return nil, err
	}
	return &protocol.TextDocumentContentResult{Text: output.Text()}, nil
}

func (s *server) refreshPreviews(doc *document, settings settings) {
	for shown, request := range s.previews.of(doc.uri) {
		s.background("refreshing the preview", func() error {
			output, err := s.renderOrExplain(doc.current, doc, settings, request)
			if err != nil {
				return err
			} else if shown.Scheme() == previewScheme {
				return s.client.TextDocumentContentRefresh(s.ctx, &protocol.TextDocumentContentRefreshParams{URI: shown})
			}
			s.sending.Lock()
			defer s.sending.Unlock()
			if err = doc.current.Err(); err == nil {
				_, err = s.previews.writeFile(request, output.Text())
			}
			return err
		})
	}
}

type sourceMap struct {
	Source      uri.URI `json:"source"`
	Lines       []int   `json:"lines"`
	ShaderModel string  `json:"shaderModel"`
}

func (s *server) sourceMap(ctx context.Context, preview uri.URI) (*sourceMap, error) {
	request, err := s.requestBehind(preview)
	if err != nil {
		return nil, err
	}
	doc, err := documentIn(ctx, request.Source)
	if err != nil {
		return nil, err
	}
	output, err := s.render(ctx, doc, worldOf(ctx).settings, request)
	if err != nil {
		return nil, err
	}
	answer := &sourceMap{Source: doc.uri, ShaderModel: output.Model.String(), Lines: make([]int, len(output.Lines))}
	for i, line := range output.Lines {
		if answer.Lines[i] = -1; line.Source != nil {
			answer.Lines[i] = doc.m.StmtLine(line.Source)
		}
	}
	return answer, nil
}
