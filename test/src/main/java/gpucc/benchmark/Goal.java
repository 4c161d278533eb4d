package gpucc.benchmark;

/** A figure that the project has a target for. */
enum Goal {
  COMPILE("`-O3 -c`", "the fastest peer", Unit.SPEED_UP, 3.3, 2.5),
  HOST_FLOOR("`-O3 -c`", "g++ on the host code alone", Unit.EXTRA_MILLISECONDS, 250, 250),
  LIBRARIES("`-O3 -c`, with CCCL or Eigen", "nvcc", Unit.SPEED_UP, 4),
  DEVICE_ONLY("`--cuda-device-only -S`", "clang", Unit.SPEED_UP, 3),
  SYNTAX_ONLY("`-fsyntax-only`", "clang", Unit.SPEED_UP, 3),
  FAT_BINARY("Four targets in one object", "clang", Unit.SPEED_UP, 5),
  INSTANTIATIONS("200 instantiations of a kernel", "the fastest peer", Unit.SPEED_UP, 2),
  OPENCL("OpenCL C to a code object", "clang", Unit.SPEED_UP, 1, 1),
  FIRST_RUN_TIME_COMPILE("NVRTC, a process's first compile", "NVIDIA's", Unit.SPEED_UP, 1),
  LATER_RUN_TIME_COMPILES("NVRTC, its later compiles", "NVIDIA's", Unit.SPEED_UP, 3),
  FIRST_OPENCL_BUILD("`clBuildProgram`, a process's first", "PoCL", Unit.SPEED_UP, 5),
  LATER_OPENCL_BUILDS("`clBuildProgram`, its later ones", "PoCL", Unit.SPEED_UP, 5),
  LARGE_TIME("Large files", "clang", Unit.SPEED_UP, 3, 3),
  LARGE_MEMORY("Large files, peak memory", "clang", Unit.RATIO, 1, 1),
  SCALING_TIME("Ten times the input, time", "gpucc", Unit.RATIO, 12, 12),
  SCALING_MEMORY("Ten times the input, peak memory", "gpucc", Unit.RATIO, 12, 12),
  INSTRUCTIONS("Executed instructions", "clang", Unit.RATIO, 0.8),
  CYCLES("Modelled cycles", "clang", Unit.RATIO, 0.85, 1.1),
  MATRIX_CYCLES("`mma.sync`, modelled cycles", "clang on HIP's builtins", Unit.RATIO, 1.5, 1.5),
  OCCUPANCY("Kernels with lower occupancy", "clang", Unit.SHARE, 0.1),
  SPILLS("Kernels that spill where clang's do not", "clang", Unit.SHARE, 0),
  EMULATOR_SPEED("The emulator", "Oclgrind", Unit.SPEED_UP, 20),
  EMULATOR_NATIVE("The emulator's processor time", "g++ -O3's code", Unit.RATIO, 8),
  EMULATOR_CORES("The emulator on two cores", "one core", Unit.SPEED_UP, 1.7),
  EMULATOR_START("Starting a program on the emulator", "an empty JVM", Unit.RATIO, 4);

  /** What a case's value means. Only a speed-up is better when it is higher. */
  enum Unit {
    /** The other's time over gpucc's. */
    SPEED_UP,
    /** gpucc's figure over the other's. */
    RATIO,
    /** gpucc's time less the other's. */
    EXTRA_MILLISECONDS,
    /** 1 for a case that counts, and 0 for one that does not. */
    SHARE
  }

  final String what;
  final String beside;
  final Unit unit;

  /** What the mean must reach. */
  final double target;

  /** What every case must reach, or NaN. */
  final double limit;

  Goal(String what, String beside, Unit unit, double target) {
    this(what, beside, unit, target, Double.NaN);
  }

  Goal(String what, String beside, Unit unit, double target, double limit) {
    this.what = what;
    this.beside = beside;
    this.unit = unit;
    this.target = target;
    this.limit = limit;
  }

  boolean isWorse(double value, double than) {
    return unit == Unit.SPEED_UP ? value < than : value > than;
  }
}
