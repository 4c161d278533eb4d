package gpucc.irgen.ptx;

import gpucc.ir.AddressSpace;
import gpucc.ir.Constant;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Linkage;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;

/** Carries out the directives in a function that declare registers and variables. */
final class PtxDeclarations {
  private static final int MAX_VARIABLE_BYTES = 1 << 20;
  private static final int WORD_BYTES = 4;

  private PtxDeclarations() {}

  static void declare(PtxMachine machine, String directive) {
    for (PtxDeclaration declaration : PtxDeclaration.parse(directive)) {
      String name = declaration.name();
      if (name.length() > 1 && name.charAt(0) == '%' && Character.isDigit(name.charAt(1))) {
        throw new AssemblyException(
            "inline assembly declares its operand '" + name + "' as a register");
      }
      declare(machine, declaration);
    }
  }

  static void declare(PtxMachine machine, PtxDeclaration declaration) {
    if (!declaration.isRegister()) {
      machine.scopes.declare(declaration.name(), variable(machine, declaration));
    } else if (declaration.range() < 0) {
      machine.scopes.declare(
          declaration.name(), register(machine, declaration, declaration.name()));
    } else {
      machine.scopes.declareRange(
          declaration.name(), declaration.range(), name -> register(machine, declaration, name));
    }
  }

  private static PtxScopes.Symbol register(
      PtxMachine machine, PtxDeclaration declaration, String name) {
    Type bits = Type.integer(declaration.type().bits());
    if (declaration.lanes() == 1) return machine.newRegister(bits, false);
    List<String> elements = new ArrayList<>();
    List<PtxScopes.Register> registers = new ArrayList<>();
    for (int i = 0; i < declaration.lanes(); i++) {
      elements.add(name + "." + "xyzw".charAt(i));
      registers.add(machine.newRegister(bits, false));
    }
    return new PtxScopes.Vector(elements, registers);
  }

  private static PtxScopes.Symbol variable(PtxMachine machine, PtxDeclaration declaration) {
    String space = declaration.space();
    if (space.equals("local") || space.equals("param")) {
      if (declaration.bytes() > MAX_VARIABLE_BYTES) throw declaration.tooLarge();
      return new PtxScopes.Variable(
          space.equals("param")
              ? parameter(machine, declaration)
              : machine.builder.alloca(
                  Type.array(Type.I8, declaration.bytes()), declaration.alignment()));
    }
    if (declaration.isManaged()) throw PtxDeclaration.unsupported(".attribute(.managed)");
    String symbol = "ptx." + declaration.name() + "." + machine.module.globalCount();
    GlobalVariable variable =
        PtxVariables.declare(machine.module, machine.module.uniqueName(symbol), declaration);
    variable.setLinkage(Linkage.INTERNAL);
    if (variable.addressSpace() == AddressSpace.LOCAL && declaration.bytes() > MAX_VARIABLE_BYTES) {
      throw declaration.tooLarge();
    }
    PtxVariables.define(variable, declaration, machine.scopes::find);
    return new PtxScopes.Variable(variable);
  }

  /** Calls pass whole words, so the bytes that no store sets start as zeros. */
  private static Value parameter(PtxMachine machine, PtxDeclaration declaration) {
    int bytes = Math.ceilDiv(declaration.bytes(), WORD_BYTES) * WORD_BYTES;
    int alignment = Math.max(declaration.alignment(), WORD_BYTES);
    Value slot = machine.builder.alloca(Type.array(Type.I8, bytes), alignment);
    if (!PtxSignature.isByAddress(declaration)) {
      int offset = 0;
      for (Type word : PtxSignature.words(declaration)) {
        machine.builder.store(
            machine.builder.offset(slot, offset), Constant.zero(word), WORD_BYTES);
        offset += word.bits() / 8;
      }
    }
    return slot;
  }
}
