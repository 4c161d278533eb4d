package gpucc.runtime;

import gpucc.emulator.Device;
import gpucc.emulator.memory.Allocation.Kind;
import gpucc.emulator.memory.DeviceMemory;
import gpucc.emulator.run.Packet;
import gpucc.emulator.wave.Lds;
import gpucc.emulator.wave.Scratch;
import gpucc.isa.Target;
import gpucc.isa.Target.Setting;
import gpucc.runtime.abi.HardwareCalls;
import gpucc.runtime.pointer.CharPointer;
import gpucc.runtime.pointer.IntPointer;

/** The emulator as a bare GPU, under a runtime that makes its own dispatch packets. */
final class Hardware implements HardwareCalls {
  private final Device device;
  private final EmulatedDevice description;

  Hardware(Device device, EmulatedDevice description) {
    this.device = device;
    this.description = description;
  }

  /** Code may leave a feature open, but a GPU has it on or off. */
  @Override
  public void gpuccDescribeHardware(
      CharPointer target, int size, IntPointer ldsAperture, IntPointer scratchAperture) {
    Target open = description.target();
    Setting xnack = open.xnack() == Setting.ANY ? Setting.OFF : open.xnack();
    Setting sramecc = open.sramecc() == Setting.ANY ? Setting.ON : open.sramecc();
    target.set(new Target(open.processor(), xnack, sramecc, open.waveSize()).toString(), size);
    ldsAperture.set(Lds.APERTURE);
    scratchAperture.set(Scratch.APERTURE);
  }

  @Override
  public void gpuccMap(long start, long size, int onHost) {
    device.memory().register(start, size, onHost != 0 ? Kind.HOST : Kind.DEVICE);
  }

  @Override
  public void gpuccRestrict(long start, long readers, long writers) {
    device.memory().restrict(start, new DeviceMemory.Rights(() -> readers, () -> writers));
  }

  @Override
  public void gpuccPin(long start, long size) {
    device.memory().pin(start, size);
  }

  @Override
  public void gpuccUnpin(long start) {
    device.memory().unpin(start);
  }

  @Override
  public void gpuccRunPacket(long packet, long queue) {
    device.dispatch(new Packet(packet), queue);
  }
}
