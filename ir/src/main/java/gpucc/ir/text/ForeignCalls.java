package gpucc.ir.text;

import gpucc.ir.Builder;
import gpucc.ir.CompileException;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Intrinsic;
import gpucc.ir.Op;
import gpucc.ir.Ordering;
import gpucc.ir.Predicate;
import gpucc.ir.SyncScope;
import gpucc.ir.Type;
import gpucc.ir.Value;
import gpucc.ir.edit.MatrixCalls;
import java.util.List;

/** Translates a call of one of LLVM's intrinsics, or of inline assembly, into this IR's terms. */
final class ForeignCalls {
  private static final String REDUCE = "llvm.vector.reduce.";
  private static final int FIRST_INTEGER_PREDICATE = 32;
  private static final List<String> HINTS =
      List.of(
          "llvm.dbg.",
          "llvm.experimental.noalias.",
          "llvm.invariant.",
          "llvm.donothing",
          "llvm.sideeffect");

  private final Builder builder;
  private final Type result;
  private final List<Value> arguments;

  ForeignCalls(Builder builder, Type result, List<Value> arguments) {
    this.builder = builder;
    this.result = result;
    this.arguments = arguments;
  }

  /** Only assembly without instructions is understood; it serves as a barrier to the optimiser. */
  Value assembly(String text) {
    boolean empty = text.isBlank() || (text.startsWith(";") && !text.contains("\n"));
    if (empty && result.isVoid()) return builder.fence(Ordering.SEQ_CST, SyncScope.SINGLETHREAD);
    if (empty && arguments.size() == 1 && arguments.getFirst().type().equals(result)) {
      return arguments.getFirst();
    }
    throw new CompileException(builder.location(), "inline assembly is not supported in IR files");
  }

  Value intrinsic(String name, String register, int flags) {
    Intrinsic intrinsic = Intrinsic.byName(name);
    if (intrinsic == Intrinsic.LIFETIME_START || intrinsic == Intrinsic.LIFETIME_END) {
      if (arguments.size() == 2) arguments.removeFirst();
    }
    if (intrinsic != null) {
      Value[] operands = arguments.toArray(new Value[0]);
      return builder.insert(new Instruction(Op.INTRINSIC, result, flags, intrinsic, operands));
    }
    for (String hint : HINTS) {
      if (name.startsWith(hint)) return Constant.undef(result);
    }
    if (register.equals("exec") || register.equals("exec_lo")) return ballot(Constant.bool(true));
    if (register.equals("exec_hi")) {
      Value mask =
          builder.intrinsic(Intrinsic.AMDGCN_BALLOT, Type.I64, Flags.NONE, Constant.bool(true));
      return builder.trunc(builder.lshr(mask, 32), result);
    }
    if (name.startsWith("llvm.amdgcn.icmp.")
        && arguments.size() == 3
        && arguments.get(2) instanceof Constant.Int code
        && code.value() >= FIRST_INTEGER_PREDICATE
        && code.value() <= FIRST_INTEGER_PREDICATE + Predicate.SLE.ordinal()) {
      Predicate predicate = Predicate.values()[(int) code.value() - FIRST_INTEGER_PREDICATE];
      return ballot(builder.compare(predicate, arguments.get(0), arguments.get(1)));
    }
    if (name.startsWith(REDUCE) && !arguments.isEmpty() && arguments.getLast().type().isVector()) {
      return reduction(name, flags);
    }
    String own = name.replace("llvm.amdgcn.", "").replace('.', '_');
    if (MatrixCalls.isMatrix(own)) return MatrixCalls.build(builder, own, result, arguments);
    throw unknown(name);
  }

  Value masked(String name, Value mask) {
    Intrinsic plain = Intrinsic.byName(name);
    Intrinsic masked = plain == null ? null : plain.masked();
    if (masked == null) {
      throw new CompileException(builder.location(), "'" + name + "' takes no mask of lanes");
    }
    arguments.add(mask);
    Value[] operands = arguments.toArray(new Value[0]);
    return builder.insert(new Instruction(Op.INTRINSIC, result, Flags.NONE, masked, operands));
  }

  private CompileException unknown(String name) {
    return new CompileException(builder.location(), "unknown intrinsic '" + name + "'");
  }

  private Value ballot(Value condition) {
    return builder.intrinsic(Intrinsic.AMDGCN_BALLOT, result, Flags.NONE, condition);
  }

  private Value reduction(String name, int flags) {
    String word = name.substring(REDUCE.length(), Math.max(REDUCE.length(), name.lastIndexOf('.')));
    Op op = Spelling.byKeyword(Op.values(), word);
    Intrinsic choice =
        Intrinsic.byName("llvm." + (word.startsWith("fm") ? word.substring(1) + "num" : word));
    Value vector = arguments.getLast();
    boolean hasStart = arguments.size() == 2;
    Value total = hasStart ? arguments.getFirst() : builder.extractElement(vector, 0);
    for (int i = hasStart ? 0 : 1; i < vector.type().memberCount(); i++) {
      Value lane = builder.extractElement(vector, i);
      if (op != null && op.isCommutative()) {
        total = builder.binary(op, total, lane, flags);
      } else if (choice != null) {
        total = builder.intrinsic(choice, result, flags, total, lane);
      } else {
        throw unknown(name);
      }
    }
    return total;
  }
}
