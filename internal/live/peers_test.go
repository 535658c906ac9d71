package live

import (
	"testing"
	"testing/synctest"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/locale"
)

func TestHandleSignalKeepsEachNodesLatestPresenceWhileTheRoomIsBusy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h, client := newTestHub(t)
		id := requireValue(h.CreateGame(t.Context(), client, api.CreateGameRequest{}))(t).ID
		requireValue(h.RunInRoom(t.Context(), client, id, func(*service.Game) (any, error) {
			for spectatorCount := range 21 {
				for _, nodeID := range []string{"a", "b", "c", "d", "e"} {
					busListener{h}.HandleSignal(id, nodeID, mustEncodeJSON(peerSignal{Presence: api.PresenceMessage{SpectatorCount: spectatorCount}}, locale.English))
				}
			}
			return nil, nil
		}))(t)
		synctest.Wait()
		if spectatorCount := h.findRoom(id).presence.SpectatorCount; spectatorCount != 100 {
			t.Errorf("the room counts %d spectators, expected 100", spectatorCount)
		}
	})
}
