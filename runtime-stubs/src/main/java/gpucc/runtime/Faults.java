package gpucc.runtime;

import gpucc.emulator.Device;
import gpucc.emulator.DeviceFault;
import gpucc.runtime.abi.HipError;
import org.jspecify.annotations.Nullable;

/** The first fault stops the device's work, and is the result of every wait until it recovers. */
final class Faults {
  private final Device device;
  private final Console console;
  private volatile @Nullable HipError error;
  private volatile String trap = "";

  Faults(Device device, Console console) {
    this.device = device;
    this.console = console;
  }

  synchronized void happened(DeviceFault fault) {
    if (error != null) return;
    device.setHalted(true);
    String message = String.valueOf(fault.getMessage());
    boolean asserted = console.takeAssertionFailure();
    // Only the native library knows whether a trap was a failed assertion or a stack overflow.
    if (!asserted && fault.kind() == DeviceFault.Kind.TRAP) trap = message;
    if (!asserted && fault.kind() != DeviceFault.Kind.TRAP) Console.report(message);
    error = asserted ? HipError.ASSERT : errorOf(fault.kind());
  }

  @Nullable HipError error() {
    return error;
  }

  void requireNone() {
    HipError known = error;
    if (known != null) throw new Refusal(known);
  }

  String trap() {
    return trap;
  }

  synchronized void recover() {
    error = null;
    trap = "";
    device.setHalted(false);
  }

  static HipError errorOf(DeviceFault.Kind kind) {
    return switch (kind) {
      case INVALID_CODE_OBJECT -> HipError.INVALID_IMAGE;
      case INVALID_LAUNCH -> HipError.INVALID_VALUE;
      case ILLEGAL_ADDRESS, STACK_OVERFLOW -> HipError.ILLEGAL_ADDRESS;
      case MISALIGNED_ADDRESS -> HipError.MISALIGNED_ADDRESS;
      case ILLEGAL_INSTRUCTION -> HipError.ILLEGAL_INSTRUCTION;
      case DEADLOCK -> HipError.LAUNCH_TIME_OUT;
      case TRAP, RACE -> HipError.LAUNCH_FAILURE;
    };
  }
}
