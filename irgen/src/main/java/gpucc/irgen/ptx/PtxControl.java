package gpucc.irgen.ptx;

import gpucc.ir.Block;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Intrinsic;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Branches, calls and the ends of functions and threads. */
final class PtxControl extends PtxTranslator {
  PtxControl(PtxMachine machine, PtxInstruction instruction) {
    super(machine, instruction);
  }

  /** False if the instruction is of another family. */
  boolean translate() {
    switch (instruction.name) {
      case "bra" -> builder.branch(machine.jumpTo(instruction.operand(0)));
      case "brx" -> branchByIndex();
      case "call" -> call();
      case "ret" -> leave();
      case "exit" -> exit();
      default -> {
        return false;
      }
    }
    instruction.take("uni");
    if (!instruction.name.equals("call")) {
      builder.positionAtEnd(builder.function().addBlock("dead"));
    }
    return true;
  }

  private void leave() {
    if (machine.frame != null) {
      machine.frame.emitReturn();
    } else if (builder.function().returnType().equals(Type.VOID)) {
      builder.ret();
    } else {
      throw new AssemblyException(
          "PTX instruction 'ret' is supported only in a function without a result");
    }
  }

  private void exit() {
    if (builder.function().isKernel()) {
      builder.ret();
    } else {
      builder.intrinsic(Intrinsic.GPUCC_EXIT);
      builder.unreachable();
    }
  }

  private void branchByIndex() {
    if (!instruction.take("idx")
        || !(machine.scopes.find(instruction.operand(1))
            instanceof PtxScopes.BranchTargets(List<String> labels))
        || labels.isEmpty()) {
      throw new AssemblyException(
          "'" + instruction.mnemonic + "' needs the name of a .branchtargets list");
    }
    Value index = source(0, PtxType.U32);
    List<Constant> cases = new ArrayList<>();
    List<Block> targets = new ArrayList<>();
    for (String label : labels.subList(0, labels.size() - 1)) {
      cases.add(Constant.i32(cases.size()));
      targets.add(machine.jumpTo(label));
    }
    builder.switchOn(index, machine.jumpTo(labels.getLast()), cases, targets);
  }

  /** {@code call (result), function, (arguments)}, where either list may be left out. */
  private void call() {
    int at = instruction.operand(0).startsWith("(") ? 1 : 0;
    List<String> results = at == 0 ? List.of() : list(0);
    List<String> operands =
        instruction.operands.size() > at + 1 && instruction.operand(at + 1).startsWith("(")
            ? list(at + 1)
            : List.of();
    String name = instruction.operand(at);
    if (machine.frame != null) {
      callInModule(machine.frame, name, results, operands);
      return;
    }
    if (!(machine.library.symbol(name) instanceof Function callee)) {
      throw new AssemblyException(
          "PTX instruction 'call' is supported only for an extern \"C\" function, which '"
              + name
              + "' is not");
    }
    List<Type> parameters = callee.signature().parameters();
    if (operands.size() != parameters.size()
        || results.size() > (callee.returnType().equals(Type.VOID) ? 0 : 1)) {
      throw new AssemblyException(
          "the call in inline assembly does not fit function '" + name + "'");
    }
    List<Value> arguments = new ArrayList<>();
    for (Type parameter : parameters) {
      arguments.add(argument(operands.get(arguments.size()), parameter));
    }
    Value value = builder.call(callee, arguments);
    for (String result : results) {
      Value bits = builder.reinterpret(value, bitsOf(value.type()));
      if (machine.scopes.find(result) instanceof PtxScopes.Variable(Value address)) {
        builder.store(address, bits, 1);
      } else {
        machine.write(result, bits, false);
      }
    }
  }

  /** The last operand of an indirect call tells the signature. */
  private void callInModule(
      PtxFrame frame, String name, List<String> results, List<String> operands) {
    if (machine.scopes.find(name) instanceof PtxScopes.Callee(Function callee, var signature)) {
      if (callee.isKernel()) throw new AssemblyException("kernel '" + name + "' cannot be called");
      frame.call(callee, signature, results, operands);
    } else if (machine.scopes.find(instruction.operands.getLast())
        instanceof PtxScopes.Prototype(var signature)) {
      frame.call(machine.address(name, Type.PTR), signature, results, operands);
    } else {
      throw new AssemblyException(
          "'" + name + "' is not a function, and the call has no prototype");
    }
  }

  private Value argument(String operand, Type parameter) {
    Type bits = bitsOf(parameter);
    Value value =
        machine.scopes.find(operand) instanceof PtxScopes.Variable(Value address)
            ? builder.load(bits, address, 1)
            : machine.read(operand, new PtxType(parameter.isFloat() ? parameter : bits, false));
    return builder.reinterpret(value, parameter);
  }

  /** PTX widens smaller values and passes classes as bytes, unlike AMD's calling convention. */
  private Type bitsOf(Type type) {
    boolean isScalar = type.isInt() || type.isFloat() || type.equals(Type.PTR);
    if (!isScalar || type.bits() < 32) {
      throw new AssemblyException(
          "PTX instruction 'call' is supported only with scalars of 32 or 64 bits");
    }
    return Type.integer(type.bits());
  }

  private List<String> list(int index) {
    String operand = instruction.operand(index);
    if (!operand.startsWith("(") || !operand.endsWith(")")) throw instruction.unsupported();
    return PtxInstruction.split(operand.substring(1, operand.length() - 1));
  }
}
