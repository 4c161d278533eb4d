package gpucc.ir.opt;

import static gpucc.ir.pass.Pass.onFunctions;
import static gpucc.ir.pass.Pass.onModule;

import gpucc.ir.Function;
import gpucc.ir.Module;
import gpucc.ir.combine.Combiner;
import gpucc.ir.edit.DeadCode;
import gpucc.ir.loop.InvariantMotion;
import gpucc.ir.loop.Rotation;
import gpucc.ir.loop.StrengthReduction;
import gpucc.ir.loop.Unroller;
import gpucc.ir.lower.BulkMemory;
import gpucc.ir.lower.ConstantDivision;
import gpucc.ir.lower.Hints;
import gpucc.ir.lower.IntegerLegalizer;
import gpucc.ir.lower.Scalarizer;

import gpucc.ir.lower.Switches;
import gpucc.ir.memory.AccessMerger;
import gpucc.ir.memory.AddressReuse;
import gpucc.ir.memory.AddressSpaces;
import gpucc.ir.memory.DeadStores;
import gpucc.ir.memory.LoadMarks;
import gpucc.ir.memory.ScalarReplacement;
import gpucc.ir.memory.SmallArrays;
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

  private static final int DEEPEST_UNROLLING = 8;

  private Optimizer() {}

  /** Optimises and legalises; returns false if {@code --stop-after} ended the pipeline. */
  public static boolean run(Module module, Options options, PassRunner runner) {
    return runner.run(passes(options), module);
  }

  public static List<Pass> passes(Options options) {
    return options.level() == 0 ? required(options) : optimizing(options);
  }

  private static List<Pass> required(Options options) {
    return List.of(
        onModule("dead-globals", DeadGlobals::run),
        onFunctions("prepare", function -> prepare(function, options)),
        // Builtins that need constant arguments get them through forced inlining and folding.
        onModule("inline", module -> Inliner.run(module, true, Optimizer::tidy)),
        onModule("dead-globals", DeadGlobals::run),
        onFunctions("lower-bulk-memory", BulkMemory::run),
        onFunctions("legalize", Optimizer::legalize),
        onFunctions("fold", Optimizer::tidy),
        onFunctions("mark-loads", LoadMarks::run),
        onFunctions("finish", Optimizer::finish));
  }

  private static List<Pass> optimizing(Options options) {
    return List.of(
        onModule("dead-globals", DeadGlobals::run),
        onFunctions("prepare", function -> prepare(function, options)),
        onModule("inline", module -> Inliner.run(module, false, Optimizer::simplify)),
        onModule("dead-globals", DeadGlobals::run),
        onModule("align-lds", AccessMerger::alignSharedArrays),
        onFunctions("address-spaces", Optimizer::inferAddressSpaces),
        onFunctions("gvn", ValueNumbering::run),
        onFunctions("if-convert", IfConversion::run),
        onFunctions("rotate", Optimizer::rotate),
        onFunctions("licm", InvariantMotion::run),
        onFunctions("unroll", Optimizer::unrollFully),
        // Only now is it clear which copies and which indexed arrays could not be avoided.
        onFunctions("lower-bulk-memory", BulkMemory::run),
        onFunctions("small-arrays", Optimizer::promoteSmallArrays),
        onFunctions("address-spaces", Optimizer::inferAddressSpaces),
        onFunctions("gvn", ValueNumbering::run),
        onFunctions("licm", InvariantMotion::run),
        onFunctions("simplify", Optimizer::simplify),
        onFunctions("if-convert", IfConversion::run),
        onFunctions("dead-stores", DeadStores::run),
        onFunctions("partial-unroll", function -> unrollPartly(function, options)),
        onFunctions("legalize", Optimizer::legalize),
        onFunctions("combine", Combiner::run),
        // Merging comes first, so that only the addresses that remain are rewritten.
        onFunctions("merge-accesses", AccessMerger::run),
        onFunctions("strength-reduce", StrengthReduction::run),
        onFunctions("reuse-addresses", AddressReuse::run),
        onFunctions("combine", Combiner::run),
        onFunctions("licm", InvariantMotion::run),
        onFunctions("gvn", ValueNumbering::run),
        onFunctions("sink", Sinking::run),
        onFunctions("mark-loads", LoadMarks::run),
        onFunctions("finish", Optimizer::finish));
  }

  /** Brings a function into the smaller language that all later passes assume. */
  private static void prepare(Function function, Options options) {
    Hints.dropUnused(function, options.waveSize());
    Switches.run(function);
    Scalarizer.run(function);
  }

  private static void tidy(Function function) {
    CfgSimplifier.run(function);
    ScalarReplacement.run(function);
    Combiner.fold(function);
    CfgSimplifier.run(function);
  }

  private static void simplify(Function function) {
    CfgSimplifier.run(function);
    ScalarReplacement.run(function);
    Combiner.run(function);
    CfgSimplifier.run(function);
  }

  /**
   * A pointer is global if it is loaded from memory that is known, by its space, to be unwritten.
   */
  private static void inferAddressSpaces(Function function) {
    AddressSpaces.run(function);
    LoadMarks.markInvariant(function);
    for (int depth = 0; depth < 2 && AddressSpaces.hasFlatAccess(function); depth++) {
      LoadMarks.run(function);
      AddressSpaces.run(function);
    }
  }

  private static void rotate(Function function) {
    Combiner.run(function);
    Rotation.run(function);
    simplify(function);
  }

  private static void unrollFully(Function function) {
    for (int depth = 0; depth < DEEPEST_UNROLLING && Unroller.unrollFully(function); depth++) {
      simplify(function);
      ScalarReplacement.run(function);
      ValueNumbering.run(function);
      Combiner.run(function);
      IfConversion.run(function);
    }
  }

  private static void promoteSmallArrays(Function function) {
    SmallArrays.run(function);
    ScalarReplacement.run(function);
  }

  private static void unrollPartly(Function function, Options options) {
    if (options.level() < 2 || !Unroller.unrollPartly(function)) return;
    simplify(function);
    ValueNumbering.run(function);
  }

  private static void legalize(Function function) {
    Hints.dropRemaining(function);
    Scalarizer.run(function);
    IntegerLegalizer.run(function);
    ConstantDivision.run(function);
  }

  private static void finish(Function function) {
    CfgSimplifier.run(function);
    Switches.run(function);
    
    DeadCode.run(function);
    function.renumber();
  }
}
