package gpucc.runtime;

import gpucc.emulator.memory.NativeCall;

/** A function of the program, as a node of a graph. */
record HostCall(long function, long data) implements Runnable {
  HostCall {
    HipError.INVALID_VALUE.unless(function != 0);
  }

  @Override
  public void run() {
    NativeCall.at(function, data);
  }
}
