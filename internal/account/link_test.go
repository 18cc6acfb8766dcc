package account_test

import (
	"testing"

	"roundtrip/internal/account"
	"roundtrip/internal/testkit"
)

// devices gives three browsers of one visitor, who began in the first.
func devices(t *testing.T) (*account.People, []account.Browser) {
	database := testkit.Database(t)
	people := &account.People{DB: database}
	cookie, who := account.Newcomer()
	all := []account.Browser{{Principal: who, Cookie: cookie}}
	for range 2 {
		cookie, err := people.Become(t.Context(), account.Stranger(), who.ID, false)
		testkit.Must(t, err)
		all = append(all, account.Browser{Principal: who, Cookie: cookie})
	}
	return people, all
}

func isStill(t *testing.T, people *account.People, browser account.Browser) bool {
	who, err := people.Identify(t.Context(), browser.Cookie)
	testkit.Must(t, err)
	return who == browser.Principal
}

func TestAnyDeviceCanCutOffTheOthers(t *testing.T) {
	for kept := range 2 {
		people, all := devices(t)
		secret, err := people.NewLink(t.Context(), all[0].Principal)
		testkit.Must(t, err)
		if others, err := people.OtherBrowsers(t.Context(), all[kept]); others != 2 {
			t.Errorf("browser %d counts %d others (%v)", kept, others, err)
		}
		testkit.Must(t, people.Disconnect(t.Context(), all[kept]))
		for i, browser := range all {
			if isStill(t, people, browser) != (i == kept) {
				t.Errorf("after browser %d cut off the others, browser %d is wrong", kept, i)
			}
		}
		others, _ := people.OtherBrowsers(t.Context(), all[kept])
		if _, err := people.LinkOwner(t.Context(), secret, account.Stranger()); err == nil || others != 0 {
			t.Errorf("the link gives %v, and %d others are counted", err, others)
		}
	}
}

func TestErasingDisconnectsOtherDevices(t *testing.T) {
	people, all := devices(t)
	testkit.Must(t, people.Erase(t.Context(), all[1]))
	if isStill(t, people, all[0]) || !isStill(t, people, all[1]) || isStill(t, people, all[2]) {
		t.Error("the browser that erased is not the only one left")
	}
}

func TestACopyOfACookieIsWorthlessAfterSigningOut(t *testing.T) {
	people, all := devices(t)
	testkit.Must(t, people.SignOut(t.Context(), all[0].Cookie))
	testkit.Must(t, people.SignOut(t.Context(), all[1].Cookie))
	if isStill(t, people, all[0]) || isStill(t, people, all[1]) || !isStill(t, people, all[2]) {
		t.Error("signing out did not affect just those two browsers")
	}
}
