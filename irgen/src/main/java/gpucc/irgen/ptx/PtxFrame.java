package gpucc.irgen.ptx;

import gpucc.ir.Builder;
import gpucc.ir.CallSite;
import gpucc.ir.Constant;
import gpucc.ir.Function;
import gpucc.ir.Instruction;
import gpucc.ir.Op;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;

/**
 * Moves the values of a module's function between its names and the IR's arguments and results, at
 * its start, its returns and its calls. The {@code .param} space is private memory, which the
 * optimiser turns into registers.
 */
final class PtxFrame {
  private static final int WORD_ALIGNMENT = 4;

  private final PtxMachine machine;
  private final Builder builder;
  private final PtxSignature signature;
  private final List<PtxScopes.Symbol> results = new ArrayList<>();

  /** Declares the function's results and parameters, and gives the parameters their values. */
  PtxFrame(PtxMachine machine, PtxSignature signature) {
    this.machine = machine;
    this.builder = machine.builder;
    this.signature = signature;
    Function function = builder.function();
    Iterator<? extends Value> arguments = function.arguments().iterator();
    for (PtxDeclaration result : signature.results()) {
      if (PtxSignature.isByAddress(result)) {
        machine.scopes.declare(result.name(), new PtxScopes.Variable(arguments.next()));
      } else {
        PtxDeclarations.declare(machine, result);
      }
      results.add(Objects.requireNonNull(machine.scopes.find(result.name())));
    }
    for (PtxDeclaration parameter : signature.parameters()) {
      PtxDeclarations.declare(machine, parameter);
      if (!function.isKernel() && !PtxSignature.isByAddress(parameter)) {
        receive(parameter.name(), parameter, arguments);
        continue;
      }
      Value passed = arguments.next();
      Value slot = slotOf(parameter.name(), parameter);
      if (passed.type().isPointer()) {
        int alignment = function.isKernel() ? parameter.alignment() : WORD_ALIGNMENT;
        builder.memcpy(slot, passed, Constant.i64(parameter.bytes()), alignment);
      } else {
        builder.store(slot, passed, parameter.alignment());
      }
    }
  }

  void emitReturn() {
    List<Value> words = new ArrayList<>();
    for (int i = 0; i < results.size(); i++) {
      PtxDeclaration result = signature.results().get(i);
      if (results.get(i) instanceof PtxScopes.Register register) {
        words.add(builder.zext(machine.load(register), PtxSignature.words(result).getFirst()));
      } else if (results.get(i) instanceof PtxScopes.Variable(Value slot)
          && !PtxSignature.isByAddress(result)) {
        load(slot, result, words);
      }
    }
    if (words.isEmpty()) {
      builder.ret();
      return;
    }
    Value whole = words.getFirst();
    if (words.size() > 1) {
      whole = Constant.undef(builder.function().returnType());
      for (int i = 0; i < words.size(); i++) whole = builder.insertValue(whole, words.get(i), i);
    }
    builder.ret(whole);
  }

  void call(Value callee, PtxSignature shape, List<String> outputs, List<String> inputs) {
    if (outputs.size() != shape.results().size() || inputs.size() != shape.parameters().size()) {
      throw misfit();
    }
    List<Value> arguments = new ArrayList<>();
    for (int i = 0; i < outputs.size(); i++) {
      PtxDeclaration result = shape.results().get(i);
      if (PtxSignature.isByAddress(result)) arguments.add(slotOf(outputs.get(i), result));
    }
    for (int i = 0; i < inputs.size(); i++) {
      send(inputs.get(i), shape.parameters().get(i), arguments);
    }
    Type type = shape.ofFunction().result();
    Value returned = builder.call(type, callee, arguments, CallSite.PLAIN);
    List<Value> words = new ArrayList<>(type.isAggregate() ? List.of() : List.of(returned));
    for (int i = 0; type.isAggregate() && i < type.memberCount(); i++) {
      words.add(builder.extractValue(returned, i));
    }
    Iterator<Value> next = words.iterator();
    for (int i = 0; i < outputs.size(); i++) {
      PtxDeclaration result = shape.results().get(i);
      if (!PtxSignature.isByAddress(result)) receive(outputs.get(i), result, next);
    }
  }

  private void send(String operand, PtxDeclaration parameter, List<Value> words) {
    if (PtxSignature.isByAddress(parameter)) {
      words.add(slotOf(operand, parameter));
    } else if (isInMemory(operand, parameter)) {
      load(slotOf(operand, parameter), parameter, words);
    } else {
      Value value = machine.read(operand, parameter.type());
      Value bits = builder.bitcast(value, Type.integer(value.type().bits()));
      words.add(
          builder.resize(
              bits, PtxSignature.words(parameter).getFirst(), parameter.type().isSigned()));
    }
  }

  private void receive(String operand, PtxDeclaration value, Iterator<? extends Value> words) {
    if (!isInMemory(operand, value)) {
      machine.write(operand, words.next(), value.type().isSigned());
      return;
    }
    Value slot = slotOf(operand, value);
    int offset = 0;
    for (Type word : PtxSignature.words(value)) {
      builder.store(builder.offset(slot, offset), words.next(), WORD_ALIGNMENT);
      offset += word.bits() / 8;
    }
  }

  private boolean isInMemory(String operand, PtxDeclaration value) {
    return PtxSignature.words(value).size() != 1
        || (machine.scopes.find(operand) instanceof PtxScopes.Variable(Value address)
            && address.is(Op.ALLOCA));
  }

  private void load(Value slot, PtxDeclaration value, List<Value> words) {
    int offset = 0;
    for (Type word : PtxSignature.words(value)) {
      words.add(builder.load(word, builder.offset(slot, offset), WORD_ALIGNMENT));
      offset += word.bits() / 8;
    }
  }

  private Value slotOf(String operand, PtxDeclaration value) {
    if (machine.scopes.find(operand) instanceof PtxScopes.Variable(Instruction slot)
        && slot.is(Op.ALLOCA)
        && slot.allocation().size() >= value.bytes()) {
      return slot;
    }
    throw misfit();
  }

  private static AssemblyException misfit() {
    return new AssemblyException("the call does not fit the function's results and parameters");
  }
}
