package gpucc.isa;

import gpucc.testing.Command;
import gpucc.testing.Oracle;

/** LLVM's assembler, set up for a target. */
final class Llvm {
  private Llvm() {}

  static Command assembler(Target target, Object... arguments) {
    String features =
        "-mattr=+wavefrontsize"
            + target.waveSize()
            + feature("xnack", target.xnack())
            + feature("sramecc", target.sramecc());
    return Oracle.tool(
            "llvm-mc-22", "-triple=amdgcn-amd-amdhsa", "-mcpu=" + target.processor(), features)
        .with(arguments);
  }

  private static String feature(String name, Target.Setting setting) {
    return switch (setting) {
      case ON -> ",+" + name;
      case OFF -> ",-" + name;
      case ANY, UNSUPPORTED -> "";
    };
  }
}
