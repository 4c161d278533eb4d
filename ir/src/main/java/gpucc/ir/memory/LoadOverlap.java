package gpucc.ir.memory;

import gpucc.ir.AddressSpace;
import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Value;
import gpucc.ir.analysis.AliasAnalysis;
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
 * the last. A store of what was loaded, as when a tile is copied, gets its guard again there.
 */
public final class LoadOverlap {
  private static final int MOST_IN_FLIGHT = 8;
  private static final int MOST_BYTES_IN_FLIGHT = 64;
  private static final int MOST_WORK = 6;
  private static final int MOST_SELECTS = 2;

  /** {@code if (c) arm;} between two blocks. */
  private record Guard(Block head, Block arm, Block join) {}

  private final Uniformity uniformity;

  /** The loads of the current row, and all that depends on them. */
  private final Set<Value> late = new HashSet<>();

  private final AliasAnalysis aliases;
  private final List<Instruction> lateStores = new ArrayList<>();
  private long bytesInFlight;

  private LoadOverlap(Function function) {
    aliases = new AliasAnalysis(function);
    uniformity = new Uniformity(function);
  }

  public static void run(Function function) {
    LoadOverlap pass = null;
    Set<Block> done = new HashSet<>();
    for (Block start : Cfg.reversePostOrder(function)) {
      Guard first = done.contains(start) ? null : guardAt(start);
      while (first != null && guardAt(first.join()) != null) {
        if (pass == null) pass = new LoadOverlap(function);
        List<Guard> row = pass.row(first);
        if (row.size() < 2) break;
        for (Guard guard : row) done.add(guard.head());
        done.add(row.getLast().join());
        first = guardAt(pass.postpone(row));
      }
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
    lateStores.clear();
    bytesInFlight = 0;
    List<Guard> row = new ArrayList<>();
    for (Guard guard = first;
        guard != null && row.size() < MOST_IN_FLIGHT;
        guard = guardAt(guard.join())) {
      if (!row.isEmpty() && follow(guard.head(), false) < 0) break;
      int before = late.size();
      int work =
          uniformity.varies(guard.head().terminator().operand(0)) ? follow(guard.arm(), true) : -1;
      if (work < 0 || work > MOST_WORK || late.size() == before) break;
      if (bytesInFlight > MOST_BYTES_IN_FLIGHT) break;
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
      if (usesLate(i) && isArm && i.is(Op.STORE) && i.isSimpleAccess()) {
        late.add(i);
        lateStores.add(i);
      } else if (usesLate(i)) {
        if (!i.isPure()) return -1;
        late.add(i);
        work += Costs.of(i);
      } else if (mustFollowLateStore(i)) {
        return -1;
      } else if (isArm
          && i.is(Op.LOAD)
          && i.isSimpleAccess()
          && i.pointer().type().addressSpace() == AddressSpace.GLOBAL) {
        // Taking smaller lanes apart for their phis would wait for the load.
        if (i.type().isVector() && i.type().scalar().bits() < 32) return -1;
        late.add(i);
        bytesInFlight += i.type().storeSize();
      } else if (i.synchronizes()) {
        return -1;
      }
    }
    return work;
  }

  private boolean mustFollowLateStore(Instruction i) {
    for (Instruction store : lateStores) {
      if (aliases.mayTouch(i, store)) return true;
    }
    return false;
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

  /** Returns the block in which the code after the row goes on. */
  private Block postpone(List<Guard> row) {
    Instruction resume = row.getLast().join().firstNonPhi();
    for (Guard guard : row) {
      Builder builder = Builder.before(resume);
      Map<Value, Value> exported = new HashMap<>();
      List<Instruction> phis = new ArrayList<>(guard.join().phis());
      phis.removeIf(phi -> !needsSelect(phi, guard));
      for (Block block :
          guard == row.getFirst() ? List.of(guard.arm()) : List.of(guard.head(), guard.arm())) {
        for (Instruction i : block) {
          if (!i.isPure() || !late.contains(i)) continue;
          move(i, resume, guard, exported);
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
      postponeStores(guard, resume, exported);
    }
    return resume.block();
  }

  private void postponeStores(Guard guard, Instruction resume, Map<Value, Value> exported) {
    List<Instruction> stores = new ArrayList<>(lateStores);
    stores.removeIf(store -> store.block() != guard.arm());
    if (stores.isEmpty()) return;
    Block head = resume.block();
    Block rest = head.splitAt(resume, "stored");
    Block arm = head.function().addBlock("store");
    Instruction branch = guard.head().terminator();
    boolean onTrue = branch.successor(0) == guard.arm();
    Builder builder = new Builder();
    builder.positionAtEnd(head);
    builder.branch(branch.operand(0), onTrue ? arm : rest, onTrue ? rest : arm);
    builder.positionAtEnd(arm);
    Instruction end = builder.branch(rest);
    for (Instruction store : stores) move(store, end, guard, exported);
  }

  /** An address is computed again at its new place, where it can be part of the access. */
  private static void move(
      Instruction i, Instruction before, Guard guard, Map<Value, Value> exported) {
    i.moveBefore(before);
    for (int n = 0; n < i.operandCount(); n++) {
      if (i.operand(n) instanceof Instruction address
          && address.is(Op.PTRADD)
          && address.block() == guard.arm()) {
        Instruction again =
            new Instruction(
                Op.PTRADD, address.type(), address.flags(), null, address.operandArray());
        move(again, i, guard, exported);
        i.setOperand(n, again);
      } else {
        i.setOperand(n, export(i.operand(n), guard, exported));
      }
    }
  }

  /** A value of the arm as it can be used after it. */
  private static Value export(Value value, Guard guard, Map<Value, Value> exported) {
    if (!(value instanceof Instruction i) || i.block() != guard.arm()) return value;
    Value known = exported.get(value);
    if (known != null) return known;
    Value outside;
    if (value.type().isVector()) {
      List<Value> lanes = new ArrayList<>();
      for (int lane = 0; lane < value.type().memberCount(); lane++) {
        Builder inArm = Builder.before(guard.arm().terminator());
        lanes.add(throughPhi(inArm.extractElement(value, lane), guard));
      }
      outside = Builder.before(guard.join().firstNonPhi()).vector(lanes);
    } else {
      outside = throughPhi(value, guard);
    }
    exported.put(value, outside);
    return outside;
  }

  private static Value throughPhi(Value value, Guard guard) {
    Instruction phi = Builder.phi(guard.join(), value.type());
    phi.addIncoming(value, guard.arm());
    phi.addIncoming(Constant.undef(value.type()), guard.head());
    return phi;
  }
}
