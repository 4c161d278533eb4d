package gpucc.ir.opt;

import static gpucc.ir.pass.Pass.onFunctions;
import static gpucc.ir.pass.Pass.onModule;

import gpucc.ir.Function;
import gpucc.ir.Module;
import gpucc.ir.analysis.Cfg;
import gpucc.ir.combine.BitNetworks;
import gpucc.ir.combine.Combiner;
import gpucc.ir.edit.DeadCode;
import gpucc.ir.loop.InvariantMotion;
import gpucc.ir.loop.LoadPipelining;
import gpucc.ir.loop.Reassociation;
import gpucc.ir.loop.Rotation;
import gpucc.ir.loop.StrengthReduction;
import gpucc.ir.loop.Unroller;
import gpucc.ir.lower.BulkMemory;
import gpucc.ir.lower.ConstantDivision;
import gpucc.ir.lower.Hints;
import gpucc.ir.lower.IntegerLegalizer;
import gpucc.ir.lower.Misalignments;
import gpucc.ir.lower.Scalarizer;
import gpucc.ir.lower.Switches;
import gpucc.ir.memory.AccessMerger;
import gpucc.ir.memory.AddressReuse;
import gpucc.ir.memory.AddressSpaces;
import gpucc.ir.memory.DeadStores;
import gpucc.ir.memory.LoadHoisting;
import gpucc.ir.memory.LoadMarks;
import gpucc.ir.memory.LoadOverlap;
import gpucc.ir.memory.ScalarReplacement;
import gpucc.ir.memory.SmallArrays;
import gpucc.ir.memory.TailMerging;
import gpucc.ir.pack.WordPhis;
import gpucc.ir.pass.Pass;
import gpucc.ir.pass.PassRunner;
import java.util.List;
import java.util.function.Consumer;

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

  private final Options options;
  private final Repeated combine = new Repeated(Combiner::run);
  private final Repeated simplifyCfg = new Repeated(CfgSimplifier::run);
  private final Repeated replaceScalars = new Repeated(ScalarReplacement::run);
  private final Repeated numberValues = new Repeated(ValueNumbering::run);
  private final Repeated convertIfs = new Repeated(IfConversion::run);
  private final Repeated inferSpaces = new Repeated(Optimizer::inferAddressSpaces);

  private Optimizer(Options options) {
    this.options = options;
  }

  /** Optimises and legalises; returns false if {@code --stop-after} ended the pipeline. */
  public static boolean run(Module module, Options options, PassRunner runner) {
    return runner.run(passes(options), module);
  }

  /** The passes for one module. */
  public static List<Pass> passes(Options options) {
    Optimizer optimizer = new Optimizer(options);
    return options.level() == 0 ? optimizer.required() : optimizer.optimizing();
  }

  private List<Pass> required() {
    return List.of(
        onModule("dead-globals", DeadGlobals::run),
        onFunctions("prepare", this::prepare),
        // Builtins that need constant arguments get them through forced inlining and folding.
        onModule("inline", module -> Inliner.run(module, true, this::tidy)),
        onFunctions("simplify", this::tidy),
        onModule("dead-globals", DeadGlobals::run),
        onFunctions("lower-bulk-memory", BulkMemory::run),
        // Splitting locals can make integers of odd widths, so it comes before legalising.
        onFunctions("simplify", this::tidy),
        onFunctions("legalize", Optimizer::legalize),
        onFunctions("fold", Combiner::fold),
        onFunctions("mark-loads", LoadMarks::run),
        onFunctions("finish", this::finish));
  }

  private List<Pass> optimizing() {
    return List.of(
        onModule("dead-globals", DeadGlobals::run),
        onFunctions("prepare", this::prepare),
        onModule("inline", module -> Inliner.run(module, false, this::simplify)),
        onFunctions("simplify", this::compact),
        onModule("dead-globals", DeadGlobals::run),
        onModule("align-lds", AccessMerger::alignSharedArrays),
        onFunctions("address-spaces", inferSpaces),
        onFunctions("gvn", numberValues),
        onFunctions("if-convert", convertIfs),
        onLoops("rotate", this::rotate),
        onLoops("licm", InvariantMotion::run),
        onLoops("unroll", this::unrollFully),
        // Only now is it clear which copies and which indexed arrays could not be avoided.
        onFunctions("lower-bulk-memory", BulkMemory::run),
        onFunctions("small-arrays", SmallArrays::run),
        onFunctions("simplify", this::simplify),
        onFunctions("address-spaces", inferSpaces),
        onFunctions("hoist-loads", LoadHoisting::run),
        onFunctions("gvn", numberValues),
        onLoops("licm", InvariantMotion::run),
        onFunctions("if-convert", convertIfs),
        onFunctions("dead-stores", DeadStores::run),
        onModule("bit-networks", BitNetworks::run),
        onLoops("partial-unroll", this::unrollPartly),
        onFunctions("legalize", Optimizer::legalize),
        onFunctions("combine", combine),
        // Merging comes first, so that only the addresses that remain are rewritten.
        onFunctions(
            "merge-accesses", function -> AccessMerger.run(function, options.unalignedAccess())),
        onFunctions("word-phis", WordPhis::run),
        onLoops("strength-reduce", StrengthReduction::run),
        onFunctions("reuse-addresses", AddressReuse::run),
        onFunctions("combine", combine),
        onLoops("reassociate", Reassociation::run),
        onLoops("licm", InvariantMotion::run),
        onLoops("pipeline-loads", this::pipelineLoads),
        onFunctions("gvn", numberValues),
        onFunctions("sink", Sinking::run),
        onFunctions("merge-tails", this::mergeTails),
        onFunctions("overlap-loads", LoadOverlap::run),
        onFunctions("mark-loads", LoadMarks::run),
        onFunctions("finish", this::finish));
  }

  private static Pass onLoops(String name, Consumer<Function> body) {
    return onFunctions(
        name,
        function -> {
          if (Cfg.mayHaveCycle(function)) body.accept(function);
        });
  }

  /** Brings a function into the smaller language that all later passes assume. */
  private void prepare(Function function) {
    Hints.dropUnused(function, options.waveSize());
    Switches.run(function);
    Scalarizer.run(function);
  }

  private void tidy(Function function) {
    simplifyCfg.accept(function);
    replaceScalars.accept(function);
    Combiner.fold(function);
    simplifyCfg.accept(function);
  }

  /** Inlining and unrolling leave the ids sparse, and side tables are as long as the highest. */
  private void compact(Function function) {
    simplify(function);
    function.renumber();
  }

  private void simplify(Function function) {
    simplifyCfg.accept(function);
    replaceScalars.accept(function);
    combine.accept(function);
    simplifyCfg.accept(function);
    // Folded indices and branches may have freed more variables.
    replaceScalars.accept(function);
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

  private void rotate(Function function) {
    Rotation.run(function);
    simplify(function);
  }

  private void unrollFully(Function function) {
    for (int depth = 0; depth < DEEPEST_UNROLLING && Unroller.unrollFully(function); depth++) {
      compact(function);
      numberValues.accept(function);
      convertIfs.accept(function);
    }
  }

  private void unrollPartly(Function function) {
    if (options.level() < 2 || !Unroller.unrollPartly(function)) return;
    simplify(function);
    numberValues.accept(function);
  }

  private void pipelineLoads(Function function) {
    if (options.level() < 2 || !LoadPipelining.run(function)) return;
    convertIfs.accept(function);
    combine.accept(function);
  }

  private void mergeTails(Function function) {
    if (TailMerging.run(function)) convertIfs.accept(function);
  }

  private static void legalize(Function function) {
    Hints.dropRemaining(function);
    Scalarizer.run(function);
    IntegerLegalizer.run(function);
    ConstantDivision.run(function);
    Misalignments.run(function);
  }

  private void finish(Function function) {
    simplifyCfg.accept(function);
    Switches.run(function);
    DeadCode.run(function);
    function.renumber();
  }
}
