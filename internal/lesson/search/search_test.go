package search_test

import (
	"strings"
	"testing"

	"roundtrip/internal/lesson"
	"roundtrip/internal/lesson/search"
	"roundtrip/internal/testkit"
)

func TestSearchFindsAWordsFormsAndNotItsLookAlikes(t *testing.T) {
	lessons := map[string]string{}
	for slug, text := range map[string]string{"a": "Retrieval retrieves.", "b": "Retry it.", "c": "It retried."} {
		lessons[slug+"/lesson.md"], lessons[slug+"/a.yaml"] = "---\ntitle: T\n---\n"+text+"\n::: scenario a", testkit.SoundScenario
	}
	loaded, err := lesson.LoadFolder(testkit.Folder(t, lessons))
	testkit.Must(t, err)
	if _, hits := search.Find(loaded, "Retries"); len(hits) != 2 || hits[0].Lesson.Slug != "b" {
		t.Errorf("%+v", hits)
	}
}

func TestSearchMatchesWholeWordsInAnyForm(t *testing.T) {
	const passage = "The model's harness caches two keys, retries a query, and wraps a tool_use block. " +
		"Its monkey strikes. RAG uses storage. Größe 工具调用"
	for query, want := range map[string]string{
		"key": "keys", "KEYS": "keys", "harnesses": "harness", "cache": "caches", "caching": "caches", "queries": "query",
		"retry":  "retries",
		"models": "model", "model's": "model", "blocks?": "block", "wrapping": "wraps", "rag": "RAG", "größe": "Größe", "调用": "调用",
		"tool_use": "tool_use", "tool-use": "tool_use", "“use”": "use uses", "tool tool_use": "tool",
		"ness": "", "strike_key": "", "rap": "", "lock": "", "mode": "", "(": "", "\xff": "",
	} {
		var found []string
		for _, match := range search.Matches(passage, query) {
			found = append(found, passage[match.Start:match.End])
		}
		if got := strings.Join(found, " "); got != want {
			t.Errorf("%q finds %q, want %q", query, got, want)
		}
	}
}

func BenchmarkSearchTheCourse(b *testing.B) {
	course := testkit.BuiltIn(b)
	for b.Loop() {
		search.Find(course, "tool schemas retry")
	}
}
