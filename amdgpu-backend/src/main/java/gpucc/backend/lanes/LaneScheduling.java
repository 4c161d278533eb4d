package gpucc.backend.lanes;

import gpucc.backend.flow.CfgNormalizer;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Location;
import gpucc.ir.Module;
import gpucc.ir.Op;
import gpucc.ir.Value;
import gpucc.ir.analysis.Costs;
import gpucc.ir.edit.DeadCode;
import gpucc.ir.edit.Inlining;
import gpucc.ir.edit.Variables;
import gpucc.ir.lower.BulkMemory;
import gpucc.ir.opt.DeadGlobals;
import gpucc.ir.pass.PassFailure;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the promise of independent thread scheduling on a wave that has one program counter: masked
 * operations and barriers wait for the threads that they name, and no waiting lane blocks another.
 *
 * <p>Most kernels are left as they are, since {@link Convergence} finds no hazard in them. In the
 * others, inlining and {@link StaticJoins} remove what hazards they can, and each {@link Region}
 * around those that remain gets a {@link Scheduler}. Then the masks have served, and are dropped.
 */
public final class LaneScheduling {
  private static final String CAUSE = "gpucc-lane-scheduler";
  private static final int LARGEST_INLINED_KERNEL = 40_000;
  private static final int ROUNDS_OF_JOINS = 8;
  private static final int EXACT_ROUNDS = 3;

  private final Module module;
  private final Function kernel;
  private final Summaries summaries;

  private LaneScheduling(Module module, Function kernel, Summaries summaries) {
    this.module = module;
    this.kernel = kernel;
    this.summaries = summaries;
  }

  public static void run(Module module, Target target) {
    Summaries summaries = new Summaries(module, target);
    List<Function> functions = module.definedFunctions();
    Set<Function> changed = new HashSet<>();
    for (Function function : functions) {
      if (!function.isKernel()) continue;
      PassFailure.guard(
          function,
          kernel -> {
            if (new LaneScheduling(module, kernel, summaries).run()) changed.add(kernel);
          });
    }
    for (Function function : functions) dropMasks(function);
    if (!changed.isEmpty()) DeadGlobals.run(module);
  }

  /** What a kernel has got, and for which source line. Null if it runs in lockstep as it is. */
  public static @Nullable String cause(Function kernel) {
    return kernel.attributes().string(CAUSE);
  }

  private boolean run() {
    Summary summary = summaries.glance(kernel);
    if (summary.has(Summary.EXITS)) returnAtExits();
    if (!Summaries.mayWait(kernel, summary)) return false;
    Convergence convergence = new Convergence(kernel, summaries);
    if (convergence.hazards().isEmpty()) {
      EndingFirst.run(convergence, summaries);
      return false;
    }
    inlineCallsThatYield();
    returnAtExits();
    convergence = new Convergence(kernel, summaries);
    for (int round = 0; round < ROUNDS_OF_JOINS && StaticJoins.run(convergence); round++) {
      convergence = new Convergence(kernel, summaries);
    }
    EndingFirst.run(convergence, summaries);
    if (!convergence.hazards().isEmpty()) {
      // A program that names its masks may ask for the active lanes while it holds a lock.
      boolean rollCallsWait = !convergence.wave.isCuda() && !summary.has(Summary.MASKS);
      schedule(
          convergence, new YieldPoints.Rules(rollCallsWait, summaries.yieldsInRecursion(kernel)));
    }
    BulkMemory.run(kernel);
    return true;
  }

  /** In the kernel more is known to be uniform, and what is not can be checked in place. */
  private void inlineCallsThatYield() {
    int size = Costs.of(kernel.blocks());
    for (boolean changed = true; changed; ) {
      changed = false;
      for (Instruction call : instructionsFromTheEnd()) {
        Function callee = call.calledFunction();
        if (callee == null || !summaries.ofCall(call).yields()) continue;
        if (summaries.isRecursive(callee) || callee.signature().variadic()) continue;
        if (!callee.accepts(call) || size > LARGEST_INLINED_KERNEL) continue;
        size += Costs.of(callee.blocks());
        Inlining.inline(call, callee);
        changed = true;
      }
    }
  }

  private void returnAtExits() {
    for (Instruction it : instructionsFromTheEnd()) {
      if (!it.is(Intrinsic.GPUCC_EXIT)) continue;
      Block block = it.block();
      block.splitAt(it, "exited");
      Builder.atEnd(block).ret();
    }
  }

  /** It may be enough to know that no warp, or no wave, lies across two rows of a block. */
  private void schedule(Convergence found, YieldPoints.Rules rules) {
    Location cause = causeOf(Region.around(found).getFirst(), found);
    String place = cause.file() + ":" + cause.line();
    for (int lanes = found.wave.warpSize(); lanes <= found.wave.size(); lanes *= 2) {
      Parting.Given rows = new Parting.Given(Set.of(), lanes);
      if (!new Convergence(kernel, summaries, rows).hazards().isEmpty()) continue;
      UnevenRows.addVersion(
          module,
          kernel,
          lanes,
          version -> new LaneScheduling(module, version, summaries).addSchedulers(rules));
      kernel.setAttributes(
          kernel.attributes().with(CAUSE, "a version for uneven rows for " + place));
      return;
    }
    addSchedulers(rules);
    kernel.setAttributes(kernel.attributes().with(CAUSE, "lane scheduler for " + place));
  }

  private void addSchedulers(YieldPoints.Rules rules) {
    CfgNormalizer.run(kernel);
    separateBoundaries();
    Convergence convergence = findRegions();
    List<Region> regions = Region.around(convergence);
    List<Block> blocks = convergence.order.blocks();
    Variables variables = new Variables(kernel);
    // From the end, since a region replaces the values that later ones use.
    for (Region region : regions.reversed()) {
      YieldPoints code =
          new YieldPoints(convergence, region.start() + 1, region.end(), summaries, rules);
      Block end = region.end() < blocks.size() ? blocks.get(region.end()) : kernel.addBlock("end");
      if (end.isEmpty()) Builder.atEnd(end).ret();
      new Scheduler(kernel, summaries, variables, rules)
          .build(blocks.get(region.start()), code, end);
    }
    variables.promote();
    DeadCode.run(kernel);
  }

  /**
   * Regions are made of whole blocks. They end best at a barrier, and may start at a call or at a
   * mask that varies.
   */
  private void separateBoundaries() {
    for (Instruction it : instructionsFromTheEnd()) {
      boolean isLast = it.op().isTerminator() && it.successors().isEmpty();
      boolean yields = it.is(Op.CALL) && summaries.ofCall(it).yields();
      boolean isInEntry =
          it.laneMask() != null
              && !(it.laneMask() instanceof Constant)
              && it.block() == kernel.entry();
      if (!isLast && !yields && !isInEntry && Wait.of(it) != Wait.BARRIER) continue;
      Block block = it.block();
      Builder.atEnd(block).branch(block.splitAt(it, "boundary"));
    }
  }

  /**
   * Lanes run a region's loads at different times, so a later branch on one may part them after
   * all. That can call for more regions; if it keeps doing so, all loads are suspected.
   */
  private Convergence findRegions() {
    Set<Block> skewed = new HashSet<>();
    for (int round = 1; ; round++) {
      Convergence convergence =
          new Convergence(kernel, summaries, new Parting.Given(Set.copyOf(skewed), 1));
      List<Block> blocks = convergence.order.blocks();
      boolean grew = false;
      for (Region region : Region.around(convergence)) {
        grew |= skewed.addAll(blocks.subList(region.start() + 1, region.end()));
      }
      if (!grew) return convergence;
      if (round == EXACT_ROUNDS) skewed.addAll(blocks);
    }
  }

  /** The first place in a region that waits for one of its events. */
  private Location causeOf(Region region, Convergence convergence) {
    for (int id = region.start() + 1; id < region.end(); id++) {
      Instruction poll = convergence.polls.of(id);
      if (poll != null && (region.events() & Events.SIGNAL) != 0) {
        return poll.location().orElse(kernel.location());
      }
      for (Instruction it : convergence.order.blocks().get(id)) {
        boolean inCallee = it.is(Op.CALL) && summaries.ofCall(it).has(Summary.HAZARDS);
        if (inCallee || (convergence.needs(it) & region.events()) != 0) {
          return it.location().orElse(kernel.location());
        }
      }
    }
    return kernel.location();
  }

  /** In this order, splitting blocks moves each instruction once. */
  private List<Instruction> instructionsFromTheEnd() {
    List<Instruction> all = new ArrayList<>();
    for (Block block : kernel.blocks()) block.forEach(all::add);
    return all.reversed();
  }

  /** An exit is left only in the original of a function, which nothing calls any more. */
  private static void dropMasks(Function function) {
    boolean changed = false;
    for (Block block : function.blocks()) {
      for (Instruction it = block.first(); it != null; it = it.next()) {
        if (it.is(Intrinsic.GPUCC_EXIT)) it.setDetail(Intrinsic.TRAP);
        if (it.laneMask() == null) continue;
        Intrinsic plain = Objects.requireNonNull(it.intrinsic().unmasked());
        Value[] operands = Arrays.copyOf(it.operandArray(), it.operandCount() - 1);
        it.replaceWith(Builder.before(it).intrinsic(plain, it.type(), it.flags(), operands));
        changed = true;
      }
    }
    if (changed) DeadCode.run(function);
  }
}
