package gpucc.ir.opt;

import gpucc.ir.Module;
import gpucc.ir.pass.Pass;
import gpucc.ir.pass.PassRunner;
import java.util.List;

/** The pipeline from the front end's module to the form that the backend selects from. */
public final class Optimizer {
  /**
   * What the optimiser knows of the request and of the target.
   *
   * @param level 0 to 3
   * @param waveSize the lanes of a wave, or 0 to leave {@code llvm.amdgcn.wavefrontsize} alone
   * @param unalignedAccess whether global memory takes accesses below their natural alignment
   */
  public record Options(int level, int waveSize, boolean unalignedAccess) {
    public Options(int level) {
      this(level, 0, false);
    }
  }

  private Optimizer() {}

  /** Optimises and legalises; returns false if {@code --stop-after} ended the pipeline. */
  public static boolean run(Module module, Options options, PassRunner runner) {
    return runner.run(passes(options), module);
  }

  public static List<Pass> passes(Options options) {
    return List.of();
  }
}
