package gpucc.ir.combine;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Folder;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Use;
import gpucc.ir.Value;
import gpucc.ir.analysis.KnownBits;
import gpucc.ir.analysis.ValueFacts;
import gpucc.ir.edit.DeadCode;
import gpucc.ir.edit.Edges;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Simplifies instructions in order, and again whenever an operand changes. A rule returns a value
 * that replaces the instruction, and never changes what an existing value means, so known bits stay
 * valid throughout.
 */
public final class Combiner {
  /** Visits for each instruction, after which rules that undo each other would be cut short. */
  private static final int FUEL = 64;

  private final boolean usesRules;
  private final List<Instruction> work = new ArrayList<>();
  private final List<Instruction> created = new ArrayList<>();
  private final BitSet queued = new BitSet();
  private final ValueFacts facts;
  private final Builder builder =
      new Builder() {
        @Override
        public Instruction insert(Instruction instruction) {
          created.add(instruction);
          return super.insert(instruction);
        }
      };
  private final IntegerRules integers;
  private final BitRules bits;
  private final CastRules casts;
  private final CompareRules comparisons;
  private final ChoiceRules choices;
  private final FloatRules floats;
  private final PointerRules pointers;

  private Combiner(Function function, boolean usesRules) {
    this.usesRules = usesRules;
    facts = new ValueFacts(function);
    integers = new IntegerRules(builder, facts);
    bits = new BitRules(builder, facts);
    casts = new CastRules(builder, facts);
    comparisons = new CompareRules(builder, facts);
    choices = new ChoiceRules(builder, facts, function);
    floats = new FloatRules(builder, facts);
    pointers = new PointerRules(builder, facts);
  }

  public static void run(Function function) {
    new Combiner(function, true).combine(function);
  }

  /** Folds constants and identities, and nothing more. */
  public static void fold(Function function) {
    new Combiner(function, false).combine(function);
  }

  private void combine(Function function) {
    for (Block block : Edges.removeUnreachable(function).reversed()) {
      for (Instruction i = block.terminator(); i != null; i = i.previous()) enqueue(i);
    }
    for (long fuel = (long) FUEL * work.size(); fuel > 0 && !work.isEmpty(); fuel--) {
      Instruction instruction = work.removeLast();
      queued.clear(instruction.id());
      if (!instruction.isErased()) visit(instruction);
    }
    assert work.isEmpty() : "rules do not settle on " + work.getLast();
    // Only values that feed each other around a loop can be dead and still have users.
    DeadCode.removeCycles(function);
  }

  private void enqueue(Instruction instruction) {
    if (!queued.get(instruction.id())) {
      queued.set(instruction.id());
      work.add(instruction);
    }
  }

  private void visit(Instruction i) {
    if (i.isUnused() && !i.hasSideEffects()) {
      erase(i);
      return;
    }
    builder.positionBefore(i);
    Value replacement = simplify(i);
    if (replacement != null && replacement != i) {
      for (Use use = i.firstUse(); use != null; use = use.next()) enqueue(use.user());
      i.replaceUsesWith(replacement);
      erase(i);
    }
    while (!created.isEmpty()) enqueue(created.removeLast());
  }

  private void erase(Instruction i) {
    Value[] operands = i.operandArray();
    i.erase();
    for (Value operand : operands) {
      if (!(operand instanceof Instruction source) || source.isErased()) continue;
      Use remaining = source.firstUse();
      if (remaining == null) {
        enqueue(source);
      } else if (remaining.next() == null) {
        enqueue(remaining.user());
      }
    }
  }

  private @Nullable Value simplify(Instruction i) {
    if (i.is(Op.PHI)) return usesRules ? choices.phi(i) : choices.uniqueIncoming(i);
    if (i.operandCount() == 0 && !i.is(Op.INTRINSIC)) return null;
    if (i.op().isPure() || i.is(Op.INTRINSIC)) {
      Value folded = Folder.fold(i);
      if (folded != null) return folded;
    }
    if (!usesRules || i.type().isVector()) return null;
    if (ValueFacts.isTracked(i) && !i.hasSideEffects()) {
      KnownBits known = facts.of(i);
      if (known.isConstant()) return Constant.of(i.type(), known.min());
    }
    Value chosen = choices.throughSelect(i);
    if (chosen != null) return chosen;
    return switch (i.op()) {
      case ADD, SUB, MUL, UDIV, SDIV, UREM, SREM ->
          ValueFacts.isTracked(i) ? integers.apply(i) : null;
      case SHL, LSHR, ASHR, AND, OR, XOR -> {
        Value result =
            i.type().isInt(1)
                ? comparisons.logic(i)
                : ValueFacts.isTracked(i) ? bits.apply(i) : null;
        yield result == null && i.type().isInt(64) ? integers.narrowed(i) : result;
      }
      case TRUNC, ZEXT, SEXT, BITCAST, PTRTOINT, INTTOPTR -> casts.apply(i);
      case ICMP -> i.operand(0).type().isPointer() ? pointers.compare(i) : comparisons.apply(i);
      case SELECT -> choices.select(i);
      case CONDBR -> choices.branch(i);
      case FADD, FSUB, FMUL, FDIV, FNEG, FCMP, FPTRUNC, FPEXT, SITOFP, UITOFP -> floats.apply(i);
      case PTRADD, ADDRSPACECAST, LOAD, STORE -> pointers.apply(i);
      case INTRINSIC ->
          i.operandCount() > 0 && i.operand(0).type().isPointer()
              ? pointers.apply(i)
              : integers.intrinsic(i);
      default -> null;
    };
  }
}
