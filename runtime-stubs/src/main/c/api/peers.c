/* Access of one device to another's allocations. Once the device has it, it keeps it while the library needs it. */
#include "runtime.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct peer {
  bool asked, needed;
} peers[MAX_DEVICES][MAX_DEVICES];

hipError_t api_DeviceCanAccessPeer(int *can, int device, int peer) {
  TRY(device_check(device) ?: device_check(peer) ?: GIVE(can, 0));
  return device == peer ? hipSuccess : backend.hipDeviceCanAccessPeer(can, device, peer);
}

static hipError_t change(int owner, struct peer after) {
  struct peer *before = &peers[current_device()][owner];
  bool had = before->asked || before->needed, has = after.asked || after.needed;
  int can;
  TRY(api_DeviceCanAccessPeer(&can, current_device(), owner));
  REQUIRE(can, owner == current_device() ? hipErrorInvalidDevice : hipErrorPeerAccessUnsupported);
  if (has != had) TRY(has ? backend.hipDeviceEnablePeerAccess(owner, 0) : device_wait() ?: backend.hipDeviceDisablePeerAccess(owner));
  *before = after;
  return hipSuccess;
}

hipError_t api_DeviceEnablePeerAccess(int peer, unsigned flags) {
  TRY(usable() ?: device_check(peer));
  REQUIRE_VALID(flags == 0);
  LOCKED(&lock);
  REQUIRE(!peers[current_device()][peer].asked, hipErrorPeerAccessAlreadyEnabled);
  return change(peer, (struct peer){true, peers[current_device()][peer].needed});
}

hipError_t api_DeviceDisablePeerAccess(int peer) {
  TRY(usable() ?: device_check(peer));
  LOCKED(&lock);
  REQUIRE(peers[current_device()][peer].asked, peer == current_device() ? hipErrorInvalidDevice : hipErrorPeerAccessNotEnabled);
  return change(peer, (struct peer){false, peers[current_device()][peer].needed});
}

hipError_t peer_open(int device, int owner) {
  TRY(device_check(device));
  if (device == owner) return hipSuccess;
  ON_DEVICE(device);
  LOCKED(&lock);
  return change(owner, (struct peer){peers[device][owner].asked, true});
}

void peers_reset(void) {
  LOCKED(&lock);
  for (int owner = 0; owner < MAX_DEVICES; owner++) {
    if (peers[current_device()][owner].asked) change(owner, (struct peer){false, peers[current_device()][owner].needed});
  }
}

/* Whether atomics work between two cards depends on their link, so that is not promised. */
hipError_t api_DeviceGetP2PAttribute(int *value, hipDeviceP2PAttr attribute, int from, int to) {
  REQUIRE_VALID(attribute <= hipDevP2PAttrHipArrayAccessSupported);
  REQUIRE(from != to, hipErrorInvalidDevice);
  TRY(api_DeviceCanAccessPeer(value, from, to));
  if (attribute == hipDevP2PAttrPerformanceRank || attribute == hipDevP2PAttrNativeAtomicSupported) *value = 0;
  return hipSuccess;
}
