package gpucc.irgen.ptx;

import gpucc.ir.AddressSpace;
import gpucc.ir.Constant;
import gpucc.ir.GlobalVariable;
import gpucc.ir.Linkage;
import gpucc.ir.Type;
import gpucc.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The directives in a function that declare registers and variables. */
final class PtxDeclarations {
  private static final int MAX_REGISTER_RANGE = 1 << 16;
  private static final int MAX_VARIABLE_BYTES = 1 << 20;
  private static final int MAX_ALIGNMENT = 1 << 12;

  private static final Pattern DIRECTIVE =
      Pattern.compile(
          "(?s)\\.(reg|local|param|shared)\\s*(?:\\.align\\s+(\\w+)\\s*)?(?:\\.v([24])\\s*)?\\.(\\w+)(.*)");
  private static final Pattern NAME = Pattern.compile("([%$\\w]+)\\s*(?:<(.+)>|\\[(.+)])?");

  private final PtxMachine machine;
  private final PtxType type;
  private final int lanes;

  private PtxDeclarations(PtxMachine machine, PtxType type, int lanes) {
    this.machine = machine;
    this.type = type;
    this.lanes = lanes;
  }

  static void declare(PtxMachine machine, String directive) {
    Matcher parts = DIRECTIVE.matcher(directive);
    PtxType type = parts.matches() ? PtxType.parse(parts.group(4)) : null;
    if (type == null) throw unsupported(directive);
    int lanes = parts.group(3) == null ? 1 : Integer.parseInt(parts.group(3));
    long alignment = parts.group(2) == null ? 1 : PtxConstants.evaluate(parts.group(2));
    if (Long.bitCount(alignment) != 1 || alignment < 0 || alignment > MAX_ALIGNMENT) {
      throw unsupported(directive);
    }
    PtxDeclarations declarations = new PtxDeclarations(machine, type, lanes);
    boolean isRegister = parts.group(1).equals("reg");
    for (String declarator : PtxInstruction.split(parts.group(5))) {
      Matcher name = NAME.matcher(declarator);
      if (!name.matches() || name.group(isRegister ? 3 : 2) != null) throw unsupported(directive);
      if (name.group(1).matches("%\\d.*")) {
        throw new AssemblyException(
            "inline assembly declares its operand '" + name.group(1) + "' as a register");
      }
      if (!isRegister) {
        long count = 1;
        for (String bound :
            name.group(3) == null ? new String[0] : name.group(3).split("]\\s*\\[", -1)) {
          count =
              Math.min(
                  count * Math.clamp(PtxConstants.evaluate(bound), 0, Integer.MAX_VALUE),
                  Integer.MAX_VALUE);
        }
        declarations.variable(
            name.group(1), parts.group(1).equals("shared"), count, (int) alignment);
      } else if (name.group(2) == null) {
        declarations.register(name.group(1));
      } else {
        declarations.registers(name.group(1), PtxConstants.evaluate(name.group(2)));
      }
    }
  }

  private static AssemblyException unsupported(String directive) {
    return new AssemblyException("PTX directive '" + directive + "' is not supported");
  }

  private void registers(String prefix, long count) {
    if (count > MAX_REGISTER_RANGE) {
      throw new AssemblyException("inline assembly declares too many registers");
    }
    for (int i = 0; i < count; i++) register(prefix + i);
  }

  private void register(String name) {
    Type bits = Type.integer(type.bits());
    if (lanes == 1) {
      machine.scopes.declare(name, machine.newRegister(bits, false));
      return;
    }
    List<String> elements = new ArrayList<>();
    for (int i = 0; i < lanes; i++) {
      PtxScopes.Register element = machine.newRegister(bits, false);
      elements.add(name + "." + "xyzw".charAt(i));
      machine.scopes.declare(elements.getLast(), element);
      machine.scopes.declare(name + "." + "rgba".charAt(i), element);
    }
    machine.scopes.declare(name, new PtxScopes.Vector(elements));
  }

  private void variable(String name, boolean isShared, long count, int leastAlignment) {
    int element = Math.max(1, type.bits() / 8) * lanes;
    if (count * element > MAX_VARIABLE_BYTES) {
      throw new AssemblyException("variable '" + name + "' is too large for inline assembly");
    }
    Type bytes = Type.array(Type.I8, count * element);
    int alignment = Math.max(element, leastAlignment);
    Value address =
        isShared ? shared(name, bytes, alignment) : machine.builder.alloca(bytes, alignment);
    machine.scopes.declare(name, new PtxScopes.Variable(address));
  }

  private GlobalVariable shared(String name, Type bytes, int alignment) {
    String symbol = "ptx." + name + "." + machine.module.variables().size();
    GlobalVariable variable = machine.module.addVariable(symbol, bytes, AddressSpace.LOCAL);
    variable.setLinkage(Linkage.INTERNAL);
    variable.setInitializer(Constant.undef(bytes));
    variable.setAlignment(alignment);
    return variable;
  }
}
