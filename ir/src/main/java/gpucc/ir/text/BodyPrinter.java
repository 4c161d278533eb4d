package gpucc.ir.text;

import gpucc.ir.Argument;
import gpucc.ir.Block;
import gpucc.ir.Constant;
import gpucc.ir.Flags;
import gpucc.ir.Function;
import gpucc.ir.Indices;
import gpucc.ir.Instruction;
import gpucc.ir.Local;
import gpucc.ir.LoopHint;
import gpucc.ir.MemoryAccess;
import gpucc.ir.Op;
import gpucc.ir.Ordering;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Writes one function's blocks and instructions. */
final class BodyPrinter {
  private final IrPrinter module;
  private final Function function;
  private final StringBuilder out;
  private final String[] valueNames;
  private final String[] blockNames;
  private final Set<String> taken = new HashSet<>();

  BodyPrinter(IrPrinter module, Function function, StringBuilder out) {
    this.module = module;
    this.function = function;
    this.out = out;
    valueNames = new String[function.valueCount()];
    blockNames = new String[function.blockCount()];
    for (Argument argument : function.arguments()) name(argument);
    for (Block block : function.blocks()) {
      blockNames[block.id()] = unique(block.name().isEmpty() ? "b" + block.id() : block.name());
      for (Instruction instruction : block) {
        if (!instruction.type().isVoid()) name(instruction);
      }
    }
  }

  private void name(Local value) {
    valueNames[value.id()] = "%" + unique(value.name().isEmpty() ? "v" + value.id() : value.name());
  }

  private String unique(String hint) {
    String name = hint;
    for (int n = taken.size(); !taken.add(name); n++) name = hint + "." + n;
    return Spelling.name(name);
  }

  String value(Value value) {
    if (value instanceof Constant constant) return module.constant(constant);
    int id = ((Local) value).id();
    return id >= 0 && id < valueNames.length && valueNames[id] != null ? valueNames[id] : "%<lost>";
  }

  void print() {
    out.append(" {\n");
    for (Block block : function.blocks()) {
      if (block != function.entry()) out.append('\n');
      out.append(blockNames[block.id()]).append(":\n");
      for (Instruction instruction : block) {
        module.locate(instruction.location());
        out.append("  ");
        if (!instruction.type().isVoid()) out.append(value(instruction)).append(" = ");
        instruction(instruction);
        attachments(instruction);
        out.append('\n');
      }
    }
    out.append('}');
  }

  private void instruction(Instruction i) {
    switch (i.op()) {
      case ICMP, FCMP -> {
        opcode(i).append(i.predicate().keyword()).append(' ');
        pair(i);
      }
      case PTRADD -> {
        out.append(i.has(Flags.INBOUNDS) ? "getelementptr inbounds " : "getelementptr ");
        out.append(i.has(Flags.NUW) ? "nuw i8, " : "i8, ").append(operands(i));
      }
      case SHUFFLEVECTOR -> opcode(i).append(operands(i)).append(", ").append(mask(i.indices()));
      case EXTRACTVALUE, INSERTVALUE -> {
        opcode(i).append(operands(i));
        for (int index : i.indices().toArray()) out.append(", ").append(index);
      }
      case PHI -> phi(i);
      case ALLOCA -> {
        opcode(i)
            .append(i.allocation().type())
            .append(", align ")
            .append(i.allocation().alignment());
        if (i.type().addressSpace() != 0) {
          out.append(", addrspace(" + i.type().addressSpace() + ")");
        }
      }
      case LOAD, STORE, ATOMICRMW, CMPXCHG, FENCE -> memory(i);
      case CALL, INTRINSIC -> call(i);
      case BR -> out.append("br ").append(label(i, 0));
      case CONDBR -> out.append("br " + operands(i) + ", " + label(i, 0) + ", " + label(i, 1));
      case SWITCH -> {
        opcode(i).append(typed(i.operand(0))).append(", ").append(label(i, 0)).append(" [\n");
        for (int n = 1; n < i.operandCount(); n++) {
          out.append("    ")
              .append(typed(i.operand(n)))
              .append(", ")
              .append(label(i, n))
              .append('\n');
        }
        out.append("  ]");
      }
      case RET -> opcode(i).append(i.operandCount() == 0 ? "void" : operands(i));
      case UNREACHABLE -> out.append("unreachable");
      default -> {
        opcode(i);
        if (i.op().isBinary()) pair(i);
        else out.append(operands(i));
        if (i.op().isCast()) out.append(" to ").append(i.type());
      }
    }
  }

  private StringBuilder opcode(Instruction i) {
    out.append(i.is(Op.INTRINSIC) ? "call" : i.op().keyword()).append(' ');
    int flags = i.flags() & printableFlags(i);
    for (int bit = 0; bit < Spelling.FLAG_WORDS.length; bit++) {
      if ((flags >> bit & 1) != 0) out.append(Spelling.FLAG_WORDS[bit]).append(' ');
    }
    return out;
  }

  private static int printableFlags(Instruction i) {
    return switch (i.op()) {
      case ADD, SUB, MUL, SHL, TRUNC -> Flags.NUW | Flags.NSW;
      case UDIV, SDIV, LSHR, ASHR -> Flags.EXACT;
      case OR -> Flags.DISJOINT;
      case ZEXT, UITOFP -> Flags.NNEG;
      case FADD, FSUB, FMUL, FDIV, FREM, FNEG, FCMP, FPTRUNC, FPEXT -> Flags.FAST;
      case SELECT, PHI, CALL, INTRINSIC -> i.type().scalar().isFloat() ? Flags.FAST : Flags.NONE;
      default -> Flags.NONE;
    };
  }

  private void pair(Instruction i) {
    out.append(typed(i.operand(0))).append(", ").append(value(i.operand(1)));
  }

  /** LLVM wants an entry for each edge. */
  private void phi(Instruction phi) {
    opcode(phi).append(phi.type());
    String separator = " [ ";
    for (int n = 0; n < phi.operandCount(); n++) {
      Block from = phi.incomingBlock(n);
      int edges = Collections.frequency(from.successors(), phi.block());
      for (int edge = 0; edge < Math.max(1, edges); edge++) {
        out.append(separator).append(value(phi.operand(n)));
        out.append(", %").append(blockNames[from.id()]).append(" ]");
        separator = ", [ ";
      }
    }
  }

  private void memory(Instruction i) {
    MemoryAccess access = i.access();
    opcode(i);
    if (access.isAtomic() && (i.is(Op.LOAD) || i.is(Op.STORE))) out.append("atomic ");
    if (i.has(Flags.VOLATILE)) out.append("volatile ");
    switch (i.op()) {
      case LOAD -> out.append(i.type()).append(", ").append(operands(i));
      case STORE -> out.append(typed(i.operand(1))).append(", ").append(typed(i.pointer()));
      case ATOMICRMW -> out.append(Spelling.keyword(access.operation()) + " " + operands(i));
      case CMPXCHG -> out.append(operands(i));
      default -> out.setLength(out.length() - 1);
    }
    Ordering order = access.ordering();
    if (access.isAtomic()) {
      out.append(Spelling.scope(access.scope()) + " " + Spelling.keyword(order));
    }
    if (i.is(Op.CMPXCHG)) {
      out.append(
          order == Ordering.SEQ_CST ? " seq_cst" : order.acquires() ? " acquire" : " monotonic");
    }
    if (!i.is(Op.FENCE)) out.append(", align ").append(access.alignment());
  }

  private void call(Instruction i) {
    opcode(i);
    List<String> arguments = new ArrayList<>();
    List<String> types = new ArrayList<>();
    Value mask = i.laneMask();
    for (int n = 0; n < i.argumentCount() - (mask == null ? 0 : 1); n++) {
      Type type = i.operand(n).type();
      String attributes = "";
      if (i.is(Op.CALL)) {
        attributes = module.attributes(i.argumentAttributes(n));
      } else if (type.isPointer() && Flags.bulkAlignment(i.flags()) > 1) {
        attributes = " align " + Flags.bulkAlignment(i.flags());
      }
      types.add(type.toString());
      arguments.add(type + attributes + " " + value(i.operand(n)));
    }
    if (i.is(Op.CALL)) {
      out.append((module.attributes(i.callSite().result()) + " ").stripLeading()).append(i.type());
      Function target = i.calledFunction();
      if (target != null && target.signature().variadic()) {
        List<String> fixed = new ArrayList<>(types.subList(0, target.arguments().size()));
        fixed.add("...");
        out.append(" (").append(String.join(", ", fixed)).append(')');
      }
      out.append(' ').append(value(i.callee()));
    } else {
      String name = i.intrinsic().signature().mangledName(i);
      String head = i.type() + " @" + name;
      module.declareIntrinsic(name, "declare " + head + "(" + String.join(", ", types) + ")");
      out.append(head);
    }
    out.append('(').append(String.join(", ", arguments)).append(')');
    if (i.is(Op.CALL)) out.append(module.attributes(i.callSite().function()));
    if (mask != null) out.append(" [ \"" + Spelling.LANE_MASK + "\"(i64 " + value(mask) + ") ]");
  }

  private void attachments(Instruction i) {
    for (int n = 0; n < Spelling.MARK_FLAGS.length; n++) {
      int flag = Spelling.MARK_FLAGS[n];
      if (!i.has(flag) || (flag == Flags.RELAXED_ACCURACY && !i.type().scalar().isFloat())) {
        continue;
      }
      String content =
          flag == Flags.RELAXED_ACCURACY ? "float 2.5" : flag == Flags.NONTEMPORAL ? "i32 1" : "";
      out.append(", !").append(Spelling.MARK_NAMES[n]).append(' ');
      out.append(module.node("!{" + content + "}"));
    }
    if (i.detail() instanceof LoopHint hint) {
      int count = hint.unrollCount();
      String request = count == 0 ? "enable\"" : count == 1 ? "disable\"" : "count\", i32 " + count;
      out.append(", !llvm.loop ").append(module.loopNode("!{!\"llvm.loop.unroll." + request + "}"));
    }
  }

  private String mask(Indices mask) {
    List<Constant> lanes = new ArrayList<>();
    for (int lane : mask.toArray()) {
      lanes.add(lane < 0 ? Constant.undef(Type.I32) : Constant.i32(lane));
    }
    return module.typed(Constant.aggregate(Type.vector(Type.I32, lanes.size()), lanes));
  }

  private String label(Instruction terminator, int index) {
    return "label %" + blockNames[terminator.successor(index).id()];
  }

  private String typed(Value value) {
    return value.type() + " " + value(value);
  }

  private String operands(Instruction i) {
    List<String> texts = new ArrayList<>();
    for (Value operand : i.operands()) texts.add(typed(operand));
    return String.join(", ", texts);
  }
}
