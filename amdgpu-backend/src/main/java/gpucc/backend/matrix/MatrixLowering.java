package gpucc.backend.matrix;

import gpucc.backend.flow.CfgNormalizer;
import gpucc.ir.Block;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.MatrixElement;
import gpucc.ir.Value;
import gpucc.ir.analysis.Cfg;
import gpucc.ir.analysis.Loop;
import gpucc.ir.analysis.Loops;
import gpucc.ir.combine.Combiner;
import gpucc.ir.edit.DeadCode;
import gpucc.ir.edit.Edges;
import gpucc.ir.loop.InvariantMotion;
import gpucc.ir.memory.AccessMerger;
import gpucc.ir.opt.ValueNumbering;
import gpucc.isa.Generation;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Replaces the products of {@code mma.sync} and {@code wmma} by the target's instructions. */
public final class MatrixLowering {
  private static final int MOST_ROUNDS = 24;

  /** Code to be made, at the place of a pair. */
  private record Task(Pair place, Runnable body) {}

  private final Function function;
  private final Target target;
  private final Layout layout;
  private final Set<Value> sharedConditions = new HashSet<>();

  private MatrixLowering(Function function, Target target) {
    this.function = function;
    this.target = target;
    layout = Layout.of(target);
  }

  public static void run(Function function, Target target, boolean optimizes) {
    if (!calls(function, Intrinsic.GPUCC_MATRIX_PRODUCT).isEmpty()) {
      new MatrixLowering(function, target).lower();
      if (optimizes) tidy(function, target);
    }
    calls(function, Intrinsic.GPUCC_WHOLE_WARP).forEach(Instruction::erase);
  }

  private static List<Instruction> calls(Function function, Intrinsic intrinsic) {
    List<Instruction> calls = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction it = block.first(); it != null; it = it.next()) {
        if (it.is(intrinsic)) calls.add(it);
      }
    }
    return calls;
  }

  private void lower() {
    List<Product> products = new ArrayList<>();
    for (Instruction call : calls(function, Intrinsic.GPUCC_MATRIX_PRODUCT)) {
      products.add(Product.of(call));
    }
    boolean usesUnit =
        products.stream().anyMatch(it -> hasUnitFor(it.element()))
            && (!layout.spansWarps() || canUnderstudy());
    CfgNormalizer.run(function);
    if (usesUnit && layout.spansWarps()) shareBranches();
    separateExits();
    Reach reach = new Reach(attendance(), layout.spansWarps());
    products.sort(Comparator.comparingInt(it -> it.call().id()));
    List<Product> onUnit = new ArrayList<>();
    List<Product> others = new ArrayList<>();
    for (Product it : products) {
      boolean fits = usesUnit && hasUnitFor(it.element()) && reach.attends(it.call().block());
      (fits ? onUnit : others).add(it);
    }
    multiply(onUnit, others, reach);
    if (!onUnit.isEmpty() && layout.spansWarps()) {
      Understudies.addAtStart(function, !sharedConditions.isEmpty());
    }
    DeadCode.run(function);
  }

  private boolean hasUnitFor(MatrixElement element) {
    return MatrixUnit.opcodeFor(element, target) != null;
  }

  /** Outside a kernel nothing is known of the other warp. */
  private boolean canUnderstudy() {
    return function.isKernel()
        && function.attributes().string(Function.CUDA_WARPS) != null
        && Understudies.canRun(function.blocks(), false);
  }

  private Attendance attendance() {
    return new Attendance(function, target.waveSize(), sharedConditions);
  }

  private void shareBranches() {
    List<Instruction> crossLane = new ArrayList<>(Understudies.instructionsOf(function.blocks()));
    crossLane.removeIf(it -> !it.isConvergent() || it.hasSideEffects());
    Attendance attendance = attendance();
    for (int round = 0; round < MOST_ROUNDS; round++) {
      if (!Skips.run(function, attendance)
          && !sharedConditions.addAll(SharedBranches.run(attendance))) {
        break;
      }
      attendance = attendance();
    }
    // In a warp that also has real lanes, an understudy would read other values than its model.
    Reach reach = new Reach(attendance, true);
    if (crossLane.stream().allMatch(it -> it.isErased() || reach.attends(it.block()))) return;
    sharedConditions.forEach(SharedBranches::keepWarpsUnmixed);
    sharedConditions.clear();
  }

  /** Gives sums a place to change their layout after their loop. */
  private void separateExits() {
    Loops loops = Loops.of(function);
    List<List<Block>> exits = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Block next : block.successors()) {
        Loop loop = loops.loopOf(block);
        if (loop != null && !loop.contains(next) && next.hasPhis()) {
          exits.add(List.of(block, next));
        }
      }
    }
    for (List<Block> exit : exits) Edges.funnel(List.of(exit.getFirst()), exit.getLast(), "exit");
  }

  private void multiply(List<Product> onUnit, List<Product> others, Reach reach) {
    Groups groups = new Groups();
    List<Square> squares = Square.of(onUnit, groups);
    Web web = new Web(squares, layout, reach, groups, new LaneTables(function, target.waveSize()));
    Places places = new Places(reach.attendance(), groups);
    LaneTables tables = new LaneTables(function, target.waveSize());
    Gatherer gatherer = new Gatherer(places, tables, reach, web);
    MatrixUnit unit = new MatrixUnit(target, layout, places, gatherer);
    List<Task> tasks = new ArrayList<>();
    for (Square it : squares) tasks.add(new Task(it.left().result(0), () -> unit.multiply(it)));
    for (Pair it : web.grown()) tasks.add(new Task(it, () -> gatherer.recomputeInWeb(it)));
    tasks.sort(Comparator.comparingInt(task -> places.rank(task.place.upper())));
    tasks.forEach(task -> task.body.run());
    gatherer.finish();

    Gatherer inWarp = new Gatherer(places, tables, new Reach(reach.attendance(), false), null);
    DotProducts dots = new DotProducts(target, inWarp);
    Map<Instruction, Value> replacements = new LinkedHashMap<>();
    for (Product product : others) dots.multiply(product, replacements);
    inWarp.finish();
    replacements.forEach(Instruction::replaceUsesWith);
    new WaysBack(layout, reach).replace(function, gatherer.registers());
  }

  /** The new loads have addresses in common, and some are neighbours. */
  private static void tidy(Function function, Target target) {
    if (Cfg.mayHaveCycle(function)) InvariantMotion.run(function);
    ValueNumbering.run(function);
    AccessMerger.run(function, target.atLeast(Generation.GFX9));
    Combiner.run(function);
    DeadCode.run(function);
  }
}
