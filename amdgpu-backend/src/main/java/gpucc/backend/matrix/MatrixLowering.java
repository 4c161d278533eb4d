package gpucc.backend.matrix;

import gpucc.backend.flow.BlockOrder;
import gpucc.backend.flow.Divergence;
import gpucc.backend.flow.Normalizer;
import gpucc.ir.Block;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Value;
import gpucc.ir.analysis.Cfg;
import gpucc.ir.combine.Combiner;
import gpucc.ir.edit.DeadCode;
import gpucc.ir.loop.InvariantMotion;
import gpucc.ir.memory.AccessMerger;
import gpucc.ir.opt.ValueNumbering;
import gpucc.isa.Generation;
import gpucc.isa.Target;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Replaces the products of {@code mma.sync} and {@code wmma} by the target's instructions. */
public final class MatrixLowering {
  private MatrixLowering() {}

  public static void run(Function function, Target target, boolean optimizes) {
    if (calls(function).isEmpty()) return;
    Normalizer.run(function);
    List<Product> products = calls(function).stream().map(Product::of).toList();
    BlockOrder order = new BlockOrder(function);
    Divergence divergence = new Divergence(function, order, target.waveSize());
    List<Block> multiplying = products.stream().map(it -> it.call().block()).toList();
    Attendance attendance = new Attendance(order, divergence, multiplying);
    Places places = new Places(order, divergence, attendance, Set.of());
    Gatherer gatherer = new Gatherer(places, new LaneTables(function, target.waveSize()));
    DotProducts dots = new DotProducts(target, gatherer);
    Map<Instruction, Value> replacements = new LinkedHashMap<>();
    for (Product product : products) dots.multiply(product, replacements);
    gatherer.finish();
    replacements.forEach(Instruction::replaceUsesWith);
    DeadCode.run(function);
    if (optimizes) tidy(function, target);
  }

  private static List<Instruction> calls(Function function) {
    List<Instruction> calls = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Instruction it = block.first(); it != null; it = it.next()) {
        if (it.is(Intrinsic.GPUCC_MATRIX_PRODUCT)) calls.add(it);
      }
    }
    return calls;
  }

  /** The new loads have addresses in common, and some are neighbours. */
  private static void tidy(Function function, Target target) {
    if (Cfg.mayHaveCycle(function)) InvariantMotion.run(function);
    ValueNumbering.run(function);
    AccessMerger.run(function, target.atLeast(Generation.GFX9));
    Combiner.fold(function);
    DeadCode.run(function);
  }
}
