package gpucc.ir.memory;

import gpucc.ir.AddressSpace;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Value;
import gpucc.ir.analysis.Cfg;
import gpucc.ir.analysis.Costs;
import gpucc.ir.analysis.Uniformity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lets a row of guarded loads, {@code if (i < n) sum += a[i]} after unrolling, be in flight
 * together. Each would be waited for inside its own branch; here all that uses them moves to after
 * the last.
 */
public final class LoadOverlap {
  private static final int MOST_IN_FLIGHT = 8;
  private static final int MOST_WORK = 6;
  private static final int MOST_SELECTS = 2;

  /** {@code if (c) arm;} between two blocks. */
  private record Guard(Block head, Block arm, Block join) {}

  private final Uniformity uniformity;

  /** The loads of the current row, and all that depends on them. */
  private final Set<Value> late = new HashSet<>();

  private LoadOverlap(Function function) {
    uniformity = new Uniformity(function);
  }

  public static void run(Function function) {
    LoadOverlap pass = null;
    Set<Block> done = new HashSet<>();
    for (Block block : Cfg.reversePostOrder(function)) {
      Guard first = guardAt(block);
      if (first == null || done.contains(block) || guardAt(first.join()) == null) continue;
      if (pass == null) pass = new LoadOverlap(function);
      List<Guard> row = pass.row(first);
      if (row.size() < 2) continue;
      for (Guard guard : row) done.add(guard.head());
      pass.postpone(row);
    }
  }

  private static @Nullable Guard guardAt(Block head) {
    List<Block> targets = head.successors();
    for (int side = 0; side < 2 && targets.size() == 2; side++) {
      Block arm = targets.get(side);
      Block join = targets.get(1 - side);
      if (arm.predecessors().size() == 1
          && !arm.hasPhis()
          && arm.successors().equals(List.of(join))
          && join.predecessors().size() == 2) {
        return new Guard(head, arm, join);
      }
    }
    return null;
  }

  private List<Guard> row(Guard first) {
    late.clear();
    List<Guard> row = new ArrayList<>();
    for (Guard guard = first;
        guard != null && row.size() < MOST_IN_FLIGHT;
        guard = guardAt(guard.join())) {
      if (!row.isEmpty() && follow(guard.head(), false) < 0) break;
      int before = late.size();
      int work =
          uniformity.varies(guard.head().terminator().operand(0)) ? follow(guard.arm(), true) : -1;
      if (work < 0 || work > MOST_WORK || late.size() == before) break;
      int selects = 0;
      for (Instruction phi : guard.join().phis()) {
        if (usesLate(phi)) late.add(phi);
        if (needsSelect(phi, guard)) selects++;
      }
      if (selects > MOST_SELECTS) break;
      row.add(guard);
    }
    return row;
  }

  /**
   * Marks what a block adds to the late values, and gives its cost, or -1 if some of it cannot
   * wait.
   */
  private int follow(Block block, boolean isArm) {
    int work = 0;
    for (Instruction i = block.firstNonPhi(); i != null; i = i.next()) {
      if (usesLate(i)) {
        if (!i.isPure()) return -1;
        late.add(i);
        work += Costs.of(i);
      } else if (isArm
          && i.is(Op.LOAD)
          && i.isSimpleAccess()
          && i.pointer().type().addressSpace() == AddressSpace.GLOBAL) {
        // The load would have to leave the arm through a phi, which takes no vectors.
        if (i.type().isVector()) return -1;
        late.add(i);
      } else if (i.synchronizes()) {
        return -1;
      }
    }
    return work;
  }

  private boolean usesLate(Instruction i) {
    for (int n = 0; n < i.operandCount(); n++) {
      if (late.contains(i.operand(n))) return true;
    }
    return false;
  }

  /** A phi that only receives the load itself makes nobody wait. */
  private boolean needsSelect(Instruction phi, Guard guard) {
    boolean direct =
        phi.incomingValue(guard.arm()) instanceof Instruction load
            && load.is(Op.LOAD)
            && load.block() == guard.arm();
    return usesLate(phi) && !(direct && !late.contains(phi.incomingValue(guard.head())));
  }

  private void postpone(List<Guard> row) {
    Instruction resume = row.getLast().join().firstNonPhi();
    Builder builder = Builder.before(resume);
    for (Guard guard : row) {
      Map<Value, Value> exported = new HashMap<>();
      List<Instruction> phis = new ArrayList<>(guard.join().phis());
      phis.removeIf(phi -> !needsSelect(phi, guard));
      for (Block block :
          guard == row.getFirst() ? List.of(guard.arm()) : List.of(guard.head(), guard.arm())) {
        for (Instruction i : block) {
          if (!i.isPure() || !late.contains(i)) continue;
          i.moveBefore(resume);
          for (int n = 0; n < i.operandCount(); n++) {
            i.setOperand(n, export(i.operand(n), guard, exported));
          }
        }
      }
      Instruction branch = guard.head().terminator();
      for (Instruction phi : phis) {
        Value inside = export(phi.incomingValue(guard.arm()), guard, exported);
        Value outside = phi.incomingValue(guard.head());
        boolean onTrue = branch.successor(0) == guard.arm();
        Value chosen =
            builder.select(branch.operand(0), onTrue ? inside : outside, onTrue ? outside : inside);
        late.add(chosen);
        phi.replaceWith(chosen);
      }
    }
  }

  /** A value of the arm as it can be used after it. */
  private static Value export(Value value, Guard guard, Map<Value, Value> exported) {
    if (!(value instanceof Instruction i) || i.block() != guard.arm()) return value;
    Value known = exported.get(value);
    if (known != null) return known;
    Instruction phi = Builder.phi(guard.join(), value.type());
    phi.addIncoming(value, guard.arm());
    phi.addIncoming(Constant.undef(value.type()), guard.head());
    exported.put(value, phi);
    return phi;
  }
}
