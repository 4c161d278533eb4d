package gpucc.ir.analysis;

import gpucc.ir.Block;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import java.util.List;

/** A rough count of the machine instructions that IR becomes. */
public final class Costs {
  private Costs() {}

  public static int of(Instruction i) {
    int words = i.type().isInt() || i.is(Op.SELECT) ? (i.type().bits() + 31) / 32 : 1;
    return switch (i.op()) {
      case PHI,
          BR,
          ALLOCA,
          FREEZE,
          TRUNC,
          BITCAST,
          PTRTOINT,
          INTTOPTR,
          FNEG,
          EXTRACTVALUE,
          INSERTVALUE,
          EXTRACTELEMENT,
          INSERTELEMENT ->
          0;
      case PTRADD -> i.operand(1) instanceof Constant ? 0 : 1;
      case MUL -> words * words;
      case UDIV, SDIV, UREM, SREM -> (i.operand(1) instanceof Constant ? 4 : 20) * words * words;
      case FDIV -> i.has(Flags.AFN) ? 2 : 11;
      case FREM -> 30;
      case CALL -> 10 + i.operandCount();
      case INTRINSIC ->
          switch (i.intrinsic()) {
            case FABS -> 0;
            case GPUCC_MATRIX_PRODUCT -> 4;
            case SQRT, EXP, EXP2, EXP10, LOG, LOG2, LOG10, SIN, COS, POW ->
                i.has(Flags.AFN) ? 2 : 12;
            default -> i.operandCount() == 0 ? 0 : words;
          };
      default -> words;
    };
  }

  public static int of(List<Block> blocks) {
    int total = 0;
    for (Block block : blocks) {
      for (Instruction i = block.first(); i != null; i = i.next()) total += of(i);
    }
    return total;
  }

  /** Whether running the instruction where it did not run before can do no harm. */
  public static boolean isSpeculatable(Instruction i) {
    return i.isPure()
        || (i.is(Op.LOAD)
            && i.isSimpleAccess()
            && Pointers.isDereferenceable(i.pointer(), i.type().storeSize()));
  }
}
