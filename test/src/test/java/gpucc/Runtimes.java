package gpucc;

import gpucc.testing.Command;
import gpucc.testing.Oracle;
import gpucc.testing.Project;
import java.nio.file.Path;

/** What a program's runtime calls can end in. ROCm runs over the stand-in for its HSA runtime. */
enum Runtimes {
  EMULATOR,
  ROCM_6_3,
  ROCM_6_0;

  private static final String LIBRARY = "lib/libamdhip64.so.6";

  /** With ROCm, a program that cannot load it gets no device. */
  Command command(Object... words) {
    if (this == EMULATOR) return Command.of(words).env("GPUCC_DEVICE", "emulator");
    library();
    return Command.of(Project.root().resolve("scripts/on-rocm"))
        .with(words)
        .env("GPUCC_ROCM_VERSION", this == ROCM_6_0 ? "6.0" : "6.3");
  }

  /** ROCm's HIP runtime. */
  Path library() {
    return this == ROCM_6_0 ? Oracle.oldestRocm(LIBRARY) : Oracle.rocm(LIBRARY);
  }
}
