package gpucc.emulator.wave;

import gpucc.emulator.DeviceFault;

/** A fault as the instruction sees it. The wave's runner adds the kernel, thread and location. */
public final class WaveFault extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The lane of a fault that is the whole wave's. */
  public static final int WHOLE_WAVE = -1;

  private final DeviceFault.Kind kind;
  private final int lane;

  public WaveFault(DeviceFault.Kind kind, int lane, String message) {
    super(message, null, false, false);
    this.kind = kind;
    this.lane = lane;
  }

  /** The machine code breaks a rule of the hardware, or is beyond the emulator. */
  public static WaveFault illegal(String message) {
    return new WaveFault(DeviceFault.Kind.ILLEGAL_INSTRUCTION, WHOLE_WAVE, message);
  }

  public DeviceFault.Kind kind() {
    return kind;
  }

  public int lane() {
    return lane;
  }
}
