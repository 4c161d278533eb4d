package gpucc.ir;

import gpucc.ir.analysis.Dominators;
import java.util.HashSet;
import java.util.Set;

/** Checks the shape of blocks, the types of operands, and that definitions dominate their uses. */
public final class Verifier {
  private final Function function;
  private final int[] positions;

  private Verifier(Function function) {
    this.function = function;
    positions = new int[function.valueCount()];
  }

  /** Throws an {@link InvalidIrException} for the first broken rule. */
  public static void verify(Module module) {
    for (Function function : module.definedFunctions()) {
      verify(function);
      for (Block block : function.blocks()) {
        for (Instruction instruction : block) {
          for (Value operand : instruction.operands()) {
            boolean foreign =
                operand instanceof Global global && module.global(global.name()) != global;
            require(!foreign, instruction, "an operand is not a symbol of this module");
          }
        }
      }
    }
  }

  public static void verify(Function function) {
    if (!function.isDeclaration()) new Verifier(function).run();
  }

  private void run() {
    for (Block block : function.blocks()) shape(block);
    require(
        function.entry().predecessors().isEmpty(),
        function.entry().first(),
        "the entry block has a predecessor");
    Dominators dominators = Dominators.of(function);
    for (Block block : function.blocks()) {
      for (Instruction instruction : block) {
        for (int i = 0; i < instruction.operandCount(); i++) operand(instruction, i, dominators);
        require(hasValidTypes(instruction), instruction, "invalid operand or result types");
      }
    }
  }

  private void shape(Block block) {
    if (!block.isTerminated()) {
      throw new InvalidIrException(
          function.location(), "a block has no terminator", block + " in " + function);
    }
    int position = 0;
    for (Instruction i : block) {
      positions[i.id()] = position++;
      require(!i.op().isTerminator() || i.next() == null, i, "a terminator is inside a block");
      require(
          !i.is(Op.ALLOCA) || block == function.entry(), i, "an alloca is outside the entry block");
      if (!i.is(Op.PHI)) continue;
      Instruction previous = i.previous();
      require(previous == null || previous.is(Op.PHI), i, "a phi is not at the top of its block");
      Set<Block> missing = new HashSet<>(block.predecessors());
      boolean matches = missing.size() == i.operandCount();
      for (int n = 0; matches && n < i.operandCount(); n++) {
        matches = missing.remove(i.incomingBlock(n));
      }
      require(matches, i, "a phi does not have one entry for each predecessor");
    }
    for (Block successor : block.successors()) {
      boolean alive = !successor.isErased() && successor.function() == function;
      require(alive, block.terminator(), "a branch leaves the function");
    }
  }

  private void operand(Instruction user, int index, Dominators dominators) {
    Value value = user.operand(index);
    require(!(value instanceof Constant.Address), user, "a constant expression is an operand");
    require(!value.type().isVoid(), user, "an operand has no value");
    if (value instanceof Argument argument) {
      require(argument.function() == function, user, "an operand belongs to another function");
    } else if (value instanceof Instruction source) {
      require(
          !source.isErased() && source.function() == function,
          user,
          "an operand is not in this function");
      Block where = user.is(Op.PHI) ? user.incomingBlock(index) : user.block();
      if (!dominators.isReachable(where)) return;
      boolean available =
          source.block() == where
              ? user.is(Op.PHI) || positions[source.id()] < positions[user.id()]
              : dominators.dominates(source.block(), where);
      require(available, user, "a value is used where its definition may not have run");
    }
  }

  private boolean hasValidTypes(Instruction i) {
    Type type = i.type();
    Type first = i.operandCount() > 0 ? i.operand(0).type() : Type.VOID;
    return switch (i.op()) {
      case ADD, SUB, MUL, UDIV, SDIV, UREM, SREM, SHL, LSHR, ASHR, AND, OR, XOR ->
          type.scalar().isInt() && operandsAre(i, 0, type);
      case FADD, FSUB, FMUL, FDIV, FREM, FNEG -> type.scalar().isFloat() && operandsAre(i, 0, type);
      case TRUNC,
          ZEXT,
          SEXT,
          FPTRUNC,
          FPEXT,
          FPTOUI,
          FPTOSI,
          UITOFP,
          SITOFP,
          PTRTOINT,
          INTTOPTR,
          ADDRSPACECAST ->
          first.memberCount() == type.memberCount()
              && isValidCast(i.op(), first.scalar(), type.scalar());
      case BITCAST -> isPlainData(first) && isPlainData(type) && first.bits() == type.bits();
      case ICMP, FCMP ->
          operandsAre(i, 0, first)
              && !first.isAggregate()
              && first.scalar().isFloat() == i.is(Op.FCMP)
              && i.predicate().isFloat() == i.is(Op.FCMP)
              && type.equals(first.withScalar(Type.I1));
      case SELECT ->
          (first.isInt(1) || first.equals(type.withScalar(Type.I1))) && operandsAre(i, 1, type);
      case FREEZE, PHI -> operandsAre(i, 0, type);
      case PTRADD ->
          type.isPointer() && first.equals(type) && i.operand(1).type().isInt(type.bits());
      case EXTRACTELEMENT ->
          first.isVector() && type.equals(first.scalar()) && i.operand(1).type().isInt();
      case INSERTELEMENT ->
          type.isVector()
              && first.equals(type)
              && i.operand(1).type().equals(type.scalar())
              && i.operand(2).type().isInt();
      case SHUFFLEVECTOR -> first.isVector() && operandsAre(i, 0, first) && isValidMask(i);
      case EXTRACTVALUE -> leadsTo(first, i.indices(), type);
      case INSERTVALUE -> first.equals(type) && leadsTo(first, i.indices(), i.operand(1).type());
      case ALLOCA -> type.isPointer();
      case LOAD, STORE -> first.isPointer() && Integer.bitCount(i.access().alignment()) == 1;
      case ATOMICRMW -> first.isPointer() && i.access().isAtomic() && operandsAre(i, 1, type);
      case CMPXCHG ->
          first.isPointer() && i.access().isAtomic() && operandsAre(i, 1, i.accessType());
      case FENCE -> i.access().isAtomic();
      case CALL ->
          i.callee().type().isPointer()
              && (!(i.callee() instanceof Function callee) || callee.accepts(i));
      case INTRINSIC -> i.intrinsic().signature().accepts(i);
      case BR -> i.successors().size() == 1;
      case CONDBR -> first.isInt(1) && i.successors().size() == 2;
      case SWITCH ->
          first.isInt() && operandsAre(i, 0, first) && i.successors().size() == i.operandCount();
      case RET -> first.equals(function.returnType());
      case UNREACHABLE -> true;
    };
  }

  private static boolean isValidCast(Op op, Type from, Type to) {
    return switch (op) {
      case TRUNC -> from.isInt() && to.isInt() && to.bits() < from.bits();
      case ZEXT, SEXT -> from.isInt() && to.isInt() && to.bits() > from.bits();
      case FPTRUNC -> from.isFloat() && to.isFloat() && to.bits() < from.bits();
      case FPEXT -> from.isFloat() && to.isFloat() && to.bits() > from.bits();
      case FPTOUI, FPTOSI -> from.isFloat() && to.isInt();
      case UITOFP, SITOFP -> from.isInt() && to.isFloat();
      case PTRTOINT -> from.isPointer() && to.isInt();
      case INTTOPTR -> from.isInt() && to.isPointer();
      default -> from.isPointer() && to.isPointer() && !from.equals(to);
    };
  }

  private static boolean isPlainData(Type type) {
    return type.scalar().isInt() || type.scalar().isFloat();
  }

  private static boolean isValidMask(Instruction shuffle) {
    for (int lane : shuffle.indices().toArray()) {
      if (lane < -1 || lane >= 2 * shuffle.operand(0).type().memberCount()) return false;
    }
    return shuffle.indices().size() > 0;
  }

  private static boolean leadsTo(Type aggregate, Indices path, Type member) {
    Type type = aggregate;
    for (int index : path.toArray()) {
      if (!type.isAggregate() || index >= type.memberCount()) return false;
      type = type.member(index);
    }
    return path.size() > 0 && type.equals(member);
  }

  private static boolean operandsAre(Instruction instruction, int from, Type type) {
    for (int n = from; n < instruction.operandCount(); n++) {
      if (!instruction.operand(n).type().equals(type)) return false;
    }
    return true;
  }

  private static void require(boolean holds, Instruction where, String rule) {
    if (holds) return;
    Function function = where.function();
    String place = "'" + where + "' in " + where.block() + " of " + function;
    throw new InvalidIrException(where.location().orElse(function.location()), rule, place);
  }
}
