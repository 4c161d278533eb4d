package gpucc.backend.expand;

import gpucc.ir.Block;
import gpucc.ir.Builder;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.analysis.ValueFacts;
import gpucc.isa.Target;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the operations that the hardware lacks as sequences of those that it has. A sequence may
 * use other such operations, which are expanded in turn. All of them assume that the kernel runs
 * with denormals kept.
 */
public final class Expansions {
  private final Deque<Instruction> work = new ArrayDeque<>();
  private final Builder builder =
      new Builder() {
        @Override
        public Instruction insert(Instruction instruction) {
          work.add(instruction);
          return super.insert(instruction);
        }
      };
  private final Target target;
  private final IntegerDivision integerDivision;
  private final IntegerIntrinsics integers = new IntegerIntrinsics(builder);
  private final Conversions conversions = new Conversions(builder);
  private final FloatMath math;
  private final Atomics atomics;

  private Expansions(Function function, Target target) {
    this.target = target;
    this.integerDivision = new IntegerDivision(builder, new ValueFacts(function));
    this.math = new FloatMath(builder, function, target);
    this.atomics = new Atomics(builder, target);
  }

  /**
   * Expands a function of scalar operations, and says whether it changed. If so, value numbering
   * and loop-invariant code motion can share the work that depends only on a divisor.
   */
  public static boolean run(Function function, Target target) {
    return new Expansions(function, target).expandAll(function);
  }

  private boolean expandAll(Function function) {
    for (Block block : function.blocks()) {
      for (Instruction instruction : block) work.add(instruction);
    }
    boolean changed = false;
    while (!work.isEmpty()) {
      // From the end, so that splitting a block moves only what lies before the previous split.
      Instruction instruction = work.removeLast();
      if (instruction.isErased() || instruction.is(Op.PHI)) continue;
      builder.positionBefore(instruction);
      Value replacement = expand(instruction);
      if (replacement == null) continue;
      if (replacement.type().isAggregate()) forwardMembers(instruction, replacement);
      instruction.replaceWith(replacement);
      changed = true;
    }
    return changed;
  }

  /** Lets those who take a pair apart use its members directly. */
  private static void forwardMembers(Instruction original, Value pair) {
    for (Instruction user : original.users()) {
      if (!user.is(Op.EXTRACTVALUE)) continue;
      Value holder = pair;
      while (holder instanceof Instruction insert && insert.is(Op.INSERTVALUE)) {
        if (insert.indices().toArray()[0] == user.indices().toArray()[0]) {
          user.replaceWith(insert.operand(1));
          break;
        }
        holder = insert.operand(0);
      }
    }
  }

  static Value pair(Builder builder, Type type, Value first, Value second) {
    return builder.insertValue(builder.insertValue(Constant.undef(type), first, 0), second, 1);
  }

  private @Nullable Value expand(Instruction instruction) {
    Op op = instruction.op();
    if (op.isIntegerDivision()) return integerDivision.expand(instruction);
    if (op == Op.ATOMICRMW || op == Op.CMPXCHG) return atomics.expand(instruction);
    if (op.isCast()) return conversions.cast(instruction);
    if (op != Op.INTRINSIC) return op.isBinary() || op == Op.FCMP ? math.expand(instruction) : null;
    return switch (instruction.intrinsic()) {
      case AMDGCN_WAVEFRONTSIZE -> Constant.i32(target.waveSize());
      case EXPECT -> instruction.operand(0);
      case IS_CONSTANT -> Constant.bool(instruction.operand(0) instanceof Constant);
      case FPTOSI_SAT, FPTOUI_SAT -> conversions.saturating(instruction);
      default ->
          instruction.operandCount() > 0 && instruction.operand(0).type().isFloat()
              ? math.expand(instruction)
              : integers.expand(instruction);
    };
  }
}
