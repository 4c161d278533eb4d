package gpucc.cli.setup;

import gpucc.cli.Main;
import java.util.ArrayList;
import java.util.List;

/** The compiles that the JVM watches in order to make the compiler's AOT cache. */
public final class Training {
  /** The program that the first compile leaves in the working directory. */
  static final String PROGRAM = "tour";

  /** One that compiles while it runs. */
  static final String COMPILING_PROGRAM = "run-time";

  private Training() {}

  public static void main(String[] unused) {
    String sources = System.getProperty("gpucc.home") + "/share/training/";
    compile(
        sources + "tour.cu",
        "-O3 -arch=sm_80 --offload-arch=gfx942 -Xcompiler -Wall -std=c++17 -lm -o " + PROGRAM);
    compile(
        sources + "tour.hip",
        "-O0 -g -c -MMD -I. -DNDEBUG --offload-arch=gfx942 --offload-arch=gfx1100");
    compile(sources + "tour.hip", "-O3 -S --cuda-device-only --offload-arch=gfx1201");
    compile(sources + "tour.hip", "-dc");
    compile("tour.o", "-dlink");
    compile(sources + "tour.cl", "-O3");
    compile(sources + "matrices.cu", "-O3 -c -arch=sm_80");
    compile(sources + "tour.ptx", "-O3");
    compile(sources + "run-time.cu", "-c");
    compile("-lnvrtc", "run-time.o -o " + COMPILING_PROGRAM);
    if (Main.run(List.of("-fsyntax-only", sources + "mistakes.cu")) == 0) {
      throw new IllegalStateException("the mistakes went unnoticed");
    }
  }

  private static void compile(String source, String flags) {
    List<String> arguments = new ArrayList<>(List.of(flags.split(" ", -1)));
    arguments.add(source);
    if (Main.run(arguments) != 0) throw new IllegalStateException("cannot compile " + arguments);
  }
}
