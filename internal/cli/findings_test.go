package cli

import (
	"strings"
	"testing"

	"dxil-lsp/internal/engine"
)

func TestASingleDashMayFollowAFlagWithoutAValue(t *testing.T) {
	inFolder(t, map[string]string{"a.ll": `target triple = "dxil-pc-shadermodel6.6-library"`})
	runCases(t, []commandCase{{"lower -keep-all -shader-model 6.3 a.ll", "", 0, "lib_6_3", ""}})
}

func TestAFindingLeadsWithAPlaceThatCanBeOpened(t *testing.T) {
	hlsl := &engine.HLSL{Place: engine.Place{File: "a.hlsl", Line: 7, Column: 3}}
	for want, at := range map[string]engine.Place{
		"a.ll:40:1: ":  {File: "a.ll", Line: 40, Column: 1, HLSL: hlsl},
		"a.hlsl:7:3: ": {File: "a.dxil", Line: 40, Column: 1, HLSL: hlsl, InListing: true},
	} {
		var printed strings.Builder
		printFinding(&printed, engine.Finding{Place: at})
		if !strings.HasPrefix(printed.String(), want) {
			t.Errorf("want %q to start:\n%s", want, printed.String())
		}
	}
}
