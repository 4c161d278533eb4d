package gpucc.runtime;

import gpucc.emulator.DeviceFault;

/** The error codes that the emulated runtime gives. */
enum HipError {
  INVALID_VALUE(1),
  OUT_OF_MEMORY(2),
  INVALID_PITCH(12),
  INVALID_SYMBOL(13),
  INVALID_MEMCPY_DIRECTION(21),
  INVALID_DEVICE_FUNCTION(98),
  INVALID_DEVICE(101),
  INVALID_IMAGE(200),
  NO_BINARY_FOR_GPU(209),
  UNSUPPORTED_LIMIT(215),
  FILE_NOT_FOUND(301),
  INVALID_HANDLE(400),
  ILLEGAL_STATE(401),
  NOT_FOUND(500),
  ILLEGAL_ADDRESS(700),
  LAUNCH_TIME_OUT(702),
  ASSERT(710),
  ALREADY_REGISTERED(712),
  NOT_REGISTERED(713),
  ILLEGAL_INSTRUCTION(715),
  MISALIGNED_ADDRESS(716),
  LAUNCH_FAILURE(719),
  COOPERATIVE_LAUNCH_TOO_LARGE(720),
  CAPTURE_UNSUPPORTED(900),
  GRAPH_UPDATE_FAILURE(910);

  /** Ends the current call with an error. */
  static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;
    final HipError error;

    private Failure(HipError error) {
      super(null, null, false, false);
      this.error = error;
    }
  }

  final int code;

  HipError(int code) {
    this.code = code;
  }

  Failure failure() {
    return new Failure(this);
  }

  void unless(boolean condition) {
    if (!condition) throw failure();
  }

  static HipError of(DeviceFault.Kind kind) {
    return switch (kind) {
      case INVALID_CODE_OBJECT -> INVALID_IMAGE;
      case INVALID_LAUNCH -> INVALID_VALUE;
      case ILLEGAL_ADDRESS, STACK_OVERFLOW -> ILLEGAL_ADDRESS;
      case MISALIGNED_ADDRESS -> MISALIGNED_ADDRESS;
      case ILLEGAL_INSTRUCTION -> ILLEGAL_INSTRUCTION;
      case DEADLOCK -> LAUNCH_TIME_OUT;
      case TRAP, RACE -> LAUNCH_FAILURE;
    };
  }
}
