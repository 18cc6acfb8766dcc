package search_test

import (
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
