package ratelimit

import (
	"context"
	"errors"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"
)

func TestGetClientSharesOneClientPerIPv6Prefix(t *testing.T) {
	clients := NewClientRegistry(Quota{})
	getClient := func(addr string) *Client { return clients.GetClient(netip.MustParseAddr(addr)) }
	if getClient("2001:db8::1") != getClient("2001:db8::2") || getClient("127.0.0.1") != getClient("::ffff:127.0.0.1") {
		t.Error("addresses with the same normalized form got different clients")
	}
	if getClient("2001:db8::1") == getClient("2001:db8:0:1::1") || getClient("127.0.0.1") == getClient("127.0.0.2") {
		t.Error("addresses with different normalized forms got the same client")
	}
}

func TestRunWithCPUQuotaRejectsWorkUntilTheBalanceIsPositive(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := NewClientRegistry(Quota{CPU: Rate{PerSecond: 100_000, Burst: 1_000_000}}).GetClient(netip.Addr{})
		work := func() error {
			time.Sleep(800 * time.Millisecond)
			return nil
		}
		if err := errors.Join(client.RunWithCPUQuota(work), client.RunWithCPUQuota(work)); err != nil {
			t.Fatal(err)
		}
		time.Sleep(5 * time.Second) // The balance was -0.52 s.
		if err := client.RunWithCPUQuota(work); !IsExceeded(err) {
			t.Errorf("with a negative balance: got %v, expected an ExceededError", err)
		}
		time.Sleep(time.Second)
		if err := client.RunWithCPUQuota(work); err != nil {
			t.Errorf("with a positive balance: got %v, expected nil", err)
		}
	})
}

func TestWaitForWriteEnforcesTheRateAndRefundsACancelledWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := NewClientRegistry(Quota{WriteBytes: Rate{PerSecond: 100, Burst: 1000}}).GetClient(netip.Addr{})
		start := time.Now()
		if err := client.WaitForWrite(t.Context(), 5000); err != nil { // An entry above the burst costs the burst.
			t.Fatal(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		for range 50 {
			go func() { _ = client.WaitForWrite(ctx, 1000) }()
		}
		synctest.Wait()
		cancel()
		if err := client.WaitForWrite(t.Context(), 300); err != nil || time.Since(start) != 3*time.Second {
			t.Errorf("300 bytes took %v (%v), expected 3s", time.Since(start), err)
		}
	})
}

func TestRunImportRefundsAFailedWrite(t *testing.T) {
	client, errWrite := NewClientRegistry(Quota{ImportBytes: Rate{PerSecond: 1e-6, Burst: 1000}}).GetClient(netip.Addr{}), errors.New("write failed")
	for range 3 {
		if err := client.RunImport(600, func() error { return errWrite }); !errors.Is(err, errWrite) {
			t.Fatalf("RunImport returned %v, expected the write's error", err)
		}
	}
	for index, isErrorExpected := range []bool{false, true, true} {
		if err := client.RunImport(600, func() error { return nil }); IsExceeded(err) != isErrorExpected {
			t.Errorf("import %d returned %v, expected IsExceeded to be %t", index, err, isErrorExpected)
		}
	}
	if err := client.RunImport(400, func() error { return nil }); err != nil {
		t.Errorf("got %v, expected nil because rejected imports are not charged", err)
	}
}
