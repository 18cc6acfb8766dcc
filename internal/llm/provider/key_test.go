package provider_test

import (
	"testing"

	"roundtrip/internal/llm/provider"
	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
)

func TestAKeyGoesOnlyWhereItsOwnerMeantIt(t *testing.T) {
	const local, refused = "http://127.0.0.1:11434/v1", "refused"
	for _, test := range []struct{ name, dialect, baseURL, keyEnv, want string }{
		{"", "openai-chat", "", "", "OPENAI_API_KEY"},
		{"", "openai-chat", "https://API.openai.com:443/v1/", "", "OPENAI_API_KEY"},
		{"", "openai-chat", "https://generativelanguage.googleapis.com/v1beta/openai", "", "GEMINI_API_KEY"},
		{"", "openai-chat", local, "", ""},
		{"", "anthropic", local, "", ""},
		{"", "openai-chat", "http://api.openai.com/v1", "", ""},
		{"", "openai-chat", "https://api.openai.com.example/v1", "", ""},
		{"", "openai-chat", "https://api.openai.com@other.example/v1", "", ""},
		{"", "openai-chat", local, "MY_KEY", "MY_KEY"},
		{"", "openai-chat", local, "sk-a-key-itself", refused},
		{"ollama", "openai-chat", local, "", ""},
		{"openai", "openai-chat", local, "", "OPENAI_API_KEY"},
		{"anthropic", "openai-chat", local, "", "ANTHROPIC_API_KEY"},
		{"gemini", "openai-chat", "", "", refused},
		{"openai", "anthropic", "https://api.anthropic.com", "", refused},
	} {
		dialect, err := wire.DialectNamed(test.dialect)
		testkit.Must(t, err)
		destination := provider.Destination{Name: test.name, Dialect: dialect, BaseURL: test.baseURL, KeyEnv: test.keyEnv}
		got, err := destination.KeyVariable(func(string) string { return "" })
		if err != nil {
			got = refused
		}
		if got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}
